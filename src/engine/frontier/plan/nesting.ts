// The cheapest way through a layout's last rounds. A slice may be cut on one more degree, swept on in the store,
// or given to a kernel that takes it to the seam. A cut on a vertex that has not settled repeats work, and a sweep
// that waits for it to settle needs room. The planner estimates the cost of layouts with this,
// and the runner asks it at each slice.

import { STORE_SURCHARGE, SWEEP_OVERHEAD, TASK_OVERHEAD } from "./prices.js";

/** A cheaper count has no slices within its shards, unless memory is short. */
export const LEAST_COST_TO_NEST = 1e6;
/** The store's room is shared out in so many parts. */
const STORE_PARTS = 8;
/** A sweep stores only the tables between its phases, so it may pass one that is so many times too large. */
const PASSING_EXCESS = 1.25;
/** Where room is short the largest slices matter most, and each cut makes them so much larger than the typical one. */
const SKEW_A_CUT = 1.15;

/** What the slices of one depth take, by the round that they have reached. */
export interface Level {
  slices: number;
  /** For all of them: the next round in the store, and all the rest in kernels. */
  roundCost: number[];
  restCost: number[];
  /** For one of them: its two packed tables now and after the next round, and the most that a kernel would hold. */
  startBytes: number[];
  tableBytes: number[];
  kernelBytes: number[];
}

export interface Room {
  /** The most for the tables of a slice and those within it in the store, and for one kernel. */
  tableBytes: number;
  kernelBytes: number;
  /** How many times larger than the typical one the slice is after a round. */
  skewAt(round: number): number;
  /** How many times the mean of its two tables the larger is. Default: 1. */
  imbalanceAt?(round: number): number;
}

export const BOUNDLESS: Room = { tableBytes: Infinity, kernelBytes: Infinity, skewAt: () => 1 };

export interface Course {
  cost: number;
  /** What the slice does first: it is swept up to a round, or else met or cut. */
  first: number | "meet" | "cut";
}

/**
 * The course of slices at `depth` after `round` rounds. A kernel takes no slice above `shardDepth`, since it gives one
 * count. `wantedShare` is how much of such a slice is wanted, which a sweep cannot tell from the rest.
 */
export function courseOf(
  levelAt: (depth: number) => Level | undefined,
  [depth, round]: [depth: number, round: number],
  shardDepth: number,
  room: Room,
  wantedShare = 1,
): Course {
  const skews: number[] = [];
  const skewAt = (own: number, at: number): number => {
    skews[at] ??= room.skewAt(at);
    return skews[at] * (room.tableBytes < Infinity ? SKEW_A_CUT ** (own - depth) : 1);
  };
  const imbalances: number[] = [];
  const imbalanceAt = (at: number): number => (imbalances[at] ??= room.imbalanceAt?.(at) ?? 1);
  const known = new Map<number, Course[]>();

  /** By round, for slices of a depth when those around them have taken so many parts of the store. */
  function coursesOf(own: number, taken: number): Course[] {
    const key = own * (STORE_PARTS + 1) + taken;
    const courses = known.get(key) ?? [];
    if (known.has(key)) return courses;
    known.set(key, courses);
    const { slices, roundCost, restCost, startBytes, tableBytes, kernelBytes } = levelAt(own) as Level;
    // A run of shards ends within a slice, which is swept whole.
    const share = own > depth ? Math.min(1, wantedShare + (own < shardDepth ? 3 ** (depth - own) : 0)) : 1;
    const excessAt = (at: number): number => Math.max(1, (skewAt(own, at) * kernelBytes[at]) / room.kernelBytes);
    const isLast = !levelAt(own + 1) || (own >= shardDepth && excessAt(round) === 1);
    const unswept = (at: number, parts: number): Course => {
      // Hashes cut a slice that fits no kernel at any depth, and every pair of their classes must meet.
      const meeting = share * (restCost[at] * excessAt(at) + (own > shardDepth ? slices * TASK_OVERHEAD : 0));
      const mayMeet = own >= shardDepth && (excessAt(at) === 1 || isLast);
      const cutting = isLast ? Infinity : coursesOf(own + 1, parts)[at].cost;
      return isLast || (mayMeet && meeting <= cutting)
        ? { cost: mayMeet ? meeting : Infinity, first: "meet" }
        : { cost: cutting, first: "cut" };
    };
    const partsAt = (at: number): number => (STORE_PARTS * skewAt(own, at) * tableBytes[at]) / room.tableBytes;
    /** The best way on for a sweep that has made the table after the next round. */
    let onward = { cost: Infinity, end: restCost.length };
    for (let at = restCost.length - 1; at >= round; at--) {
      const parts = taken + Math.ceil(partsAt(at));
      // How far the whole table is swept is settled with the trunk.
      const mayEnd = own > 0 && at < restCost.length - 1 && parts <= STORE_PARTS;
      const ending = mayEnd ? unswept(at + 1, parts).cost : Infinity;
      // One half passes this table while the other's last one is held.
      const larger = imbalanceAt(at);
      const passed = larger * partsAt(at) + (2 - larger) * partsAt(onward.end - 1);
      const mayPass = passed <= 2 * PASSING_EXCESS * (STORE_PARTS - taken);
      if (!mayPass || ending <= onward.cost) onward = { cost: ending, end: at + 1 };
      onward = { ...onward, cost: onward.cost + share * STORE_SURCHARGE * roundCost[at] };
      // Reading the first table is about one more round.
      const swept = onward.cost + share * (roundCost[at] + slices * SWEEP_OVERHEAD);
      const best = unswept(at, taken);
      // Each half's first table is stored once more, sorted for its sweep.
      const mayStart =
        (STORE_PARTS * skewAt(own, at - 1) * startBytes[at]) / 2 / room.tableBytes <= STORE_PARTS - taken;
      courses[at] = mayStart && swept < best.cost ? { cost: swept, first: onward.end } : best;
    }
    return courses;
  }
  return coursesOf(depth, 0)[round];
}
