// Joins a block of each half into the total. Counts too long for connect.ts are cut into digits,
// which is exact because the join is linear in each half.

import { Block, SHORT_RANK_ENDS } from "./block";
import { connect, isOneCycle } from "./connect";
import { suitsDense } from "./connect-dense";
import { joinLanes } from "./join-lanes";
import { lanes } from "./lanes";
import { copyRoughly, Stack } from "./memory";
import { merge } from "./merge";
import { pairings } from "./pairing";
import { addTerm, flushTerms } from "./total";
import { pushTarget } from "./transition";

/** So many 16-bit digits cannot add up to 2^32. */
const BATCH: u32 = 1 << 16;

function addsUpInOneLimb(block: Block): bool {
  let sum: u64 = 0;
  const last = block.states + block.size * 8;
  for (let state = block.states; state < last; state += 8) sum += load<u32>(state, 4);
  return !(sum >> 32);
}

/** Pushes a list of the states from `first` to `last` with one digit of type T for a count, less the zeros. */
function pushDigits<T>(block: Block, first: u32, last: u32, digit: u32): usize {
  const list = Stack.room(u64(last - first + 1) * 8);
  const stride = block.stride;
  let out = list;
  for (let state = block.states + first * stride; state < block.states + last * stride; state += stride) {
    const count = u32(load<T>(state + digit * sizeof<T>(), 4));
    store<u32>(out, load<u32>(state));
    store<u32>(out, count, 4);
    out += usize(count !== 0) << 3;
  }
  Stack.top = out;
  return list;
}

function joinByDigits(k: i32, lower: Block, upper: Block, weight: u32): void {
  for (let limb: u32 = 0; limb < upper.limbs; limb++) {
    const uppers = pushDigits<u32>(upper, 0, upper.size, limb);
    const lowers = Stack.top;
    for (let digit: u32 = 0; digit < lower.limbs * 2 && lowers > uppers; digit++) {
      for (let first: u32 = 0; first < lower.size; first += BATCH) {
        pushDigits<u16>(lower, first, min(first + BATCH, lower.size), digit);
        connect(k, lowers, Stack.top, uppers, lowers);
        flushTerms(digit + limb * 2, weight);
        Stack.top = lowers;
      }
    }
    Stack.top = uppers;
  }
}

function joinPairByPair(k: i32, lower: Block, upper: Block, weight: u32): void {
  const rankBytes = Block.rankBytes(k);
  for (let i: u32 = 0, below = lower.states; i < lower.size; i++, below += lower.stride) {
    for (let j: u32 = 0, above = upper.states; j < upper.size; j++, above += upper.stride) {
      if (!isOneCycle(k, Block.rank(above, k), Block.rank(below, k))) continue;
      for (let a: u32 = 0; a < lower.limbs; a++) {
        for (let b: u32 = 0; b < upper.limbs; b++) {
          addTerm(u64(load<u32>(below + rankBytes + a * 4)) * load<u32>(above + rankBytes + b * 4));
          flushTerms((a + b) * 2, weight);
        }
      }
    }
  }
}

/** Pushes the states whose first path leads to end `mate`, without that path, as a block of the profile. */
function pushRests(k: i32, block: Block, mate: i32, profile: u64): Block {
  const rests = Block.at(Stack.room(u64(block.next - changetype<usize>(block)) + 16));
  const firstRank = u64(mate - 1) * pairings(k - 2);
  const countBytes = block.limbs * 4;
  let size: u32 = 0;
  for (let state = block.states, out = rests.states; state < block.statesEnd; state += block.stride) {
    const rest = Block.rank(state, k) - firstRank;
    if (rest >= pairings(k - 2)) continue;
    Block.setRank(out, k - 2, rest);
    copyRoughly(out + Block.rankBytes(k - 2), state + Block.rankBytes(k), countBytes);
    out += Block.rankBytes(k - 2) + countBytes;
    size++;
  }
  Stack.top = rests.seal(profile, size, block.limbs);
  return rests;
}

/** Contracts as connect.ts does, for ranks that are too long for its lists. Tying two ends is an ordinary merge. */
function joinWide(k: i32, lower: Block, upper: Block, weight: u32): void {
  const mark = Stack.top;
  const firstEnd = lower.ends & -lower.ends;
  for (let mate = 1, others = lower.ends ^ firstEnd; others; mate++, others &= others - 1) {
    const profile = lower.ends ^ firstEnd ^ (others & -others);
    const rests = pushRests(k, upper, mate, profile);
    if (rests.size) {
      const target = pushTarget(profile, lower);
      const tied = Stack.top;
      merge(target);
      if (Stack.top > tied) join(Block.at(tied), rests, weight);
    }
    Stack.top = mark;
  }
}

let contraction = true;

/** Turns contraction off, so that it can be checked against testing every pair. */
export function allowContraction(allowed: bool): void {
  contraction = allowed;
}

/** Adds `weight` times the cycles that two blocks with the same ends make. */
export function join(one: Block, other: Block, weight: u32): void {
  assert(one.ends === other.ends);
  const k = one.endCount;
  if (!k) return;
  const smaller = one.size > other.size ? other : one;
  const larger = one.size > other.size ? one : other;
  // Lists pay most for each upper state, and arrays for each lower one.
  const lower = suitsDense(k, smaller.size, larger.size) ? smaller : larger;
  const upper = lower === smaller ? larger : smaller;
  if (lanes && k <= SHORT_RANK_ENDS) {
    joinLanes(k, one, other, weight);
  } else if (!lanes && !contraction) {
    joinPairByPair(k, lower, upper, weight);
  } else if (k > SHORT_RANK_ENDS) {
    joinWide(k, lower, upper, weight);
  } else if (lower.limbs === 1 && upper.limbs === 1 && addsUpInOneLimb(lower)) {
    connect(k, lower.states, lower.states + lower.size * 8, upper.states, upper.states + upper.size * 8);
    flushTerms(0, weight);
  } else {
    joinByDigits(k, lower, upper, weight);
  }
}
