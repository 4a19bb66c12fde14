// What a table takes, in bytes and in time.

import type { Census } from "../kernel/census.js";
import { BLOCK, DENSE, FOLDED, LANES, LONG_COUNTS, SPARSE } from "./prices.js";

export interface Load {
  states: number;
  /** Packed. */
  bytes: number;
  /** In microseconds: to build it, and to join it to its like. */
  work: number;
  join: number;
}

export const combined = (figureFor: (field: keyof Load) => number): Load => ({
  states: figureFor("states"),
  bytes: figureFor("bytes"),
  work: figureFor("work"),
  join: figureFor("join"),
});

const priceAt = (prices: number[], pairs: number): number =>
  prices[pairs] ??
  prices[prices.length - 1] * (prices[prices.length - 1] / prices[prices.length - 2]) ** (pairs - prices.length + 1);

export function loadOf({ blocks, states, dense, sparse }: Census): Load {
  let [bytes, work, join] = [blocks * BLOCK.bytes + states, blocks * BLOCK.work, blocks * BLOCK.join];
  for (let pairs = 0; pairs < dense.length; pairs++) {
    bytes += dense[pairs] * DENSE.bytes + sparse[pairs] * SPARSE.bytes;
    work += dense[pairs] * priceAt(DENSE.work, pairs) + sparse[pairs] * priceAt(SPARSE.work, pairs);
    join += dense[pairs] * priceAt(DENSE.join, pairs) + sparse[pairs] * priceAt(SPARSE.join, pairs);
  }
  return { states, bytes, work: work / 1000, join: join / 1000 };
}

/** What longer counts add. Both halves of a join have them. */
export function withDigits({ states, bytes, work, join }: Load, countBits: number): Load {
  const isLong = countBits > LONG_COUNTS.bits;
  const registers = 1 + Math.floor(countBits / LONG_COUNTS.bitsARegister);
  return {
    states,
    bytes: bytes + (states * countBits) / 7,
    work: isLong ? work + (states * registers * LONG_COUNTS.work) / 1000 : work,
    join: isLong ? join * (1 + countBits / 24) ** 2 : join,
  };
}

/** What tallies add, by the registers that their lanes fill. A state is counted by its size, since limits on states are for memory. */
export function withLanes({ states, bytes, work, join }: Load, lanes: number): Load {
  const times = ([first, each]: number[]): number => first + each * Math.ceil(lanes / 4);
  return {
    states: states * times(LANES.states),
    bytes: bytes * times(LANES.bytes),
    work: work * times(LANES.work),
    join: join * times(LANES.join),
  };
}

/** A sweep's tables, folded where the fold `ends` within the sweep. */
export const withFolds = (loads: readonly Load[], ends: readonly number[]): Load[] =>
  loads.map((load, round) =>
    ends[round] <= loads.length ? { ...load, bytes: load.bytes * FOLDED.bytes, work: load.work * FOLDED.work } : load,
  );
