// Readings of a list of squares: algebraic names, coordinates, or square numbers.

import { largest, range } from "../../base/lists.js";
import { type Board, cellCount } from "../../board/board.js";
import { cellOf, fileIndex, nameOf, squareOf } from "../../board/notation.js";
import { boardFor, type Reading, type Setting, withoutReturn } from "./reading.js";

export function algebraicReading(names: string[], setting: Setting): Reading {
  const files = names.map((name) => fileIndex(name.replace(/\d+/, "")));
  const ranks = names.map((name) => Number(name.replace(/\D+/, "")));
  const board = boardFor(setting, [largest(ranks), largest(files) + 1]);
  const inUsersCase = (name: string): string => (/[A-Z]/.test(names[0]) ? name.toUpperCase() : name);
  return withoutReturn({
    words: "algebraic moves",
    board,
    cells: names.map((_, step) => cellOf(board, [board.rows - ranks[step], files[step]])),
    names: { step: (step) => names[step], cell: (cell) => inUsersCase(nameOf(board, cell)) },
  });
}

/** From 0 or from 1, and on a given board also with the column first. */
export function* coordinateReadings(squares: number[][], setting: Setting): Generator<Reading> {
  const axes = range(squares[0].length);
  const origins = squares.some((square) => square.includes(0)) ? [0] : [1, 0];
  for (const isSwapped of setting.given && axes.length === 2 ? [false, true] : [false]) {
    for (const origin of origins) {
      const ordered = <T>(square: readonly T[]): T[] => (isSwapped ? square.toReversed() : [...square]);
      const board = boardFor(
        setting,
        axes.map((axis) => largest(squares.map((square) => square[axis])) + 1 - origin),
      );
      const fits = axes.length === (board.isBox ? 3 : 2);
      yield withoutReturn({
        words: `(${ordered(["layer", "row", "col"].slice(-axes.length))}) from ${origin}`,
        board,
        cells: squares.map((square) =>
          fits
            ? cellOf(
                board,
                ordered(square).map((value) => value - origin),
              )
            : undefined,
        ),
        names: {
          step: (step) => `(${squares[step]})`,
          cell: (cell) => `(${ordered(squareOf(board, cell)).map((value) => value + origin)})`,
        },
      });
    }
  }
}

/** The numbers of the squares, counted row by row from the top left, in the order of their visits. */
export const visitingOrderReading = (numbers: number[], origin: number, board: Board): Reading =>
  withoutReturn({
    words: `a visiting order of square numbers from ${origin}`,
    board,
    cells: numbers.map((number) => (number - origin < cellCount(board) ? number - origin : undefined)),
    names: { step: (step) => `square ${numbers[step]}`, cell: (cell) => `square ${cell + origin}` },
  });
