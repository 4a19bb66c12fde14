// Readings of a list of squares: algebraic names, coordinates, or square numbers.

import { largest, range } from "../../base/lists.js";
import { type Board, cellCount } from "../../board/board.js";
import { cellOf, fileIndex, nameOf, squareOf } from "../../board/notation.js";
import { boardFor, type Reading, type Setting } from "./reading.js";

export function algebraicReading(names: string[], setting: Setting): Reading {
  const files = names.map((name) => fileIndex(name.replace(/\d+/, "")));
  const ranks = names.map((name) => Number(name.replace(/\D+/, "")));
  const board = boardFor(setting, [largest(ranks), largest(files) + 1]);
  const inUsersCase = (name: string): string => (/[A-Z]/.test(names[0]) ? name.toUpperCase() : name);
  return {
    words: "algebraic moves",
    board,
    cells: names.map((_, step) => cellOf(board, [board.rows - ranks[step], files[step]])),
    names: { step: (step) => names[step], cell: (cell) => inUsersCase(nameOf(board, cell)) },
  };
}

/** Squares as [row, col] from `origin`, or with `isSwapped` as [col, row]. */
export function coordinateReading(squares: number[][], setting: Setting, origin = 0, isSwapped = false): Reading {
  const axes = range(squares[0].length);
  const ordered = <T>(square: readonly T[]): T[] => (isSwapped ? square.toReversed() : [...square]);
  const board = boardFor(
    setting,
    axes.map((axis) => largest(squares.map((square) => square[axis])) + 1 - origin),
  );
  const fits = axes.length === (board.isBox ? 3 : 2);
  const cellAt = (square: number[]): number | undefined =>
    cellOf(
      board,
      ordered(square).map((value) => value - origin),
    );
  return {
    words: `(${ordered(["layer", "row", "col"].slice(-axes.length))}) from ${origin}`,
    board,
    cells: squares.map((square) => (fits ? cellAt(square) : undefined)),
    names: {
      step: (step) => `(${squares[step]})`,
      cell: (cell) => `(${ordered(squareOf(board, cell)).map((value) => value + origin)})`,
    },
  };
}

/** Text may count from 0 or from 1, and may have the column first where only that fits a given board. */
export function* coordinateReadings(squares: number[][], setting: Setting): Generator<Reading> {
  const origins = squares.some((square) => square.includes(0)) ? [0] : [1, 0];
  let doubt: string | undefined;
  for (const origin of origins) {
    const reading = coordinateReading(squares, setting, origin);
    yield reading;
    if (reading.cells.every((cell) => cell !== undefined && !reading.board.holes.has(cell)))
      doubt = "it is a tour only if each square has its column first: write them as (row,col), or as a1";
  }
  if (setting.given && squares[0].length === 2)
    for (const origin of origins) yield { ...coordinateReading(squares, setting, origin, true), doubt };
}

/** The numbers of the squares, counted row by row from the top left, in the order of their visits. */
export const visitingOrderReading = (numbers: number[], origin: number, board: Board): Reading => ({
  words: `a visiting order of square numbers from ${origin}`,
  board,
  cells: numbers.map((number) => (number - origin < cellCount(board) ? number - origin : undefined)),
  names: { step: (step) => `square ${numbers[step]}`, cell: (cell) => `square ${cell + origin}` },
});
