// Lists of words, with no more bytes to each than it needs. This is the scheme of Lemire's Stream VByte, with room for zeros.
//
//   list  | a byte of codes for each four words | their bytes |
//
// The four codes stand for 0, 1, 2 or 3 bytes, or in a list that may have larger words, for 0, 2, 3 or 4.

import { Words } from "./counts";

/** By kind of list and byte of codes: a swizzle that packs four words, one that unpacks them, and their length. */
const ENTRY: usize = 32;
const SWIZZLES = memory.data(2 * 256 * ENTRY, 16);
const LENGTHS = memory.data(2 * 256);
memory.fill(SWIZZLES, 0xff, 2 * 256 * ENTRY);
for (let index: u32 = 0; index < 512; index++) {
  let length: u32 = 0;
  for (let word: u32 = 0; word < 4; word++) {
    const code = ((index >> word) & 1) + ((index >> (word + 4)) & 1) * 2;
    const bytes = code ? code + (index >> 8) : 0;
    for (let byte: u32 = 0; byte < bytes; byte++, length++) {
      store<u8>(SWIZZLES + index * ENTRY + length, word * 4 + byte);
      store<u8>(SWIZZLES + index * ENTRY + word * 4 + byte, length, 16);
    }
  }
  store<u8>(LENGTHS + index, length);
}

class Four {
  /** Returns the end of their bytes. */
  @inline static pack(words: v128, kind: u32, code: usize, out: usize): usize {
    const zero = i32x4.splat(0);
    const high = i32x4.shr_u(words, 8 + (kind >> 5));
    const isShort = i32x4.eq(high, zero);
    const isEven = v128.xor(v128.xor(i32x4.eq(words, zero), isShort), i32x4.eq(i32x4.shr_u(high, 8), zero));
    const codes = (i32x4.bitmask(isEven) | (i32x4.bitmask(isShort) << 4)) ^ 0xff;
    store<u8>(code, codes);
    v128.store(out, i8x16.swizzle(words, v128.load((kind + codes) * ENTRY, SWIZZLES)));
    return out + load<u8>(kind + codes, LENGTHS);
  }
}

/** Returns the end of the list, past which it writes up to 16 bytes. */
export function packWords(list: usize, words: usize, length: u32, areLarge: bool): usize {
  const kind = u32(areLarge) << 8;
  let out = list + ((length + 3) >> 2);
  for (const tail = words + Words.tailOffset(length); words < tail; words += 16)
    out = Four.pack(v128.load(words), kind, list++, out);
  return Four.pack(v128.and(v128.load(words), Words.tailMask(length)), kind, list, out);
}

/** Writes up to three zeros too many. */
export function unpackWords(words: usize, list: usize, length: u32, areLarge: bool): void {
  const kind = u32(areLarge) << 8;
  const end = list + ((length + 3) >> 2);
  for (let bytes = end; list < end; list++, words += 16) {
    const index = kind + load<u8>(list);
    v128.store(words, i8x16.swizzle(v128.load(bytes), v128.load(index * ENTRY, SWIZZLES + 16)));
    bytes += load<u8>(index, LENGTHS);
  }
}
