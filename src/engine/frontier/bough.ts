// A shard that fixes a vertex before it has settled repeats the work of its neighbours, and a large count needs such
// shards for them to fit a kernel. So shards that share their first degrees can share a bough: their part of the
// trunk, swept on in memory by every thread. It is no part of the plan, and changes no shard's count.

import { groupBy, range, sum } from "../../base/lists.js";
import type { Equipment } from "./equipment.js";
import { EVERYTHING } from "./kernel.js";
import type { StoredTrunk } from "./meeting.js";
import { branchOf, keySlotsAfter, stepsWithin } from "./meeting.js";
import type { Program } from "./program.js";
import type { FrontierShard } from "./shards.js";
import { sweepBranch } from "./trunk.js";
import type { BoughPrice } from "./workload.js";

export interface Bough {
  degrees: number[];
  /** The round that it goes up to, and the shards that go on from there. */
  rounds: number;
  shards: number[];
}

/** The part of a table that has each degree at one vertex. A path end makes for larger blocks. */
const DEGREE_SHARES = [0.27, 0.55, 0.27];
/** One half is held while the other is swept, which takes two tables. */
const TABLES_HELD = 3;

/** The boughs that fit in `bytes` and repay their sweep, given the price of those of each depth. Other shards get none. */
export function boughsFor(
  shards: readonly FrontierShard[],
  wanted: readonly number[],
  prices: readonly BoughPrice[],
  bytes: number,
): Bough[] {
  const isWanted = new Set(wanted);
  const costOf = (numbers: number[]): number => sum(numbers.map((shard) => shards[shard].cost));
  const savingAt = (depth: number, wantedShare: number): number =>
    depth < prices.length ? wantedShare * prices[depth].replacedCost - prices[depth].cost : 0;
  const boughsOf = (degrees: number[], members: number[]): Bough[] => {
    const depth = degrees.length;
    const own = members.filter((shard) => isWanted.has(shard));
    if (depth === prices.length || own.length === 0) return [];
    const { rounds, tableBytes } = prices[depth];
    const size = degrees.reduce((size, degree) => size * DEGREE_SHARES[degree], TABLES_HELD * tableBytes);
    // Shards that no bough can hold would not fit a kernel either, so one that stops early is still the better way.
    const fits = size <= bytes || depth === prices.length - 1;
    const wantedShare = costOf(own) / costOf(members);
    if (fits && savingAt(depth, wantedShare) > Math.max(0, savingAt(depth + 1, wantedShare)))
      return [{ degrees, rounds, shards: own }];
    const byDegree = groupBy(members, (shard) => shards[shard].degrees[depth]);
    return [...byDegree].flatMap(([degree, some]) => boughsOf([...degrees, degree], some));
  };
  return boughsOf([], range(shards.length));
}

/**
 * Both halves of a bough, in the equipment's store, for shards that fix `depth` vertices. A half stops early if it
 * outgrows the store. Undefined if its part of the trunk is too large already, damaged, or past the bough's end.
 */
export async function growBough(
  { degrees, rounds }: Bough,
  depth: number,
  program: Program,
  trunks: StoredTrunk[],
  equipment: Equipment,
): Promise<StoredTrunk[] | undefined> {
  const slice = { degrees, lots: [EVERYTHING.lot, EVERYTHING.lot] };
  const halves: StoredTrunk[] = [];
  for (const [side, trunk] of trunks.entries()) {
    if (!trunk.table || trunk.round >= rounds) return undefined;
    // The slots that the bough fixes cannot cut its tables into pieces.
    const steps = stepsWithin(program, side, degrees, 0, rounds).map((step) => ({
      ...step,
      live: step.live & (-1 << degrees.length),
    }));
    const keySlots = keySlotsAfter(steps, range(depth).slice(degrees.length));
    const sweep = { ...equipment, steps, keySlots, onProgress: () => {} };
    const stage = await sweepBranch(sweep, branchOf(program, side, trunk, slice, trunk.round), trunk.round);
    if (!stage) return undefined;
    halves.push({ ...stage, shelf: equipment.store.shelfOf("bough") });
  }
  return halves;
}
