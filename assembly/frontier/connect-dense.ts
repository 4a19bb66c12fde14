// The sum of connect.ts for long lists of 12 or 14 ends. The lower list is tied in all the ways that an upper state
// can start, four ways to a SIMD register. Each later pair is then tied in all its ways, a layer of sums at a time,
// until an array has, for every upper pairing, the lower counts that make one cycle with it.

import { Change } from "./edit";
import { clear, PREIMAGES, Stack } from "./memory";
import { Edit, Fork, pairings, TABLE_LOOP, TIE } from "./pairing";
import { Closings } from "./total";

/** A layer has a register for each pairing of 12 ends, and one that takes loops. */
const LAYER: usize = (TABLE_LOOP + 1) * 16;

let listedEnds = 2;

export function suitsDense(k: i32, lowers: u32, uppers: u32): bool {
  return k === 12 ? lowers > 400 && uppers > 200 : k === 14 && lowers > 2500 && uppers > 1000;
}

/** Where the lists for k ends start. Those of fewer ends all fit in the room of as many ranks again. */
function preimagesOf(k: i32): usize {
  return PREIMAGES + usize(pairings(k - 2)) * (k - 4) * 4;
}

/** For each upper pairing of k ends: the k - 2 lower ones that its first path ties into the same pairing as its rest. */
function listPreimages(k: i32): void {
  const ranks = u32(pairings(k));
  const radix = u32(pairings(k - 2));
  const found = Stack.room(radix + 16);
  for (let mate = 1; mate < k; mate++) {
    const table = Edit.table(TIE, k, 0, mate);
    clear(found, radix);
    for (let rank: u32 = 0; rank < ranks; rank++) {
      const tied = u32(load<u16>(table + rank * 2));
      if (tied === TABLE_LOOP) continue;
      const place = load<u8>(found + tied);
      store<u8>(found + tied, place + 1);
      store<u16>(preimagesOf(k) + (((mate - 1) * radix + tied) * (k - 2) + place) * 2, rank * 2);
    }
  }
}

class Layer {
  @inline static two(part: usize, list: usize): v128 {
    return i32x4.add(v128.load(part + u32(load<u16>(list)) * 8), v128.load(part + u32(load<u16>(list, 2)) * 8));
  }

  /** Ties the first pair of each part of k ends in every way. It is inlined so that a constant k leaves no loop. */
  @inline static tie(k: i32, from: usize, to: usize, bytes: usize): void {
    const partBytes = usize(pairings(k)) * 16;
    const lists = preimagesOf(k);
    for (let part = from, out = to; part < from + bytes; part += partBytes) {
      for (let list = lists, end = out + partBytes; out < end; list += (k - 2) * 2, out += 16) {
        let sum = Layer.two(part, list);
        if (k > 4) sum = i32x4.add(sum, Layer.two(part, list + 4));
        if (k > 6) sum = i32x4.add(sum, Layer.two(part, list + 8));
        if (k > 8) sum = i32x4.add(sum, Layer.two(part, list + 12));
        if (k > 10) sum = i32x4.add(sum, Layer.two(part, list + 16));
        v128.store(out, sum);
      }
    }
  }
}

/** Ties all the pairs of 10 ends, in place. */
function tieTenEnds(layer: usize, spare: usize): void {
  const bytes = usize(pairings(10)) * 16;
  Layer.tie(10, layer, spare, bytes);
  Layer.tie(8, spare, layer, bytes);
  Layer.tie(6, layer, spare, bytes);
  Layer.tie(4, spare, layer, bytes);
}

function scatter(lane: usize, lower: usize, lowerEnd: usize): void {
  const table = Change.table;
  const fork = Change.fork;
  if (table) {
    for (let state = lower; state < lowerEnd; state += 8) {
      const sum = lane + u32(load<u16>(table + load<u32>(state) * 2)) * 16;
      store<u32>(sum, load<u32>(sum) + load<u32>(state, 4));
    }
    return;
  }
  for (let state = lower; state < lowerEnd; state += 8) {
    const sum = lane + Fork.apply(fork, load<u32>(state)) * 16;
    store<u32>(sum, load<u32>(sum) + load<u32>(state, 4));
  }
}

export function connectDensely(k: i32, lower: usize, lowerEnd: usize, upper: usize, upperEnd: usize): void {
  for (; listedEnds < k - 2; listedEnds += 2) listPreimages(listedEnds + 2);
  const radix = u32(pairings(k - 2));
  const bytes = radix * 16;
  const tenBytes = usize(pairings(10)) * 16;
  const scratch = Stack.room(6 * LAYER);
  const results = scratch + LAYER;
  for (let first = 1, result = results; first < k; first += 4, result += bytes) {
    const start = k === 12 ? result : scratch;
    clear(start, bytes);
    for (let mate = first; mate < min(first + 4, k); mate++) {
      Change.choose(TIE, k, 0, mate);
      scatter(start + (mate - first) * 4, lower, lowerEnd);
    }
    if (k > 12) Layer.tie(12, scratch, result, bytes);
    for (let part = result; part < result + bytes; part += tenBytes) tieTenEnds(part, scratch);
  }
  for (let state = upper; state < upperEnd; state += 8) {
    const digit = k === 12 ? load<u32>(state) / 945 : load<u32>(state) / 10395;
    const rest = load<u32>(state) - digit * radix;
    Closings.add(load<u32>(results + (digit >> 2) * bytes + rest * 16 + (digit & 3) * 4), state);
  }
}
