// Two players move one piece in turn, never to a used square, and whoever cannot move loses. The mover wins
// exactly when every maximum matching of what is left covers the piece's square: by moving along the matching.

import { type BoardOptions, parseBoard } from "../board/board.js";
import { graphOf, requireAtMost } from "../board/graph.js";
import { type BoardFields, boardFields, nameOf, type PathInput, parsePrefix } from "../board/notation.js";
import { maximumMatching } from "./matching.js";

export interface DuelOptions extends BoardOptions {
  /** The squares used so far. The piece stands on the last. */
  prefix?: PathInput;
}

export interface DuelResult extends BoardFields {
  /** Without a prefix: the squares from which the player who moves first wins, of `squares` in all. */
  winningStarts?: string[];
  squares: number;
  /** With a prefix: whether the player to move wins, and a move that does it (null if none does). */
  moverWins?: boolean;
  move?: string | null;
}

const MOST_SQUARES = 250_000;

export function duel(options: DuelOptions): DuelResult {
  const board = parseBoard(options);
  requireAtMost(board, MOST_SQUARES, "duel");
  const { neighbours, cells, vertices } = graphOf(board);
  const path = options.prefix === undefined ? [] : parsePrefix(board, options.prefix).map((cell) => vertices[cell]);
  const used = new Set(path.slice(0, -1));
  const remaining = neighbours.map((others, vertex) =>
    used.has(vertex) ? [] : others.filter((other) => !used.has(other)),
  );
  const { mates, avoidable } = maximumMatching(remaining);

  const fields = { ...boardFields(board), squares: cells.length };
  const head = path.at(-1);
  if (head === undefined) {
    return {
      ...fields,
      winningStarts: cells.filter((_, vertex) => !avoidable.has(vertex)).map((cell) => nameOf(board, cell)),
    };
  }
  const moverWins = !avoidable.has(head);
  return { ...fields, moverWins, move: moverWins ? nameOf(board, cells[mates[head]]) : null };
}
