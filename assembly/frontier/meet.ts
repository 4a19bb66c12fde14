// Brings the two halves to the seam, a round at a time. Once a seam vertex has all its edges decided,
// both tables split by its degree, and only parts whose degrees add up are built and followed, depth first.
// Of the seam profiles that a symmetry maps to each other only the least is followed, weighted by their number.
//
// That weight is the size of the group over the size of the profile's stabiliser, so the symmetries, with the
// identity, must form a group on the compared slots. There are at most 63 of them, and the compared slots hold
// vertices, never counters. Every compared slot is settled by the last round, so a tie that lasts is a true one.

import { Block, hash } from "./block";
import { prepareConnect } from "./connect";
import { join } from "./join";
import { clear, Stack } from "./memory";
import { merge } from "./merge";
import { route, Step, TARGET, Target, targetsEnd, targetsStart } from "./route";

@unmanaged
class Round {
  /** Both bits of every seam slot that is settled after this round. */
  settled: u64;
  lower: Step;
  upper: Step;
}

/** Written by the host. */
@unmanaged
export class Meeting {
  /** What the degrees of the two halves must add up to, by slot. */
  needs: u64;
  /** The slots whose final lower degrees the shard fixes, and those degrees. */
  fixedSlots: u64;
  fixedDegrees: u64;
  rounds: usize;
  roundsEnd: usize;
  /** For each symmetry but the identity, `comparisons` records: a slot's shift, its source's shift, 1 if halves swap. */
  symmetries: usize;
  symmetryCount: u32;
  comparisons: u32;
}

/** The targets of both halves that agree on the settled slots. */
@unmanaged
class Part {
  degrees: u64;
  lower: Target;
  upper: Target;
}

const ROUND: usize = 16;
const PART: usize = 16;
const NOT_LEAST: u64 = u64.MAX_VALUE;

let meeting = changetype<Meeting>(0);

/** Of the symmetries in `tied`, those that may still map the seam profile to itself; or NOT_LEAST. */
function stillTied(tied: u64, degrees: u64, settled: u64): u64 {
  const profile = degrees | meeting.fixedDegrees;
  const known = settled | meeting.fixedSlots;
  for (let rest = tied; rest; rest &= rest - 1) {
    const records = meeting.symmetries + usize(ctz(rest)) * meeting.comparisons * 4;
    for (let record = records; record < records + meeting.comparisons * 4; record += 4) {
      const slot = u64(load<u8>(record));
      const source = u64(load<u8>(record, 1));
      if (!((known >> slot) & (known >> source) & 1)) break;
      const own = (profile >> slot) & 3;
      const image = load<u8>(record, 2) ? 2 - ((profile >> source) & 3) : (profile >> source) & 3;
      if (image < own) return NOT_LEAST;
      if (image > own) {
        tied ^= rest & -rest;
        break;
      }
    }
  }
  return tied;
}

/** Pushes the parts of the targets just routed, and returns where they start. */
function pushParts(lowers: usize, lowersEnd: usize, uppers: usize, uppersEnd: usize, settled: u64): usize {
  const count = u32(lowersEnd - lowers) / TARGET;
  const bits = 33 - clz(count | 1);
  const mask = (u32(1) << bits) - 1;
  const first = Stack.push(u64(count) * PART);
  const index = Stack.room(u64(4) << bits);
  clear(index, usize(4) << bits);
  const needs = meeting.needs & settled;
  let end = first;
  for (let half = 0; half < 2; half++) {
    const last = half ? uppersEnd : lowersEnd;
    for (let at = half ? uppers : lowers; at < last; at += TARGET) {
      const target = changetype<Target>(at);
      const degrees = half ? needs - (target.profile & settled) : target.profile & settled;
      let cell = hash(degrees, 64 - bits);
      let address = load<usize>(index + cell * 4);
      while (address && changetype<Part>(address).degrees !== degrees) {
        cell = (cell + 1) & mask;
        address = load<usize>(index + cell * 4);
      }
      if (!address) {
        if (half) continue;
        address = end;
        end += PART;
        store<usize>(index + cell * 4, address);
        store<u64>(address, degrees);
        store<u64>(address, 0, 8);
      }
      const chain = address + offsetof<Part>("lower") + half * 4;
      target.sibling = load<Target>(chain);
      store<Target>(chain, target);
    }
  }
  Stack.top = end;
  return first;
}

function pushTable(targets: Target): usize {
  const table = Stack.top;
  for (let target = targets; target; target = target.sibling) merge(target);
  return table;
}

function descend(lower: usize, upper: usize, upperEnd: usize, at: usize, tied: u64): void {
  const round = changetype<Round>(at);
  route(lower, upper, round.lower);
  const lowers = targetsStart;
  const lowersEnd = targetsEnd;
  route(upper, upperEnd, round.upper);
  const parts = pushParts(lowers, lowersEnd, targetsStart, targetsEnd, round.settled);
  const partsEnd = Stack.top;
  for (let address = parts; address < partsEnd; address += PART) {
    const part = changetype<Part>(address);
    if (!part.upper) continue;
    const ties = tied ? stillTied(tied, part.degrees, round.settled) : 0;
    if (ties === NOT_LEAST) continue;
    Stack.top = partsEnd;
    const below = pushTable(part.lower);
    if (Stack.top === below) continue;
    const above = pushTable(part.upper);
    if (Stack.top === above) continue;
    if (at + ROUND < meeting.roundsEnd) descend(below, above, Stack.top, at + ROUND, ties);
    else join(Block.at(below), Block.at(above), (meeting.symmetryCount + 1) / (u32(popcnt(ties)) + 1));
  }
}

/** Adds to the total the cycles made by the lower table and the upper one, which follows it to the stack's top. */
export function meet(plan: Meeting, lower: usize, upper: usize): void {
  meeting = plan;
  prepareConnect();
  const tied = stillTied((u64(1) << plan.symmetryCount) - 1, 0, 0);
  if (tied !== NOT_LEAST) descend(lower, upper, Stack.top, plan.rounds, tied);
}
