// Takes a block to its image under a symmetry, which puts its degrees and its ends in other slots.

import { Block, placeOf, vertexSlots } from "./block";
import { addEdited } from "./dense";
import { Change, listEdited } from "./edit";
import { clear, copyRoughly, SPILL, Stack } from "./memory";
import { MOVE } from "./pairing";

/** The profile with each slot in `pairs` (low bits) swapped with the one above it. A turn does no more than that. */
export function turned(profile: u64, pairs: u64): u64 {
  const lows = pairs * 3;
  return (profile & ~(lows | (lows << 2))) | ((profile & lows) << 2) | ((profile >> 2) & lows);
}

function moveSparse(block: Block, from: i32, to: i32): void {
  Change.choose(MOVE, block.endCount, from, to);
  if (block.rankBytes === 4) {
    listEdited(block, block.ranks, u32.MAX_VALUE);
    return;
  }
  Change.ready();
  for (let index: u32 = 0; index < block.size; index++) block.setRank(index, Change.apply(block.rankAt(index)));
}

/** Reorders the ends of the block at the top of the stack. Dense counts go back and forth between it and a spare. */
class Reordering {
  static counts: usize = 0;
  static spare: usize = 0;

  @inline static begin(block: Block): void {
    Reordering.counts = block.counts;
    if (block.isDense) Reordering.spare = Stack.room(u64(block.bytes) + SPILL) + SPILL;
  }

  static move(block: Block, from: i32, to: i32): void {
    if (!block.isDense) {
      moveSparse(block, from, to);
      return;
    }
    const moved = Reordering.spare;
    clear(moved, block.length * block.countBytes);
    addEdited(MOVE, block.endCount, from, to, moved, Reordering.counts, block.countBytes);
    Reordering.spare = Reordering.counts;
    Reordering.counts = moved;
  }

  @inline static end(block: Block): void {
    if (Reordering.counts !== block.counts)
      copyRoughly(block.counts, Reordering.counts, block.length * block.countBytes);
  }
}

/** Swaps the ends of each pair of slots that both hold one, in the block at the top of the stack. */
export function swapEnds(block: Block, pairs: u64): void {
  const ends = block.ends;
  Reordering.begin(block);
  for (let both = ends & (ends >> 2) & pairs & vertexSlots; both; both &= both - 1) {
    const place = placeOf(both & -both, ends);
    Reordering.move(block, place, place + 1);
  }
  Reordering.end(block);
}

/** For each end in turn, the place that it must reach. */
const GOALS = memory.data(32, 16);

/** Makes the block at the top of the stack its mirror image, whose profile is known. The end with furthest to go moves first. */
export function mirror(block: Block, image: u64, images: usize): void {
  const k = i32(block.endCount);
  for (let rest = block.ends, place = 0; rest; rest &= rest - 1, place++)
    store<u8>(GOALS + place, placeOf(u64(1) << load<u8>(images + usize(ctz(rest) >> 1)), image & vertexSlots));
  block.profile = image;
  Reordering.begin(block);
  while (k > 2) {
    let from = 0;
    let furthest = 0;
    for (let place = 0; place < k; place++) {
      const distance = abs(i32(load<u8>(GOALS + place)) - place);
      from = select(place, from, distance > furthest);
      furthest = max(furthest, distance);
    }
    if (!furthest) break;
    const to = i32(load<u8>(GOALS + from));
    const way = select(1, -1, to > from);
    for (let place = from; place !== to; place += way) store<u8>(GOALS + place, load<u8>(GOALS + place + way));
    store<u8>(GOALS + to, to);
    Reordering.move(block, from, to);
  }
  Reordering.end(block);
}
