// A tour as results carry it, and the one test of whether a list of cells is a tour.

import { type Board, cellCount, isMove, squareCount } from "../board/board.js";
import { type BoardFields, boardFields, type Square, squareOf } from "../board/notation.js";
import { pieceInWords } from "../board/piece.js";
import { inWords, range } from "../lists.js";

export interface Tour extends BoardFields {
  tour: Square[];
  /** Whether its last square is a move from its first. */
  closed: boolean;
}

export const closes = (board: Board, cells: readonly number[]): boolean =>
  cells.length >= 3 && isMove(board, cells[cells.length - 1], cells[0]);

export const tourOf = (board: Board, cells: readonly number[]): Tour => ({
  ...boardFields(board),
  tour: cells.map((cell) => squareOf(board, cell)),
  closed: closes(board, cells),
});

export interface Fault {
  /** How many steps were sound. */
  step: number;
  text: string;
}

/** How a fault is to name a step of the tour, and a cell that is not on it. */
export interface Names {
  step(index: number): string;
  cell(cell: number): string;
}

/** The first thing that keeps these cells from being a tour. A step off the board is undefined. */
export function firstFault(board: Board, cells: readonly (number | undefined)[], names: Names): Fault | undefined {
  const isVisited = new Uint8Array(cellCount(board));
  for (const [step, cell] of cells.entries()) {
    const fault = (text: string): Fault => ({ step, text: `${names.step(step)} ${text}` });
    if (cell === undefined) return fault(`is off the ${board.size} board`);
    if (board.holes.has(cell)) return fault("is a hole");
    if (step > 0 && !isMove(board, cells[step - 1] as number, cell)) {
      return {
        step,
        text: `${names.step(step - 1)} to ${names.step(step)} is not a ${pieceInWords(board.piece)}'s move`,
      };
    }
    if (isVisited[cell]) return fault("is visited twice");
    isVisited[cell] = 1;
  }
  if (cells.length === squareCount(board)) return undefined;
  const missed = range(isVisited.length).filter((cell) => !isVisited[cell] && !board.holes.has(cell));
  const named = inWords(missed.map((cell, index) => (index < 8 ? names.cell(cell) : "")));
  return { step: cells.length, text: `${named} ${missed.length > 1 ? "are" : "is"} never visited` };
}
