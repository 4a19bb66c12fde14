// The join of counts with tallies. A tour's tally is its lower half's plus its upper half's, so each half's lanes are
// weighed by the ways that the other half has to close them into one cycle.

import { Block } from "./block";
import { connect } from "./connect";
import { DIGIT_BITS, laneDigits, lanes, planeBytes } from "./lanes";
import { clear, Stack } from "./memory";
import { addTerm, flushTerms, listSumsIn } from "./total";

/** So many half digits cannot add up to 2^32. */
const BATCH: u32 = 1 << 17;

/** Pushes a list of the states from `first` to `last` with some bits of one digit of lane 0, and returns their sum. */
function pushWays(block: Block, first: u32, last: u32, plane: usize, shift: u32, mask: u32): u64 {
  const stride = block.stride;
  let out = Stack.room(u64(last - first) * 8 + 8);
  let sum: u64 = 0;
  for (let state = block.states + first * stride; state < block.states + last * stride; state += stride) {
    const ways = (load<u32>(state + plane, 4) >> shift) & mask;
    store<u32>(out, load<u32>(state));
    store<u32>(out, ways, 4);
    out += usize(ways !== 0) << 3;
    sum += ways;
  }
  Stack.top = out;
  return sum;
}

/** Adds a block's lanes from `firstLane` on, each state weighed by the listed ways that close it, times 2^`bits`. */
function weigh(k: i32, block: Block, firstLane: u32, ways: usize, bits: u32, weight: u32): void {
  const waysEnd = Stack.top;
  const stride = block.stride;
  const size = block.size;
  const numbered = Stack.push(u64(size) * 8);
  const sums = Stack.push(u64(size) * 4 + 16);
  clear(sums, size * 4);
  for (let index: u32 = 0; index < size; index++)
    store<u64>(numbered + index * 8, (u64(index) << 32) | load<u32>(block.states + index * stride));
  listSumsIn(sums);
  connect(k, ways, waysEnd, numbered, sums);
  listSumsIn(0);
  for (let plane: usize = 0; plane < block.limbs * 4; plane += planeBytes, bits += DIGIT_BITS) {
    for (let lane = firstLane; lane < lanes; lane++) {
      let digit = block.states + 4 + plane + lane * 4;
      for (let sum = sums; sum < sums + size * 4; sum += 4, digit += stride)
        addTerm(u64(load<u32>(sum)) * load<u32>(digit));
      flushTerms(lane * laneDigits + (bits >> 4), weight << (bits & 15));
    }
  }
  Stack.top = ways;
}

function joinOneWay(k: i32, closing: Block, weighed: Block, firstLane: u32, weight: u32): void {
  const ways = Stack.top;
  const half = DIGIT_BITS / 2;
  for (let plane: usize = 0, bits: u32 = 0; plane < closing.limbs * 4; plane += planeBytes, bits += DIGIT_BITS) {
    if (!(pushWays(closing, 0, closing.size, plane, 0, u32.MAX_VALUE) >> 32)) {
      weigh(k, weighed, firstLane, ways, bits, weight);
      continue;
    }
    Stack.top = ways;
    for (let shift: u32 = 0; shift < DIGIT_BITS; shift += half) {
      for (let first: u32 = 0; first < closing.size; first += BATCH) {
        pushWays(closing, first, min(first + BATCH, closing.size), plane, shift, (1 << half) - 1);
        weigh(k, weighed, firstLane, ways, bits + shift, weight);
      }
    }
  }
}

export function joinLanes(k: i32, one: Block, other: Block, weight: u32): void {
  joinOneWay(k, one, other, 0, weight);
  joinOneWay(k, other, one, 1, weight);
}
