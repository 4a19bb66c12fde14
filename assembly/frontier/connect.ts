// Sums count * count over the pairs of states, one from each of two lists, whose paths make one cycle.
// Testing every pair is too slow. Instead the first path of the upper states is tied into the whole lower
// list, which merges and shrinks, down to 8 ends. There the lower list is a vector of 105 counts,
// and each upper state costs one masked sum.
//
// A list is (u32 rank, u32 count) entries. The lower list's counts must add up to less than 2^32.

import { connectDensely, suitsDense } from "./connect-dense";
import { Change } from "./edit";
import { ARRAY_ENDS, clear, JOIN_TABLES, PREIMAGES, Stack } from "./memory";
import { Edit, Fork, LOOP, pairings, TIE } from "./pairing";
import { Sums } from "./sums";
import { Closings } from "./total";

const PAIRINGS_8: u32 = 105;
const PAIRINGS_10: u32 = 945;
/** Bytes in a vector of 105 counts, padded to whole SIMD registers. The first spare lane takes loops. */
const VECTOR: usize = 112 * 4;

/** For each pairing of 8 ends, a vector that is all ones at the pairings which make one cycle with it. */
const MASKS_8: usize = JOIN_TABLES;
/** For each pairing of 10 ends and each of the 9 ties, where in VECTORS it lands. */
const LANES_10: usize = MASKS_8 + PAIRINGS_8 * VECTOR;
/** For each pairing of 10 ends, a row of 1024 bits that marks the pairings which make one cycle with it. */
const BITS_10: usize = LANES_10 + PAIRINGS_10 * 32;
const VECTORS: usize = BITS_10 + PAIRINGS_10 * 128;
/** A byte for each pair of pairings of up to 6 ends. */
const BYTES_6: usize = VECTORS + 9 * VECTOR;

let ready = false;

/** Whether two pairings of k ends make one cycle. */
export function isOneCycle(k: i32, upper: u64, lower: u64): bool {
  for (; k > 2; k -= 2) {
    const digit = upper / pairings(k - 2);
    upper -= digit * pairings(k - 2);
    lower = Edit.apply(TIE, k, 0, i32(digit) + 1, lower);
    if (lower === LOOP) return false;
  }
  return true;
}

function bytesRow(k: i32, rank: u32): usize {
  return BYTES_6 + k * 128 + rank * 16;
}

export function prepareConnect(): void {
  if (ready) return;
  ready = true;
  assert(bytesRow(8, 0) <= PREIMAGES);
  for (let k = 2; k <= 8; k += 2) {
    for (let upper: u32 = 0; upper < u32(pairings(k)); upper++) {
      for (let lower: u32 = 0; lower < u32(pairings(k)); lower++) {
        const connected = isOneCycle(k, upper, lower);
        if (k === 8) store<i32>(MASKS_8 + upper * VECTOR + lower * 4, -i32(connected));
        else store<i8>(bytesRow(k, upper) + lower, -i32(connected));
      }
    }
  }
  for (let lower: u32 = 0; lower < PAIRINGS_10; lower++) {
    for (let digit: u32 = 0; digit < 9; digit++) {
      const tied = u32(min<u64>(Edit.apply(TIE, 10, 0, digit + 1, lower), PAIRINGS_8));
      store<u16>(LANES_10 + lower * 32 + digit * 2, digit * VECTOR + tied * 4);
      for (let rest: u32 = 0; rest < PAIRINGS_8 && tied < PAIRINGS_8; rest++) {
        const upper = digit * PAIRINGS_8 + rest;
        const word = BITS_10 + lower * 128 + (upper >> 5) * 4;
        store<u32>(word, load<u32>(word) | ((load<u32>(MASKS_8 + tied * VECTOR + rest * 4) & 1) << upper));
      }
    }
  }
}

class Lanes {
  /** Three registers of masked counts, added up. These sums are written out, since a loop costs more. */
  @inline static ofThree(vector: usize, mask: usize): v128 {
    const first = v128.and(v128.load(vector), v128.load(mask));
    const second = v128.and(v128.load(vector, 16), v128.load(mask, 16));
    return i32x4.add(i32x4.add(first, second), v128.and(v128.load(vector, 32), v128.load(mask, 32)));
  }

  @inline static ofNine(vector: usize, mask: usize): v128 {
    const six = i32x4.add(Lanes.ofThree(vector, mask), Lanes.ofThree(vector + 48, mask + 48));
    return i32x4.add(six, Lanes.ofThree(vector + 96, mask + 96));
  }

  @inline static maskedSum(vector: usize, mask: usize): u32 {
    let sum = i32x4.add(Lanes.ofNine(vector, mask), Lanes.ofNine(vector + 144, mask + 144));
    sum = i32x4.add(sum, Lanes.ofNine(vector + 288, mask + 288));
    sum = i32x4.add(sum, i32x4.shuffle(sum, sum, 2, 3, 0, 1));
    return i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1);
  }

  @inline static scatter(lane: usize, count: u32): void {
    store<u32>(lane, load<u32>(lane, VECTORS) + count, VECTORS);
  }

  @inline static scatterThree(lanes: usize, count: u32): void {
    Lanes.scatter(load<u16>(lanes, LANES_10), count);
    Lanes.scatter(load<u16>(lanes, LANES_10 + 2), count);
    Lanes.scatter(load<u16>(lanes, LANES_10 + 4), count);
  }
}

function connectPairwise(k: i32, lower: usize, lowerEnd: usize, upper: usize, upperEnd: usize): void {
  for (; upper < upperEnd; upper += 8) {
    const rank = load<u32>(upper);
    let sum: u32 = 0;
    if (k === 10) {
      const row = BITS_10 + rank * 128;
      for (let state = lower; state < lowerEnd; state += 8) {
        const other = load<u32>(state);
        sum += load<u32>(state, 4) & -((load<u32>(row + (other >> 5) * 4) >> other) & 1);
      }
    } else if (k === 8) {
      const row = MASKS_8 + rank * VECTOR;
      for (let state = lower; state < lowerEnd; state += 8) {
        sum += load<u32>(state, 4) & load<u32>(row + load<u32>(state) * 4);
      }
    } else {
      const row = bytesRow(k, rank);
      for (let state = lower; state < lowerEnd; state += 8) {
        sum += load<u32>(state, 4) & i32(load<i8>(row + load<u32>(state)));
      }
    }
    Closings.add(sum, upper);
  }
}

function connectByVectors(k: i32, lower: usize, lowerEnd: usize, upper: usize, upperEnd: usize): void {
  clear(VECTORS, k === 8 ? VECTOR : 9 * VECTOR);
  for (let state = lower; state < lowerEnd; state += 8) {
    const count = load<u32>(state, 4);
    if (k === 8) {
      Lanes.scatter(load<u32>(state) * 4, count);
      continue;
    }
    const lanes = load<u32>(state) * 32;
    Lanes.scatterThree(lanes, count);
    Lanes.scatterThree(lanes + 6, count);
    Lanes.scatterThree(lanes + 12, count);
  }
  for (; upper < upperEnd; upper += 8) {
    const digit = load<u32>(upper) / PAIRINGS_8;
    const rest = load<u32>(upper) - digit * PAIRINGS_8;
    Closings.add(Lanes.maskedSum(VECTORS + digit * VECTOR, MASKS_8 + rest * VECTOR), upper);
  }
}

/** Writes to `out` the list that tying ends 0 and `mate` leaves, and returns its end. */
function contract(k: i32, mate: i32, lower: usize, lowerEnd: usize, out: usize): usize {
  const first = out;
  Change.choose(TIE, k, 0, mate);
  const table = Change.table;
  const fork = Change.fork;
  if (table | fork) {
    Sums.hideLoops(true);
    for (let state = lower; state < lowerEnd; state += 8) {
      const rank = table ? u32(load<u16>(table + load<u32>(state) * 2)) : Fork.apply(fork, load<u32>(state));
      out = Sums.listIfNew(out, rank, Sums.add(rank, load<u32>(state, 4)));
    }
    Sums.hideLoops(false);
    Sums.collect(first, out);
    return out;
  }
  const merges = k - 2 <= ARRAY_ENDS;
  for (let state = lower; state < lowerEnd; state += 8) {
    const tied = Change.apply(load<u32>(state));
    if (tied === LOOP) continue;
    store<u32>(out, load<u32>(state, 4), 4);
    out = Sums.listIfNew(out, u32(tied), merges ? Sums.add(u32(tied), load<u32>(state, 4)) : 0);
  }
  if (merges) Sums.collect(first, out);
  return out;
}

function connectByContraction(k: i32, lower: usize, lowerEnd: usize, upper: usize, upperEnd: usize): void {
  const mark = Stack.top;
  const radix = u32(pairings(k - 2));
  // A counting sort of the upper states by their first path.
  const cursors = Stack.push(96);
  const sorted = Stack.push(upperEnd - upper);
  const contracted = Stack.push(lowerEnd - lower + 8);
  clear(cursors, 96);
  for (let state = upper; state < upperEnd; state += 8) {
    const cursor = cursors + (load<u32>(state) / radix) * 4;
    store<u32>(cursor, load<u32>(cursor, 4) + 8, 4);
  }
  store<usize>(cursors, sorted);
  for (let cursor = cursors; cursor < cursors + (k - 1) * 4; cursor += 4) {
    store<usize>(cursor, load<usize>(cursor) + load<u32>(cursor, 4), 4);
  }
  for (let state = upper; state < upperEnd; state += 8) {
    const digit = load<u32>(state) / radix;
    const out = load<usize>(cursors + digit * 4);
    store<u64>(out, load<u64>(state) - digit * radix);
    store<usize>(cursors + digit * 4, out + 8);
  }
  for (let mate = 1, start = sorted; mate < k; mate++) {
    const end = load<usize>(cursors + (mate - 1) * 4);
    if (end > start) connect(k - 2, contracted, contract(k, mate, lower, lowerEnd, contracted), start, end);
    start = end;
  }
  Stack.top = mark;
}

export function connect(k: i32, lower: usize, lowerEnd: usize, upper: usize, upperEnd: usize): void {
  if (lower === lowerEnd || upper === upperEnd) return;
  const lowers = (lowerEnd - lower) >> 3;
  const uppers = (upperEnd - upper) >> 3;
  const vectorCost = (lowers + 20) * (k === 8 ? 1 : 6) + uppers * 20;
  if (suitsDense(k, lowers, uppers)) connectDensely(k, lower, lowerEnd, upper, upperEnd);
  else if (k > 10) connectByContraction(k, lower, lowerEnd, upper, upperEnd);
  else if (k < 8 || lowers * uppers < vectorCost) connectPairwise(k, lower, lowerEnd, upper, upperEnd);
  else connectByVectors(k, lower, lowerEnd, upper, upperEnd);
}
