// For each pairing, the sum of the counts in a list whose pairings make one cycle with it: its closings.
// A pairing's first path ties two ends of the list, which leaves the same question for two ends fewer. So the list is
// tied in every way at once, a layer of sums at a time, with four ways for the first path in each SIMD register.
//
// Counts here are single words, and must add up to less than 2^32.

import { addEdited } from "./dense";
import { CYCLES, clear, Stack } from "./memory";
import { Edit, LOOP, pairings, TABLE_LOOP, TIE } from "./pairing";
import { preimagesOf } from "./preimages";

/** The most ends for `listClosings`, and for `cyclesOf`. */
export const MOST_LAYERED_ENDS = 12;
export const MOST_ROW_ENDS = 10;
const ROW_BYTES: usize = 128;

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

let listedEnds = 0;

/** Those for fewer ends all fit in as many rows again. */
function rowsOf(k: i32): usize {
  return CYCLES + u32(pairings(k)) * ROW_BYTES;
}

function listCycles(k: i32): void {
  if (k === 2) store<u32>(rowsOf(2), 1);
  const radix = u32(pairings(k - 2));
  for (let mate = 1; mate < k && k > 2; mate++) {
    const table = Edit.table(TIE, k, 0, mate);
    for (let lower: u32 = 0; lower < u32(pairings(k)); lower++) {
      const tied = u32(load<u16>(table + lower * 2));
      for (let rest: u32 = 0, upper = (mate - 1) * radix; rest < radix && tied !== TABLE_LOOP; rest++, upper++) {
        const word = rowsOf(k) + lower * ROW_BYTES + (upper >> 5) * 4;
        store<u32>(word, load<u32>(word) | (bitOf(rowsOf(k - 2) + tied * ROW_BYTES, rest) << upper));
      }
    }
  }
}

export function bitOf(row: usize, rank: u32): u32 {
  return (load<u32>(row + (rank >> 5) * 4) >> rank) & 1;
}

/** A row with a bit for each pairing of k ends, which is set if that makes one cycle with this one. */
export function cyclesOf(k: i32, rank: u32): usize {
  for (; listedEnds < k; listedEnds += 2) listCycles(listedEnds + 2);
  return rowsOf(k) + rank * ROW_BYTES;
}

class Layer {
  @inline static two(part: usize, places: u32): v128 {
    return i32x4.add(v128.load(part + ((places & 0xffff) << 4)), v128.load(part + ((places >> 16) << 4)));
  }

  /** Ties the first pair of each part of k ends in every way. It is inlined so that a constant k leaves no loop. */
  @inline static tie(k: i32, from: usize, to: usize, bytes: usize): void {
    const partBytes = usize(pairings(k)) * 16;
    const lists = preimagesOf(k, 0, 1);
    for (let part = from, out = to; part < from + bytes; part += partBytes) {
      for (let list = lists, end = out + partBytes; out < end; list += (k - 2) * 2, out += 16) {
        let sum = Layer.two(part, load<u32>(list));
        if (k > 6) sum = i32x4.add(sum, Layer.two(part, load<u32>(list, 8)));
        if (k > 8) sum = i32x4.add(sum, Layer.two(part, load<u32>(list, 12)));
        v128.store(out, i32x4.add(sum, Layer.two(part, load<u32>(list, 4))));
      }
    }
  }

  /** Two pairings of four ends make one cycle unless they are equal. */
  @inline static tieLast(layer: usize, bytes: usize): void {
    for (let part = layer; part < layer + bytes; part += 48) {
      const first = v128.load(part);
      const second = v128.load(part, 16);
      const third = v128.load(part, 32);
      v128.store(part, i32x4.add(second, third));
      v128.store(part, i32x4.add(first, third), 16);
      v128.store(part, i32x4.add(first, second), 32);
    }
  }

  /** Turns four registers, which are `fromStep` apart, so that each has one lane of them all. */
  @inline static transpose(to: usize, toStep: usize, from: usize, fromStep: usize): void {
    const a = v128.load(from);
    const b = v128.load(from + fromStep);
    const c = v128.load(from + 2 * fromStep);
    const d = v128.load(from + 3 * fromStep);
    const abLow = i32x4.shuffle(a, b, 0, 4, 1, 5);
    const abHigh = i32x4.shuffle(a, b, 2, 6, 3, 7);
    const cdLow = i32x4.shuffle(c, d, 0, 4, 1, 5);
    const cdHigh = i32x4.shuffle(c, d, 2, 6, 3, 7);
    v128.store(to, i64x2.shuffle(abLow, cdLow, 0, 2));
    v128.store(to + toStep, i64x2.shuffle(abLow, cdLow, 1, 3));
    v128.store(to + 2 * toStep, i64x2.shuffle(abHigh, cdHigh, 0, 2));
    v128.store(to + 3 * toStep, i64x2.shuffle(abHigh, cdHigh, 1, 3));
  }
}

/** Replaces a list of registers by its closings, and returns which of the two places they are in. */
export function tieAll(k: i32, layer: usize, spare: usize): usize {
  const bytes = usize(pairings(k)) * 16;
  if (k === 10) Layer.tie(10, layer, spare, bytes);
  if (k >= 8) Layer.tie(8, k === 8 ? layer : spare, k === 8 ? spare : layer, bytes);
  if (k >= 6) Layer.tie(6, k === 8 ? spare : layer, k === 8 ? layer : spare, bytes);
  const last = k === 6 || k === 10 ? spare : layer;
  if (k >= 4) Layer.tieLast(last, bytes);
  return last;
}

/** Pushes the closings of a dense list of k ends, four or more, and returns their address. */
export function pushClosings(k: i32, counts: usize): usize {
  const radix = u32(pairings(k - 2));
  const partBytes = radix * 4;
  const layerBytes = radix * 16 + 64;
  const closings = Stack.push((k + 2) * partBytes + 16);
  const layer = Stack.room(2 * layerBytes);
  for (let first = 1, parts = closings; first < k; first += 4, parts += 4 * partBytes) {
    clear(parts, 4 * partBytes);
    for (let mate = first; mate < min(first + 4, k); mate++)
      addEdited(TIE, k, 0, mate, parts + (mate - first) * partBytes, counts, 4);
    for (let at: usize = 0; at < partBytes; at += 16) Layer.transpose(layer + at * 4, 16, parts + at, partBytes);
    const sums = tieAll(k - 2, layer, layer + layerBytes);
    // From the end, since each part's last register spills into the next.
    for (let at = (partBytes + 15) & ~15; at; at -= 16)
      Layer.transpose(parts + at - 16, partBytes, sums + (at - 16) * 4, 16);
  }
  return closings;
}
