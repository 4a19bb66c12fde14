// Merges states of up to 14 ends in a table with a sum for every rank, and lists the ranks that it meets.

import { SUMS } from "./memory";
import { TABLE_LOOP } from "./pairing";

export class Sums {
  /** Returns the sum as it was. */
  @inline static add(rank: u32, count: u32): u32 {
    const before = load<u32>(rank * 4, SUMS);
    store<u32>(rank * 4, before + count, SUMS);
    return before;
  }

  /** Returns the sum as it now is. */
  @inline static grow(rank: u32, count: u32): u32 {
    return Sums.add(rank, count) + count;
  }

  /** Returns the new end of the list. It has no branch, since one could not be predicted. */
  @inline static listIfNew(end: usize, rank: u32, before: u32): usize {
    store<u32>(end, rank);
    return end + (usize(before === 0) << 3);
  }

  /** While loops fall into a sum that is not zero, they are never listed. */
  @inline static hideLoops(hidden: bool): void {
    store<u32>(SUMS + TABLE_LOOP * 4, u32(hidden));
  }

  /** Gives each listed rank its sum, and leaves the table all zero. */
  @inline static collect(list: usize, end: usize): void {
    for (let state = list; state < end; state += 8) {
      const sum = load<u32>(state) * 4;
      store<u32>(state, load<u32>(sum, SUMS), 4);
      store<u32>(sum, 0, SUMS);
    }
  }
}
