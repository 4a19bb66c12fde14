// Brings the two halves to the seam, a round at a time. Once a seam vertex has all its edges decided,
// both tables split by its degree, and only groups whose degrees add up are built and followed, depth first.
// Of the seam profiles that a symmetry maps to each other only the least is followed, weighted by their number.
//
// That weight is the size of the group over the size of the profile's stabiliser, so the symmetries, with the
// identity, must form a group on the compared slots. There are at most 63 of them, and the compared slots hold
// vertices, never counters. Every compared slot is settled by the last round, so a tie that lasts is a true one.

import { Block, degreesOf, directedSlots, hash } from "./block";
import { onMarkPassed } from "./draw";
import { join } from "./join";
import { clear, runOut, Stack } from "./memory";
import { CACHED_BYTES, mergeAll, transitions } from "./merge";
import { totalExceeds } from "./total";
import { findTargets, Source, Step, targetCount } from "./transition";
import { isWeighted, keepsLeast } from "./weighted/entries";
import { joinByWeight } from "./weighted/join";
import { joinLeast } from "./weighted/least";

@unmanaged
class Round {
  /** Both bits of every seam slot that is settled after this round. */
  settled: u64;
  lower: Step;
  upper: Step;
}

/** How a symmetry finds the degree in one compared slot. The host writes these as four bytes each. */
@unmanaged
class Comparison {
  /** Shifts: twice the slot, and twice the slot that its image's degree comes from. */
  slot: u8;
  source: u8;
  swapsHalves: u16;
}

@unmanaged
export class Meeting {
  /** What the degrees of the two halves must add up to, by slot. */
  needs: u64;
  /** The slots whose final lower degrees the shard fixes, and those degrees. */
  fixedSlots: u64;
  fixedDegrees: u64;
  rounds: usize;
  roundsEnd: usize;
  /** For each symmetry but the identity, a Comparison for each compared slot. */
  symmetries: usize;
  symmetryCount: u32;
  comparisons: u32;
}

/** Its rounds are those that are pushed next. */
export function pushMeeting(
  needs: u64,
  fixedSlots: u64,
  fixedDegrees: u64,
  symmetries: usize,
  symmetryCount: u32,
  comparisons: u32,
): Meeting {
  const plan = changetype<Meeting>(Stack.push(offsetof<Meeting>()));
  plan.needs = needs;
  plan.fixedSlots = fixedSlots;
  plan.fixedDegrees = fixedDegrees;
  plan.symmetries = symmetries;
  plan.symmetryCount = symmetryCount;
  plan.comparisons = comparisons;
  plan.rounds = plan.roundsEnd = Stack.top;
  return plan;
}

export function pushRound(plan: Meeting, settled: u64, lower: Step, upper: Step): void {
  const round = changetype<Round>(Stack.push(ROUND));
  round.settled = settled;
  round.lower = lower;
  round.upper = upper;
  plan.roundsEnd = Stack.top;
}

/** The targets of both halves that agree on the settled slots. */
@unmanaged
class SeamGroup {
  degrees: u64;
  lower: Source;
  upper: Source;
}

const ROUND: usize = offsetof<Round>();
const GROUP: usize = offsetof<SeamGroup>();
const COMPARISON: usize = offsetof<Comparison>();
const NOT_LEAST: u64 = u64.MAX_VALUE;

/** While tours are drawn: the address of the next mark. */
let mark: usize = 0;
let transitionLimit: u64 = 0;
let meeting = changetype<Meeting>(0);

/** Of the symmetries in `tied`, those that may still map the seam profile to itself; or NOT_LEAST. */
function stillTied(tied: u64, degrees: u64, settled: u64): u64 {
  const profile = degreesOf(degrees) | meeting.fixedDegrees;
  const known = settled | meeting.fixedSlots;
  for (let rest = tied; rest; rest &= rest - 1) {
    const first = meeting.symmetries + usize(ctz(rest)) * meeting.comparisons * COMPARISON;
    for (let at = first; at < first + meeting.comparisons * COMPARISON; at += COMPARISON) {
      const comparison = changetype<Comparison>(at);
      if (!((known >> comparison.slot) & (known >> comparison.source) & 1)) break;
      const own = (profile >> comparison.slot) & 3;
      const source = (profile >> comparison.source) & 3;
      const image = comparison.swapsHalves ? 2 - source : source;
      if (image < own) return NOT_LEAST;
      if (image > own) {
        tied ^= rest & -rest;
        break;
      }
    }
  }
  return tied;
}

/** Pushes the groups of the targets just found, and returns where they start. */
function pushGroups(lowers: Source, count: u32, uppers: Source, settled: u64): usize {
  const bits = 33 - clz(count | 1);
  const mask = (u32(1) << bits) - 1;
  const first = Stack.push(u64(count) * GROUP);
  const index = Stack.room(u64(4) << bits);
  clear(index, usize(4) << bits);
  const needs = meeting.needs & settled;
  let end = first;
  for (let half = 0; half < 2; half++) {
    for (let target = half ? uppers : lowers, next = target; target; target = next) {
      next = target.sibling;
      const own = target.profile & settled;
      const degrees = half ? select(needs ^ own, needs - own, directedSlots !== 0) : own;
      let cell = hash(degrees, 64 - bits);
      let address = load<usize>(index + cell * 4);
      while (address && changetype<SeamGroup>(address).degrees !== degrees) {
        cell = (cell + 1) & mask;
        address = load<usize>(index + cell * 4);
      }
      if (!address) {
        if (half) continue;
        address = end;
        end += GROUP;
        store<usize>(index + cell * 4, address);
        store<u64>(address, degrees);
        store<u64>(address, 0, 8);
      }
      const chain = address + offsetof<SeamGroup>("lower") + half * 4;
      target.sibling = load<Source>(chain);
      store<Source>(chain, target);
    }
  }
  Stack.top = end;
  return first;
}

/** A table's order depends on the threads that built it, and a seed's tours must not. Shell's sort. */
function sortGroups(first: usize, end: usize): void {
  for (let gap = (end - first) / GROUP / 2; gap; gap = gap === 2 ? 1 : (gap * 5) / 11) {
    for (let next = first + gap * GROUP; next < end; next += GROUP) {
      const group = v128.load(next);
      let at = next;
      for (
        ;
        at >= first + gap * GROUP && load<u64>(at - gap * GROUP) > u64(i64x2.extract_lane(group, 0));
        at -= gap * GROUP
      ) {
        v128.store(at, v128.load(at - gap * GROUP));
      }
      v128.store(at, group);
    }
  }
}

/** The number of a seam profile's images, given the symmetries that leave it as it is. */
function orbitSize(ties: u64): u32 {
  return (meeting.symmetryCount + 1) / (u32(popcnt(ties)) + 1);
}

function joinAtSeam(lower: Block, upper: Block, times: u32): void {
  if (!lower.endCount) return;
  if (keepsLeast) joinLeast(lower, upper, times, mark !== 0);
  else if (isWeighted) joinByWeight(lower, upper, times);
  else {
    join(lower, upper, times);
    if (mark && totalExceeds(mark)) onMarkPassed(lower, upper);
  }
}

function descend(lower: usize, upper: usize, upperEnd: usize, at: usize, tied: u64): void {
  if (transitions > transitionLimit) runOut();
  const round = changetype<Round>(at);
  const lowers = findTargets(lower, upper, round.lower);
  const count = targetCount;
  const groups = pushGroups(lowers, count, findTargets(upper, upperEnd, round.upper), round.settled);
  const groupsEnd = Stack.top;
  if (mark) sortGroups(groups, groupsEnd);
  const isLarge = upperEnd - lower > CACHED_BYTES;
  for (let address = groups; address < groupsEnd; address += GROUP) {
    const group = changetype<SeamGroup>(address);
    if (!group.upper) continue;
    const ties = tied ? stillTied(tied, group.degrees, round.settled) : 0;
    if (ties === NOT_LEAST) continue;
    Stack.top = groupsEnd;
    const below = mergeAll(group.lower, isLarge);
    if (Stack.top === below) continue;
    const above = mergeAll(group.upper, isLarge);
    if (Stack.top === above) continue;
    if (at + ROUND < meeting.roundsEnd) descend(below, above, Stack.top, at + ROUND, ties);
    else joinAtSeam(Block.at(below), Block.at(above), orbitSize(ties));
  }
}

/**
 * Adds to the total the cycles made by the lower table and the upper one, which follows it to the stack's top.
 * Too many transitions end it as a lack of memory does.
 */
export function meet(plan: Meeting, lower: usize, upper: usize, mostTransitions: f64, markAddress: usize): void {
  mark = markAddress;
  meeting = plan;
  transitionLimit = transitions + u64(mostTransitions);
  const tied = stillTied((u64(1) << plan.symmetryCount) - 1, 0, 0);
  if (tied !== NOT_LEAST) descend(lower, upper, Stack.top, plan.rounds, tied);
}
