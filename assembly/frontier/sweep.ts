// Operations on one whole table, which always runs from the given address to the top of the stack.

import { Block, HEADER, obeys, placeOf, vertexSlots } from "./block";
import { clear, Stack } from "./memory";
import { merge } from "./merge";
import { Edit, Fork, MOVE } from "./pairing";
import { route, Step, TARGET, Target, targetsEnd, targetsStart } from "./route";
import { addToTotal } from "./total";

/** Pushes the table of a sweep that has not begun: one state, with no edges, counted once. */
export function pushEmptyState(): void {
  const block = Block.at(Stack.push(HEADER + 8));
  block.profile = 0;
  block.size = 1;
  block.limbs = 1;
  store<u64>(block.states, u64(1) << 32);
}

/** Replaces a table by the one that a step leads to. */
export function advance(table: usize, step: Step): void {
  route(table, Stack.top, step);
  const next = Stack.top;
  for (let target = targetsStart; target < targetsEnd; target += TARGET) merge(changetype<Target>(target));
  memory.copy(table, next, Stack.top - next);
  Stack.top -= next - table;
}

/** Adds the count of the block with this profile, which has no path ends, to the total. */
export function harvest(table: usize, profile: u64): void {
  for (let at = table; at < Stack.top; at = Block.at(at).next) {
    const block = Block.at(at);
    if (block.profile !== profile) continue;
    for (let limb: u32 = 0; limb < block.limbs; limb++) addToTotal(limb * 2, load<u32>(block.states + limb * 4, 4), 1);
  }
}

function copyBlock(to: usize, from: usize, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 8) store<u64>(to + offset, load<u64>(from + offset));
}

/** The degrees in `slots` as a number in base 3, the lowest slot last. */
function keyOf(profile: u64, slots: u64): u32 {
  let key: u32 = 0;
  for (let rest = slots; rest; rest &= rest - 1) key = key * 3 + u32((profile >> ctz(rest)) & 3);
  return key;
}

/**
 * Pushes a parcel and returns its address: a copy of the table sorted by the degrees in `slots` (low bits),
 * behind a u32 offset for each of the `keys` keys and one for the end.
 */
export function pushParcel(table: usize, slots: u64, keys: u32): usize {
  const tableEnd = Stack.top;
  const directory = (keys * 4 + 8 + 15) & ~15;
  const parcel = Stack.push(u64(directory) + (tableEnd - table));
  clear(parcel, directory);
  // Shifted by two, so that each cursor ends where the next key starts.
  for (let at = table; at < tableEnd; at = Block.at(at).next) {
    const size = parcel + keyOf(Block.at(at).profile, slots) * 4;
    store<u32>(size, load<u32>(size, 8) + Block.at(at).next - at, 8);
  }
  store<u32>(parcel, directory);
  for (let at = parcel; at < parcel + keys * 4; at += 4) store<u32>(at, load<u32>(at) + load<u32>(at, 4), 4);
  for (let at = table; at < tableEnd; at = Block.at(at).next) {
    const cursor = parcel + keyOf(Block.at(at).profile, slots) * 4;
    const bytes = Block.at(at).next - at;
    copyBlock(parcel + load<u32>(cursor, 4), at, bytes);
    store<u32>(cursor, load<u32>(cursor, 4) + bytes, 4);
  }
  return parcel;
}

/** Swaps the ends of each pair of neighbouring slots that both hold one. */
function swapEnds(block: Block, pairs: u64): void {
  const ends = block.ends;
  const k = block.endCount;
  const stride = block.stride;
  const last = block.states + block.size * stride;
  for (let both = ends & (ends >> 2) & pairs & vertexSlots; both; both &= both - 1) {
    const place = placeOf(both & -both, ends);
    const table = Edit.hasTable(MOVE, k) ? Edit.table(MOVE, k, place, place + 1) : 0;
    const fork = Fork.exists(MOVE, k, place, place + 1) ? Fork.of(MOVE, k, place, place + 1) : 0;
    for (let state = block.states; state < last; state += stride) {
      if (table) store<u32>(state, load<u16>(table + load<u32>(state) * 2));
      else if (fork) store<u32>(state, Fork.apply(fork, load<u32>(state)));
      else Block.setRank(state, k, Edit.apply(MOVE, k, place, place + 1, Block.rank(state, k)));
    }
  }
}

/**
 * Turns a table, by swapping each slot in `pairs` (low bits) with the one above it,
 * and keeps only the blocks whose degrees are then allowed.
 */
export function turnAndFilter(table: usize, pairs: u64, not0: u64, not1: u64, not2: u64): void {
  const lows = pairs * 3;
  let out = table;
  for (let at = table, next = table; at < Stack.top; at = next) {
    next = Block.at(at).next;
    const old = Block.at(at).profile;
    const profile = (old & ~(lows | (lows << 2))) | ((old & lows) << 2) | ((old >> 2) & lows);
    if (!obeys(profile, not0, not1, not2)) continue;
    if (out !== at) copyBlock(out, at, next - at);
    Block.at(out).profile = profile;
    swapEnds(Block.at(out), pairs);
    out += next - at;
  }
  Stack.top = out;
}
