// The cheapest way through a layout's last rounds. A slice may be cut on one more degree, swept on in the store,
// or given to a kernel that takes it to the seam. A cut on a vertex that has not settled repeats work, and a sweep
// that waits for it to settle needs room. The planner prices layouts with this, and the runner asks it at each slice.

import { range } from "../../../base/lists.js";
import { DEGREE_SHARES, SLICE_SHARES, STORE_SURCHARGE, SWEEP_OVERHEAD, TASK_OVERHEAD } from "./prices.js";

/** What the slices of one depth take, by the round that they have reached. */
export interface Level {
  slices: number;
  /** For all of them: the next round in the store, and all the rest in kernels. */
  roundCost: number[];
  restCost: number[];
  /** For one of them: its two packed tables after the next round, and the most that a kernel would hold. */
  tableBytes: number[];
  kernelBytes: number[];
}

export interface Room {
  /** The most for one slice's tables in the store, and for one kernel. */
  tableBytes: number;
  kernelBytes: number;
}

/** How much larger than a typical part is the one with this degree. Until a vertex settles, 0 and 2 each narrow only one half. */
export const scaleOfCut = (degree: number, isSettled: boolean): number =>
  Math.max(isSettled ? 0 : 1, DEGREE_SHARES[degree] / SLICE_SHARES[2]);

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
  const from = (own: number): Course[] => {
    const { slices, roundCost, restCost, tableBytes, kernelBytes } = levelAt(own) as Level;
    const share = own > depth ? wantedShare : 1;
    const isLast = !levelAt(own + 1) || (own >= shardDepth && kernelBytes[round] <= room.kernelBytes);
    const deeper = isLast ? undefined : from(own + 1);
    const courses: Course[] = [];
    for (const at of range(restCost.length).slice(round).reverse()) {
      // Hashes cut a slice that fits no kernel at any depth, and every pair of their classes must meet.
      const excess = Math.max(1, kernelBytes[at] / room.kernelBytes);
      const cost = share * (restCost[at] * excess + (own > shardDepth ? slices * TASK_OVERHEAD : 0));
      const mayMeet = own >= shardDepth && (excess === 1 || !deeper);
      let best: Course = {
        cost: mayMeet ? cost : Infinity,
        first: "meet",
      };
      if (deeper && (!mayMeet || deeper[at].cost < best.cost)) best = { ...deeper[at], first: "cut" };
      // How far the whole table is swept is settled with the trunk.
      const next = own > 0 && tableBytes[at] <= room.tableBytes ? courses[at + 1] : undefined;
      if (next) {
        // Reading the first table is about one more round.
        const goesOn = typeof next.first === "number";
        const swept =
          next.cost +
          share * (STORE_SURCHARGE * roundCost[at] + (goesOn ? 0 : roundCost[at] + slices * SWEEP_OVERHEAD));
        if (swept < best.cost) best = { cost: swept, first: goesOn ? next.first : at + 1 };
      }
      courses[at] = best;
    }
    return courses;
  };
  return from(depth)[round];
}
