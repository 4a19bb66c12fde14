// Ties, backwards: for each pairing, the k - 2 pairings of k ends that a tie takes to it, as u16s.

import { clear, PREIMAGES } from "./memory";
import { Edit, pairings, TABLE_LOOP, TIE } from "./pairing";

const MOST_ENDS = 10;
/** For each number of pairs, the address of its lists, and for each pairing, how many it has so far. */
const STARTS = memory.data((MOST_ENDS / 2 + 1) * 4, 4);
const FOUND = memory.data(128, 16);

let listsEnd = PREIMAGES;

function listBytes(k: i32): usize {
  return u32(pairings(k - 2)) * (k - 2) * 2;
}

/** The lists of one k follow each other by a and then by b, with gaps where b is not above a. */
export function preimagesOf(k: i32, a: i32, b: i32): usize {
  const start = load<usize>(k * 2, STARTS);
  return (start ? start : listPreimages(k)) + (a * k + b) * listBytes(k);
}

function listPreimages(k: i32): usize {
  assert(k <= MOST_ENDS);
  const start = listsEnd;
  listsEnd += k * k * listBytes(k);
  for (let a = 0; a < k; a++) {
    for (let b = a + 1; b < k; b++) {
      const table = Edit.table(TIE, k, a, b);
      const list = start + (a * k + b) * listBytes(k);
      clear(FOUND, 128);
      for (let rank: u32 = 0; rank < u32(pairings(k)); rank++) {
        const tied = u32(load<u16>(table + rank * 2));
        if (tied === TABLE_LOOP) continue;
        const place = load<u8>(FOUND + tied);
        store<u8>(FOUND + tied, place + 1);
        store<u16>(list + (tied * (k - 2) + place) * 2, rank);
      }
    }
  }
  store<usize>(k * 2, start, STARTS);
  return start;
}
