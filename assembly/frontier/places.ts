// Where each rank's state is in the sparse block that is being built, for up to 14 ends.
// A place is kept with a bias that only grows, so those of earlier blocks are too small, and nothing is cleared.

import { ARRAY_BYTES, PLACES } from "./memory";

let bias: u32 = 1;

export class Places {
  /** Returns the bias of a block with up to so many places. Anything less is stale. */
  @inline static open(places: u32): u32 {
    if ((u64(bias) + places) >> 32) {
      memory.fill(PLACES, 0, ARRAY_BYTES);
      bias = 1;
    }
    bias += places;
    return bias - places;
  }

  @inline static of(rank: u32): u32 {
    return load<u32>(rank * 4, PLACES);
  }

  @inline static put(rank: u32, biased: u32): void {
    store<u32>(rank * 4, biased, PLACES);
  }
}
