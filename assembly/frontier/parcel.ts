// Tables as stores hold them: sorted by key, and with no more bytes to a number than its block needs.
//
//   parcel        | an offset for each key and one for the end: u32 | packed blocks | padding to 8 bytes |
//   packed block  | bytes of profile: 4 bits, of count: 4 bits | profile | size: u8 | packed states |
//   packed state  | rank, in as many bytes as its ends need | count |
//
// A number that fills its field, 15 or 255, stands for a u32 that follows. Words are written whole, and overlap.

import { Block, HEADER, hash, obeys, placeOf, SHORT_RANK_ENDS, vertexSlots } from "./block";
import { Change } from "./edit";
import { Digits, planeBytes } from "./lanes";
import { clear, copyRoughly, Stack } from "./memory";
import { Fork, MOVE, pairings } from "./pairing";

const LONG_COUNT: u32 = 15;
const LONG_SIZE: u32 = 255;
/** Room for the words that overlap the end. */
const SLACK: u64 = 32;

function bytesOf(value: u64): u32 {
  return u32(71 - clz(value)) >> 3;
}

function lowBytes(value: u64, bytes: u32): u64 {
  return value & select<u64>(u64.MAX_VALUE, (u64(1) << (bytes * 8)) - 1, bytes === 8);
}

/** The degrees in `slots` as a number in base 3, the lowest slot first. */
function keyOf(profile: u64, slots: u64): u32 {
  let key: u32 = 0;
  for (let rest = slots; rest; rest &= rest - 1) key = key * 3 + u32((profile >> ctz(rest)) & 3);
  return key;
}

/** Each digit of a single plane takes as many bytes as the largest, and those of more planes take four. */
function planeBytesOf(block: Block): u32 {
  if (block.limbs * 4 > planeBytes) return block.limbs * 4;
  const stride = block.stride;
  let bits = i32x4.splat(1);
  for (let end = block.states + stride, last = block.statesEnd; end <= last; end += stride) {
    for (let at = end - planeBytes; at < end; at += 16) bits = v128.or(bits, v128.load(at));
  }
  const pair = u64(i64x2.extract_lane(bits, 0) | i64x2.extract_lane(bits, 1));
  return block.limbs * bytesOf(u32(pair) | u32(pair >> 32));
}

/** With room for the top bit that must stay clear. */
function countBytesOf(block: Block): u32 {
  const stride = block.stride;
  let topWords: u64 = 0;
  for (let at = block.states + stride - 8, last = block.statesEnd; at < last; at += stride) topWords |= load<u64>(at);
  if (block.limbs === 1) return bytesOf((topWords >> 32) * 2 + 1);
  return (block.limbs - 2) * 4 + bytesOf(topWords * 2 + 1);
}

function putNumber(at: usize, value: u32, isLong: bool): usize {
  store<u32>(at, value);
  return at + (usize(isLong) << 2);
}

function pack(block: Block, start: usize): usize {
  const k = block.endCount;
  const rankBytes = bytesOf(pairings(k) - 1);
  const countBytes = planeBytes ? planeBytesOf(block) : countBytesOf(block);
  const profileBytes = bytesOf(block.profile);
  store<u8>(start, profileBytes | (min(countBytes, LONG_COUNT) << 4));
  let out = putNumber(start + 1, countBytes, countBytes >= LONG_COUNT);
  store<u64>(out, block.profile);
  store<u8>(out + profileBytes, min(block.size, LONG_SIZE));
  out = putNumber(out + profileBytes + 1, block.size, block.size >= LONG_SIZE);

  const stride = block.stride;
  const last = block.statesEnd;
  if (stride === 8) {
    for (let state = block.states; state < last; state += 8, out += rankBytes + countBytes) {
      store<u32>(out, load<u32>(state));
      store<u32>(out + rankBytes, load<u32>(state, 4));
    }
    return out;
  }
  const digitBytes = countBytes / block.limbs;
  for (let state = block.states; state < last; state += stride, out += rankBytes + countBytes) {
    store<u64>(out, Block.rank(state, k));
    if (planeBytes) Digits.pack(out + rankBytes, state + Block.rankBytes(k), block.limbs, digitBytes);
    else copyRoughly(out + rankBytes, state + Block.rankBytes(k), countBytes);
  }
  return out;
}

/** Pushes the parcel of a table, with `keys` keys from the degrees in `slots` (low bits), and returns its address. */
export function pushParcel(table: usize, slots: u64, keys: u32): usize {
  const tableEnd = Stack.top;
  // A chain of (block, next link) for each key.
  const chains = Stack.push(keys * 4 + 16);
  clear(chains, keys * 4);
  let blocks: u64 = 0;
  for (let at = table; at < tableEnd; at = Block.at(at).next, blocks++) {
    const link = Stack.push(8);
    const chain = chains + keyOf(Block.at(at).profile, slots) * 4;
    store<usize>(link, at);
    store<usize>(link, load<usize>(chain), 4);
    store<usize>(chain, link);
  }
  const parcel = Stack.room(u64(keys + 1) * 4 + (tableEnd - table) + blocks * 2 + SLACK);
  let out = parcel + (keys + 1) * 4;
  for (let key: u32 = 0; key < keys; key++) {
    store<u32>(parcel + key * 4, out - parcel);
    for (let link = load<usize>(chains + key * 4); link; link = load<usize>(link, 4))
      out = pack(load<Block>(link), out);
  }
  store<u32>(parcel + keys * 4, out - parcel);
  store<u64>(out, 0);
  Stack.top = (out + 7) & ~7;
  return parcel;
}

/** Swaps the ends of each pair of neighbouring slots that both hold one. */
function swapEnds(block: Block, pairs: u64): void {
  const ends = block.ends;
  const k = block.endCount;
  const stride = block.stride;
  const last = block.statesEnd;
  for (let both = ends & (ends >> 2) & pairs & vertexSlots; both; both &= both - 1) {
    const place = placeOf(both & -both, ends);
    Change.choose(MOVE, k, place, place + 1);
    const table = Change.table;
    const fork = Change.fork;
    if (table) {
      for (let state = block.states; state < last; state += stride)
        store<u32>(state, load<u16>(table + load<u32>(state) * 2));
    } else if (fork) {
      for (let state = block.states; state < last; state += stride)
        store<u32>(state, Fork.applyLoopless(fork, load<u32>(state)));
    } else {
      for (let state = block.states; state < last; state += stride)
        Block.setRank(state, k, Change.apply(Block.rank(state, k)));
    }
  }
}

/** The profile with each slot in `pairs` swapped with the one above it. */
function turned(profile: u64, pairs: u64): u64 {
  const lows = pairs * 3;
  return (profile & ~(lows | (lows << 2))) | ((profile & lows) << 2) | ((profile >> 2) & lows);
}

/**
 * Pushes the blocks that are packed from `start` to `end`, turned by `pairs` (low bits), if their degrees are then allowed.
 * Of their states it takes only those that hash to a `residue` of a `modulus`, a power of two. If there are `hashedSlots`, the first
 * bits of the hash are of those degrees alone, which keeps together the states that will merge.
 */
export function unpack(
  start: usize,
  end: usize,
  pairs: u64,
  not0: u64,
  not1: u64,
  not2: u64,
  hashedSlots: u64,
  residue: u32,
  modulus: u32,
): void {
  const blockBits = hashedSlots ? (modulus - 1) & 0xff : 0;
  const stateBits = (modulus - 1) & ~blockBits;
  for (let at = start; at < end; ) {
    const profileBytes = u32(load<u8>(at)) & 15;
    let countBytes = u32(load<u8>(at++)) >> 4;
    if (countBytes === LONG_COUNT) {
      countBytes = load<u32>(at);
      at += 4;
    }
    const profile = turned(lowBytes(load<u64>(at), profileBytes), pairs);
    at += profileBytes;
    let size = u32(load<u8>(at++));
    if (size === LONG_SIZE) {
      size = load<u32>(at);
      at += 4;
    }
    const k = i32(popcnt(profile & vertexSlots));
    const rankBytes = bytesOf(pairings(k) - 1);
    const packedStride = rankBytes + countBytes;
    const first = at;
    at += size * packedStride;
    if (!obeys(profile, not0, not1, not2) || (hash(profile & hashedSlots, 56) ^ residue) & blockBits) continue;

    const limbs = planeBytes ? max<u32>(countBytes, planeBytes) >> 2 : ((countBytes + 3) >> 2) | 1;
    const digitBytes = planeBytes ? countBytes / limbs : 0;
    const stride = Block.rankBytes(k) + limbs * 4;
    const block = Block.at(Stack.room(HEADER + u64(size) * stride + SLACK));
    const rankMask = lowBytes(u64.MAX_VALUE, rankBytes);
    const spareBits = (limbs * 4 - countBytes) * 8;
    let out = block.states;
    if (limbs === 1 && k <= SHORT_RANK_ENDS && !stateBits) {
      for (let state = first; state < at; state += packedStride, out += 8) {
        store<u64>(
          out,
          (load<u64>(state) & rankMask) | (u64(load<u32>(state + rankBytes) & (u32.MAX_VALUE >> spareBits)) << 32),
        );
      }
    } else {
      size = 0;
      for (let state = first; state < at; state += packedStride) {
        const rank = load<u64>(state) & rankMask;
        if ((hash(rotl<u64>(profile * 0xbf58476d1ce4e5b9, 32) + rank, 40) ^ residue) & stateBits) continue;
        Block.setRank(out, k, rank);
        const count = out + Block.rankBytes(k);
        out += stride;
        size++;
        if (digitBytes) {
          Digits.unpack(count, state + rankBytes, limbs, digitBytes);
        } else {
          copyRoughly(count, state + rankBytes, countBytes);
          store<u64>(out - 8, load<u64>(out - 8) & (u64.MAX_VALUE >> spareBits));
        }
      }
    }
    if (!size) continue;
    Stack.top = block.seal(profile, size, limbs);
    swapEnds(block, pairs);
  }
}
