// Operations on one whole table, which always runs from the given address to the top of the stack.

import { Block, HEADER } from "./block";
import { planeBytes } from "./lanes";
import { clear, Stack } from "./memory";
import { CACHED_BYTES, mergeAll } from "./merge";
import { addToTotal } from "./total";
import { findTargets, Step, TARGET, Target, targetsEnd, targetsStart } from "./transition";

/** Pushes the table of a sweep that has not begun: one state, with no edges, counted once. */
export function pushEmptyState(): void {
  const block = Block.at(Stack.room(HEADER + planeBytes + 16));
  clear(block.states, planeBytes + 16);
  Stack.top = block.seal(0, 1, max<u32>(1, planeBytes >> 2));
  store<u64>(block.states, u64(1) << 32);
}

/** Replaces a table by the one that a step leads to. */
export function advance(table: usize, step: Step): void {
  const isLarge = Stack.top - table > CACHED_BYTES;
  findTargets(table, Stack.top, step);
  for (let at = targetsStart; at + TARGET < targetsEnd; at += TARGET)
    changetype<Target>(at).sibling = changetype<Target>(at + TARGET);
  const next = mergeAll(changetype<Target>(targetsEnd > targetsStart ? targetsStart : 0), isLarge);
  memory.copy(table, next, Stack.top - next);
  Stack.top -= next - table;
}

/** Adds the count of the block with this profile, which has no path ends, to the total. */
export function addCountOf(table: usize, profile: u64): void {
  for (let at = table; at < Stack.top; at = Block.at(at).next) {
    const block = Block.at(at);
    if (block.profile !== profile) continue;
    for (let limb: u32 = 0; limb < block.limbs; limb++) addToTotal(limb * 2, load<u32>(block.states + limb * 4, 4), 1);
  }
}
