// Finishing a tour, seeing what is forced, and playing a duel.

import {
  type DeduceOptions,
  type Deduction,
  type DuelResult,
  deduceMoves,
  duel,
  type FindResult,
  findTour,
  formatTour,
} from "../../core.js";
import { boardOptionsOf, type Position } from "../position.js";

export interface Refusal {
  /** Undefined if the search gave up. */
  reason?: string;
  blamed: string[];
  /** The most moves that are known to have a tour. */
  soundMoves?: number;
  /** Only a proof sets it. */
  isBoardHopeless: boolean;
}

export type Finish = { moves: string[] } | Refusal;

const [TIME_LIMIT, LOOK_BACK_TIME_LIMIT] = [10, 1];

const optionsAfter = (position: Position, length: number): DeduceOptions => ({
  ...boardOptionsOf(position),
  kind: position.kind,
  prefix: length > 0 ? position.moves.slice(0, length) : undefined,
});

const findAfter = (position: Position, length: number, timeLimit: number): Promise<FindResult> =>
  findTour({ ...optionsAfter(position, length), timeLimit });

/** A refusal is posted at once, and again when it is known how far to go back. */
export async function finishTour(
  position: Position,
  post: (reply: Finish) => void,
  timeLimit = TIME_LIMIT,
): Promise<void> {
  const found = await findAfter(position, position.moves.length, timeLimit);
  if (found.outcome === "found") return post({ moves: formatTour(found, "algebraic").split(" ") });
  const proof = found.outcome === "impossible" ? { reason: found.reason, blamed: found.blamed } : { blamed: [] };
  let [sound, unsound, isBoardHopeless] = [-1, position.moves.length, position.moves.length === 0 && "reason" in proof];
  post({ ...proof, isBoardHopeless });
  // A search that gives up proves nothing, but going back past it is still good advice.
  while (unsound - sound > 1) {
    const middle = (sound + unsound) >> 1;
    const { outcome } = await findAfter(position, middle, LOOK_BACK_TIME_LIMIT);
    if (outcome === "found") sound = middle;
    else unsound = middle;
    isBoardHopeless = middle === 0 && outcome === "impossible";
  }
  post({ ...proof, soundMoves: sound < 0 ? undefined : sound, isBoardHopeless });
}

/** The same unasked, and so briefly. */
export const judgePosition = (position: Position, post: (reply: Finish) => void): Promise<void> =>
  finishTour(position, post, 2 * LOOK_BACK_TIME_LIMIT);

export const deduce = (position: Position, post: (reply: Deduction) => void): void =>
  post(deduceMoves(optionsAfter(position, position.moves.length)));

export const solveDuel = (position: Position, post: (reply: DuelResult) => void): void =>
  post(duel({ ...boardOptionsOf(position), prefix: position.moves, matching: true }));
