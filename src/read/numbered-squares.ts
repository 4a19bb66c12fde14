// Reads a puzzle's grid: numbers on some squares, blanks on the rest, and holes.

import { badInput, quote } from "../base/errors.js";
import { range, uniqueBy } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import type { Board } from "../board/board.js";
import type { LabelledGraph } from "../board/labelled-graph.js";
import { holeMarks, readGrid } from "./grid/grid.js";

/** As text, or as rows. */
export type NumberGrid = string | readonly (readonly (number | string | null)[])[];

/** A grid, and the key of the option that gave it. */
export interface GivenGrid {
  key: string;
  grid: NumberGrid;
}

const BLANK = /^(?:\.*|0+|_+|-+|\?+|null|None)$/;
const HOLE = /^(?:#+|[xX]|-1)$/;

/** A cell for each of the board's, where "#" is every hole. */
function cellsFor(board: Board, { key, grid }: GivenGrid, holes = ""): string[] {
  const what = `the grid of ${mention(key)}`;
  const text = typeof grid === "string" ? grid : JSON.stringify(grid);
  const { rows } = readGrid(text, what, [board.layers * board.rows, board.cols]);
  const marks = holeMarks(rows, holes);
  // Beside a picture that has holes of its own, their mark may be a blank here.
  const isHole = (cell: string, index: number): boolean =>
    HOLE.test(cell) || (marks.has(cell) && (board.holes.size === 0 || board.holes.has(index)));
  const cells = rows.flat().map((cell, index) => (isHole(cell, index) ? "#" : cell));
  const stray = cells.findIndex((cell) => !/^(?:\d+|#)$/.test(cell) && !BLANK.test(cell));
  if (stray < 0) return cells;
  throw badInput(
    `row ${Math.floor(stray / board.cols) + 1} of ${what} has ${quote(cells[stray])}: write a number, or . for a blank, or if it is a hole say so with \`holes\``,
  );
}

/** A puzzle's grid may draw the holes of a board that has none of its own. */
export function withHolesOf(board: Board, given: GivenGrid | undefined, holes?: string): Board {
  if (!given || board.holes.size > 0) return board;
  const cells = cellsFor(board, given, holes);
  return { ...board, holes: new Set(range(cells.length).filter((cell) => cells[cell] === "#")) };
}

/** Each vertex that has a number, with that number as it is written. */
export function numberedSquares(graph: LabelledGraph, given: GivenGrid, holes?: string): [number, string][] {
  const { board, order, cellOf, nameOf } = graph;
  const fault = (words: string): Error => badInput(`${mention(given.key)}: ${words}`);
  if (!board) throw fault("a graph has no grid, so give the names of its vertices");
  const cells = cellsFor(board, given, holes);
  const onHole = [...board.holes].find((cell) => cells[cell] !== "#" && !BLANK.test(cells[cell]));
  if (onHole !== undefined) throw fault(`${cells[onHole]} stands on a hole`);
  const marks = range(order).map((vertex) => cells[cellOf(vertex)]);
  if (marks.includes("#")) throw fault(`${nameOf(marks.indexOf("#"))} is a hole in the grid, but not on the board`);
  const blanks = marks.filter((mark) => BLANK.test(mark));
  const [one, other] = uniqueBy(blanks, (mark) => mark.charAt(0)).map(quote);
  if (other)
    throw fault(
      `the grid has both ${one} and ${other}, so one may be a hole: say which with \`holes\`, or write all blanks alike`,
    );
  return marks.flatMap((mark, vertex): [number, string][] => (BLANK.test(mark) ? [] : [[vertex, mark]]));
}
