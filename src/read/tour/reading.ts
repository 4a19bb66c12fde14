// A text may be taken in several ways. Each is a reading, and `verify` reports the one that gets furthest.

import { type Board, type BoardOptions, makeBoard } from "../../board/board.js";
import { parseSize } from "../../board/size.js";
import type { Fault } from "../../graph/fault.js";

export interface Reading {
  /** How the text was taken, such as "a grid numbered from 1". */
  words: string;
  board: Board;
  /** Undefined for a step off the board. */
  cells: (number | undefined)[];
  names: { step(index: number): string; cell(cell: number): string };
  /** A fault that leaves no path to check. */
  fault?: Fault;
  /** Why the reading must not be trusted, even if it makes a tour. */
  doubt?: string;
}

/** The board, if the user gave one, and otherwise the piece and topology for one that is inferred. */
export interface Setting extends Pick<BoardOptions, "piece" | "topology"> {
  given?: Board;
  /** The board that was inferred last, since a file's tours are mostly of one. */
  recent?: { key: string; board: Board };
}

export function boardFor(setting: Setting, sides: number[], holes: number[] = []): Board {
  if (setting.given) return setting.given;
  const key = `${sides} ${holes}`;
  if (setting.recent?.key !== key) {
    const size = sides.map((side) => BigInt(Math.min(Math.max(1, side), 1e15))).join("x");
    setting.recent = { key, board: makeBoard(parseSize(size), holes, setting) };
  }
  return setting.recent.board;
}
