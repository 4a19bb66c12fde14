// Single states, read out of the kernel's blocks, and their pairings. assembly/frontier/block.ts draws the layout.

import { range } from "../../../base/lists.js";
import type { Scoring } from "../model/scores.js";

const [HEADER_BYTES, ENTRY_BYTES] = [24, 12];
const DIGIT_BITS = 24n;

export interface State {
  profile: bigint;
  rank: bigint;
  /** In a count by weight: its score and labels. Otherwise 0. */
  tag: bigint;
  count: bigint;
}

/** A number of any length, from its bytes, least first. */
export function readNumber(bytes: Uint8Array): bigint {
  let digits = "0x0";
  for (let at = bytes.length - 1; at >= 0; at--) digits += bytes[at].toString(16).padStart(2, "0");
  return BigInt(digits);
}

export function writeNumber(bytes: Uint8Array, value: bigint): void {
  for (let at = 0, rest = value; at < bytes.length; at++, rest >>= 8n) bytes[at] = Number(rest & 255n);
}

export const degreeAt = (profile: bigint, slot: number): number => Number((profile >> BigInt(2 * slot)) & 3n);

/** The states of a block, or the one at `only` if its count is not zero. They are without tallies. */
export function readStates(memory: ArrayBuffer, block: number, only?: number): State[] {
  const view = new DataView(memory, block);
  const profile = view.getBigUint64(0, true);
  const [size, digits] = [view.getUint32(12, true), view.getUint16(20, true)];
  const [ends, rankBytes] = [view.getUint8(22), view.getUint8(23)];
  const wordAt = (offset: number): bigint => BigInt(view.getUint32(HEADER_BYTES + offset, true));
  const states: State[] = [];
  for (const index of only === undefined ? range(rankBytes ? size : Number(pairings(ends))) : [only]) {
    let count = 0n;
    for (let digit = digits - 1; digit >= 0; digit--)
      count = (count << DIGIT_BITS) + wordAt(size * rankBytes + 4 * (index * digits + digit));
    const high = rankBytes === 8 ? wordAt(8 * index + 4) << 32n : 0n;
    if (count)
      states.push({ profile, rank: rankBytes ? high + wordAt(rankBytes * index) : BigInt(index), tag: 0n, count });
  }
  return states;
}

/** The entries of a weighed block, or the one at `only`. assembly/frontier/weighted/entries.ts draws their layout. */
export function readEntries(
  memory: ArrayBuffer,
  block: number,
  { scoreBits, indexBits }: Scoring,
  only?: number,
): State[] {
  const view = new DataView(memory, block);
  const [profile, size, rankBytes] = [view.getBigUint64(0, true), view.getUint32(12, true), view.getUint8(23)];
  return (only === undefined ? range(size) : [only]).map((index) => {
    const entry = HEADER_BYTES + size * rankBytes + ENTRY_BYTES * index;
    const tag = view.getBigUint64(entry, true);
    const limb = BigInt.asUintN(indexBits, tag) >> BigInt(scoreBits);
    return {
      profile,
      rank: BigInt.asUintN(8 * rankBytes, view.getBigUint64(HEADER_BYTES + rankBytes * index, true)),
      tag: tag - (limb << BigInt(scoreBits)),
      count: BigInt(view.getUint32(entry + 8, true)) << (DIGIT_BITS * limb),
    };
  });
}

/** For each entry, its state, which has the counts of all its limbs. */
export function statesOf(entries: readonly State[]): State[] {
  const states = new Map<string, State>();
  return entries.map((entry) => {
    const key = `${entry.profile} ${entry.rank} ${entry.tag}`;
    const state = states.get(key) ?? { ...entry, count: 0n };
    state.count += entry.count;
    states.set(key, state);
    return state;
  });
}

export const compareStates = (one: State, other: State): number =>
  Number(one.profile - other.profile || one.rank - other.rank || one.tag - other.tag);

const pairings = (ends: number): bigint => (ends <= 2 ? 1n : BigInt(ends - 1) * pairings(ends - 2));

/** The mate of each of the ends, which are in the order of their slots. assembly/frontier/pairing.ts defines a rank. */
export function matesOf(ends: readonly number[], rank: bigint): Map<number, number> {
  const mates = new Map<number, number>();
  for (let rest = rank, left = [...ends]; left.length > 0; left.shift()) {
    const radix = pairings(left.length - 2);
    const [mate] = left.splice(1 + Number(rest / radix), 1);
    mates.set(left[0], mate).set(mate, left[0]);
    rest %= radix;
  }
  return mates;
}

export function rankOf(ends: readonly number[], mates: ReadonlyMap<number, number>): bigint {
  let rank = 0n;
  for (const left = [...ends]; left.length > 0; left.shift()) {
    const place = left.indexOf(mates.get(left[0]) as number);
    rank += BigInt(place - 1) * pairings(left.length - 2);
    left.splice(place, 1);
  }
  return rank;
}
