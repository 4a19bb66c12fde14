// What the page says about a position.

import type { DuelResult, MoveGraph, Verdict } from "../../core.js";
import { plural } from "../../render/count.js";
import { tourInWords } from "../../render/tour.js";
import type { Position } from "../position.js";
import { boardOptionsOf, inReach, isClosed } from "../position.js";

const pieceName = ({ piece }: Position): string => (/^[a-z]+$/.test(piece) ? piece : "piece");

export const sentence = (text: string): string =>
  `${/^[a-z]\d/.test(text) ? text : text[0].toUpperCase() + text.slice(1)}.`;

export function tourStatus(position: Position, graph: MoveGraph): string {
  const { moves, kind } = position;
  const left = graph.names.length - moves.length;
  if (moves.length === 0) return `Tap a square to place the ${pieceName(position)}.`;
  if (left > 0 && inReach(graph, moves).length === 0)
    return `The ${pieceName(position)} is stuck on ${moves.at(-1)}, with ${plural(left, "square")} left.`;
  if (left > 0) return `On ${moves.at(-1)}, with ${plural(left, "square")} to go.`;
  if (isClosed(graph, moves)) return "The tour is complete, and closed: it ends a move from its start.";
  return kind === "closed"
    ? "Every square is visited, but the tour is not closed: it does not end a move from its start."
    : "The tour is complete. It is not closed.";
}

/** The piece is dealt, so the first player makes the second entry of the moves. */
export const isFirstPlayersTurn = ({ moves }: Position): boolean => moves.length % 2 === 1;

const playerName = ({ opponent }: Position, isFirst: boolean): string =>
  (opponent === "computer" ? ["The computer", "You"] : ["Player 2", "Player 1"])[Number(isFirst)];

export function duelStatus(position: Position, graph: MoveGraph): string {
  const [mover, other] = [true, false].map((moves) => playerName(position, isFirstPlayersTurn(position) === moves));
  if (inReach(graph, position.moves).length > 0) return `On ${position.moves.at(-1)}. ${mover} to move.`;
  return `${mover} cannot move. ${other} ${other === "You" ? "win" : "wins"}.`;
}

export function duelProof(position: Position, { moverWins, move }: DuelResult): string {
  const winner = playerName(position, isFirstPlayersTurn(position) === moverWins);
  return `${winner} should win, by always moving along the line that pairs two squares${move ? `: now to ${move}` : ""}.`;
}

export const verdictInWords = (verdict: Verdict): string =>
  verdict.valid ? `That is a ${tourInWords(verdict)}.` : `That is not a tour of ${verdict.board}: ${verdict.fault}.`;

export function commandFor(position: Position): string {
  const { board, piece } = boardOptionsOf(position);
  const picture = `'${board.trim().replaceAll("\n", "/")}'`;
  const flags = [`--${position.kind}`, ...(piece === "knight" ? [] : [`--piece ${piece}`])];
  return ["tourcount count", position.holes.length > 0 ? picture : board, ...flags].join(" ");
}
