// Joins a block of each half into the total: the sum of count * count over the pairs of states that make one cycle.
// It is linear in each half, so long counts are taken a piece at a time. A tour's tally is its lower half's plus its
// upper half's, so each half's lanes are weighed by the ways that the other has to close them.

import { Block, HEADER, rankBytesFor } from "./block";
import { bitOf, cyclesOf, isOneCycle, MOST_LAYERED_ENDS, MOST_ROW_ENDS, pushClosings } from "./closings";
import { bitsIn, DIGIT_BITS, digitBytes, lanes, Words } from "./counts";
import { hasShortcuts } from "./edit";
import { clear, copyRoughly, SPILL, Stack } from "./memory";
import { merge } from "./merge";
import { finishDense } from "./merge-dense";
import { pairings } from "./pairing";
import { addToTotal } from "./total";
import { pushTarget } from "./transition";

/** Wide blocks with no more pairs of states than this have each pair tested. */
export const FEW_PAIRS: u64 = 6;

/** Layers cost the same however few the states are. */
function suitsLayers(one: Block, other: Block): bool {
  const k = i32(one.endCount);
  if (!hasShortcuts || k < 4 || k > MOST_LAYERED_ENDS) return false;
  if (k > MOST_ROW_ENDS) return u64(min(one.size, other.size)) * 40 > pairings(k);
  return u64(one.length) * other.length > 7 * pairings(k) + 60;
}

/** Writes some bits of one word of each count to a list, and returns their sum. */
function listPiece(block: Block, word: usize, shift: u32, mask: u32, list: usize): u64 {
  const countBytes = block.countBytes;
  let sum: u64 = 0;
  for (const end = list + block.length * 4; list < end; list += 4, word += countBytes) {
    const piece = (load<u32>(word) >> shift) & mask;
    store<u32>(list, piece);
    sum += piece;
  }
  return sum;
}

/** A piece is the bit that it starts at, and from the next register, a word for each of a block's counts. */
function pieceBytesOf(block: Block): usize {
  return 32 + Words.tailOffset(block.length);
}

/** Cuts a block's counts into pieces, each of which adds up to less than 2^32. */
function pushPieces(block: Block): void {
  const safeBits = 32 - bitsIn(block.size);
  for (let digit: u32 = 0; digit < u32(block.digits); digit++) {
    const word = block.counts + digit * digitBytes;
    for (let shift: u32 = 0, rest: u64 = u64.MAX_VALUE; rest >> 32; shift += safeBits) {
      const piece = Stack.room(pieceBytesOf(block));
      rest = listPiece(block, word, shift, u32.MAX_VALUE, piece + 16);
      if (!rest) break;
      if (rest >> 32) listPiece(block, word, shift, (1 << safeBits) - 1, piece + 16);
      store<u32>(piece, digit * DIGIT_BITS + shift);
      Stack.top = piece + pieceBytesOf(block);
    }
  }
}

/** Tests each pair of states once. Pushes a list of sums for each of the pieces, which run to the stack's top. */
function pushByPairs(closing: Block, pieces: usize, weighed: Block): usize {
  const k = i32(closing.endCount);
  const hasRows = hasShortcuts && k <= MOST_ROW_ENDS;
  const length = closing.length;
  const pieceBytes = pieceBytesOf(closing);
  const listBytes = weighed.length * 4;
  const sums = Stack.push(u64(listBytes) * ((Stack.top - pieces) / pieceBytes));
  const masks = Stack.room(pieceBytes);
  v128.store(masks + pieceBytes - 32, i32x4.splat(0));
  for (let index: u32 = 0; index < weighed.length; index++) {
    const rank = weighed.rankAt(index);
    const row = hasRows ? cyclesOf(k, u32(rank)) : 0;
    for (let other: u32 = 0; other < length; other++) {
      const closes = row ? bitOf(row, u32(closing.rankAt(other))) : u32(isOneCycle(k, rank, closing.rankAt(other)));
      store<u32>(masks + other * 4, -closes);
    }
    for (let piece = pieces, out = sums + index * 4; piece < sums; piece += pieceBytes, out += listBytes) {
      let sum = i32x4.splat(0);
      for (let at: usize = 0; at < length * 4; at += 16)
        sum = i32x4.add(sum, v128.and(v128.load(piece + at, 16), v128.load(masks + at)));
      store<u32>(out, Words.sum(sum));
    }
  }
  return sums;
}

function pushByLayers(closing: Block, piece: usize, weighed: Block): usize {
  let counts = piece;
  if (!closing.isDense) {
    counts = Stack.push(pairings(closing.endCount) * 4 + 16);
    clear(counts, usize(pairings(closing.endCount)) * 4);
    for (let at: usize = 0; at < closing.size * 4; at += 4)
      store<u32>(counts + load<u32>(closing.ranks + at) * 4, load<u32>(piece + at));
  }
  const closings = pushClosings(closing.endCount, counts);
  if (weighed.isDense) return closings;
  const sums = Stack.push(weighed.size * 4);
  for (let at: usize = 0; at < weighed.size * 4; at += 4)
    store<u32>(sums + at, load<u32>(closings + load<u32>(weighed.ranks + at) * 4));
  return sums;
}

/** Adds a block's lanes from `firstLane` on, each state weighed by its sum, times 2^`bit`. */
function weigh(block: Block, firstLane: u32, sums: usize, bit: u32, weight: u32): void {
  const countBytes = block.countBytes;
  const end = sums + block.length * 4;
  const digits = block.digits > 1 ? min<u32>(block.digits, block.most / DIGIT_BITS + 1) : 1;
  for (let digit: u32 = 0; digit < digits; digit++, bit += DIGIT_BITS) {
    for (let lane = firstLane; lane < lanes; lane++) {
      let low: u64 = 0;
      let high: u64 = 0;
      for (
        let sum = sums, word = block.counts + digit * digitBytes + lane * 4;
        sum < end;
        sum += 4, word += countBytes
      ) {
        const term = u64(load<u32>(sum)) * load<u32>(word);
        low += u32(term);
        high += term >> 32;
      }
      addToTotal(lane, bit, low, weight);
      addToTotal(lane, bit + 32, high, weight);
    }
  }
}

function joinOneWay(closing: Block, weighed: Block, firstLane: u32, weight: u32): void {
  const pieces = Stack.top;
  pushPieces(closing);
  const piecesEnd = Stack.top;
  let lists = suitsLayers(closing, weighed) ? 0 : pushByPairs(closing, pieces, weighed);
  for (let piece = pieces; piece < piecesEnd; piece += pieceBytesOf(closing)) {
    weigh(weighed, firstLane, lists ? lists : pushByLayers(closing, piece + 16, weighed), load<u32>(piece), weight);
    if (lists) lists += weighed.length * 4;
    else Stack.top = piecesEnd;
  }
  Stack.top = pieces;
}

/** Pushes the states whose first path leads to end `mate`, without that path, as a block of the profile, if there are any. */
function pushRests(block: Block, mate: i32, profile: u64): void {
  const k = i32(block.endCount) - 2;
  const radix = pairings(k);
  const firstRank = u64(mate - 1) * radix;
  const countBytes = block.countBytes;
  const rests = Block.at(Stack.push(HEADER + (block.isDense ? radix * countBytes : u64(block.bytes)) + SPILL));
  rests.open(profile, k, block.isDense ? 0 : rankBytesFor(k), block.digits);
  rests.most = block.most;
  if (block.isDense) {
    copyRoughly(rests.ranks, block.counts + usize(firstRank) * countBytes, usize(radix) * countBytes);
    finishDense(rests);
    return;
  }
  const indices = Stack.room(u64(block.size) * 4);
  let size: u32 = 0;
  for (let index: u32 = 0; index < block.size; index++) {
    const rest = block.rankAt(index) - firstRank;
    rests.setRank(size, rest);
    store<u32>(indices + size * 4, index);
    size += u32(rest < radix);
  }
  rests.size = size;
  for (let place: u32 = 0; place < size; place++)
    copyRoughly(
      rests.counts + place * countBytes,
      block.counts + load<u32>(indices + place * 4) * countBytes,
      countBytes,
    );
  Stack.top = size ? rests.seal() : changetype<usize>(rests);
}

/**
 * Pushes the rests of `parted` whose first path leads to end `mate`, which is in `mateSlot`, and then `tied` with that
 * path tied into it. Returns the second block, or 0 if either is empty.
 */
export function pushContracted(tied: Block, parted: Block, mate: i32, mateSlot: u64): usize {
  const rests = Stack.top;
  const profile = tied.ends ^ (tied.ends & -tied.ends) ^ mateSlot;
  pushRests(parted, mate, profile);
  if (Stack.top === rests) return 0;
  const target = pushTarget(profile, tied);
  const merged = Stack.top;
  merge(target);
  return Stack.top > merged ? merged : 0;
}

/** Ties each first path of one block into the whole of the other, which merges and shrinks. */
function contract(tied: Block, parted: Block, weight: u32): void {
  const rests = Stack.top;
  for (let mate = 1, others = tied.ends & (tied.ends - 1); others; mate++, others &= others - 1) {
    const merged = pushContracted(tied, parted, mate, others & -others);
    if (merged) join(Block.at(merged), Block.at(rests), weight);
    Stack.top = rests;
  }
}

/** Adds `weight` times the cycles that two blocks with the same ends make. */
export function join(one: Block, other: Block, weight: u32): void {
  assert(one.ends === other.ends);
  if (!one.endCount) return;
  const isWide = i32(one.endCount) > MOST_ROW_ENDS && u64(one.length) * other.length > FEW_PAIRS;
  // The plainest route tests every pair. The cheaper block is the one to tie, or to cut into pieces.
  if (hasShortcuts && isWide && !suitsLayers(one, other)) {
    contract(one.size > other.size ? one : other, one.size > other.size ? other : one, weight);
  } else {
    const closing = lanes === 1 && other.digits < one.digits ? other : one;
    const weighed = closing === one ? other : one;
    joinOneWay(closing, weighed, 0, weight);
    if (lanes > 1) joinOneWay(weighed, closing, 1, weight);
  }
}
