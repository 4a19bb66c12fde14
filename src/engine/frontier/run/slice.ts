// A slice is the tours whose lower half has given degrees at the first seam vertices. States that differ in a degree
// that no coming step can change never merge, so each slice can be taken on alone.

import { range } from "../../../base/lists.js";
import type { Extents, Stage, StoreAddress } from "../../../host/tables.js";
import { extentsOf } from "../../../host/tables.js";
import type { Filter, HashClass, Meeting } from "../kernel/request.js";
import { EVERYTHING } from "../kernel/request.js";
import type { Layout } from "../model/layout.js";
import type { Program } from "../model/program.js";
import type { Step } from "../model/steps.js";
import { lowBit, narrowed, profileOf } from "../model/steps.js";
import type { Chunk, MeetTask } from "./tasks.js";

/** A count is linear in each half, so a hash can cut even one block, though it must then meet every pair of classes. */
export interface Slice {
  degrees: number[];
  hashClasses: HashClass[];
}

export const sliceWith = (degrees: number[]): Slice => ({
  degrees,
  hashClasses: [EVERYTHING.hashClass, EVERYTHING.hashClass],
});

export const halvesOfClass = ([residue, modulus]: HashClass): HashClass[] => [
  [residue, 2 * modulus],
  [residue + modulus, 2 * modulus],
];

/** A stored table, and what is wanted of it. */
export interface Source extends Stage {
  address: StoreAddress;
  filter: Filter;
}

/** The bytes of the keys that can hold a source's states, once they are unfolded and turned. */
export function selectedExtents({ table, filter: { unfold, turnPairs, forbidden } }: Source): Extents | undefined {
  const turned = (slot: number): number =>
    turnPairs & lowBit(slot) ? slot + 1 : turnPairs & (lowBit(slot) >> 2n) ? slot - 1 : slot;
  const keysUnder = (images: number[]): number[] => {
    let keys = [0];
    for (const slot of table?.keySlots ?? []) {
      const degrees = range(3).filter((degree) => !(forbidden[degree] & lowBit(turned(images[slot] ?? slot))));
      keys = keys.flatMap((key) => degrees.map((degree) => key * 3 + degree));
    }
    return keys;
  };
  const keys = [...new Set([...keysUnder([]), ...keysUnder(unfold?.images ?? [])])].sort((a, b) => a - b);
  const runs: [number, number][] = [];
  for (const key of keys) {
    if (runs.at(-1)?.[1] === key) runs[runs.length - 1][1]++;
    else runs.push([key, key + 1]);
  }
  return table && extentsOf(table, runs);
}

const degreesIn = (side: number, { degrees }: Slice): number[] =>
  degrees.map((degree) => (side === 0 ? degree : 2 - degree));

/** A half's steps from `first` up to `end`, as the slice narrows them. The slots that it fixes no longer tell states apart. */
export function stepsWithin({ halves }: Program, side: number, slice: Slice, first: number, end: number): Step[] {
  const degrees = degreesIn(side, slice);
  return halves[side]
    .slice(first, end)
    .map((step) => ({ ...narrowed(step, degrees), live: step.live & (-1 << degrees.length) }));
}

/** The slice's part of a half's table. */
export function sourceWithin({ halves }: Program, side: number, slice: Slice, source: Source): Source {
  const last = halves[side][source.round - 1];
  const { forbidden } = last
    ? narrowed({ ...last, forbidden: EVERYTHING.forbidden }, degreesIn(side, slice))
    : EVERYTHING;
  return {
    ...source,
    isLast: false,
    filter: { ...source.filter, unfold: source.table?.fold, forbidden, hashClass: slice.hashClasses[side] },
  };
}

/** The seam slots that the slice leaves open, and that a table after these steps can be sorted by. */
export const keySlotsAfter = (steps: readonly Step[], { degrees }: Slice, seamLength: number): number[] =>
  range(seamLength)
    .slice(degrees.length)
    .filter((slot) => (steps.at(-1)?.undecided[slot] ?? -1) >= 0);

/** What one thread needs to take a slice from these tables to the seam. */
export function meetingFor(
  layout: Layout,
  program: Program,
  slice: Slice,
  sources: Source[],
): Pick<MeetTask, "chunks" | "meeting"> {
  const { halves, settles, needs } = program;
  const rounds = halves[0].length;
  // Until a vertex that the slice leaves open settles, the kernel has nothing to cut on.
  const firstCut = Math.min(rounds - 1, ...settles.slice(slice.degrees.length, layout.seam.length));
  const meetFrom = Math.max(firstCut, ...sources.map(({ round }) => round));
  const chunks = sources.map((whole, side): Chunk => {
    const source = sourceWithin(program, side, slice, whole);
    const steps = stepsWithin(program, side, slice, source.round, meetFrom);
    return { ...source.filter, address: source.address, extents: selectedExtents(source), steps };
  });
  const [lower, upper] = range(2).map((side) => stepsWithin(program, side, slice, meetFrom, rounds));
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
    weighing: program.weighing,
  };
  return { chunks, meeting };
}
