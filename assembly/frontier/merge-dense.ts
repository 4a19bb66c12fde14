// The merge for a block that fills much of its ranks: counts of one limb add up in an array, which is then read in order.
// States that ascend by rank also keep the next step's lookups within a cache.

import { Block, HEADER } from "./block";
import { Change } from "./edit";
import { ARRAY_ENDS, Stack, SUMS, TABLE_ENDS } from "./memory";
import { Fork, LOOP, pairings } from "./pairing";
import { Sums } from "./sums";
import { Source, Target } from "./transition";

/** For each set of four lanes: a swizzle that brings them to the front, and their numbers. */
const GATHERS = memory.data(16 * 32, 16);
for (let lanes = 0; lanes < 16; lanes++) {
  for (let rest = lanes, at = GATHERS + lanes * 32; rest; rest &= rest - 1, at += 4) {
    store<u32>(at, 0x03020100 + ctz(rest) * 0x04040404);
    store<u32>(at, ctz(rest), 16);
  }
}

/** Writes a state for each sum that is not zero, and returns their end. It leaves the array all zero. */
function drain(array: usize, ranks: u32, out: usize): usize {
  const zero = i32x4.splat(0);
  const four = i32x4.splat(4);
  let first = zero;
  for (let at = array; at < array + ranks * 4; at += 16, first = i32x4.add(first, four)) {
    const sums = v128.load(at);
    v128.store(at, zero);
    const lanes = i32x4.bitmask(i32x4.gt_s(sums, zero));
    const counts = i8x16.swizzle(sums, v128.load(lanes * 32, GATHERS));
    const own = i32x4.add(first, v128.load(lanes * 32, GATHERS + 16));
    v128.store(out, i32x4.shuffle(own, counts, 0, 4, 1, 5));
    v128.store(out, i32x4.shuffle(own, counts, 2, 6, 3, 7), 16);
    out += popcnt(lanes) * 8;
  }
  return out;
}

/** Returns the bits of all the sums on the way. */
function addSource(source: Source, ends: u64): u32 {
  const first = source.block.states;
  const last = first + source.size * 8;
  const table = source.table;
  let bits: u32 = 0;
  if (table) {
    for (let at = first; at < last; at += 8) bits |= Sums.grow(load<u16>(table + load<u32>(at) * 2), load<u32>(at, 4));
    return bits;
  }
  Change.find(source.block.ends, ends);
  const fork = Change.fork;
  if (!fork) return addChanged(SUMS, first, last);
  if (i32(popcnt(ends)) > TABLE_ENDS) {
    for (let at = first; at < last; at += 8)
      bits |= Sums.grow(Fork.applyLoopless(fork, load<u32>(at)), load<u32>(at, 4));
  } else {
    for (let at = first; at < last; at += 8) bits |= Sums.grow(Fork.apply(fork, load<u32>(at)), load<u32>(at, 4));
  }
  return bits;
}

/** The same by the chosen edit, whatever it is, into any array. */
function addChanged(sums: usize, first: usize, last: usize): u32 {
  let bits: u32 = 0;
  for (let at = first; at < last; at += 8) {
    const rank = Change.apply(load<u32>(at));
    if (rank === LOOP) continue;
    const sum = load<u32>(sums + usize(rank) * 4) + load<u32>(at, 4);
    store<u32>(sums + usize(rank) * 4, sum);
    bits |= sum;
  }
  return bits;
}

/** Reading an array costs less than looking up a third as many states, or hashing a thirtieth. */
export function isDense(target: Target, k: i32): bool {
  if (k > ARRAY_ENDS) return k === ARRAY_ENDS + 2 && u64(target.incoming) * 30 > pairings(k);
  return u64(target.incoming) * 3 > pairings(k) + 100 && target.leadSize !== target.incoming;
}

/** Fails, leaving no trace, if a count outgrows one limb. */
export function mergeDense(target: Target, ends: u64): bool {
  const k = i32(popcnt(ends));
  const ranks = u32(pairings(k));
  const blockBytes = HEADER + 32 + min(ranks, target.incoming) * 8;
  // The widest blocks are too rare to keep an array for.
  const ownBytes = k > ARRAY_ENDS ? ranks * 4 + 16 : 0;
  const block = Block.at(Stack.room(blockBytes + ownBytes));
  const sums = ownBytes ? changetype<usize>(block) + blockBytes : SUMS;
  if (ownBytes) memory.fill(sums, 0, ownBytes);
  let bits: u32 = 0;
  for (let source = target.sources; source; source = source.next) {
    if (ownBytes) Change.find(source.block.ends, ends);
    bits |= ownBytes ? addChanged(sums, source.block.states, source.block.statesEnd) : addSource(source, ends);
  }
  if (k <= TABLE_ENDS) Sums.hideLoops(false);
  const end = drain(sums, ranks, block.states);
  if (bits >> 31) return false;
  if (end > block.states) Stack.top = block.seal(target.profile, u32(end - block.states) >> 3, 1);
  return true;
}
