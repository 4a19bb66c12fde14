// The merge for a block with few of its ranks. It first gives each incoming state a place, and then adds the counts there.

import { scatter } from "./add";
import { Block, HEADER, hash, rankBytesFor, SHORT_RANK_ENDS, vertexSlots } from "./block";
import { digitBytes } from "./counts";
import { Change, hasShortcuts, listEdited } from "./edit";
import { ARRAY_ENDS, BY_RANK, clear, copyRoughly, SPILL, Stack } from "./memory";
import { LOOP, pairings } from "./pairing";
import { pushSparse } from "./sparse";
import { Sum } from "./sum";
import { Source } from "./transition";

/** A word for each rank of up to 14 ends, and one for a loop. Between merges all are zero. */
class ByRank {
  @inline static get(rank: u32): u32 {
    return load<u32>(rank * 4, BY_RANK);
  }

  @inline static put(rank: u32, word: u32): void {
    store<u32>(rank * 4, word, BY_RANK);
  }

  /** Adds a count, and lists its rank at `out` if that is new. Returns the list's end. It has no branch, since one could not be predicted. */
  @inline static add(rank: u32, count: u32, loop: u32, out: usize): usize {
    const known = ByRank.get(rank);
    ByRank.put(rank, known + count);
    store<u32>(out, rank);
    return out + (u32(known === 0) & u32(rank !== loop)) * 4;
  }
}

/** The whole merge for counts of one word, which add up by rank. Most blocks are small, and each loop's exit is what they cost. */
function addWords(target: Source, sum: Block, edited: usize): void {
  const loop = u32(pairings(sum.endCount));
  let end = sum.ranks;
  for (let source = target; source; source = source.next) {
    const from = source.block;
    const bytes = from.size * 4;
    Change.find(from.ends, sum.ends);
    if (Change.hasTable) {
      const table = Change.tableOnly;
      for (let at = from.ranks, last = at + bytes; at < last; at += 4)
        end = ByRank.add(min<u32>(load<u16>(table + load<u32>(at) * 2), loop), load<u32>(at + bytes), loop, end);
    } else {
      listEdited(from, edited, loop);
      for (let at: usize = 0, counts = from.counts; at < bytes; at += 4)
        end = ByRank.add(load<u32>(edited + at), load<u32>(counts + at), loop, end);
    }
  }
  const bytes = end - sum.ranks;
  let most: u32 = 0;
  for (let at = sum.ranks; at < end; at += 4) {
    const rank = load<u32>(at);
    const count = ByRank.get(rank);
    ByRank.put(rank, 0);
    store<u32>(at + bytes, count);
    most = max(most, count);
  }
  ByRank.put(loop, 0);
  sum.size = bytes >> 2;
  sum.most = most;
}

/** A bucket is the ranks that agree in all but so many bits, which the array by rank can hold. */
const BUCKET_BITS: u32 = 17;

function bucketsFor(k: i32): u32 {
  return u32(pairings(k) >> BUCKET_BITS) + 1;
}

/** Pushes each source's edited ranks with their counts, sorted by bucket. `ends` gets where each bucket ends. */
function pushBuckets(target: Source, sum: Block, edited: usize, ends: usize, endsEnd: usize): usize {
  const pairs = Stack.push(u64(Sum.incoming) * 8);
  let at = edited;
  clear(ends, endsEnd - ends);
  for (let source = target; source; source = source.next) {
    Change.find(source.block.ends, sum.ends);
    listEdited(source.block, at, u32(pairings(sum.endCount)));
    for (const last = at + source.block.size * 4; at < last; at += 4) {
      const bucket = ends + (load<u32>(at) >> BUCKET_BITS) * 4;
      store<u32>(bucket, load<u32>(bucket) + 8);
    }
  }
  for (let bucket = ends, start = pairs; bucket < endsEnd; bucket += 4) {
    const bytes = load<u32>(bucket);
    store<usize>(bucket, start);
    start += bytes;
  }
  at = edited;
  for (let source = target; source; source = source.next) {
    for (let count = source.block.counts, last = at + source.block.size * 4; at < last; at += 4, count += 4) {
      const bucket = ends + (load<u32>(at) >> BUCKET_BITS) * 4;
      const pair = load<usize>(bucket);
      store<usize>(bucket, pair + 8);
      store<u32>(pair, load<u32>(at));
      store<u32>(pair, load<u32>(count), 4);
    }
  }
  return pairs;
}

/** As `addWords`, a bucket at a time, for more ranks than the array holds. */
function addWordsByBuckets(target: Source, sum: Block, edited: usize): void {
  const loop = u32(pairings(sum.endCount));
  const ends = Stack.push(bucketsFor(sum.endCount) * 4 + SPILL);
  const endsEnd = ends + bucketsFor(sum.endCount) * 4;
  let pair = pushBuckets(target, sum, edited, ends, endsEnd);
  // The sums take the place of the edited ranks, until the block's size is known.
  const toSums = edited - sum.ranks;
  let end = sum.ranks;
  let most: u32 = 0;
  for (let bucket = ends, first: u32 = 0; bucket < endsEnd; bucket += 4, first += 1 << BUCKET_BITS) {
    let at = end;
    for (const last = load<usize>(bucket); pair < last; pair += 8)
      end = ByRank.add(load<u32>(pair) - first, load<u32>(pair, 4), loop - first, end);
    for (; at < end; at += 4) {
      const place = load<u32>(at);
      const count = ByRank.get(place);
      ByRank.put(place, 0);
      store<u32>(at, first + place);
      store<u32>(at + toSums, count);
      most = max(most, count);
    }
  }
  ByRank.put(loop & ((1 << BUCKET_BITS) - 1), 0);
  sum.size = (end - sum.ranks) >> 2;
  sum.most = most;
  copyRoughly(end, edited, end - sum.ranks);
}

/** Both return the size. Loops have the place `nowhere`, which is past all others. */
function placeByArray(target: Source, sum: Block, places: usize, nowhere: u32): u32 {
  const loop = u32(pairings(sum.endCount));
  const ranks = sum.ranks;
  let size: u32 = 0;
  ByRank.put(loop, nowhere + 1);
  for (let source = target; source; source = source.next) {
    Change.find(source.block.ends, sum.ends);
    listEdited(source.block, places, loop);
    for (const end = places + source.block.size * 4; places < end; places += 4) {
      const rank = load<u32>(places);
      const isNew = u32(ByRank.get(rank) === 0);
      const next = ByRank.get(rank) | ((size + 1) & -isNew);
      ByRank.put(rank, next);
      store<u32>(places, next - 1);
      store<u32>(ranks + size * 4, rank);
      size += isNew;
    }
  }
  ByRank.put(loop, 0);
  for (let at = ranks; at < ranks + size * 4; at += 4) ByRank.put(load<u32>(at), 0);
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
  const hasArray = areShort && k <= ARRAY_ENDS;
  if (hasArray && countBytes === 4) {
    addWords(target, sum, places);
  } else if (areShort && countBytes === 4 && Sum.incoming > bucketsFor(k) >> 1) {
    addWordsByBuckets(target, sum, places);
  } else {
    sum.size = hasArray ? placeByArray(target, sum, places, most) : placeByHash(target, sum, places, most);
    const counts = sum.counts;
    clear(counts, sum.size * countBytes);
    for (let source = target; source; places += source.block.size * 4, source = source.next)
      scatter<u32>(counts, Sum.termOf(source, sum), places, source.block.size, countBytes);
    if (sum.size) Sum.close(sum);
  }
  Stack.top = sum.size ? sum.seal() : changetype<usize>(sum);
}
