// Tables as stores hold them: sorted by key, and with no more bytes to a number than it needs.
//
//   parcel        | an offset for each key and one for the end: u32 | packed blocks | padding to 8 bytes |
//   packed block  | flags and the bytes of its profile: u8 | profile | size, if sparse | digits, if several | length | list |
//
// The list has the block's ranks and counts, as varwords.ts packs them, and the length is in bytes.
// A number is a byte, or 255 and a u32. Words are written whole, and overlap.

import { Block, degreesOf, HEADER, hash, obeys, rankBytesFor, vertexSlots } from "./block";
import { digitBytes, isZero } from "./counts";
import { Fold } from "./fold";
import { clear, copyRoughly, SPILL, Stack } from "./memory";
import { finishDense } from "./merge-dense";
import { pairings } from "./pairing";
import { bound } from "./sum";
import { mirror, swapEnds, turned } from "./turn";
import { packWords, unpackWords } from "./varwords";
import { isWeighted } from "./weighted/entries";

const IS_SPARSE: u32 = 1 << 4;
const HAS_DIGITS: u32 = 1 << 5;
const HAS_LARGE_WORDS: u32 = 1 << 6;
const LONG: u32 = 255;
/** Ranks of more ends may not fit three bytes. */
const SMALL_RANK_ENDS = 16;

/** The degrees in `slots` as a number in base 3, the lowest slot first. */
function keyOf(profile: u64, slots: u64): u32 {
  let key: u32 = 0;
  for (let rest = slots; rest; rest &= rest - 1) key = key * 3 + u32((degreesOf(profile) >> ctz(rest)) & 3);
  return key;
}

class Numbers {
  @inline static put(at: usize, value: u32, isLong: bool): void {
    store<u8>(at, select(LONG, value, isLong));
    if (isLong) store<u32>(at, value, 1);
  }

  @inline static get(at: usize): u32 {
    return select(load<u32>(at, 1), u32(load<u8>(at)), u32(load<u8>(at)) === LONG);
  }

  @inline static after(at: usize): usize {
    return at + select(5, 1, u32(load<u8>(at)) === LONG);
  }

  @inline static append(at: usize, value: u32): usize {
    Numbers.put(at, value, value >= LONG);
    return Numbers.after(at);
  }
}

/** Returns its end. It takes at most a sixteenth more than the block. */
export function pack(block: Block, start: usize): usize {
  const words = u32(block.counts + block.length * block.countBytes - block.ranks) >> 2;
  const hasDigits = block.digits > 1;
  const areLarge = hasDigits || block.most >> 24 !== 0 || (!block.isDense && i32(block.endCount) > SMALL_RANK_ENDS);
  const profileBytes = u32(71 - clz(block.profile)) >> 3;
  store<u8>(
    start,
    profileBytes |
      (u32(!block.isDense) * IS_SPARSE) |
      (u32(hasDigits) * HAS_DIGITS) |
      (u32(areLarge) * HAS_LARGE_WORDS),
  );
  store<u64>(start, block.profile, 1);
  let at = start + 1 + profileBytes;
  if (!block.isDense) at = Numbers.append(at, block.size);
  if (hasDigits) at = Numbers.append(at, block.digits);
  const mayBeLong = words * 5 >= LONG;
  const list = at + select(5, 1, mayBeLong);
  const end = packWords(list, block.ranks, words, areLarge);
  Numbers.put(at, end - list, mayBeLong);
  return end;
}

/** Where the parts of the packed block that was last read are. */
class Packed {
  static flags: u32 = 0;
  static profile: u64 = 0;
  static size: u32 = 0;
  static digits: u32 = 0;
  static list: usize = 0;

  /** Returns its end. */
  @inline static read(start: usize): usize {
    const flags = u32(load<u8>(start));
    const profileBytes = flags & 15;
    let at = start + 1 + profileBytes;
    Packed.flags = flags;
    Packed.profile =
      load<u64>(start, 1) & select<u64>(u64.MAX_VALUE, (u64(1) << (profileBytes * 8)) - 1, profileBytes === 8);
    Packed.size = Numbers.get(at);
    if (flags & IS_SPARSE) at = Numbers.after(at);
    Packed.digits = flags & HAS_DIGITS ? Numbers.get(at) : 1;
    if (flags & HAS_DIGITS) at = Numbers.after(at);
    Packed.list = Numbers.after(at);
    return Numbers.after(at) + Numbers.get(at);
  }
}

/** Makes a parcel of the packed blocks from `start` to the stack's top, with `keys` keys from the degrees in `slots` (low bits). */
export function pushParcel(start: usize, slots: u64, keys: u32): usize {
  const end = Stack.top;
  // A chain of (start, bytes, next link) for each key.
  Stack.top = (end + 7) & ~7;
  const chains = Stack.push(keys * 4);
  clear(chains, keys * 4);
  for (let at = start; at < end; ) {
    const link = Stack.push(16);
    const next = Packed.read(at);
    const chain = chains + keyOf(Packed.profile, slots) * 4;
    store<usize>(link, at);
    store<usize>(link, next - at, 4);
    store<usize>(link, load<usize>(chain), 8);
    store<usize>(chain, link);
    at = next;
  }
  const parcel = Stack.push(u64(keys + 1) * 4 + (end - start));
  let out = parcel + (keys + 1) * 4;
  for (let key: u32 = 0; key < keys; key++) {
    store<u32>(parcel + key * 4, out - parcel);
    for (let link = load<usize>(chains + key * 4); link; link = load<usize>(link, 8)) {
      copyRoughly(out, load<usize>(link), load<usize>(link, 4));
      out += load<usize>(link, 4);
    }
  }
  store<u32>(parcel + keys * 4, out - parcel);
  store<u64>(out, 0);
  return parcel;
}

function isInClass(block: Block, index: u32, residue: u32, bits: u32): bool {
  const seed = rotl<u64>(block.profile * 0xbf58476d1ce4e5b9, 32);
  return (
    !((hash(seed + block.rankAt(index), 40) ^ residue) & bits) &&
    !isZero(block.counts + index * block.countBytes, block.countBytes)
  );
}

/**
 * Keeps, of the block at the top of the stack, the states whose hash has these bits of the residue. It is then sparse.
 * They are counted first, since the block may leave little room.
 */
function thin(block: Block, residue: u32, bits: u32): void {
  const countBytes = block.countBytes;
  let size: u32 = 0;
  for (let index: u32 = 0; index < block.length; index++) size += u32(isInClass(block, index, residue, bits));
  const kept = Block.at(Stack.push(HEADER + u64(size) * (8 + countBytes) + SPILL));
  kept.open(block.profile, block.endCount, rankBytesFor(block.endCount), block.digits);
  kept.most = block.most;
  kept.size = size;
  for (let index: u32 = 0, place: u32 = 0; place < size; index++) {
    if (!isInClass(block, index, residue, bits)) continue;
    kept.setRank(place, block.rankAt(index));
    copyRoughly(kept.counts + place++ * countBytes, block.counts + index * countBytes, countBytes);
  }
  kept.seal();
  copyRoughly(changetype<usize>(block), changetype<usize>(kept), kept.bytes);
  Stack.top = block.size ? block.next : changetype<usize>(block);
}

/** Pushes the packed block that was last read. */
function pushUnpacked(): Block {
  const profile = Packed.profile;
  const flags = Packed.flags;
  const size = Packed.size;
  const digits = Packed.digits;
  const k = i32(popcnt(profile & vertexSlots));
  const rankBytes = flags & IS_SPARSE ? rankBytesFor(k) : 0;
  const bytes = (rankBytes ? u64(size) : pairings(k)) * (rankBytes + digits * digitBytes);
  const block = Block.at(Stack.room(HEADER + bytes));
  block.open(profile, k, rankBytes, digits);
  block.size = size;
  unpackWords(block.ranks, Packed.list, u32(bytes >> 2), (flags & HAS_LARGE_WORDS) !== 0);
  if (!isWeighted && (rankBytes || block.countBytes > 4)) bound(block);
  if (rankBytes) Stack.top = block.seal();
  else finishDense(block);
  return block;
}

/**
 * Pushes the blocks that are packed from `start` to `end`, unfolded if there is a `fold`, and then turned by `pairs` (low bits),
 * if their degrees are then allowed. Of their states it takes only those that hash to a `residue` of a `modulus`, a power of two.
 * The first `blockClasses` classes, at most 256, are of the degrees in `hashedSlots` alone, which keeps together the states that will merge.
 */
export function unpack(
  start: usize,
  end: usize,
  fold: Fold,
  pairs: u64,
  not0: u64,
  not1: u64,
  not2: u64,
  hashedSlots: u64,
  blockClasses: u32,
  residue: u32,
  modulus: u32,
): void {
  const blockBits = blockClasses - 1;
  const stateBits = (modulus - 1) & ~blockBits;
  for (let at = start; at < end; ) {
    at = Packed.read(at);
    const own = Packed.profile;
    const image = fold ? fold.imageOf(own) : own;
    for (let isImage = fold ? i32(!fold.keeps(image, own)) : 0; isImage >= 0; isImage--) {
      const profile = turned(isImage ? image : own, pairs);
      if (!obeys(profile, not0, not1, not2) || (hash(profile & hashedSlots, 56) ^ residue) & blockBits) continue;
      const block = pushUnpacked();
      if (isImage) mirror(block, image, fold.images);
      block.profile = profile;
      if (pairs) swapEnds(block, pairs);
      if (stateBits) thin(block, residue, stateBits);
    }
  }
}
