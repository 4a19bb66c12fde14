// Quick proofs that no tour exists, each with its reason in words. docs/existence.md explains them.

import { inWords, range } from "../lists.js";
import { type Board, isMove, isPlainRectangle, placeOf, squareCount } from "./board.js";
import { distancesFrom, type Graph, twoColouring } from "./graph.js";
import { nameOf } from "./notation.js";
import type { Route } from "./route.js";

type Reason = string | undefined;

function trivialObstacle(board: Board, { kind, prefix, to, strict }: Route): Reason {
  const squares = squareCount(board);
  if (kind === "closed" && squares < 3) return "a cycle needs three squares";
  if (to !== undefined && prefix.includes(to) && (prefix.length < squares || prefix.at(-1) !== to)) {
    return `${nameOf(board, to)} is visited early, so the tour cannot end there`;
  }
  const last = prefix.length === squares ? prefix.at(-1) : to;
  if (prefix.length === 0 || last === undefined) return undefined;
  const closes = isMove(board, prefix[0], last);
  if (closes ? !strict : kind === "open") return undefined;
  return `${nameOf(board, prefix[0])} and ${nameOf(board, last)} are ${closes ? "" : "not "}a move apart`;
}

function colourObstacle(board: Board, route: Route, colourOf: (cell: number) => number, sizes: number[]): Reason {
  const [few, many] = sizes.toSorted((a, b) => a - b);
  const tally = `every move changes colour, and the board has ${many} squares of one colour but ${few} of the other`;
  if (many - few > (route.kind === "closed" ? 0 : 1)) return `unequal colours: ${tally}`;
  const ends = [route.prefix[0], route.to].filter((cell) => cell !== undefined);
  const rare = ends.find((cell) => sizes[colourOf(cell)] < many);
  if (rare !== undefined) return `${nameOf(board, rare)} is on the rarer colour: ${tally}`;
  if (many > few || ends.length < 2 || colourOf(ends[0]) !== colourOf(ends[1])) return undefined;
  const names = inWords(ends.map((cell) => nameOf(board, cell)));
  return `${names} are of one colour, and a tour of an even number of squares ends on the other`;
}

function fourRowObstacle(board: Board, { kind, prefix, to }: Route): Reason {
  for (const [axis, side, lines] of [[1, board.rows, "rows"] as const, [2, board.cols, "columns"] as const]) {
    if (side !== 4) continue;
    const why = `the two colourings of four ${lines}: the outer ${lines} lead only to the inner ones`;
    if (kind === "closed") return `${why}, so a cycle alternates between them, and meets only one colour of each`;
    const inner = [prefix[0], to].find((cell) => cell !== undefined && [1, 2].includes(placeOf(board, cell)[axis]));
    if (inner !== undefined) return `${why}, so both ends must be outer squares, and ${nameOf(board, inner)} is not`;
  }
  return undefined;
}

/** The arguments that need no graph, for a knight on a rectangle of any size. */
export function rectangleObstacle(board: Board, route: Route): Reason {
  const colourOf = (cell: number): number => (Math.floor(cell / board.cols) + (cell % board.cols)) % 2;
  const sizes = [Math.ceil(squareCount(board) / 2), Math.floor(squareCount(board) / 2)];
  return (
    trivialObstacle(board, route) ?? colourObstacle(board, route, colourOf, sizes) ?? fourRowObstacle(board, route)
  );
}

/** Unvisited squares that are cut off, or have too few ways in and out. */
function waysObstacle({ board, neighbours, cells, vertices }: Graph, route: Route): Reason {
  const path = route.prefix.map((cell) => vertices[cell]);
  const used = new Uint8Array(cells.length);
  for (const vertex of path) used[vertex] = 1;
  const unvisited = range(cells.length).filter((vertex) => !used[vertex]);
  const names = (list: readonly number[]): string => inWords(list.map((vertex) => nameOf(board, cells[vertex])));
  const head = path.at(-1);

  const enclosed = unvisited.find((vertex) => neighbours[vertex].every((other) => used[other] && other !== head));
  if (enclosed !== undefined && cells.length > 1) {
    const ways = neighbours[enclosed];
    const why = ways.length > 0 ? `every way to it (${names(ways)}) is used` : "no move leads to it";
    return `${names([enclosed])} cannot be reached: ${why}`;
  }
  const distances = distancesFrom(neighbours, head ?? 0, used);
  const lost = unvisited.filter((vertex) => distances[vertex] < 0);
  if (lost.length > 0) return `${names(lost)} cannot be reached from ${names([head ?? 0])}`;

  const isClosed = route.kind === "closed";
  if (isClosed && path.length > 1 && unvisited.length > 0 && neighbours[path[0]].every((other) => used[other])) {
    return `the tour cannot return to ${names([path[0]])}: every way to it (${names(neighbours[path[0]])}) is used`;
  }
  const isOpenTo = (other: number): boolean => !used[other] || other === head || (isClosed && other === path[0]);
  const deadEnds = unvisited.filter(
    (vertex) => cells[vertex] !== route.to && neighbours[vertex].filter(isOpenTo).length < 2,
  );
  const freeEnds = isClosed ? 0 : Number(path.length === 0) + Number(route.to === undefined);
  if (deadEnds.length <= freeEnds) return undefined;
  const room = ["no end is free", "only one end is free", "a tour has only two ends"][freeEnds];
  const fact = `${names(deadEnds)} ${deadEnds.length > 1 ? "have" : "has"} one way in and no other way out`;
  return isClosed ? fact : `${fact}, and ${room}`;
}

/** Why there is no such tour, if a quick argument shows it. */
export function obstacleTo(graph: Graph, route: Route): Reason {
  const { board } = graph;
  const early = trivialObstacle(board, route) ?? waysObstacle(graph, route);
  if (early) return early;
  if (isPlainRectangle(board)) return rectangleObstacle(board, route);
  const colours = twoColouring(graph.neighbours);
  if (!colours) return undefined;
  const sizes = [0, 1].map((colour) => colours.filter((own) => own === colour).length);
  return colourObstacle(board, route, (cell) => colours[graph.vertices[cell]], sizes);
}
