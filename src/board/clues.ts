// Reads numbered squares: as a list such as a1=1,c3=9, or as a puzzle's grid.

import { badInput, quote } from "../base/errors.js";
import { range, uniqueBy } from "../base/lists.js";
import type { Clue } from "../graph/constraints.js";
import type { Arena } from "./arena.js";
import type { Board } from "./board.js";
import { holeMarks, readGrid } from "./grid/grid.js";

export type CluesInput = string | Readonly<Record<string, number>> | readonly (readonly (number | string | null)[])[];

const WHAT = "the grid of --clues";
const BLANK = /^(?:\.*|0+|_+|-+|\?+|null|None)$/;
const HOLE = /^(?:#+|[xX]|-1)$/;

export const isGridOfClues = (input: CluesInput | undefined): boolean =>
  Array.isArray(input) || (typeof input === "string" && !/^[^\n]*[^\s=+|-]\s*=\s*\d/m.test(input));

/** A cell for each of the board's, where "#" is every hole. */
function cellsFor(board: Board, input: CluesInput, holes = ""): string[] {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  const { rows } = readGrid(text, WHAT, [board.layers * board.rows, board.cols]);
  const marks = holeMarks(rows, holes);
  // Beside a picture that has holes of its own, their mark may be a blank here.
  const isHole = (cell: string, index: number): boolean =>
    HOLE.test(cell) || (marks.has(cell) && (board.holes.size === 0 || board.holes.has(index)));
  const cells = rows.flat().map((cell, index) => (isHole(cell, index) ? "#" : cell));
  const stray = cells.findIndex((cell) => !/^(?:\d+|#)$/.test(cell) && !BLANK.test(cell));
  if (stray < 0) return cells;
  throw badInput(
    `row ${Math.floor(stray / board.cols) + 1} of ${WHAT} has ${quote(cells[stray])}: write a number, or . for a blank, or if it is a hole say so with --holes`,
  );
}

/** A puzzle's grid may draw the holes of a board that is given by its size. */
export function withHolesOfClues(board: Board, input: CluesInput | undefined, holes?: string): Board {
  if (input === undefined || !isGridOfClues(input) || board.holes.size > 0) return board;
  const cells = cellsFor(board, input, holes);
  return { ...board, holes: new Set(range(cells.length).filter((cell) => cells[cell] === "#")) };
}

function listedClues(input: string): [string, string][] {
  const rest = input.replace(/([^=]+)=\s*([^\s,;]+)[\s,;]*/g, "").trim();
  if (rest) throw badInput(`--clues: ${quote(rest)} has no number: write a1=1,c3=9`);
  return [...input.matchAll(/([^=]+)=\s*([^\s,;]+)[\s,;]*/g)].map(([, name, number]) => [name.trim(), number]);
}

/** Each vertex with its number, as they are written. */
function numberedVertices(
  { board, graph, vertexAt, cellOf }: Arena,
  input: CluesInput,
  holes?: string,
): [number, string][] {
  const isGrid = isGridOfClues(input);
  if (!board && isGrid) throw badInput("--clues needs names and numbers for a graph, as in A=1,B=5");
  const cells = board && isGrid && cellsFor(board, input, holes);
  if (!cells) {
    const pairs = typeof input === "string" ? listedClues(input) : Object.entries(input);
    return pairs.map(([name, number]) => [vertexAt(name, "--clues"), String(number)]);
  }
  const onHole = [...board.holes].find((cell) => cells[cell] !== "#" && !BLANK.test(cells[cell]));
  if (onHole !== undefined) throw badInput(`--clues: ${cells[onHole]} stands on a hole`);
  const blanks = range(graph.order)
    .map((vertex) => cells[cellOf(vertex)])
    .filter((cell) => BLANK.test(cell));
  const [one, other] = uniqueBy(blanks, (cell) => cell.charAt(0)).map(quote);
  if (other)
    throw badInput(
      `--clues: the grid has both ${one} and ${other}, so one may be a hole: say which with --holes, or write all blanks alike`,
    );
  return range(graph.order).flatMap((vertex): [number, string][] => {
    const cell = cells[cellOf(vertex)];
    if (cell === "#") throw badInput(`--clues: ${graph.nameOf(vertex)} is a hole in the grid, but not on the board`);
    return BLANK.test(cell) ? [] : [[vertex, cell]];
  });
}

/** In the order of their steps. */
export function parseClues(arena: Arena, input: CluesInput, holes?: string): Clue[] {
  const { order, nameOf } = arena.graph;
  const steps = new Map<number, number>();
  for (const [vertex, number] of numberedVertices(arena, input, holes)) {
    const step = /^\d+$/.test(number) ? Number(number) - 1 : -1;
    if (step < 0 || step >= order)
      throw badInput(`--clues: ${nameOf(vertex)} has ${quote(number)}, which is no number from 1 to ${order}`);
    if ((steps.get(vertex) ?? step) !== step) throw badInput(`--clues: ${nameOf(vertex)} has two numbers`);
    steps.set(vertex, step);
  }
  if (steps.size === 0) throw badInput("--clues has no number in it");
  return [...steps].sort((a, b) => a[1] - b[1]);
}
