// Counts of any length, which add up word by word, with no carry until a whole block is done.
//
//   count  | digit | digit | ...          the least first, each worth 2^24 of the one before
//   digit  | lane 0: u32 | lane 1: u32 | ...
//
// Lane 0 is the number of ways to reach a state. With tallies, each further lane adds up how many links of its own set
// those ways have chosen. A count is one word, or else whole SIMD registers. A single digit may use all of its words;
// where there are more, the top byte of each word is room for a merge's sums.

import { clear, runOut } from "./memory";

export const DIGIT_BITS: u32 = 24;
const DIGIT_MASK: u32 = (1 << DIGIT_BITS) - 1;
/** So many words that have been carried cannot add up to 2^32. */
export const MOST_SUMMANDS: u32 = 255;

export let lanes: u32 = 1;
export let digitBytes: u32 = 4;

export function setLanes(count: u32): void {
  lanes = count;
  digitBytes = count > 1 ? (count * 4 + 15) & ~15 : 4;
}

export function bitsIn(value: u64): u32 {
  return 64 - u32(clz(value));
}

export function digitsFor(bits: u32): u32 {
  const digits = (bits + DIGIT_BITS - 1) / DIGIT_BITS;
  if (digits > u32(u16.MAX_VALUE) - 3) runOut();
  return lanes > 1 ? digits : (digits + 3) & ~3;
}

/** Four words of ones, and four of zeros. */
const WINDOW = memory.data<i32>([-1, -1, -1, -1, 0, 0, 0, 0], 16);

export class Words {
  /** Ones in the words of a list's last register that belong to the list. */
  @inline static tailMask(words: u32): v128 {
    return v128.load((-words & 3) * 4, WINDOW);
  }

  /** Where the last register of a list starts. */
  @inline static tailOffset(words: u32): usize {
    return ((words - 1) & ~3) * 4;
  }

  @inline static largest(words: v128): u32 {
    const pairs = i32x4.max_u(words, i32x4.shuffle(words, words, 2, 3, 0, 1));
    return max<u32>(i32x4.extract_lane(pairs, 0), i32x4.extract_lane(pairs, 1));
  }

  @inline static sum(words: v128): u32 {
    const pairs = i32x4.add(words, i32x4.shuffle(words, words, 2, 3, 0, 1));
    return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
  }
}

export function isZero(count: usize, bytes: usize): bool {
  if (bytes === 4) return !load<u32>(count);
  let words = v128.load(count);
  for (let column: usize = 16; column < bytes; column += 16) words = v128.or(words, v128.load(count + column));
  return !v128.any_true(words);
}

/** Moves the top byte of each word on to the next digit. The last digit of a count has none, so counts do not mix. */
export function carry(counts: usize, bytes: usize): void {
  const mask = i32x4.splat(DIGIT_MASK);
  const below = digitBytes;
  let at = counts + bytes - 16;
  for (; at >= counts + below + 16; at -= 32) {
    v128.store(at, i32x4.add(v128.and(v128.load(at), mask), i32x4.shr_u(v128.load(at - below), DIGIT_BITS)));
    const next = at - 16;
    v128.store(next, i32x4.add(v128.and(v128.load(next), mask), i32x4.shr_u(v128.load(next - below), DIGIT_BITS)));
  }
  for (; at >= counts + below; at -= 16)
    v128.store(at, i32x4.add(v128.and(v128.load(at), mask), i32x4.shr_u(v128.load(at - below), DIGIT_BITS)));
  for (; at >= counts; at -= 16) {
    const words = v128.load(at);
    const zero = i32x4.splat(0);
    const carries = lanes > 1 ? zero : i32x4.shuffle(zero, i32x4.shr_u(words, DIGIT_BITS), 0, 4, 5, 6);
    v128.store(at, i32x4.add(v128.and(words, mask), carries));
  }
}

/** Copies counts into another number of digits, which must be enough, and carries them. */
export function copyResized(to: usize, toBytes: usize, from: usize, fromBytes: usize, length: u32): void {
  const end = to + length * toBytes;
  if (fromBytes < toBytes) clear(to, end - to);
  if (fromBytes === 4) {
    for (let at = to; at < end; at += toBytes, from += 4) store<u32>(at, load<u32>(from));
  } else {
    for (let column: usize = 0; column < min(fromBytes, toBytes); column += 16)
      for (let at = to + column, source = from + column; at < end; at += toBytes, source += fromBytes)
        v128.store(at, v128.load(source));
  }
  if (fromBytes === digitBytes && toBytes > fromBytes) carry(to, end - to);
}

/** Adds lane 0 to another, in every digit. */
export function tally(counts: usize, bytes: usize, lane: u32): void {
  const stride = digitBytes;
  for (let digit = counts; digit < counts + bytes; digit += stride)
    store<u32>(digit + lane * 4, load<u32>(digit + lane * 4) + load<u32>(digit));
}

export function largestWord(words: usize, length: u32): u32 {
  const tail = words + Words.tailOffset(length);
  let most = v128.and(v128.load(tail), Words.tailMask(length));
  for (let at = words; at < tail; at += 16) most = i32x4.max_u(most, v128.load(at));
  return Words.largest(most);
}

/** A bound on the bits of counts that have several digits. */
export function mostBits(counts: usize, length: u32, countBytes: usize): u32 {
  let bits: u32 = 0;
  for (let column = countBytes; column && bits <= ((column - 1) / digitBytes + 1) * DIGIT_BITS + 1; ) {
    column -= 16;
    let most = i32x4.splat(0);
    for (let at = counts + column; at < counts + length * countBytes; at += countBytes)
      most = i32x4.max_u(most, v128.load(at));
    v128.store(SPILLED, most);
    for (let word: usize = 0; word < 16; word += 4) {
      // The digits below add less than two to this one.
      const top = u64(load<u32>(SPILLED + word));
      if (top) bits = max(bits, u32((column + word) / digitBytes) * DIGIT_BITS + bitsIn(top + 1));
    }
  }
  return bits;
}

const SPILLED = memory.data(16, 16);
