// Streams tours in lexicographic order, where squares compare in reading order: top row first, left to right.

import { parseBoard } from "../board/board.js";
import { type Graph, graphOf, requireAtMost } from "../board/graph.js";
import { obstacleTo } from "../board/obstacle.js";
import type { Kind, Route } from "../board/route.js";
import { symmetriesOf } from "../board/symmetry.js";
import { completions, onwardMoves } from "../count/backtrack/completions.js";
import { MOST_VERTICES } from "../count/backtrack/kernel.js";
import { type ProblemOptions, refuseConflicts } from "../count/problem.js";
import { wholeNumber } from "../errors.js";
import { range } from "../lists.js";
import { parseTourRoute } from "./find.js";
import { endsFor } from "./solve.js";
import { type Tour, tourOf } from "./tour.js";

export interface ListOptions extends Omit<ProblemOptions, "kind" | "byStart"> {
  /** Default: "open". */
  kind?: Kind;
  limit?: number;
}

/** With `oneWay`, a tour is listed only in the direction that comes first. */
function* paths(graph: Graph, route: Route, oneWay: boolean): Generator<number[]> {
  const { neighbours, vertices } = graph;
  const isClosed = route.kind === "closed";
  const given = route.prefix.map((cell) => vertices[cell]);
  let prefixes = given.length > 0 ? [given] : range(isClosed ? 1 : neighbours.length).map((start) => [start]);
  if (isClosed && oneWay) prefixes = onwardMoves(neighbours, prefixes[0]).map((second) => [...prefixes[0], second]);
  for (const prefix of prefixes) {
    if (obstacleTo(graph, { ...route, prefix: prefix.map((vertex) => graph.cells[vertex]) })) continue;
    const ends = endsFor(graph, route, prefix[0]).filter((end) => !oneWay || end >= prefix[prefix.length - 1]);
    yield* completions({ neighbours, ends }, prefix);
  }
}

function isBefore(one: readonly number[], other: readonly number[]): boolean {
  const step = one.findIndex((vertex, index) => vertex !== other[index]);
  return step >= 0 && one[step] < other[step];
}

/** Whether no symmetry maps a tour to one that is listed before it. */
function firstOfItsClass(graph: Graph, isClosed: boolean): (path: number[]) => boolean {
  const symmetries = symmetriesOf(graph);
  const fromFirstSquare = (cycle: number[]): number[] => [
    ...cycle.slice(cycle.indexOf(0)),
    ...cycle.slice(0, cycle.indexOf(0)),
  ];
  return (path) =>
    symmetries.every(({ image }) => {
      const mapped = path.map((vertex) => image[vertex]);
      return [mapped, mapped.toReversed()].every((twin) => !isBefore(isClosed ? fromFirstSquare(twin) : twin, path));
    });
}

export function listTours(options: ListOptions): IterableIterator<Tour> {
  const board = parseBoard(options);
  // Unlike a count, a list of cycles may say where they start.
  refuseConflicts(board, { ...options, kind: "open" });
  const route = parseTourRoute(board, options);
  const limit = wholeNumber("--limit", options.limit ?? Number.MAX_SAFE_INTEGER, 0, Number.MAX_SAFE_INTEGER);
  requireAtMost(board, MOST_VERTICES, "list");
  const graph = graphOf(board);
  const isClosed = route.kind === "closed";
  const hasDirection = options.directed || route.prefix.length > 1 || route.to !== undefined;
  const oneWay = isClosed ? !hasDirection : Boolean(options.undirected || options.distinct);
  const isWanted = options.distinct ? firstOfItsClass(graph, isClosed) : (): boolean => true;

  function* tours(): Generator<Tour> {
    let listed = 0;
    if (limit === 0) return;
    for (const path of paths(graph, route, oneWay)) {
      if (!isWanted(path)) continue;
      yield tourOf(
        board,
        path.map((vertex) => graph.cells[vertex]),
      );
      if (++listed === limit) return;
    }
  }
  return tours();
}
