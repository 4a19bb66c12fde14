// Builds one block of the next table from the few blocks that lead to it, adding the counts of equal states.

import { vertexSlots } from "./block";
import { digitBytes } from "./counts";
import { hasShortcuts } from "./edit";
import { Stack } from "./memory";
import { mergeDense, suitsDense } from "./merge-dense";
import { mergeSparse } from "./merge-sparse";
import { Sum } from "./sum";
import { FETCHED, SOURCE, Source } from "./transition";
import { isWeighted } from "./weighted/entries";
import { mergeWeighted } from "./weighted/merge";

export let transitions: u64 = 0;

/** Pushes the block of a target, unless all its states close a loop too soon. */
export function merge(target: Source): void {
  const k = i32(popcnt(target.profile & vertexSlots));
  if (isWeighted) {
    transitions += mergeWeighted(target, k);
    return;
  }
  const digits = Sum.open(target, k);
  transitions += Sum.incoming;
  if (hasShortcuts && suitsDense(k, digits * digitBytes)) mergeDense(target, k, digits);
  else mergeSparse(target, k, digits);
}

const FETCH_BATCH = 24;

/** WebAssembly has no prefetch, but loads that nothing waits for overlap just as well. Returns where it stopped. */
function fetchAhead(first: Source): Source {
  let fetched: u32 = 0;
  let end = first;
  // A missing second source is read at address 0, harmlessly.
  for (let count = 0; end && count < FETCH_BATCH; count++, end = end.sibling) fetched ^= end.next.marks;
  for (let target = first; target !== end; target = target.sibling) {
    const one = changetype<usize>(target.block);
    const other = changetype<usize>(target.next.block);
    fetched ^= load<u32>(one) ^ load<u32>(one, 64) ^ load<u32>(one, 128);
    fetched ^= load<u32>(other) ^ load<u32>(other, 64) ^ load<u32>(other, 128);
  }
  store<u32>(FETCHED, fetched);
  return end;
}

const KINDS: usize = 8;
/** For each number of pairs of ends: a source that stands before its chain, and the chain's last. */
const HEADS = memory.data(i32(KINDS * SOURCE), 8);
const TAILS = memory.data(i32(KINDS * 4), 4);

/** Blocks with as many ends take loops of like lengths, whose exits can then be predicted. */
function sortedByEnds(targets: Source): Source {
  for (let pairs: usize = 0; pairs < KINDS; pairs++) store<usize>(TAILS + pairs * 4, HEADS + pairs * SOURCE);
  for (let target = targets; target; target = target.sibling) {
    const tail = TAILS + min(usize(popcnt(target.profile & vertexSlots) >> 1), KINDS - 1) * 4;
    load<Source>(tail).sibling = target;
    store<Source>(tail, target);
  }
  let first = changetype<Source>(0);
  for (let pairs = KINDS; pairs--; first = changetype<Source>(HEADS + pairs * SOURCE).sibling)
    load<Source>(TAILS + pairs * 4).sibling = first;
  return first;
}

/** Pushes the table of a chain of targets, and returns where it starts. In a large one, sources are far apart. */
export function mergeAll(targets: Source, isLarge: bool): usize {
  const table = Stack.top;
  for (let target = targets.sibling ? sortedByEnds(targets) : targets; target; ) {
    const end = isLarge ? fetchAhead(target) : changetype<Source>(0);
    for (; target !== end; target = target.sibling) merge(target);
  }
  return table;
}

/** A table of more bytes than this is not in the nearer caches. */
export const CACHED_BYTES: usize = 1 << 19;
