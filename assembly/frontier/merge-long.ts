// The merge for counts of many limbs and up to 14 ends. With an odd number of limbs a state is whole 64-bit words,
// and adds as one number, whose lowest 32 bits are the rank.

import { Block, COUNT, HEADER } from "./block";
import { Change } from "./edit";
import { copyRoughly, Stack, SUMS } from "./memory";
import { LOOP, pairings, TABLE_LOOP } from "./pairing";
import { Places } from "./places";
import { Target } from "./transition";

/** A new state adds to the zeros of the idle table of sums, which must be as long as its count. */
export const MOST_LIMBS: u32 = 1 << 16;

class Words {
  /** Writes `old` plus the count of a state of `stateBytes` to `entry`, and returns the top word. */
  @inline static add(entry: usize, old: usize, bytes: usize, state: usize, stateBytes: usize, rank: u32): u64 {
    const lowest = load<u64>(state) & COUNT;
    let sum = (load<u64>(old) | rank) + lowest;
    let carry = u64(sum < lowest);
    store<u64>(entry, sum);
    let offset: usize = 8;
    for (; offset < stateBytes; offset += 8) {
      const word = load<u64>(state + offset);
      const partial = load<u64>(old + offset) + word;
      sum = partial + carry;
      carry = u64(partial < word) | u64(sum < partial);
      store<u64>(entry + offset, sum);
    }
    for (; offset < bytes; offset += 8) {
      sum = load<u64>(old + offset) + carry;
      carry = u64(sum < carry);
      store<u64>(entry + offset, sum);
    }
    return sum;
  }

  /** The same for two words on both sides, which is the usual case, with no loop. */
  @inline static addTwo(entry: usize, old: usize, state: usize, rank: u32): u64 {
    const lowest = load<u64>(state) & COUNT;
    const low = (load<u64>(old) | rank) + lowest;
    const high = load<u64>(old, 8) + load<u64>(state, 8) + u64(low < lowest);
    store<u64>(entry, low);
    store<u64>(entry, high, 8);
    return high;
  }
}

/** Fails, leaving no trace, if a count outgrows `limbs`. */
export function mergeLong(target: Target, ends: u64, limbs: u32): bool {
  assert(limbs & 1);
  const stride = 4 + limbs * 4;
  const bytes = HEADER + min<u64>(target.incoming, pairings(i32(popcnt(ends)))) * stride + 16;
  const block = Block.at(Stack.room(bytes));
  const origin = Places.open(bytes);
  const bias = origin - changetype<usize>(block);
  let out = block.states;
  let source = target.sources;
  if (target.leadSize && source.block.limbs === limbs) {
    const table = source.table;
    for (let at = source.block.states, last = at + source.size * stride; at < last; at += stride, out += stride) {
      const rank = u32(load<u16>(table + load<u32>(at) * 2));
      v128.store(out, v128.load(at));
      copyRoughly(out + 16, at + 16, stride - 16);
      store<u32>(out, rank);
      Places.put(rank, out + bias);
    }
    source = source.next;
  }

  let topWords: u64 = 0;
  for (; source; source = source.next) {
    const from = source.block;
    const table = source.table;
    const fromStride = 4 + from.limbs * 4;
    const areTwoWords = stride === 16 && fromStride === 16;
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
      const ifNew = -u32(Places.of(rank) < origin);
      const known = Places.of(rank) - bias;
      const entry = known ^ ((known ^ out) & ifNew);
      const old = known ^ ((known ^ SUMS) & ifNew);
      Places.put(rank, entry + bias);
      topWords |= areTwoWords
        ? Words.addTwo(entry, old, state, rank)
        : Words.add(entry, old, stride, state, fromStride, rank);
      out += stride & ifNew;
    }
  }
  Places.close(out - changetype<usize>(block));
  if (topWords >> 63) return false;
  if (out > block.states) Stack.top = block.seal(target.profile, u32(out - block.states) / stride, limbs);
  return true;
}
