// Counts with tallies. Beside the number of ways to reach a state, each further lane adds up how many links of its own
// set those ways have chosen. A count is then planes of digits, the least first, with a digit for each lane in each.
//
//   count  | plane | plane | ...
//   plane  | lane 0: u32 | lane 1: u32 | ... | padding to 16 bytes |

/** A digit has room for the sum of four, which is the most that one addition makes. */
export const DIGIT_BITS: u32 = 30;
const MOST_LANES: usize = 16;

/** Both are 0 if there are no tallies. */
export let lanes: u32 = 0;
export let planeBytes: usize = 0;
/** The 16-bit digits that each lane has in the total. */
export let laneDigits: u32 = 0;

export function setLanes(count: u32, digits: u32): void {
  assert(count <= MOST_LANES);
  lanes = count;
  planeBytes = ((count + 3) & ~3) * 4;
  laneDigits = digits;
}

/** Zeros, but for one word of ones in the middle. */
const WINDOW = memory.data(3 * MOST_LANES * 4, 16);
const ONES = WINDOW + MOST_LANES * 4;
store<i32>(ONES, -1);

/** The address of a plane that is all ones in a tally's lane. Lane 0 is no tally's, and has none. */
export function maskOfLane(lane: u32): usize {
  return lane ? ONES - lane * 4 : ONES + 4;
}

/** For digits of 1 to 4 bytes: a swizzle that packs four of them, and one that unpacks them. */
const SWIZZLES = memory.data(5 * 32, 16);
for (let bytes = 1; bytes <= 4; bytes++) {
  for (let at = 0; at < 16; at++) {
    store<u8>(SWIZZLES + bytes * 32 + at, (at / bytes) * 4 + (at % bytes));
    store<u8>(SWIZZLES + bytes * 32 + at, at % 4 < bytes ? (at >> 2) * bytes + (at % 4) : 16, 16);
  }
}

export class Digits {
  /** Writes `words` digits in `bytes` each, and a few bytes more. */
  @inline static pack(to: usize, from: usize, words: u32, bytes: u32): void {
    const swizzle = v128.load(SWIZZLES + bytes * 32);
    for (let word: u32 = 0; word < words; word += 4)
      v128.store(to + word * bytes, i8x16.swizzle(v128.load(from + word * 4), swizzle));
  }

  @inline static unpack(to: usize, from: usize, words: u32, bytes: u32): void {
    const swizzle = v128.load(SWIZZLES + bytes * 32, 16);
    for (let word: u32 = 0; word < words; word += 4)
      v128.store(to + word * 4, i8x16.swizzle(v128.load(from + word * bytes), swizzle));
  }
}
