// States, as the kernel holds them. A table is blocks laid end to end, in no order, so that tables are joined
// by concatenation; two blocks of one profile are merged by the next step.
//
//   dense block   | header | a count for every rank, in order |
//   sparse block  | header | the ranks of its states: u32, or u64 past 20 ends | their counts |
//   profile       two bits of degree for each of 32 slots, slot 0 lowest
//
// In a directed graph, a vertex with one edge has the code 1 if that leaves it, and 3 if it enters.
// Blocks are padded to 8 bytes. counts.ts has the layout of a count.

import { digitBytes } from "./counts";
import { pairings } from "./pairing";

export const LOW_BITS: u64 = 0x5555555555555555;
/** Ranks of up to this many ends fit in one word. */
export const SHORT_RANK_ENDS = 20;

export function rankBytesFor(ends: i32): u32 {
  return ends > SHORT_RANK_ENDS ? 8 : 4;
}

@unmanaged
export class Block {
  profile: u64;
  bytes: u32;
  /** How many of its counts are not zero. */
  size: u32;
  /** With one digit: no word of its counts is larger. With more: no count has more bits. */
  most: u32;
  digits: u16;
  endCount: u8;
  /** 0 if it is dense. */
  rankBytes: u8;

  @inline static at(address: usize): Block {
    return changetype<Block>(address);
  }

  /** The slots of degree 1 that hold a vertex, where the others hold counters. */
  @inline get ends(): u64 {
    return this.profile & vertexSlots;
  }

  @inline get isDense(): bool {
    return !this.rankBytes;
  }

  /** How many counts it holds. */
  @inline get length(): u32 {
    return select(this.size, u32(pairings(this.endCount)), this.rankBytes);
  }

  @inline get countBytes(): usize {
    return u32(this.digits) * digitBytes;
  }

  @inline get ranks(): usize {
    return changetype<usize>(this) + offsetof<Block>();
  }

  @inline get counts(): usize {
    return this.ranks + this.size * u32(this.rankBytes);
  }

  @inline get next(): usize {
    return changetype<usize>(this) + this.bytes;
  }

  @inline rankAt(index: u32): u64 {
    if (this.isDense) return index;
    return this.rankBytes > 4 ? load<u64>(this.ranks + index * 8) : u64(load<u32>(this.ranks + index * 4));
  }

  @inline setRank(index: u32, rank: u64): void {
    if (this.rankBytes > 4) store<u64>(this.ranks + index * 8, rank);
    else store<u32>(this.ranks + index * 4, u32(rank));
  }

  @inline open(profile: u64, endCount: i32, rankBytes: u32, digits: u32): void {
    this.profile = profile;
    this.digits = u16(digits);
    this.endCount = u8(endCount);
    this.rankBytes = u8(rankBytes);
  }

  /** Returns the end of the block, whose size must be known. */
  @inline seal(): usize {
    const end = (this.counts + this.length * this.countBytes + 7) & ~7;
    this.bytes = end - changetype<usize>(this);
    return end;
  }
}

export const HEADER: u32 = offsetof<Block>();

export let vertexSlots: u64 = LOW_BITS;

/** The low bits of the slots that may hold the code 3. */
export let directedSlots: u64 = 0;

export function setVertexSlots(lowBits: u64, isDirected: bool): void {
  vertexSlots = lowBits;
  directedSlots = isDirected ? lowBits : 0;
}

/** The profile without its directions. */
export function degreesOf(profile: u64): u64 {
  return profile & ~((profile & LOW_BITS) << 1);
}

/** For each directed slot: the low bit if an edge leaves it, and the high bit if one enters. */
export function arcsOf(profile: u64): u64 {
  return (profile ^ ((profile >> 1) & LOW_BITS)) & (directedSlots * 3);
}

/** The place among `ends` of the slot whose low bit is `slot`. */
export function placeOf(slot: u64, ends: u64): i32 {
  return i32(popcnt(ends & (slot - 1)));
}

/** Whether a profile has no degree 3, and none of 0, 1 or 2 in the slots that forbid it. */
export function obeys(profile: u64, not0: u64, not1: u64, not2: u64): bool {
  const low = profile & LOW_BITS;
  const high = (profile >> 1) & LOW_BITS;
  return !((high & ((low & ~directedSlots) | (not2 & ~low))) | (low & not1) | (not0 & ~(high | low)));
}

/** Fibonacci hashing onto `64 - shift` bits. */
export function hash(key: u64, shift: u64): u32 {
  return u32((key * 0x9e3779b97f4a7c15) >> shift);
}
