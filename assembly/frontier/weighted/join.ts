// Joins two blocks into a sum for each weight.
//
// As a polynomial in x, a tour with w wedges on the seam has the factor x^w. That is the product of 1 + y over its wedges,
// where y is x - 1. Each term of that product takes some wedges, and forgets the others. So large blocks are joined once
// for each set of marks that both have, with no marks left, into the plane of sums for that power of y.

import { Block } from "../block";
import { bitOf, cyclesOf, isOneCycle, MOST_LAYERED_ENDS, MOST_ROW_ENDS, pushClosings } from "../closings";
import { hasShortcuts } from "../edit";
import { FEW_PAIRS, pushContracted } from "../join";
import { clear, Stack } from "../memory";
import { pairings } from "../pairing";
import { costOfBitSlices, joinByBitSlices } from "./bit-slices";
import { ENTRY, Gathering, indexMask } from "./entries";
import { marked, marksIn, Seam, SUM } from "./seam";

/** Blocks are split by their marks if a join would cost more than so many pairs for each entry: by pairs, or by bit slices. */
const PAIRS_AN_ENTRY: u64 = 40;
const SLICING_AN_ENTRY: u64 = 3000;

/** How many times each tour counts. It is 64 at most, so no product of it and two counts wraps. */
let times: u64 = 0;

function joinByPairs(one: Block, other: Block, plane: usize): void {
  const k = i32(one.endCount);
  const hasRows = hasShortcuts && k <= MOST_ROW_ENDS;
  const indices = indexMask;
  const wedge = u32(Seam.wedge);
  const last = other.counts + other.size * ENTRY;
  for (let index: u32 = 0, entry = one.counts; index < one.size; index++, entry += ENTRY) {
    const rank = one.rankAt(index);
    const row = hasRows ? cyclesOf(k, u32(rank)) : 0;
    const marks = load<u64>(entry) & ~indices;
    const sums = plane + u32(load<u64>(entry) & indices) * SUM;
    const count = times * load<u32>(entry, 8);
    for (let at = other.counts, place: u32 = 0; at < last; at += ENTRY, place++) {
      const closes = row
        ? bitOf(row, load<u32>(other.ranks + place * 4))
        : u32(isOneCycle(k, rank, other.rankAt(place)));
      const tag = load<u64>(at);
      const sum = sums + (u32(tag & indices) + u32(popcnt(tag & marks)) * wedge) * SUM;
      Seam.add(sum, count * (load<u32>(at, 8) & -closes));
    }
  }
}

/** Adds the cycles that a list of counts, one for each rank, makes with a block. It leaves the list at zero. */
function joinList(counts: usize, other: Block, sums: usize): void {
  const top = Stack.top;
  const closings = pushClosings(other.endCount, counts);
  for (let index: u32 = 0, entry = other.counts; index < other.size; index++, entry += ENTRY) {
    const ways = u64(load<u32>(closings + load<u32>(other.ranks + index * 4) * 4));
    Seam.add(sums + u32(load<u64>(entry) & indexMask) * SUM, ways * load<u32>(entry, 8) * times);
  }
  Stack.top = top;
  clear(counts, usize(pairings(other.endCount)) * 4);
}

/** For blocks that share no mark. It takes one's entries an index at a time, unless those are too many to be worth it. */
function joinsByLayers(one: Block, other: Block, plane: usize): bool {
  const k = i32(one.endCount);
  const pairs = u64(one.size) * other.size;
  const listCost = 7 * pairings(k) + 60 + other.size;
  if (!hasShortcuts || k < 4 || k > MOST_LAYERED_ENDS || pairs < listCost) return false;
  // Entries are chained by index, from the scratch words, as their places plus one.
  const top = Stack.top;
  const nexts = Stack.push(u64(one.size) * 8);
  const used = nexts + one.size * 4;
  let lists: u32 = 0;
  for (let place: u32 = 0; place < one.size; place++) {
    const index = u32(load<u64>(one.counts + place * ENTRY) & indexMask);
    const next = load<u32>(Seam.scratch + index * 4);
    store<u32>(nexts + place * 4, next);
    store<u32>(Seam.scratch + index * 4, place + 1);
    store<u32>(used + lists * 4, index);
    lists += u32(next === 0);
  }
  const suits = k > MOST_ROW_ENDS ? u64(one.size) * 40 > lists * pairings(k) : pairs > lists * listCost;
  const counts = Stack.push(pairings(k) * 4 + 80);
  if (suits) clear(counts, usize(pairings(k)) * 4);
  while (lists--) {
    const index = load<u32>(used + lists * 4);
    let place = suits ? load<u32>(Seam.scratch + index * 4) : 0;
    store<u32>(Seam.scratch + index * 4, 0);
    while (place) {
      // A list must add up to less than 2^32.
      for (let total: u32 = 0; place && total < 0xff000000; place = load<u32>(nexts + place * 4 - 4)) {
        const count = load<u32>(one.counts + (place - 1) * ENTRY, 8);
        const cell = counts + load<u32>(one.ranks + place * 4 - 4) * 4;
        store<u32>(cell, load<u32>(cell) + count);
        total += count;
      }
      joinList(counts, other, plane + index * SUM);
    }
  }
  Stack.top = top;
  return suits;
}

function joinContracted(tied: Block, parted: Block, plane: usize): void {
  const rests = Stack.top;
  for (let mate = 1, others = tied.ends & (tied.ends - 1); others; mate++, others &= others - 1) {
    const merged = pushContracted(tied, parted, mate, others & -others);
    if (merged) joinMarked(Block.at(merged), Block.at(rests), plane);
    Stack.top = rests;
  }
}

/** Pushes the entries that have a mark, or all of them if that is 0, with no other marks than those that are `kept`. */
function pushWithMark(block: Block, mark: u64, kept: u64): Block {
  const chosen = Stack.push(u64(block.size) * 4 + 4);
  let size: u32 = 0;
  for (let index: u32 = 0, entry = block.counts; index < block.size; index++, entry += ENTRY) {
    store<u32>(chosen + size * 4, index);
    size += u32((load<u64>(entry) & mark) === mark);
  }
  const result = Block.at(Stack.top);
  Gathering.open(block.profile, block.endCount, size);
  for (let at = chosen; at < chosen + size * 4; at += 4) {
    const entry = block.counts + load<u32>(at) * ENTRY;
    Gathering.add(block.rankAt(load<u32>(at)), load<u64>(entry) & (kept | indexMask), load<u32>(entry, 8));
  }
  Gathering.close();
  return result;
}

/** The terms that take no wedge, and then those whose first wedge is each mark in turn. */
function joinByMarks(one: Block, other: Block, shared: u64, plane: usize): void {
  const top = Stack.top;
  joinMarked(pushWithMark(one, 0, 0), pushWithMark(other, 0, 0), plane);
  for (let rest = shared; rest; rest &= rest - 1) {
    Stack.top = top;
    const mark = rest & -rest;
    const some = pushWithMark(one, mark, rest ^ mark);
    joinMarked(some, pushWithMark(other, mark, marksIn(some)), plane + Seam.planeBytes);
  }
  Stack.top = top;
}

function joinMarked(one: Block, other: Block, plane: usize): void {
  const small = one.size < other.size ? one : other;
  const large = small === one ? other : one;
  const pairs = u64(one.size) * other.size;
  const shared = Seam.wedge ? marksIn(one) & marksIn(other) : 0;
  const entries = u64(one.size) + other.size;
  const slicing = hasShortcuts && pairs > 10 * entries ? costOfBitSlices(large, small, shared) : pairs;
  const isLarge = slicing < pairs ? slicing > SLICING_AN_ENTRY * entries : pairs > PAIRS_AN_ENTRY * entries;
  if (hasShortcuts && shared && isLarge) joinByMarks(one, other, shared, plane);
  else if (!shared && joinsByLayers(small, large, plane)) return;
  else if (hasShortcuts && i32(one.endCount) > MOST_ROW_ENDS && pairs > FEW_PAIRS) joinContracted(small, large, plane);
  else if (slicing < pairs) joinByBitSlices(large, small, shared, plane, times);
  else joinByPairs(small, large, plane);
}

export function joinByWeight(lower: Block, upper: Block, multiple: u32): void {
  times = multiple;
  joinMarked(marked(lower, Seam.lowerEffect), marked(upper, Seam.upperEffect), Seam.sums);
}
