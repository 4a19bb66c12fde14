// What a table takes, in bytes and in time.

import { sum } from "../../../base/lists.js";
import { BLOCK, LANES, STATE_BYTES, STATE_JOIN, STATE_WORK } from "./prices.js";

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

/** The load of so many blocks, with so many states for each number of pairs of ends. */
export function loadOf(blocks: number, statesByPairs: readonly number[]): Load {
  const priced = (prices: number[]): number =>
    sum(statesByPairs.map((states, pairs) => states && states * priceAt(prices, pairs)));
  const states = sum(statesByPairs);
  return {
    states,
    bytes: blocks * BLOCK.bytes + states * STATE_BYTES,
    work: (blocks * BLOCK.work + priced(STATE_WORK)) / 1000,
    join: (blocks * BLOCK.join + priced(STATE_JOIN)) / 1000,
  };
}

/** What longer counts add. Both halves of a join have them. */
export function withLimbs({ states, bytes, work, join }: Load, countBits: number): Load {
  const limbs = 1 + Math.floor(countBits / 31);
  return {
    states,
    bytes: bytes + (states * countBits) / 8,
    work: limbs === 1 ? work : work + (states * (3 + limbs)) / 1000,
    join: join * (countBits < 24 ? 1 : 2 * limbs ** 2),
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
