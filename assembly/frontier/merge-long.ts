// The merge for counts of many limbs and up to 14 ends. Limbs are added two at a time.

import { Block, HEADER } from "./block";
import { Change } from "./edit";
import { copyRoughly, Stack, SUMS } from "./memory";
import { LOOP, pairings, TABLE_LOOP } from "./pairing";
import { Places } from "./places";
import { Target } from "./transition";

/** A new state adds to the zeros of the idle table of sums, which must be as long as its count. */
export const MOST_LIMBS: u32 = 1 << 16;

class Words {
  /**
   * Writes `old` plus `count` to `to`. An odd limb's word takes in what follows it: in `count` that is masked off, and
   * in `old` it is written back as it was, since no carry leaves the top limb.
   */
  @inline static add(to: usize, old: usize, bytes: usize, count: usize, countBytes: usize): void {
    let carry: u64 = 0;
    let offset: usize = 0;
    do {
      const left = i32(countBytes - offset);
      const word = load<u64>(count + offset) & select<u64>(u64.MAX_VALUE, u64(-u32(left > 0)), left > 4);
      const partial = load<u64>(old + offset) + word;
      const sum = partial + carry;
      store<u64>(to + offset, sum);
      carry = u64(partial < word) | u64(sum < partial);
      offset += 8;
    } while (offset < bytes);
  }
}

/** Fails, leaving no trace, if a count outgrows `limbs`. */
export function mergeLong(target: Target, ends: u64, limbs: u32): bool {
  const stride = 4 + limbs * 4;
  const bytes = HEADER + min<u64>(target.incoming, pairings(i32(popcnt(ends)))) * stride + 16;
  // A short source is read as far as a long one would be.
  const block = Block.at(Stack.room(bytes + stride));
  const origin = Places.open(bytes);
  const bias = origin - changetype<usize>(block);
  let out = block.states;
  let source = target.sources;
  if (target.leadSize && source.block.limbs === limbs) {
    const table = source.table;
    for (
      let state = source.block.states, last = state + source.size * stride;
      state < last;
      state += stride, out += stride
    ) {
      const rank = u32(load<u16>(table + load<u32>(state) * 2));
      v128.store(out, v128.load(state));
      copyRoughly(out + 16, state + 16, max(stride, 16) - 16);
      store<u32>(out, rank);
      Places.put(rank, out + bias);
    }
    source = source.next;
  }

  let topLimbs: u32 = 0;
  for (; source; source = source.next) {
    const from = source.block;
    const table = source.table;
    const fromStride = 4 + from.limbs * 4;
    if (!table) Change.find(from.ends, ends);
    for (let state = from.states, last = state + source.size * fromStride; state < last; state += fromStride) {
      let rank = load<u32>(state);
      if (table) {
        rank = load<u16>(table + rank * 2);
        if (rank === TABLE_LOOP) continue;
      } else {
        const edited = Change.apply(rank);
        if (edited === LOOP) continue;
        rank = u32(edited);
      }
      const isNew = Places.of(rank) < origin;
      const known = Places.of(rank) - bias;
      const entry = select(out, known, isNew);
      Places.put(rank, entry + bias);
      store<u32>(entry, rank);
      Words.add(entry + 4, select(SUMS, known + 4, isNew), stride - 4, state + 4, fromStride - 4);
      topLimbs |= load<u32>(entry + stride - 4);
      out += stride & -u32(isNew);
    }
  }
  Places.close(out - changetype<usize>(block));
  if (topLimbs >> 31) return false;
  if (out > block.states) Stack.top = block.seal(target.profile, u32(out - block.states) / stride, limbs);
  return true;
}
