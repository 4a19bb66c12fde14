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

const MOST_KEY_SLOTS = 6;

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

/** A share of a shard: the lower half's degrees at the first seam vertices, and a lot of each trunk. */
export interface Slice {
  degrees: number[];
  lots: Lot[];
}

/** Of the slots that shards fix, those that a table after these steps can be sorted by. */
export const keySlotsAfter = (steps: readonly Step[], fixedSlots: number[]): number[] =>
  fixedSlots.filter((slot) => (steps.at(-1)?.undecided[slot] ?? -1) >= 0).slice(0, MOST_KEY_SLOTS);

const degreesIn = (side: number, lowerDegrees: number[]): number[] =>
  lowerDegrees.map((degree) => (side === 0 ? degree : 2 - degree));

/** Some of a half's steps, which keep only the states that can still reach the degrees. */
export function stepsWithin({ halves }: Program, side: number, degrees: number[], first: number, end: number): Step[] {
  const own = degreesIn(side, degrees);
  return halves[side].slice(first, end).map((step) => ({ ...step, forbidden: withinShard(step, own, step.forbidden) }));
}

/** A slice's part of a half's trunk, and its steps from there up to the round `end`. */
export function branchOf(program: Program, side: number, trunk: StoredTrunk, slice: Slice, end: number): Branch {
  const { halves, turnPairs = 0n } = program;
  const { table, round, shelf } = trunk;
  const { forbidden } = EVERYTHING;
  const intake: Intake = {
    turnPairs: side === 1 ? turnPairs : 0n,
    forbidden: round > 0 ? withinShard(halves[side][round - 1], degreesIn(side, slice.degrees), forbidden) : forbidden,
    lot: slice.lots[side],
    lotSlots: 0n,
  };
  const extents = table && extentsOf(table, keyRuns(table, intake));
  return { ...intake, shelf, extents, steps: stepsWithin(program, side, slice.degrees, round, end) };
}

export function meetingFor(
  layout: Layout,
  program: Program,
  trunks: StoredTrunk[],
  slice: Slice,
): Pick<MeetTask, "branches" | "meeting"> {
  const { halves, settles, needs } = program;
  // Until a vertex that the shard leaves open settles, there is nothing to split on.
  const rounds = halves[0].length;
  const firstSplit = Math.min(rounds - 1, ...settles.slice(slice.degrees.length, layout.seam.length));
  const meetFrom = Math.max(firstSplit, ...trunks.map(({ round }) => round));
  const branches = trunks.map((trunk, side) => branchOf(program, side, trunk, slice, meetFrom));
  const [lower, upper] = range(2).map((side) => stepsWithin(program, side, slice.degrees, meetFrom, rounds));
  const meeting: Meeting = {
    needs,
    fixedSlots: profileOf(slice.degrees.map(() => 3)),
    fixedDegrees: profileOf(slice.degrees),
    rounds: lower.map((step, index) => ({
      settled: profileOf(settles.map((settling) => (settling <= meetFrom + index ? 3 : 0))),
      steps: [step, upper[index]],
    })),
    compared: layout.compared,
    symmetries: layout.symmetries,
  };
  return { branches, meeting };
}
