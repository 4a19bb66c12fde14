// States, as the kernel holds them. A table is blocks laid end to end, in no order, so that tables are joined
// by concatenation; two blocks of one profile are merged by the next step.
//
//   block    | profile: u64 | size: u32 | limbs: u32 | state | state | ... | padding to 8 bytes |
//   profile  two bits of degree for each of 32 slots, slot 0 lowest
//   state    | rank of its pairing: u32, or u64 past 20 ends | count: `limbs` u32s, least first |
//
// Limbs are odd in number. A count's top bit is always clear, so that adding two cannot carry out of the top limb.
// With tallies, the limbs are as lanes.ts has them.

export const LOW_BITS: u64 = 0x5555555555555555;
/** The count in the first word of a state. */
export const COUNT: u64 = 0xffffffff00000000;
/** Ranks of up to this many ends fit in one word. */
export const SHORT_RANK_ENDS = 20;

@unmanaged
export class Block {
  profile: u64;
  size: u32;
  limbs: u32;

  @inline static at(address: usize): Block {
    return changetype<Block>(address);
  }

  @inline static rankBytes(ends: i32): usize {
    return ends > SHORT_RANK_ENDS ? 8 : 4;
  }

  @inline static rank(state: usize, ends: i32): u64 {
    return ends > SHORT_RANK_ENDS ? load<u64>(state) : u64(load<u32>(state));
  }

  @inline static setRank(state: usize, ends: i32, rank: u64): void {
    if (ends > SHORT_RANK_ENDS) store<u64>(state, rank);
    else store<u32>(state, u32(rank));
  }

  @inline get states(): usize {
    return changetype<usize>(this) + offsetof<Block>();
  }

  /** The slots of degree 1 that hold a vertex, where the others hold counters. */
  @inline get ends(): u64 {
    return this.profile & vertexSlots;
  }

  @inline get endCount(): i32 {
    return i32(popcnt(this.ends));
  }

  @inline get stride(): usize {
    return Block.rankBytes(this.endCount) + this.limbs * 4;
  }

  @inline get statesEnd(): usize {
    return this.states + this.size * this.stride;
  }

  /** Fills in the header of a block whose states are written, and returns the end of the block. */
  @inline seal(profile: u64, size: u32, limbs: u32): usize {
    this.profile = profile;
    this.size = size;
    this.limbs = limbs;
    return this.next;
  }

  @inline get next(): usize {
    return (this.statesEnd + 7) & ~7;
  }
}

export const HEADER: usize = offsetof<Block>();

export let vertexSlots: u64 = LOW_BITS;

export function setVertexSlots(lowBits: u64): void {
  vertexSlots = lowBits;
}

/** The place among `ends` of the slot whose low bit is `slot`. */
export function placeOf(slot: u64, ends: u64): i32 {
  return i32(popcnt(ends & (slot - 1)));
}

/** Whether a profile has no degree 3, and none of 0, 1 or 2 in the slots that forbid it. */
export function obeys(profile: u64, not0: u64, not1: u64, not2: u64): bool {
  const low = profile & LOW_BITS;
  const high = (profile >> 1) & LOW_BITS;
  return !((high & (low | not2)) | (low & not1) | (not0 & ~(high | low)));
}

/** Fibonacci hashing onto `64 - shift` bits. */
export function hash(key: u64, shift: u64): u32 {
  return u32((key * 0x9e3779b97f4a7c15) >> shift);
}
