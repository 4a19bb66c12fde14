// What the page says about a position.

import type { DuelResult, MoveGraph } from "../../core.js";
import { plural } from "../../render/count.js";
import type { Position } from "../position.js";
import { boardOptionsOf, inReach, isClosed } from "../position.js";
import type { Refusal } from "../work/advice.js";

const pieceName = ({ piece }: Position): string => (/^[a-z]+$/.test(piece) ? piece : "piece");

export const sentence = (text: string): string =>
  `${/^[a-z]\d/.test(text) ? text : text[0].toUpperCase() + text.slice(1)}.`;

export function tourStatus(position: Position, graph: MoveGraph): string {
  const { moves, kind } = position;
  const left = graph.names.length - moves.length;
  if (moves.length === 0)
    return `Tap a square to place the ${pieceName(position)}. Then visit every square, once each.`;
  if (left > 0 && inReach(graph, moves).length === 0)
    return `The ${pieceName(position)} is stuck on ${moves.at(-1)}, with ${plural(left, "square")} left.`;
  if (left > 0) return `On ${moves.at(-1)}, with ${plural(left, "square")} to go.`;
  if (isClosed(graph, moves)) return "The tour is complete, and closed: it ends a move from its start.";
  return kind === "closed"
    ? "The tour is complete, but you asked for a closed one, which ends a move from its start."
    : `The tour is complete. ${position.ownMoves === undefined ? "Well done! " : ""}It is an open tour, with its ends apart.`;
}

export const goalOf = (position: Position): string =>
  `Move the ${pieceName(position)} so that it visits every square exactly once. ${
    position.kind === "closed"
      ? "A closed tour must also end one move from where it began."
      : "An open tour may end anywhere; a closed one ends one move from where it began."
  }`;

export function refusalInWords({ reason, isBoardHopeless }: Refusal): string {
  if (!reason) return "No tour was found in time, and no proof that there is none.";
  return `${isBoardHopeless ? "This board has no such tour" : "No tour goes on from here"}. ${sentence(reason)}`;
}

/** What a refusal offers: how many moves to keep, or with none, to choose another board. */
export function rescueFrom(
  { soundMoves, isBoardHopeless }: Refusal,
  { moves }: Position,
): [words: string, kept?: number] {
  if (soundMoves) return [`Go back to move ${soundMoves}, which still had a tour`, soundMoves];
  if (isBoardHopeless || moves.length === 0) return ["Choose another board"];
  return soundMoves === 0 || moves.length === 1 ? ["Start elsewhere", 0] : ["Go back one move", moves.length - 1];
}

/** What the numbers on the squares are. */
export function keyOf({ moves }: Position, isHeatMap: boolean, hasEstimates: boolean): string {
  const what = moves.length > 0 && !isHeatMap ? "the ways to finish from there" : "the tours that start there";
  return hasEstimates ? `≈ marks an estimate of ${what}.` : `Each number counts ${what}.`;
}

export function shapeOf({ layers, topology }: Position): string {
  if (layers > 1) return "A square is named (layer, row, column), each counted from 0.";
  if (topology === "plane") return "";
  const joined = topology === "torus" ? "Edges with the same marks are joined" : "The two marked edges are joined";
  return `${joined}. A move that crosses one has the number of the square at its other end.`;
}

/** The start is no move, so whoever goes first makes the second entry of the moves. */
export const isPlayerOnesTurn = ({ moves, opponent, isComputerFirst }: Position): boolean =>
  (moves.length % 2 === 1) !== (opponent === "computer" && isComputerFirst);

export const isComputersTurn = (position: Position): boolean =>
  position.game === "duel" &&
  position.opponent === "computer" &&
  position.moves.length > 0 &&
  !isPlayerOnesTurn(position);

export const playerName = ({ opponent }: Position, isPlayerOne: boolean): string =>
  (opponent === "computer" ? ["The computer", "You"] : ["Player 2", "Player 1"])[Number(isPlayerOne)];

export function duelStatus(position: Position, graph: MoveGraph): string {
  if (position.moves.length === 0)
    return `Tap the square where the ${pieceName(position)} starts. Whoever cannot move loses.`;
  const [mover, other] = [true, false].map((moves) => playerName(position, isPlayerOnesTurn(position) === moves));
  if (inReach(graph, position.moves).length > 0) return `On ${position.moves.at(-1)}. ${mover} to move.`;
  return `${mover} cannot move. ${other} ${other === "You" ? "win" : "wins"}.`;
}

export function duelProof(position: Position, { moverWins, move }: DuelResult): string {
  const winner = playerName(position, isPlayerOnesTurn(position) === moverWins);
  return `${winner} should win, by always moving along the line that pairs two squares${move ? `: now to ${move}` : ""}.`;
}

/** The exact count where a computer can make it, and otherwise a closer estimate. */
export function commandFor(position: Position, isCountable: boolean): string {
  const { board, piece, topology } = boardOptionsOf(position);
  return [
    isCountable ? "tourcount count" : "tourcount approximate",
    position.holes.length > 0 ? `'${board.trim().replaceAll("\n", "/")}'` : board,
    `--${position.kind}`,
    piece !== "knight" && `--piece ${piece}`,
    topology !== "plane" && `--topology ${topology}`,
    !isCountable && "--time-limit 60",
  ]
    .filter(Boolean)
    .join(" ");
}
