// The merge for a block with few of its ranks. It first gives each incoming state a place, and then adds the counts there.

import { scatter } from "./add";
import { Block, HEADER, hash, rankBytesFor, SHORT_RANK_ENDS, vertexSlots } from "./block";
import { digitBytes } from "./counts";
import { Change, hasShortcuts, listEdited } from "./edit";
import { ARRAY_ENDS, clear, copyRoughly, SPILL, Stack } from "./memory";
import { LOOP, pairings } from "./pairing";
import { Places } from "./places";
import { pushSparse } from "./sparse";
import { Sum } from "./sum";
import { Source } from "./transition";

/** Both return the size. Loops have the place `nowhere`, which is past all others. */
function placeByArray(target: Source, sum: Block, places: usize, nowhere: u32): u32 {
  const loop = u32(pairings(sum.endCount));
  const bias = Places.open(nowhere + 1);
  const ranks = sum.ranks;
  let size: u32 = 0;
  Places.put(loop, bias + nowhere);
  for (let source = target; source; source = source.next) {
    Change.find(source.block.ends, sum.ends);
    listEdited(source.block, places, loop);
    for (const end = places + source.block.size * 4; places < end; places += 4) {
      const rank = load<u32>(places);
      const known = Places.of(rank);
      // A mask, since a branch could not be predicted.
      const ifNew = -u32(known < bias);
      const biased = known ^ ((known ^ (bias + size)) & ifNew);
      Places.put(rank, biased);
      store<u32>(places, biased - bias);
      store<u32>(ranks + size * 4, rank);
      size -= ifNew;
    }
  }
  return size;
}

function placeByHash(target: Source, sum: Block, places: usize, nowhere: u32): u32 {
  const bits = 65 - clz<u64>(nowhere);
  const cells = Stack.room(u64(4) << bits);
  const mask = (u32(1) << u32(bits)) - 1;
  clear(cells, usize(4) << usize(bits));
  let size: u32 = 0;
  for (let source = target; source; source = source.next) {
    const from = source.block;
    Change.find(from.ends, sum.ends);
    Change.ready();
    for (let index: u32 = 0; index < from.size; index++, places += 4) {
      store<u32>(places, nowhere);
      const rank = Change.apply(from.rankAt(index));
      if (rank === LOOP) continue;
      assert(rank < pairings(sum.endCount));
      let cell = hash(rank, 64 - bits);
      let place = load<u32>(cells + cell * 4);
      while (place && sum.rankAt(place - 1) !== rank) {
        cell = (cell + 1) & mask;
        place = load<u32>(cells + cell * 4);
      }
      if (!place) {
        sum.setRank(size, rank);
        place = ++size;
        store<u32>(cells + cell * 4, place);
      }
      store<u32>(places, place - 1);
    }
  }
  return size;
}

/** With one source, whose edit is one to one, the states keep their places. */
function copyEdited(from: Block, profile: u64, k: i32): void {
  const copy = Block.at(Stack.room(from.bytes));
  copyRoughly(changetype<usize>(copy), changetype<usize>(from), from.bytes);
  Change.find(from.ends, profile & vertexSlots);
  if (Change.a !== Change.b) listEdited(copy, copy.ranks, u32.MAX_VALUE);
  copy.profile = profile;
  copy.endCount = u8(k);
  Stack.top = copy.next;
}

export function mergeSparse(target: Source, k: i32, digits: u32): void {
  const rankBytes = rankBytesFor(k);
  const areShort = hasShortcuts && k + 2 <= SHORT_RANK_ENDS;
  const only = target.next || target.marks ? changetype<Block>(0) : target.block;
  if (areShort && only && !only.isDense && i32(only.endCount) <= k) {
    copyEdited(only, target.profile, k);
    return;
  }
  const countBytes = digits * digitBytes;
  const most = u32(min<u64>(Sum.incoming, pairings(k)));
  const sum = Block.at(Stack.push(HEADER + u64(most + 1) * (rankBytes + countBytes) + SPILL));
  for (let source = target; source; source = source.next)
    if (source.block.isDense) source.block = pushSparse(source.block);
  let places = Stack.push(u64(Sum.incoming) * 4);
  sum.open(target.profile, k, rankBytes, digits);
  sum.size =
    areShort && k <= ARRAY_ENDS ? placeByArray(target, sum, places, most) : placeByHash(target, sum, places, most);
  if (sum.size) {
    const counts = sum.counts;
    clear(counts, sum.size * countBytes);
    for (let source = target; source; places += source.block.size * 4, source = source.next)
      scatter<u32>(counts, Sum.termOf(source, sum), places, source.block.size, countBytes);
    Sum.close(sum);
  }
  Stack.top = sum.size ? sum.seal() : changetype<usize>(sum);
}
