// Takes a table through a run of steps, and packs the result. States that differ in a slot which the remaining steps
// leave alone never merge, so a large table is cut by those degrees, and each group goes to the end within a cache.

import { Block, hash } from "./block";
import { bitsIn } from "./counts";
import { Fold } from "./fold";
import { clear, copyRoughly, SPILL, Stack } from "./memory";
import { CACHED_BYTES, mergeAll } from "./merge";
import { pack } from "./parcel";
import { addCountOf } from "./sweep";
import { findTargets, Source, Step } from "./transition";
import { mirror } from "./turn";

/** The host writes these as three words each. */
@unmanaged
class Leg {
  /** Both bits of the slots that no later step of the run touches. */
  idle: u64;
  /** If it is not 0, the count of this profile is added to the total. */
  counted: u64;
  step: Step;
  isLast: bool;
}

const LEG: usize = 24;
const GROUP_BYTES: usize = 1 << 17;

/** How the table is folded, and how its parcel is to be, with the images that the slots have at the end. 0 if both are whole. */
let before = changetype<Fold>(0);
let after = changetype<Fold>(0);

let isPacking = false;

/** How many states the last phase has packed. */
export let packedStates: f64 = 0;

function packCounted(block: Block, start: usize): usize {
  packedStates += block.size;
  return pack(block, start);
}

/** Packs the block, its image, or both. */
function packRefolded(block: Block, start: usize): usize {
  const profile = block.profile;
  const image = after.imageOf(profile);
  const end = after.keeps(profile, image) ? packCounted(block, start) : start;
  if (before.keeps(image, profile) || !after.keeps(image, profile)) return end;
  const copy = Block.at(Stack.push(block.bytes));
  copyRoughly(changetype<usize>(copy), changetype<usize>(block), block.bytes);
  mirror(copy, image, after.images);
  Stack.top = changetype<usize>(copy);
  return packCounted(copy, end);
}

/** Pushes a table's packed blocks, and returns where they start. They end at the stack's top, which is not aligned. */
function pushPacked(table: usize): usize {
  const tableEnd = Stack.top;
  const mostBytes = u64(tableEnd - table) + ((tableEnd - table) >> 4) + SPILL;
  let end = Stack.push(after ? 2 * mostBytes : mostBytes);
  for (let at = table; at < tableEnd; at = Block.at(at).next)
    end = after ? packRefolded(Block.at(at), end) : packCounted(Block.at(at), end);
  Stack.top = end;
  return tableEnd;
}

/** Chains the targets by a hash of their idle slots, and returns the address of the chains. */
function pushGroups(targets: Source, idle: u64, bits: u32): usize {
  const groups = Stack.push(u64(4) << bits);
  clear(groups, 4 << bits);
  for (let target = targets, next = target; target; target = next) {
    const group = groups + hash(target.profile & idle, 64 - bits) * 4;
    next = target.sibling;
    target.sibling = load<Source>(group);
    store<Source>(group, target);
  }
  return groups;
}

function areOneGroup(targets: Source, idle: u64): bool {
  for (let target = targets; target; target = target.sibling)
    if ((target.profile ^ targets.profile) & idle) return false;
  return true;
}

/** Moves the table at the top of the stack down to an address. */
function slide(table: usize, to: usize): void {
  memory.copy(to, table, Stack.top - table);
  Stack.top -= table - to;
}

/** As `pushPacked`, for the table that the legs lead to. It may overwrite the first table. */
function pushSwept(table: usize, leg: Leg): usize {
  const bytes = Stack.top - table;
  const targets = findTargets(table, Stack.top, leg.step);
  const bits = bytes < GROUP_BYTES || areOneGroup(targets, leg.idle) ? 0 : bitsIn(bytes / GROUP_BYTES);
  const groups = bits ? pushGroups(targets, leg.idle, bits) : 0;
  // With one group, the table is not needed again.
  const isDropped = !bits && bytes >= GROUP_BYTES;
  const start = isDropped ? table : Stack.top;
  let end = start;
  for (let group: u32 = 0; group < 1 << bits; group++) {
    if (!isDropped) Stack.top = (end + 7) & ~7;
    let next = mergeAll(bits ? load<Source>(groups + group * 4) : targets, bytes > CACHED_BYTES);
    if (Stack.top === next) continue;
    if (isDropped) {
      slide(next, table);
      next = table;
    }
    if (leg.counted) addCountOf(next, leg.counted);
    const packed = !leg.isLast
      ? pushSwept(next, changetype<Leg>(changetype<usize>(leg) + LEG))
      : isPacking
        ? pushPacked(next)
        : next;
    if (packed !== end) copyRoughly(end, packed, Stack.top - packed);
    end += Stack.top - packed;
  }
  Stack.top = end;
  return start;
}

/** Pushes the packed blocks that the legs, if there are any, make of a table. Returns where they start. */
export function sweepAndPack(table: usize, legs: usize, foldBefore: Fold, foldAfter: Fold): usize {
  before = foldBefore;
  after = foldAfter;
  packedStates = 0;
  isPacking = true;
  return legs ? pushSwept(table, changetype<Leg>(legs)) : pushPacked(table);
}

/** Replaces a table by the one that the legs lead to. */
export function advanceBy(table: usize, legs: Leg): void {
  isPacking = false;
  slide(pushSwept(table, legs), table);
}
