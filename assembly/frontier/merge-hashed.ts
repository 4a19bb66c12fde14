// The merge for any block, through a hash table. It serves wide pairings, and checks the other two.

import { Block, HEADER, hash } from "./block";
import { Change } from "./edit";
import { clear, copyRoughly, Stack } from "./memory";
import { LOOP, pairings } from "./pairing";
import { Target } from "./transition";

class Limbs {
  @inline static set(to: usize, toBytes: usize, from: usize, fromBytes: usize): void {
    copyRoughly(to, from, fromBytes);
    for (let limb = fromBytes; limb < toBytes; limb += 4) store<u32>(to + limb, 0);
  }

  /** Returns the top limb of the sum. */
  @inline static add(to: usize, toBytes: usize, from: usize, fromBytes: usize): u32 {
    let sum: u64 = 0;
    let limb: usize = 0;
    do {
      sum = (sum >> 32) + load<u32>(to + limb) + load<u32>(from + limb);
      store<u32>(to + limb, u32(sum));
      limb += 4;
    } while (limb < fromBytes);
    for (; limb < toBytes; limb += 4) {
      sum = (sum >> 32) + load<u32>(to + limb);
      store<u32>(to + limb, u32(sum));
    }
    return u32(sum);
  }
}

/** Fails, leaving no trace, if a count outgrows `limbs`. */
export function mergeHashed(target: Target, ends: u64, limbs: u32): bool {
  const k = i32(popcnt(ends));
  const rankBytes = Block.rankBytes(k);
  const countBytes = limbs * 4;
  const most = min<u64>(target.incoming, pairings(k));
  const bytes = HEADER + most * (rankBytes + countBytes) + 16;
  const bits = 65 - clz(most);
  const block = Block.at(Stack.room(bytes + (u64(4) << bits) + 16));
  const cells = changetype<usize>(block) + usize(bytes);
  const cellMask = (u32(1) << u32(bits)) - 1;
  clear(cells, usize(4) << usize(bits));

  let out = block.states;
  let size: u32 = 0;
  let topLimbs: u32 = 0;
  for (let source = target.sources; source; source = source.next) {
    const from = source.block;
    const fromEnds = from.endCount;
    const fromBytes = from.limbs * 4;
    const stride = from.stride;
    Change.find(from.ends, ends);
    for (let state = from.states, last = from.statesEnd; state < last; state += stride) {
      const rank = Change.apply(Block.rank(state, fromEnds));
      if (rank === LOOP) continue;
      assert(rank < pairings(k));
      let cell = hash(rank, 64 - bits);
      let entry = load<usize>(cells + cell * 4);
      while (entry && Block.rank(entry, k) !== rank) {
        cell = (cell + 1) & cellMask;
        entry = load<usize>(cells + cell * 4);
      }
      const count = state + stride - fromBytes;
      if (entry) {
        topLimbs |= Limbs.add(entry + rankBytes, countBytes, count, fromBytes);
      } else {
        store<usize>(cells + cell * 4, out);
        Block.setRank(out, k, rank);
        Limbs.set(out + rankBytes, countBytes, count, fromBytes);
        out += rankBytes + countBytes;
        size++;
      }
    }
  }
  if (topLimbs >> 31) return false;
  if (size) Stack.top = block.seal(target.profile, size, limbs);
  return true;
}
