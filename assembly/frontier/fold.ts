// A table that is its own mirror image may be folded by some slots: it then lacks each block whose degrees there
// are greater than its image's. Steps that leave those slots alone keep it so.

/** The host writes this. The image of each slot follows, as a byte that is twice its number. */
@unmanaged
export class Fold {
  /** Both bits of each. With none, the table is whole. */
  slots: u64;

  @inline get images(): usize {
    return changetype<usize>(this) + offsetof<Fold>();
  }

  imageOf(profile: u64): u64 {
    let image: u64 = 0;
    for (let rest = profile; rest; rest &= rest - 1) {
      const bit = ctz(rest);
      image |= u64(1) << (u64(load<u8>(this.images + usize(bit >> 1))) + (bit & 1));
    }
    return image;
  }

  /** Whether a table that is folded so has the block of a profile. */
  @inline keeps(profile: u64, image: u64): bool {
    return (profile & this.slots) <= (image & this.slots);
  }
}
