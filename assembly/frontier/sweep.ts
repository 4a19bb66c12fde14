// Operations on one whole table, which always runs from the given address to the top of the stack.

import { Block, HEADER } from "./block";
import { DIGIT_BITS, digitBytes } from "./counts";
import { clear, Stack } from "./memory";
import { CACHED_BYTES, mergeAll } from "./merge";
import { addToTotal } from "./total";
import { findTargets, Step } from "./transition";
import { Gathering, isWeighted } from "./weighted/entries";

/** Pushes the table of a sweep that has not begun: one state, with no edges, counted once. A weighed one has this tag. */
export function pushEmptyState(tag: u64): void {
  if (isWeighted) {
    Gathering.open(0, 0, 1);
    Gathering.add(0, tag, 1);
    Gathering.close();
    return;
  }
  const block = Block.at(Stack.room(HEADER + digitBytes + 32));
  block.open(0, 0, 4, 1);
  block.size = block.most = 1;
  clear(block.ranks, 4 + digitBytes);
  store<u32>(block.counts, 1);
  Stack.top = block.seal();
}

/** Replaces a table by the one that a step leads to. */
export function advance(table: usize, step: Step): void {
  const isLarge = Stack.top - table > CACHED_BYTES;
  const next = mergeAll(findTargets(table, Stack.top, step), isLarge);
  memory.copy(table, next, Stack.top - next);
  Stack.top -= next - table;
}

/** Adds the count of the block with this profile, which has no path ends, to the total. */
export function addCountOf(table: usize, profile: u64): void {
  for (let at = table; at < Stack.top; at = Block.at(at).next) {
    const block = Block.at(at);
    if (block.profile !== profile) continue;
    for (let digit: u32 = 0; digit < u32(block.digits); digit++)
      addToTotal(0, digit * DIGIT_BITS, load<u32>(block.counts + digit * digitBytes), 1);
  }
}
