// Finishing a tour, playing a duel, and checking a pasted tour.

import type { DuelResult, FindResult, Verdict } from "../../core.js";
import { duel, findTour, formatTour, verifyTours } from "../../core.js";
import type { Position } from "../position.js";
import { boardOptionsOf } from "../position.js";

export type Finish =
  | { moves: string[] }
  /** `soundMoves` are the most that are known to have a tour. Only a proof sets `isBoardHopeless`. */
  | { reason: string; blamed: string[]; soundMoves?: number; isBoardHopeless: boolean }
  | { gaveUp: true };

const [TIME_LIMIT, LOOK_BACK_TIME_LIMIT] = [10, 1];

const findAfter = (position: Position, length: number, timeLimit: number): Promise<FindResult> =>
  findTour({
    ...boardOptionsOf(position),
    kind: position.kind,
    prefix: length > 0 ? position.moves.slice(0, length) : undefined,
    timeLimit,
  });

export async function finishTour(position: Position, post: (reply: Finish) => void): Promise<void> {
  const found = await findAfter(position, position.moves.length, TIME_LIMIT);
  if (found.outcome === "found") return post({ moves: formatTour(found, "algebraic").split(" ") });
  if (found.outcome === "gave-up") return post({ gaveUp: true });
  // A search that gives up proves nothing, but going back past it is still good advice.
  let [sound, unsound, isBoardHopeless] = [-1, position.moves.length, position.moves.length === 0];
  while (unsound - sound > 1) {
    const middle = (sound + unsound) >> 1;
    const { outcome } = await findAfter(position, middle, LOOK_BACK_TIME_LIMIT);
    if (outcome === "found") sound = middle;
    else unsound = middle;
    isBoardHopeless = middle === 0 && outcome === "impossible";
  }
  post({ reason: found.reason, blamed: found.blamed, soundMoves: sound < 0 ? undefined : sound, isBoardHopeless });
}

export const solveDuel = (position: Position, post: (reply: DuelResult) => void): void =>
  post(duel({ ...boardOptionsOf(position), prefix: position.moves, matching: true }));

/** A tour that fits the board on screen is of that board, holes and all. Any other says for itself what its board is. */
export function checkText(
  { text, position }: { text: string; position: Position },
  post: (reply: Verdict) => void,
): void {
  const [inferred] = verifyTours({ tour: text, piece: position.piece, moves: true });
  const [here] = inferred.valid ? [] : verifyTours({ tour: text, ...boardOptionsOf(position), moves: true });
  post(here && (here.valid || (here.moves?.length ?? 0) > (inferred.moves?.length ?? 0)) ? here : inferred);
}
