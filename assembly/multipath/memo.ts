// Remembers the count of each position, under a key that says all that the count depends on. A hash only finds it.
//
//   | entries, end to end | an index of hashes and addresses |
//   entry   | header | count: u64 limbs | key |
//   key     | the window's start and the parity | for each 16 vertices: which are inner; which have a later mate; those mates |

import { MATES, reachTo } from "./memory";
import { Position, windowEnd, windowStart } from "./position";

/** A frame ends in one, so that it is remembered by one copy. */
@unmanaged
export class Entry {
  hash: u32;
  /** With its count and its key. */
  bytes: u32;
  /** The nodes that it took, and those that it would have taken with no memo. */
  work: f32;
  treeSize: f32;
}

export const ENTRY: usize = offsetof<Entry>();
const LEAST_BYTES: usize = 1 << 16;
/** An entry has 40 bytes or more, so the index is never over four fifths full. */
const ENTRY_BYTES_A_CELL: usize = 32;

export let countBytes: usize = 8;
let start: usize = 0;
let end: usize = 0;
let capacity: usize = 0;
let mostCapacity: usize = 0;
let mask: u32 = 0;

function addToIndex(entry: Entry): void {
  let cell = entry.hash & mask;
  while (load<u32>(start + capacity + 8 * cell, 4)) cell = (cell + 1) & mask;
  store<u32>(start + capacity + 8 * cell, entry.hash);
  store<Entry>(start + capacity + 8 * cell, entry, 4);
}

/** Keeps the entries that took more than `leastWork`, and indexes them anew. */
function rebuild(leastWork: f32): void {
  mask = u32(capacity / ENTRY_BYTES_A_CELL) - 1;
  memory.fill(start + capacity, 0, 8 * (mask + 1));
  let out = start;
  for (let at = start, bytes: usize = 0; at < end; at += bytes) {
    bytes = changetype<Entry>(at).bytes;
    if (changetype<Entry>(at).work <= leastWork) continue;
    if (out < at) memory.copy(out, at, bytes);
    addToIndex(changetype<Entry>(out));
    out += bytes;
  }
  end = out;
}

/** Empties it. It starts small, which suits a cache, and grows up to `bytes`. Below its least size there is none. */
export function openMemo(address: usize, bytes: usize, limbs: u32): void {
  countBytes = 8 * limbs;
  start = end = address;
  mostCapacity = (bytes / 5) * 4;
  capacity = mostCapacity >= 1024 ? min(LEAST_BYTES, usize(1) << (31 - clz(mostCapacity))) : 0;
  if (!reachTo(start + capacity + capacity / 4)) capacity = 0;
  if (capacity) rebuild(0);
}

export function hasMemo(): bool {
  return capacity !== 0;
}

function makeRoom(): void {
  const larger = capacity * (capacity <= mostCapacity / 4 ? 4 : 2);
  if (capacity <= mostCapacity / 2 && reachTo(start + larger + larger / 4)) {
    capacity = larger;
    rebuild(0);
  } else {
    for (let leastWork: f32 = 4; end - start > capacity / 2; leastWork *= 3) rebuild(leastWork);
  }
}

/** Writes the position's key into an entry, and hashes it. */
export function writeKey(entry: Entry): void {
  const key = changetype<usize>(entry) + ENTRY + countBytes;
  const first = windowStart();
  const last = windowEnd();
  store<u32>(key, first | Position.parity | (last << 16));
  let out = key + 4;
  const ones = i16x8.splat(-1);
  const eight = i16x8.splat(16);
  let selves = i16x8.add(i16x8(0, 2, 4, 6, 8, 10, 12, 14), i16x8.splat(i16(first)));
  for (let block = first; block < last; block += 32) {
    const low = v128.load(block, MATES);
    const high = v128.load(block, MATES + 16);
    const nextSelves = i16x8.add(selves, eight);
    const inner = i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.eq(low, ones), i16x8.eq(high, ones)));
    const notLater = i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.le_u(low, selves), i16x8.le_u(high, nextSelves)));
    selves = i16x8.add(nextSelves, eight);
    let leading = ~(inner | notLater) & 0xffff;
    store<u32>(out, inner | (leading << 16));
    for (out += 4; leading; leading &= leading - 1, out += 2)
      store<u16>(out, load<u16>(block + 2 * ctz(leading), MATES));
  }
  store<u64>(out, 0);
  store<u64>(out, 0, 8);
  out = max(key + 16, (out + 7) & ~7);
  let hash: u64 = 0;
  for (let at = key; at < out; at += 8) hash = (rotl<u64>(hash, 26) ^ load<u64>(at)) * 0x9e3779b97f4a7c15;
  entry.hash = u32(hash >> 32);
  entry.bytes = out - changetype<usize>(entry);
}

/** The entry with the same key, or address 0. */
export function recall(wanted: Entry): Entry {
  let cell = wanted.hash - 1;
  while (true) {
    cell = (cell + 1) & mask;
    const known = load<Entry>(start + capacity + 8 * cell, 4);
    if (!changetype<usize>(known)) return known;
    if (load<u32>(start + capacity + 8 * cell) !== wanted.hash || known.bytes !== wanted.bytes) continue;
    let differences: u64 = 0;
    for (let offset = ENTRY + countBytes; offset < wanted.bytes; offset += 8)
      differences |= load<u64>(changetype<usize>(known) + offset) ^ load<u64>(changetype<usize>(wanted) + offset);
    if (!differences) return known;
  }
}

export function remember(entry: Entry): void {
  const bytes = entry.bytes;
  if (end + bytes > start + capacity) makeRoom();
  if (end + bytes > start + capacity) return;
  for (let offset: usize = 0; offset < bytes; offset += 8)
    store<u64>(end + offset, load<u64>(changetype<usize>(entry) + offset));
  addToIndex(changetype<Entry>(end));
  end += bytes;
}
