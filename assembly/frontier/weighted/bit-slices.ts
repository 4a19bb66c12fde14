// Joins one entry with 128 others at once, which are a bit each of a register. It suits many marks and small counts.
//
// The sliced block has a lane for each bit that is set in a count. For each mark, a register says which lanes have it,
// and for each rank, which lanes make a cycle with it. Adding up the registers of an entry's marks, as a circuit would,
// gives each lane's wedges in binary. The 32 lanes of a word have one index and one worth, so they need only be counted.

import { Block } from "../block";
import { MOST_ROW_ENDS, tieAll } from "../closings";
import { clear, Stack } from "../memory";
import { pairings } from "../pairing";
import { ENTRY, indexMask } from "./entries";
import { Seam, SUM } from "./seam";

/** Counts are multiplied as signed halves of words, and wedges are added up in four bits. */
const COUNT_BITS: u32 = 15;
const MOST_WEDGES: u32 = 15;
const MOST_SPAN: u32 = 256;
const NO_ENTRY = u32.MAX_VALUE;

/** A register for each bit of a tag, and one more that stays empty. */
const BY_MARK = memory.data(66 * 16 + 64, 16);

/** What decides whether a block suits. */
@unmanaged
class Survey {
  lowest: u32;
  span: u32;
  lanes: u32;
  mostMarks: u32;
  fits: bool;

  take(block: Block, shared: u64): void {
    let lowest = u32.MAX_VALUE;
    let highest: u32 = 0;
    let lanes: u32 = 0;
    let mostMarks: u32 = 0;
    let bits: u32 = 0;
    let total: u64 = 0;
    for (let at = block.counts, end = at + block.size * ENTRY; at < end; at += ENTRY) {
      const tag = load<u64>(at);
      const count = load<u32>(at, 8);
      lowest = min(lowest, u32(tag & indexMask));
      highest = max(highest, u32(tag & indexMask));
      mostMarks = max(mostMarks, u32(popcnt(tag & shared)));
      lanes += popcnt(count);
      bits |= count;
      total += count;
    }
    this.lowest = lowest;
    this.span = highest - lowest + 1;
    this.lanes = lanes;
    this.mostMarks = mostMarks;
    // A word's 32 lanes, times every count, must not wrap.
    this.fits = !(bits >> COUNT_BITS) && !(total >> 27) && mostMarks <= MOST_WEDGES && this.span <= MOST_SPAN;
  }
}

const whole = changetype<Survey>(memory.data(offsetof<Survey>(), 4));
const sliced = changetype<Survey>(memory.data(offsetof<Survey>(), 4));

/** In pairs tested one by one; the most that there is if the blocks do not suit. `joinByBitSlices` may follow. */
export function costOfBitSlices(one: Block, other: Block, shared: u64): u64 {
  if (Seam.wedge > i64(MOST_SPAN)) return u64.MAX_VALUE;
  whole.take(one, shared);
  sliced.take(other, shared);
  if (!whole.fits || !sliced.fits) return u64.MAX_VALUE;
  const registers = 1 + (sliced.lanes + 40 * sliced.span) / 128;
  return 14 * u64(registers) * (one.size + 40 + pairings(min<i32>(one.endCount, MOST_ROW_ENDS)) / 3);
}

function kindOf(entry: usize, bit: u32): u32 {
  return (u32(load<u64>(entry) & indexMask) - sliced.lowest) * COUNT_BITS + bit;
}

/** Pushes the place of each lane's entry, sorted by kind into whole words. Each word's kind is in a list at `kinds`. */
function pushLanes(block: Block, kinds: usize): usize {
  const startsEnd = sliced.span * COUNT_BITS * 4;
  const starts = Stack.push(startsEnd + 64);
  clear(starts, startsEnd);
  for (let entry = block.counts, end = entry + block.size * ENTRY; entry < end; entry += ENTRY) {
    for (let bits = load<u32>(entry, 8); bits; bits &= bits - 1) {
      const start = starts + kindOf(entry, ctz(bits)) * 4;
      store<u32>(start, load<u32>(start) + 1);
    }
  }
  let words: u32 = 0;
  for (let at: usize = 0; at < startsEnd; at += 4) {
    const last = words + (load<u32>(starts + at) + 31) / 32;
    store<u32>(starts + at, words * 32);
    while (words < last) store<u32>(kinds + 4 * words++, at / 4);
  }
  while (words % 4) store<u32>(kinds + 4 * words++, 0);
  const lanes = Stack.push(u64(words) * 128);
  memory.fill(lanes, 0xff, words * 128);
  for (let place: u32 = 0, entry = block.counts; place < block.size; place++, entry += ENTRY) {
    for (let bits = load<u32>(entry, 8); bits; bits &= bits - 1) {
      const start = starts + kindOf(entry, ctz(bits)) * 4;
      store<u32>(lanes + load<u32>(start) * 4, place);
      store<u32>(start, load<u32>(start) + 1);
    }
  }
  return lanes;
}

class Lanes {
  @inline static set(register: usize, lane: u32): void {
    const word = register + (lane >> 5) * 4;
    store<u32>(word, load<u32>(word) | (1 << lane));
  }

  @inline static count(sums: usize, lanes: v128, count: v128): void {
    const sizes = i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(lanes));
    v128.store(sums, i32x4.add(v128.load(sums), i32x4.dot_i16x8_s(sizes, count)));
  }

  /** Counts lanes into four sums, which are `step` apart, by the two low bits of their wedges. */
  @inline static countFourWays(sums: usize, step: usize, lanes: v128, ones: v128, twos: v128, count: v128): void {
    const low = v128.andnot(lanes, twos);
    const high = v128.and(lanes, twos);
    Lanes.count(sums, v128.andnot(low, ones), count);
    Lanes.count(sums + step, v128.and(low, ones), count);
    Lanes.count(sums + 2 * step, v128.andnot(high, ones), count);
    Lanes.count(sums + 3 * step, v128.and(high, ones), count);
  }
}

/** Fills the registers by mark, and returns where those by rank are. */
function slice(block: Block, lanes: usize, shared: u64, byRank: usize, bytes: usize): usize {
  clear(BY_MARK, 65 * 16);
  clear(byRank, bytes);
  for (let lane: u32 = 0; lane < 128; lane++) {
    const place = load<u32>(lanes + lane * 4);
    if (place === NO_ENTRY) continue;
    Lanes.set(byRank + load<u32>(block.ranks + place * 4) * 16, lane);
    for (let marks = load<u64>(block.counts + place * ENTRY) & shared; marks; marks &= marks - 1)
      Lanes.set(BY_MARK + u32(ctz(marks)) * 16, lane);
  }
  // No two ranks share a lane, so their sums are unions.
  return tieAll(block.endCount, byRank, byRank + bytes);
}

/** Adds to a register of sums for each index, which starts from 0. */
function joinRegister(block: Block, closings: usize, shared: u64, firstSums: usize): void {
  const indices = indexMask;
  const step = u32(Seam.wedge) * 16;
  const mostMarks = i32(whole.mostMarks);
  for (let rank = block.ranks, entry = block.counts, end = entry; rank < end; rank += 4, entry += ENTRY) {
    let marks = load<u64>(entry) & shared;
    let ones = i32x4.splat(0);
    let twos = ones;
    let fours = ones;
    let eights = ones;
    for (let left = mostMarks; left > 0; left -= 2) {
      const one = v128.load(u32(ctz(marks)) << 4, BY_MARK);
      marks &= marks - 1;
      const other = v128.load(u32(ctz(marks)) << 4, BY_MARK);
      marks &= marks - 1;
      const either = v128.xor(one, other);
      const carry = v128.or(v128.and(one, other), v128.and(either, ones));
      const next = v128.and(twos, carry);
      ones = v128.xor(ones, either);
      twos = v128.xor(twos, carry);
      eights = v128.or(eights, v128.and(fours, next));
      fours = v128.xor(fours, next);
    }
    const sums = firstSums + u32(load<u64>(entry) & indices) * 16;
    const count = v128.load16_splat(entry, 8);
    let lanes = v128.load(closings + load<u32>(rank) * 16);
    if (v128.any_true(eights)) {
      const many = v128.and(lanes, eights);
      Lanes.countFourWays(sums + 8 * step, step, v128.andnot(many, fours), ones, twos, count);
      Lanes.countFourWays(sums + 12 * step, step, v128.and(many, fours), ones, twos, count);
      lanes = v128.andnot(lanes, eights);
    }
    Lanes.countFourWays(sums, step, v128.andnot(lanes, fours), ones, twos, count);
    if (mostMarks > 3) Lanes.countFourWays(sums + 4 * step, step, v128.and(lanes, fours), ones, twos, count);
  }
}

/** For the blocks whose cost was last asked. Each tour counts so many `times`. */
export function joinByBitSlices(one: Block, other: Block, shared: u64, plane: usize, times: u64): void {
  const top = Stack.top;
  const kinds = Stack.push(u64(sliced.lanes / 32 + sliced.span * COUNT_BITS + 4) * 4);
  const firstLanes = pushLanes(other, kinds);
  const lanesEnd = Stack.top;
  const rankBytes = u32(pairings(one.endCount)) * 16;
  const byRank = Stack.push(2 * rankBytes + 64);
  const sumBytes = (whole.span + MOST_WEDGES * u32(Seam.wedge)) * 16;
  const sums = Stack.push(sumBytes + 64);
  for (let lanes = firstLanes, words = kinds; lanes < lanesEnd; lanes += 128 * 4, words += 16) {
    clear(sums, sumBytes);
    joinRegister(one, slice(other, lanes, shared, byRank, rankBytes), shared, sums - whole.lowest * 16);
    for (let word: usize = 0; word < 16; word += 4) {
      const kind = load<u32>(words + word);
      const first = plane + (whole.lowest + sliced.lowest + kind / COUNT_BITS) * SUM;
      for (let at: usize = 0; at < sumBytes; at += 16) {
        const sum = u64(load<u32>(sums + at + word));
        if (sum) Seam.add(first + (at / 16) * SUM, (sum * times) << (kind % COUNT_BITS));
      }
    }
  }
  Stack.top = top;
}
