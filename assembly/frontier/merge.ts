// Builds one block of the next table from the few blocks that lead to it, adding the counts of equal
// states. Most blocks take the dense route: a lookup and an add for each state, all within the cache.
// Long counts and wide pairings take the hashed route.

import { Block, HEADER, hash, placeOf, vertexSlots } from "./block";
import { clear, Stack } from "./memory";
import { ADD, Edit, Fork, LOOP, MOVE, pairings, TIE } from "./pairing";
import { Target } from "./route";
import { Sums } from "./sums";

const DENSE_ENDS = 14;

export let transitions: u64 = 0;
let dense = true;

/** Turns the dense route off, so that it can be checked against the hashed one. */
export function allowDense(allowed: bool): void {
  dense = allowed;
}

// The edit that `findEdit` found.
let kind = MOVE;
let placeA = 0;
let placeB = 0;

/** The ends before and after a step tell what it did to the pairing. */
function findEdit(before: u64, after: u64): void {
  const gone = before & ~after;
  const come = after & ~before;
  if (!after || before === after) {
    kind = MOVE;
    placeA = placeB = 0;
  } else if (gone && come) {
    kind = MOVE;
    placeA = placeOf(gone, before);
    placeB = placeOf(come, after);
  } else {
    const both = gone | come;
    kind = gone ? TIE : ADD;
    placeA = placeOf(both & -both, before | after);
    placeB = placeOf(both & (both - 1), before | after);
  }
}

/** Pushes the block of a target, unless all its states close a loop too soon. */
export function merge(target: Target): void {
  transitions += target.incoming;
  const ends = target.profile & vertexSlots;
  if (!(dense && target.limbs === 1 && i32(popcnt(ends)) <= DENSE_ENDS && mergeDense(target, ends))) {
    mergeHashed(target, ends);
  }
}

function finish(block: Block, profile: u64, size: u32, limbs: u32): void {
  if (!size) return;
  block.profile = profile;
  block.size = size;
  block.limbs = limbs;
  Stack.top = block.next;
}

/** Fails, leaving no trace, if a count outgrows one limb. */
function mergeDense(target: Target, ends: u64): bool {
  const block = Block.at(Stack.room(HEADER + 8 + u64(target.incoming) * 8));
  const first = block.states;
  let out = first;
  let carries: u64 = 0;
  for (let source = target.sources; source; source = source.next) {
    const from = source.block;
    const k = from.endCount;
    const last = from.states + from.size * 8;
    findEdit(from.ends, ends);
    const hasLoops = kind === TIE && k <= DENSE_ENDS;
    if (hasLoops) Sums.hideLoops(true);
    if (Edit.hasTable(kind, k)) {
      const table = Edit.table(kind, k, placeA, placeB);
      for (let state = from.states; state < last; state += 8) {
        const rank = u32(load<u16>(table + load<u32>(state) * 2));
        const count = load<u32>(state, 4);
        const before = Sums.add(rank, count);
        carries |= u64(before) + count;
        out = Sums.listIfNew(out, rank, before);
      }
    } else {
      const fork = Fork.exists(kind, k, placeA, placeB) ? Fork.of(kind, k, placeA, placeB) : 0;
      for (let state = from.states; fork && state < last; state += 8) {
        const rank = Fork.apply(fork, load<u32>(state));
        const count = load<u32>(state, 4);
        const before = Sums.add(rank, count);
        carries |= u64(before) + count;
        out = Sums.listIfNew(out, rank, before);
      }
      for (let state = from.states; !fork && state < last; state += 8) {
        const rank = Edit.apply(kind, k, placeA, placeB, load<u32>(state));
        if (rank === LOOP) continue;
        assert(rank < pairings(i32(popcnt(ends))));
        const count = load<u32>(state, 4);
        const before = Sums.add(u32(rank), count);
        carries |= u64(before) + count;
        out = Sums.listIfNew(out, u32(rank), before);
      }
    }
    if (hasLoops) Sums.hideLoops(false);
  }
  Sums.collect(first, out);
  if (carries >> 32) return false;
  finish(block, target.profile, u32(out - first) >> 3, 1);
  return true;
}

// An entry is a rank and a 64-bit lane for each limb. A target has fewer than 2^32 states
// coming in, so no lane can wrap, and carries wait until the end.
function mergeHashed(target: Target, ends: u64): void {
  const endCount = i32(popcnt(ends));
  const limbs = target.limbs;
  const most = min<u64>(target.incoming, pairings(endCount));
  const bits = 65 - clz(most);
  const mask = (u32(1) << u32(bits)) - 1;
  const direct = pairings(endCount) <= mask;
  const entryBytes = 8 + (limbs + 1) * 8;
  const blockBytes = HEADER + most * (8 + (limbs + 1) * 4) + 8;
  const block = Block.at(Stack.room(blockBytes + (u64(4) << bits) + most * entryBytes + 32));
  const index = (changetype<usize>(block) + usize(blockBytes) + 15) & ~15;
  const entries = index + (usize(4) << usize(bits));
  clear(index, entries - index);

  let end = entries;
  for (let source = target.sources; source; source = source.next) {
    const from = source.block;
    const k = from.endCount;
    const stride = from.stride;
    const countBytes = from.limbs * 4;
    const last = from.states + from.size * stride;
    findEdit(from.ends, ends);
    for (let state = from.states; state < last; state += stride) {
      const rank = Edit.apply(kind, k, placeA, placeB, Block.rank(state, k));
      if (rank === LOOP) continue;
      assert(rank < pairings(endCount));
      let cell = direct ? u32(rank) : hash(rank, 64 - bits);
      let entry = load<usize>(index + cell * 4);
      while (entry && load<u64>(entry) !== rank) {
        cell = (cell + 1) & mask;
        entry = load<usize>(index + cell * 4);
      }
      if (!entry) {
        entry = end;
        end += entryBytes;
        store<usize>(index + cell * 4, entry);
        clear(entry, entryBytes);
        store<u64>(entry, rank);
      }
      const count = state + stride - countBytes;
      for (let limb: usize = 0; limb < countBytes; limb += 4) {
        store<u64>(entry + limb * 2, load<u64>(entry + limb * 2, 8) + load<u32>(count + limb), 8);
      }
    }
  }
  writeEntries(block, target.profile, endCount, entries, end, limbs);
}

function writeEntries(block: Block, profile: u64, endCount: i32, entries: usize, end: usize, limbs: u32): void {
  const entryBytes = 8 + (limbs + 1) * 8;
  let topLimbs: u64 = 0;
  for (let entry = entries; entry < end; entry += entryBytes) {
    let carry: u64 = 0;
    for (let lane = entry + 8; lane < entry + entryBytes; lane += 8) {
      carry = (carry >> 32) + load<u64>(lane);
      store<u32>(lane, u32(carry));
    }
    topLimbs |= carry;
  }
  const width = limbs + u32(topLimbs !== 0);
  let out = block.states;
  for (let entry = entries; entry < end; entry += entryBytes) {
    Block.setRank(out, endCount, load<u64>(entry));
    out += Block.rankBytes(endCount);
    for (let limb: u32 = 0; limb < width; limb++, out += 4) store<u32>(out, load<u32>(entry + limb * 8, 8));
  }
  finish(block, profile, u32(end - entries) / entryBytes, width);
}
