// What drawing tours needs: to stop at the joins that pass given marks, and to step a state backwards.

import { Block, vertexSlots } from "./block";
import { Change } from "./edit";
import { Stack } from "./memory";
import { findTargets, Step, targetWith } from "./transition";
import { ENTRY, indexMask, isWeighted, weightMask } from "./weighted/entries";
import { Effect } from "./weighted/merge";

/** The host takes what it needs of both blocks, and moves the mark on. */
export declare function onMarkPassed(lower: Block, upper: Block): void;
export declare function onPredecessor(block: Block, index: u32): void;
/** These blocks have added to the sums of the least weight. The host says whether it wants each pair of their entries that did. */
export declare function onLeastJoined(lower: Block, upper: Block): bool;
export declare function onLeastPair(lower: u32, upper: u32): void;

/** Pushes a copy of a table, and returns its address. */
export function pushCopy(table: usize, tableEnd: usize): usize {
  const copy = Stack.push(tableEnd - table);
  memory.copy(copy, table, tableEnd - table);
  return copy;
}

/** Readies `listPredecessors`, which must follow before anything else is pushed. */
export function lookAhead(table: usize, tableEnd: usize, step: Step): void {
  findTargets(table, tableEnd, step);
}

/** Reports each state that the step takes to this one. In a count by weight it has a tag, whose limb is 0. */
export function listPredecessors(profile: u64, rank: u64, tag: u64): void {
  for (let source = targetWith(profile); source; source = source.next) {
    const block = source.block;
    Change.find(block.ends, profile & vertexSlots);
    Change.ready();
    if (isWeighted) Effect.choose(source.marks, block.ends);
    for (let index: u32 = 0; index < block.length; index++) {
      if (isWeighted && (Effect.apply(load<u64>(block.counts + index * ENTRY)) & (weightMask | ~indexMask)) !== tag)
        continue;
      if (Change.apply(block.rankAt(index)) === rank) onPredecessor(block, index);
    }
  }
}
