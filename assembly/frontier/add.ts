// The loops that add one list of counts to another: in order, or through a list of places.
// Each is written once for counts of one word (T is u32) and of whole registers (v128), and inlined for both.

import { Words } from "./counts";

class Add {
  @inline static plus<T>(one: T, other: T): T {
    if (isVector<T>()) return i32x4.add(one as v128, other as v128) as T;
    return ((one as u32) + (other as u32)) as T;
  }

  @inline static fetch<T>(from: usize, place: u32, countBytes: usize): T {
    return load<T>(from + (isVector<T>() ? place * countBytes : place << 2));
  }

  @inline static fetchTwo<T>(from: usize, places: u32, countBytes: usize): T {
    return Add.plus<T>(Add.fetch<T>(from, places & 0xffff, countBytes), Add.fetch<T>(from, places >> 16, countBytes));
  }

  /** A constant `fan` leaves no inner loop. */
  @inline static gather<T>(fan: u32, to: usize, from: usize, places: usize, length: u32, countBytes: usize): void {
    for (const end = to + length * countBytes; to < end; to += countBytes, places += fan * 2) {
      let sum =
        fan === 1
          ? Add.fetch<T>(from, load<u16>(places), countBytes)
          : Add.fetchTwo<T>(from, load<u32>(places), countBytes);
      if (fan > 2) sum = Add.plus<T>(sum, Add.fetchTwo<T>(from, load<u32>(places, 4), countBytes));
      if (fan > 4) sum = Add.plus<T>(sum, Add.fetchTwo<T>(from, load<u32>(places, 8), countBytes));
      if (fan > 6) sum = Add.plus<T>(sum, Add.fetchTwo<T>(from, load<u32>(places, 12), countBytes));
      store<T>(to, Add.plus<T>(load<T>(to), sum));
    }
  }

  @inline static gatherSums<T>(fan: u32, to: usize, from: usize, places: usize, length: u32, countBytes: usize): void {
    if (fan === 8) Add.gather<T>(8, to, from, places, length, countBytes);
    else if (fan === 6) Add.gather<T>(6, to, from, places, length, countBytes);
    else if (fan === 4) Add.gather<T>(4, to, from, places, length, countBytes);
    else Add.gather<T>(2, to, from, places, length, countBytes);
  }

  @inline static scatter<T, Place>(to: usize, from: usize, places: usize, length: u32, countBytes: usize): void {
    for (const end = from + length * countBytes; from < end; from += countBytes, places += sizeof<Place>()) {
      const sum = to + u32(load<Place>(places)) * countBytes;
      store<T>(sum, Add.plus<T>(load<T>(sum), load<T>(from)));
    }
  }

  @inline static fetchFour(from: usize, places: usize): v128 {
    let words = v128.load32_zero(from + (u32(load<u16>(places)) << 2));
    words = v128.load32_lane(from + (u32(load<u16>(places, 2)) << 2), words, 1);
    words = v128.load32_lane(from + (u32(load<u16>(places, 4)) << 2), words, 2);
    return v128.load32_lane(from + (u32(load<u16>(places, 6)) << 2), words, 3);
  }

  @inline static into(to: usize, words: v128): void {
    v128.store(to, i32x4.add(v128.load(to), words));
  }
}

export function addInOrder(to: usize, from: usize, words: u32): void {
  const tail = to + Words.tailOffset(words);
  for (; to + 48 < tail; to += 64, from += 64) {
    v128.store(to, i32x4.add(v128.load(to), v128.load(from)));
    v128.store(to, i32x4.add(v128.load(to, 16), v128.load(from, 16)), 16);
    v128.store(to, i32x4.add(v128.load(to, 32), v128.load(from, 32)), 32);
    v128.store(to, i32x4.add(v128.load(to, 48), v128.load(from, 48)), 48);
  }
  for (; to < tail; to += 16, from += 16) Add.into(to, v128.load(from));
  Add.into(to, v128.and(v128.load(from), Words.tailMask(words)));
}

/** Adds to each of `length` counts the one at its place, a u16. It reads up to three places too many. */
export function gather(to: usize, from: usize, places: usize, length: u32, countBytes: usize): void {
  if (countBytes === 4) {
    for (const tail = to + Words.tailOffset(length); to < tail; to += 16, places += 8)
      Add.into(to, Add.fetchFour(from, places));
    Add.into(to, v128.and(Add.fetchFour(from, places), Words.tailMask(length)));
    return;
  }
  for (let column: usize = 0; column < countBytes; column += 16)
    Add.gather<v128>(1, to + column, from + column, places, length, countBytes);
}

/** The same with 2, 4, 6 or 8 places for each count. */
export function gatherSums(fan: u32, to: usize, from: usize, places: usize, length: u32, countBytes: usize): void {
  if (countBytes === 4) {
    Add.gatherSums<u32>(fan, to, from, places, length, 4);
    return;
  }
  for (let column: usize = 0; column < countBytes; column += 16)
    Add.gatherSums<v128>(fan, to + column, from + column, places, length, countBytes);
}

/** Adds each of `length` counts to the one at its place. */
export function scatter<Place>(to: usize, from: usize, places: usize, length: u32, countBytes: usize): void {
  if (countBytes === 4) {
    Add.scatter<u32, Place>(to, from, places, length, 4);
    return;
  }
  for (let column: usize = 0; column < countBytes; column += 16)
    Add.scatter<v128, Place>(to + column, from + column, places, length, countBytes);
}
