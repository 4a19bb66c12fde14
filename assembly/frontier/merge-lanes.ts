// The merge for counts with tallies. A source's choice adds lane 0 to the lane of each link that it takes.

import { Block, HEADER, hash } from "./block";
import { Change } from "./edit";
import { DIGIT_BITS, maskOfLane, planeBytes } from "./lanes";
import { ARRAY_ENDS, clear, Stack, SUMS } from "./memory";
import { LOOP, pairings, TABLE_LOOP } from "./pairing";
import { Places } from "./places";
import { Target } from "./transition";

class Planes {
  /** Four lanes of a plane, after the choice. */
  @inline static marked(plane: usize, column: usize, one: usize, other: usize): v128 {
    const ways = v128.load32_splat(plane);
    const marks = i32x4.add(v128.and(ways, v128.load(one + column)), v128.and(ways, v128.load(other + column)));
    return i32x4.add(v128.load(plane + column), marks);
  }

  /** Adds a count of `fromBytes` to one of `bytes`, and returns the bits of the top plane, which takes all the carries. */
  @inline static add(to: usize, bytes: usize, from: usize, fromBytes: usize, one: usize, other: usize): v128 {
    let bits = i32x4.splat(0);
    for (let column: usize = 0; column < planeBytes; column += 16) {
      let sum = i32x4.splat(0);
      for (let plane: usize = 0; plane < bytes; plane += planeBytes) {
        sum = i32x4.add(i32x4.shr_u(sum, DIGIT_BITS), v128.load(to + plane + column));
        if (plane < fromBytes) sum = i32x4.add(sum, Planes.marked(from + plane, column, one, other));
        v128.store(to + plane + column, v128.and(sum, i32x4.splat((1 << DIGIT_BITS) - 1)));
      }
      bits = v128.or(bits, sum);
    }
    return bits;
  }
}

function overflows(bits: v128): bool {
  return v128.any_true(i32x4.shr_u(bits, DIGIT_BITS));
}

/** For one plane and up to 14 ends, with no branch on a state. Fails, leaving no trace, if a digit overflows. */
function mergePlane(target: Target, ends: u64): bool {
  const width = planeBytes;
  const stride = 4 + width;
  const bytes = HEADER + min<u64>(target.incoming, pairings(i32(popcnt(ends)))) * stride + 16;
  const block = Block.at(Stack.room(bytes));
  const origin = Places.open(bytes);
  const bias = origin - changetype<usize>(block);
  let out = block.states;
  let bits = i32x4.splat(0);
  for (let source = target.sources; source; source = source.next) {
    const from = source.block;
    const table = source.table;
    const one = maskOfLane(source.marks & 0xff);
    const other = maskOfLane(source.marks >> 8);
    if (!table) Change.find(from.ends, ends);
    for (let state = from.states, last = state + from.size * stride; state < last; state += stride) {
      const edited = table ? u64(load<u16>(table + load<u32>(state) * 2)) : Change.apply(load<u32>(state));
      if (edited === (table ? u64(TABLE_LOOP) : LOOP)) continue;
      const rank = u32(edited);
      const ifNew = -u32(Places.of(rank) < origin);
      const known = Places.of(rank) - bias;
      const entry = known ^ ((known ^ out) & ifNew);
      // A new state adds to the zeros of the idle table of sums.
      const old = known ^ ((known ^ SUMS) & ifNew);
      Places.put(rank, entry + bias);
      store<u32>(entry, rank);
      for (let column: usize = 0; column < width; column += 16) {
        const sum = i32x4.add(v128.load(old + column, 4), Planes.marked(state + 4, column, one, other));
        v128.store(entry + column, sum, 4);
        bits = v128.or(bits, sum);
      }
      out += stride & ifNew;
    }
  }
  Places.close(out - changetype<usize>(block));
  if (overflows(bits)) return false;
  if (out > block.states) Stack.top = block.seal(target.profile, u32(out - block.states) / stride, width >> 2);
  return true;
}

/** For any block, through a hash table. Fails, leaving no trace, if a count outgrows `countBytes`. */
function mergePlanes(target: Target, ends: u64, countBytes: usize): bool {
  const k = i32(popcnt(ends));
  const rankBytes = Block.rankBytes(k);
  const most = min<u64>(target.incoming, pairings(k));
  const bytes = HEADER + most * (rankBytes + countBytes);
  const cellBits = 65 - clz(most);
  const block = Block.at(Stack.room(bytes + (u64(4) << cellBits) + 16));
  const cells = changetype<usize>(block) + usize(bytes);
  const cellMask = (u32(1) << u32(cellBits)) - 1;
  clear(cells, usize(4) << usize(cellBits));
  let out = block.states;
  let bits = i32x4.splat(0);
  for (let source = target.sources; source; source = source.next) {
    const from = source.block;
    const fromEnds = from.endCount;
    const one = maskOfLane(source.marks & 0xff);
    const other = maskOfLane(source.marks >> 8);
    Change.find(from.ends, ends);
    for (let state = from.states, last = from.statesEnd; state < last; state += from.stride) {
      const rank = Change.apply(Block.rank(state, fromEnds));
      if (rank === LOOP) continue;
      let cell = hash(rank, 64 - cellBits);
      while (load<usize>(cells + cell * 4) && Block.rank(load<usize>(cells + cell * 4), k) !== rank)
        cell = (cell + 1) & cellMask;
      if (!load<usize>(cells + cell * 4)) {
        store<usize>(cells + cell * 4, out);
        Block.setRank(out, k, rank);
        clear(out + rankBytes, countBytes);
        out += rankBytes + countBytes;
      }
      const to = load<usize>(cells + cell * 4) + rankBytes;
      bits = v128.or(bits, Planes.add(to, countBytes, state + Block.rankBytes(fromEnds), from.limbs * 4, one, other));
    }
  }
  if (overflows(bits)) return false;
  const size = u32((out - block.states) / (rankBytes + countBytes));
  if (size) Stack.top = block.seal(target.profile, size, countBytes >> 2);
  return true;
}

export function mergeLanes(target: Target, ends: u64): void {
  let countBytes = usize(target.limbs) * 4;
  if (countBytes === planeBytes && i32(popcnt(ends)) <= ARRAY_ENDS) {
    if (mergePlane(target, ends)) return;
    countBytes += planeBytes;
  }
  while (!mergePlanes(target, ends, countBytes)) countBytes += planeBytes;
}
