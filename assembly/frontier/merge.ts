// Builds one block of the next table from the few blocks that lead to it, adding the counts of equal states.
// Most blocks have up to 14 ends and counts of one limb. Their states are single words, and take no branch here.

import { Block, COUNT, HEADER, vertexSlots } from "./block";
import { Change, hasShortcuts } from "./edit";
import { lanes } from "./lanes";
import { ARRAY_ENDS, Stack, TABLE_ENDS } from "./memory";
import { isDense, mergeDense } from "./merge-dense";
import { mergeHashed } from "./merge-hashed";
import { mergeLanes } from "./merge-lanes";
import { MOST_LIMBS, mergeLong } from "./merge-long";
import { LOOP, TABLE_LOOP } from "./pairing";
import { Places } from "./places";
import { Target } from "./transition";

export let transitions: u64 = 0;

/** Pushes the block of a target, unless all its states close a loop too soon. */
export function merge(target: Target): void {
  transitions += target.incoming;
  const ends = target.profile & vertexSlots;
  if (lanes) mergeLanes(target, ends);
  else mergeCounts(target, ends);
}

function mergeCounts(target: Target, ends: u64): void {
  const k = i32(popcnt(ends));
  const hasArray = hasShortcuts && k <= ARRAY_ENDS;
  let limbs = target.limbs;
  const fillsArray = hasShortcuts && isDense(target, k);
  if (limbs === 1 && (hasArray || fillsArray)) {
    if (fillsArray ? mergeDense(target, ends) : mergeWords(target, ends)) return;
    limbs = 3;
  }
  while (!(hasArray && limbs < MOST_LIMBS ? mergeLong(target, ends, limbs) : mergeHashed(target, ends, limbs)))
    limbs += 2;
}

/** Kept so that the loads in `fetchAhead` are not optimised away. */
const FETCHED = memory.data(8, 8);
const FETCH_BATCH = 24;

/** WebAssembly has no prefetch, but loads that nothing waits for overlap just as well. Returns where it stopped. */
function fetchAhead(first: Target): Target {
  let fetched: u32 = 0;
  let end = first;
  for (let count = 0; end && count < FETCH_BATCH; count++, end = end.sibling) fetched ^= end.sources.size;
  // A missing second source is read at address 0, harmlessly.
  for (let target = first; target !== end; target = target.sibling)
    fetched ^= load<u32>(changetype<usize>(target.sources.next));
  for (let target = first; target !== end; target = target.sibling) {
    const one = changetype<usize>(target.sources.block);
    const other = load<usize>(changetype<usize>(target.sources.next));
    fetched ^=
      load<u32>(one) ^
      load<u32>(one, 64) ^
      load<u32>(one, 128) ^
      load<u32>(other) ^
      load<u32>(other, 64) ^
      load<u32>(other, 128);
  }
  store<u32>(FETCHED, fetched);
  return end;
}

/** Pushes the table of a chain of targets, and returns where it starts. In a large one, sources are far apart. */
export function mergeAll(targets: Target, isLarge: bool): usize {
  const table = Stack.top;
  for (let target = targets; target; ) {
    const end = isLarge ? fetchAhead(target) : changetype<Target>(0);
    for (; target !== end; target = target.sibling) merge(target);
  }
  return table;
}

/** A table of more bytes than this is not in the nearer caches. */
export const CACHED_BYTES: usize = 1 << 19;

class Words {
  @inline static rankAfter(table: usize, state: u64): u32 {
    return load<u16>(table + u32(state) * 2);
  }

  @inline static edit(table: usize, from: usize, to: usize, offset: usize): void {
    store<u32>(to + offset, load<u16>(table + u32(load<u16>(from + offset)) * 2));
  }

  /** All ones or all zeros. */
  @inline static ifNew(rank: u32, origin: u32): u32 {
    return -u32(Places.of(rank) < origin);
  }

  /** Adds a state to its entry, which is `out` if the rank is new. Returns the sum. */
  @inline static add(rank: u32, state: u64, ifNew: u32, out: usize, bias: u32): u64 {
    const known = Places.of(rank) - bias;
    const entry = known ^ ((known ^ out) & ifNew);
    // A new state adds to the zeros at address 0. Reading back a zero just written to `out` would stall.
    const sum = (load<u64>(known & ~ifNew) | rank) + (state & COUNT);
    Places.put(rank, entry + bias);
    store<u64>(entry, sum);
    return sum;
  }
}

/** Fails, leaving no trace, if a count outgrows one limb. */
function mergeWords(target: Target, ends: u64): bool {
  const bytes = HEADER + 32 + u64(target.incoming) * 8;
  const block = Block.at(Stack.room(bytes));
  let out = block.states;
  let source = target.sources;
  let table = source.table;
  if (target.leadSize === target.incoming) {
    // Four at a time, whatever lies past the end: most blocks are small, and a loop's exit is what they cost.
    for (let at = source.block.states, last = at + source.size * 8; at < last; at += 32, out += 32) {
      v128.store(out, v128.load(at));
      v128.store(out, v128.load(at, 16), 16);
      Words.edit(table, at, out, 0);
      Words.edit(table, at, out, 8);
      Words.edit(table, at, out, 16);
      Words.edit(table, at, out, 24);
    }
    Stack.top = block.seal(target.profile, source.size, 1);
    return true;
  }

  const origin = Places.open(bytes);
  const bias = origin - changetype<usize>(block);
  if (target.leadSize) {
    for (let at = source.block.states, last = at + source.size * 8; at < last; at += 8, out += 8) {
      const state = load<u64>(at);
      const rank = Words.rankAfter(table, state);
      store<u64>(out, (state & COUNT) | rank);
      Places.put(rank, out + bias);
    }
    source = source.next;
  }
  // Loops add up in the header, which is not yet written.
  if (i32(popcnt(ends)) <= TABLE_ENDS) Places.put(TABLE_LOOP, origin);
  block.profile = 0;
  let sums: u64 = 0;
  for (; source; source = source.next) {
    const from = source.block;
    const last = from.states + source.size * 8;
    table = source.table;
    if (table) {
      for (let at = from.states; at < last; at += 8) {
        const state = load<u64>(at);
        const rank = Words.rankAfter(table, state);
        const ifNew = Words.ifNew(rank, origin);
        sums |= Words.add(rank, state, ifNew, out, bias);
        out += ifNew & 8;
      }
      continue;
    }
    Change.find(from.ends, ends);
    for (let at = from.states; at < last; at += 8) {
      const state = load<u64>(at);
      const rank = Change.apply(u32(state));
      if (rank === LOOP) continue;
      const ifNew = Words.ifNew(u32(rank), origin);
      sums |= Words.add(u32(rank), state, ifNew, out, bias);
      out += ifNew & 8;
    }
  }
  Places.close(out - changetype<usize>(block));
  if (sums >> 63) return false;
  if (out > block.states) Stack.top = block.seal(target.profile, u32(out - block.states) >> 3, 1);
  return true;
}
