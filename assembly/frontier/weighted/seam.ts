// What both joins of weighed blocks have in common: their sums, and the marks of wedges.
//
// A wedge is two edges that meet at a vertex, and weigh something together. Before a join, the labels in each tag give
// way to marks: a bit for each kind of wedge at each seam vertex. Two entries make a wedge for each mark that they share.

import { Block } from "../block";
import { clear, Stack } from "../memory";
import { pushTarget } from "../transition";
import { ENTRY, indexMask } from "./entries";
import { mergeWeighted } from "./merge";

export const SUM: usize = 16;

export class Seam {
  /** What a wedge weighs, which may be negative. */
  static wedge: i64 = 0;
  /** The effects that turn each half's labels into marks, or 0. */
  static lowerEffect: usize = 0;
  static upperEffect: usize = 0;
  /** Planes of sums of 128 bits each, and a word for each sum of a plane, which is zero between joins. */
  static sums: usize = 0;
  static planeBytes: usize = 0;
  static scratch: usize = 0;

  @inline static add(sum: usize, value: u64): void {
    const low = load<u64>(sum) + value;
    store<u64>(sum, low);
    if (low < value) store<u64>(sum, load<u64>(sum, 8) + 1, 8);
  }
}

/** Returns the address of the sums. */
export function openSeam(planeLength: u32, planes: u32, wedge: i64, lowerEffect: usize, upperEffect: usize): usize {
  Seam.wedge = wedge;
  Seam.lowerEffect = lowerEffect;
  Seam.upperEffect = upperEffect;
  Seam.planeBytes = planeLength * SUM;
  Seam.sums = Stack.push(u64(planeLength) * (planes * SUM + 4));
  Seam.scratch = Seam.sums + planes * Seam.planeBytes;
  clear(Seam.sums, Stack.top - Seam.sums);
  return Seam.sums;
}

/** A block with marks in place of labels. Its entries keep their places. */
export function marked(block: Block, effect: usize): Block {
  if (!effect) return block;
  const target = pushTarget(block.profile, block);
  const copy = Block.at(Stack.top);
  target.marks = effect;
  mergeWeighted(target, block.endCount);
  return copy;
}

export function marksIn(block: Block): u64 {
  let tags: u64 = 0;
  for (let at = block.counts, end = at + block.size * ENTRY; at < end; at += ENTRY) tags |= load<u64>(at);
  return tags & ~indexMask;
}
