// The arithmetic of one merge: how many digits its counts need, when they carry, and what is known of them afterwards.

import { Block, vertexSlots } from "./block";
import {
  bitsIn,
  carry,
  copyResized,
  DIGIT_BITS,
  digitBytes,
  digitsFor,
  largestWord,
  MOST_SUMMANDS,
  mostBits,
  tally,
} from "./counts";
import { Stack } from "./memory";
import { Source } from "./transition";

/** A bound on bits grows by a few at each step. It is measured again when it comes this near to needing more digits. */
const SPARE_BITS: u32 = 6;

/** Of a merge with several digits: a bound on its counts' bits, and how many words may have been added since it carried. */
let bits: u32 = 0;
let summands: u32 = 0;

/** How many of a block's words may add up in one word of a block of k ends. Only a tie takes different states to the same one. */
function fanOf(block: Block, k: i32, marks: u32): u32 {
  return select(max(k, 1), 1, i32(block.endCount) > k) * select(3, 1, marks);
}

function longDigits(target: Source, k: i32): u32 {
  let fans: u32 = 0;
  bits = 0;
  summands = 0;
  for (let source = target; source; source = source.next) {
    const block = source.block;
    bits = max(bits, block.digits > 1 ? block.most : bitsIn(block.most));
    fans += fanOf(block, k, source.marks);
  }
  bits = max(bits + bitsIn(fans - 1), DIGIT_BITS + 1);
  return digitsFor(bits);
}

/** A copy of a source's counts, in the digits of the sum and with its choice tallied, above the stack's top. */
function adapted(source: Source, sum: Block): usize {
  const block = source.block;
  const bytes = u64(block.length) * sum.countBytes;
  const copy = Stack.room(bytes);
  copyResized(copy, sum.countBytes, block.counts, block.countBytes, block.length);
  for (let marks = source.marks; marks; marks >>= 8) if (marks & 0xff) tally(copy, usize(bytes), marks & 0xff);
  return copy;
}

function makeRoom(source: Source, sum: Block): void {
  const fan = fanOf(source.block, sum.endCount, source.marks);
  summands += fan;
  if (summands <= MOST_SUMMANDS) return;
  carry(sum.counts, sum.length * sum.countBytes);
  summands = 1 + fan;
}

export class Sum {
  /** Of the sources: their states, and a dense one with the same ends, if there is one. */
  static incoming: u32 = 0;
  static unedited: Source = changetype<Source>(0);

  /** Begins a merge, and returns the digits of its counts. */
  @inline static open(target: Source, k: i32): u32 {
    const ends = target.profile & vertexSlots;
    let incoming: u32 = 0;
    let most: u64 = 0;
    let digits: u32 = 0;
    let unedited = changetype<Source>(0);
    for (let source = target; source; source = source.next) {
      const block = source.block;
      incoming += block.size;
      most += u64(block.most) * fanOf(block, k, source.marks);
      digits |= block.digits;
      unedited = select(source, unedited, i32(block.ends === ends) & i32(block.isDense));
    }
    Sum.incoming = incoming;
    Sum.unedited = unedited;
    return digits === 1 && !(most >> 32) ? 1 : longDigits(target, k);
  }

  /** The address of the counts that a source adds, which it must do before the next is asked for. */
  @inline static termOf(source: Source, sum: Block): usize {
    if (sum.digits > 1) makeRoom(source, sum);
    return source.block.digits === sum.digits && !source.marks ? source.block.counts : adapted(source, sum);
  }

  /** Carries a block's counts once all its sources are in, and bounds them. */
  @inline static close(sum: Block): void {
    if (sum.digits > 1) {
      if (summands > 1) carry(sum.counts, sum.length * sum.countBytes);
      sum.most = bits;
      if (bits + SPARE_BITS <= u32(sum.digits) * DIGIT_BITS) return;
    }
    bound(sum);
  }
}

/** Measures a block's counts, for its `most`. */
export function bound(block: Block): void {
  block.most =
    block.digits > 1
      ? mostBits(block.counts, block.length, block.countBytes)
      : largestWord(block.counts, block.length * (digitBytes >> 2));
}
