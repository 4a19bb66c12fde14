// Where each rank's state is in the block that is being built, for up to 14 ends.
// A place is an address plus a bias that only grows, so those of earlier blocks are too small, and nothing is cleared.

import { ARRAY_BYTES, PLACES } from "./memory";

let origin: u32 = 1;

export class Places {
  /** Returns the place of the block's first byte. Any lesser place is stale. */
  @inline static open(blockBytes: u64): u32 {
    if ((u64(origin) + blockBytes) >> 32) {
      memory.fill(PLACES, 0, ARRAY_BYTES);
      origin = 1;
    }
    return origin;
  }

  @inline static close(blockBytes: usize): void {
    origin += blockBytes;
  }

  @inline static of(rank: u32): u32 {
    return load<u32>(rank * 4, PLACES);
  }

  @inline static put(rank: u32, place: u32): void {
    store<u32>(rank * 4, place, PLACES);
  }
}
