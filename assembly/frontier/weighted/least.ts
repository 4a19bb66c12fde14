// Joins two blocks for the least weight alone, with a sum for each limb. Few entries can still reach the least weight so far.

import { Block } from "../block";
import { bitOf, cyclesOf, isOneCycle, MOST_ROW_ENDS } from "../closings";
import { onLeastJoined, onLeastPair } from "../draw";
import { hasShortcuts } from "../edit";
import { Stack } from "../memory";
import { ENTRY, indexMask, weightMask } from "./entries";
import { marked, marksIn, Seam, SUM } from "./seam";

let least: i64 = 0;

export function setLeast(weight: i64): void {
  least = weight;
}

export function leastWeight(): i64 {
  return least;
}

/** Twice the least that an entry adds to a tour. A wedge that weighs less than nothing is shared by two entries. */
function boundOf(tag: u64, shared: u64): i64 {
  return 2 * i64(tag & weightMask) + min<i64>(0, Seam.wedge) * i64(popcnt(tag & shared));
}

function leastBound(block: Block, shared: u64): i64 {
  let bound = i64.MAX_VALUE;
  for (let at = block.counts, end = at + block.size * ENTRY; at < end; at += ENTRY)
    bound = min(bound, boundOf(load<u64>(at), shared));
  return bound;
}

/** Pushes the places of the entries whose bounds are at most this, and then a word that is no place. */
function pushHopeful(block: Block, shared: u64, most: i64): usize {
  const places = Stack.push(u64(block.size) * 4 + 4);
  let end = places;
  for (let index: u32 = 0; index < block.size; index++) {
    store<u32>(end, index);
    end += u32(!hasShortcuts || boundOf(load<u64>(block.counts + index * ENTRY), shared) <= most) * 4;
  }
  store<i32>(end, -1);
  return places;
}

/** Adds the pairs of the least weight `times` to the sums, or with 0 reports them. Returns whether there is any. */
function visitPairs(lower: Block, lowers: usize, upper: Block, uppers: usize, times: u64): bool {
  const k = i32(lower.endCount);
  const hasRows = hasShortcuts && k <= MOST_ROW_ENDS;
  const weights = weightMask;
  const wedge = Seam.wedge;
  const entries = upper.counts;
  let isFound = false;
  for (let one = load<i32>(lowers); one >= 0; lowers += 4, one = load<i32>(lowers)) {
    const entry = lower.counts + one * ENTRY;
    const own = load<u64>(entry);
    const marks = own & ~indexMask;
    const rank = lower.rankAt(one);
    const row = hasRows ? cyclesOf(k, u32(rank)) : 0;
    for (let at = uppers, other = load<i32>(at); other >= 0; at += 4, other = load<i32>(at)) {
      const tag = load<u64>(entries + other * ENTRY);
      const weight = i64((own & weights) + (tag & weights)) + i64(popcnt(marks & tag)) * wedge;
      if (weight > least) continue;
      if (!(row ? bitOf(row, u32(upper.rankAt(other))) : u32(isOneCycle(k, rank, upper.rankAt(other))))) continue;
      if (weight < least) memory.fill(Seam.sums, 0, Seam.planeBytes);
      least = weight;
      isFound = true;
      const limb = u32(((own & indexMask) >> popcnt(weights)) + ((tag & indexMask) >> popcnt(weights)));
      if (times) Seam.add(Seam.sums + limb * SUM, times * load<u32>(entry, 8) * load<u32>(entries + other * ENTRY, 8));
      else onLeastPair(one, other);
    }
  }
  return isFound;
}

export function joinLeast(lowerBlock: Block, upperBlock: Block, times: u32, isDrawing: bool): void {
  const lower = marked(lowerBlock, Seam.lowerEffect);
  const upper = marked(upperBlock, Seam.upperEffect);
  const shared = Seam.wedge ? marksIn(lower) & marksIn(upper) : 0;
  const lowers = pushHopeful(lower, shared, 2 * least - leastBound(upper, shared));
  const uppers = pushHopeful(upper, shared, 2 * least - leastBound(lower, shared));
  const isFound = visitPairs(lower, lowers, upper, uppers, times);
  if (isFound && isDrawing && onLeastJoined(lowerBlock, upperBlock)) visitPairs(lower, lowers, upper, uppers, 0);
}
