// Turns a shard's degrees into a task: the parts of both trunks that it needs, and the steps from there to the seam.

import { range } from "../../base/lists.js";
import type { KeyRun, ShelfAddress, Stage, Table } from "../tables.js";
import { extentsOf } from "../tables.js";
import type { Intake, Lot, Meeting } from "./kernel.js";
import { EVERYTHING } from "./kernel.js";
import type { Layout } from "./layout.js";
import type { Program } from "./program.js";
import type { Step } from "./steps.js";
import { lowBit, profileOf, withinShard } from "./steps.js";
import type { Branch, MeetTask } from "./task.js";

/** A half's trunk, and where to read it. */
export type StoredTrunk = Stage & { shelf: ShelfAddress };

/** The runs of keys that can hold blocks which an intake allows, once they are turned. */
function keyRuns({ keySlots }: Table, { turnPairs, forbidden }: Intake): KeyRun[] {
  const turned = (slot: number): number =>
    turnPairs & lowBit(slot) ? slot + 1 : turnPairs & (lowBit(slot) >> 2n) ? slot - 1 : slot;
  let keys = [0];
  for (const slot of keySlots) {
    const degrees = range(3).filter((degree) => !(forbidden[degree] & lowBit(turned(slot))));
    keys = keys.flatMap((key) => degrees.map((degree) => key * 3 + degree));
  }
  const runs: [number, number][] = [];
  for (const key of keys) {
    if (runs.at(-1)?.[1] === key) runs[runs.length - 1][1]++;
    else runs.push([key, key + 1]);
  }
  return runs;
}

const between = (first: number, end: number): number[] => range(end - first).map((index) => first + index);

/** A share of a shard: the lower half's degrees at the first seam vertices, and a lot of each trunk. */
export interface Slice {
  degrees: number[];
  lots: Lot[];
}

export function meetingFor(
  layout: Layout,
  program: Program,
  trunks: StoredTrunk[],
  slice: Slice,
): Pick<MeetTask, "branches" | "meeting"> {
  const { halves, settles, needs, turnPairs = 0n } = program;
  const degrees = [slice.degrees, slice.degrees.map((degree) => 2 - degree)];
  const narrowed = (side: number, round: number): Step => {
    const step = halves[side][round];
    return { ...step, forbidden: withinShard(step, degrees[side], step.forbidden) };
  };
  // Until a vertex that the shard leaves open settles, there is nothing to split on.
  const rounds = halves[0].length;
  const firstSplit = Math.min(rounds - 1, ...settles.slice(slice.degrees.length, layout.seam.length));
  const meetFrom = Math.max(firstSplit, ...trunks.map(({ round }) => round));
  const branches = trunks.map(({ table, round, shelf }, side): Branch => {
    const { forbidden } = EVERYTHING;
    const intake: Intake = {
      turnPairs: side === 1 ? turnPairs : 0n,
      forbidden: round > 0 ? withinShard(halves[side][round - 1], degrees[side], forbidden) : forbidden,
      lot: slice.lots[side],
      lotSlots: 0n,
    };
    const extents = table && extentsOf(table, keyRuns(table, intake));
    return { ...intake, shelf, extents, steps: between(round, meetFrom).map((at) => narrowed(side, at)) };
  });
  const meeting: Meeting = {
    needs,
    fixedSlots: profileOf(slice.degrees.map(() => 3)),
    fixedDegrees: profileOf(slice.degrees),
    rounds: between(meetFrom, rounds).map((round) => ({
      settled: profileOf(settles.map((settling) => (settling <= round ? 3 : 0))),
      steps: [narrowed(0, round), narrowed(1, round)],
    })),
    compared: layout.compared,
    symmetries: layout.symmetries,
  };
  return { branches, meeting };
}
