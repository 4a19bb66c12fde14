// Single states, read out of the kernel's blocks, and their pairings. assembly/frontier/block.ts draws the layout.

import { range } from "../../../base/lists.js";

const HEADER_BYTES = 16;
const SHORT_RANK_ENDS = 20;

export interface State {
  profile: bigint;
  rank: bigint;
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

function endCount(profile: bigint, vertexSlots: bigint): number {
  let count = 0;
  for (let ends = profile & vertexSlots; ends; ends &= ends - 1n) count++;
  return count;
}

/** All the states of a block, or the one at `only`. */
export function readStates(memory: ArrayBuffer, block: number, vertexSlots: bigint, only?: number): State[] {
  const view = new DataView(memory, block);
  const profile = view.getBigUint64(0, true);
  const [size, limbs] = [view.getUint32(8, true), view.getUint32(12, true)];
  const rankBytes = endCount(profile, vertexSlots) > SHORT_RANK_ENDS ? 8 : 4;
  return (only === undefined ? range(size) : [only]).map((index) => {
    const at = HEADER_BYTES + index * (rankBytes + 4 * limbs);
    const rank = rankBytes === 8 ? view.getBigUint64(at, true) : BigInt(view.getUint32(at, true));
    const count =
      limbs === 1
        ? BigInt(view.getUint32(at + rankBytes, true))
        : readNumber(new Uint8Array(memory, block + at + rankBytes, 4 * limbs));
    return { profile, rank, count };
  });
}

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
