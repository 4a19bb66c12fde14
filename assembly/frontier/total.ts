// The running answer: a number of any length, in 16-bit digits, least first.

import { lanes } from "./counts";
import { clear, Stack } from "./memory";

let digits: usize = 0;
let length: u32 = 0;
let laneDigits: u32 = 0;

/** Pushes a total of zero with room for `digitCount` digits in each lane, a multiple of 8, and returns its address. */
export function openTotal(digitCount: u32): usize {
  laneDigits = digitCount;
  length = digitCount * lanes;
  digits = Stack.push(length * 2);
  clear(digits, length * 2);
  return digits;
}

/** Whether the total is above a number of as many digits. */
export function totalExceeds(mark: usize): bool {
  let digit = length - 1;
  while (digit > 0 && load<u16>(digits + digit * 2) === load<u16>(mark + digit * 2)) digit--;
  return load<u16>(digits + digit * 2) > load<u16>(mark + digit * 2);
}

function addAt(digit: u32, value: u64): void {
  for (let carry = value; carry; digit++) {
    if (digit >= length) unreachable();
    carry += load<u16>(digits + digit * 2);
    store<u16>(digits + digit * 2, u16(carry));
    carry >>= 16;
  }
}

/** Adds `value * weight * 2^bit` to a lane, for a weight below 2^16. */
export function addToTotal(lane: u32, bit: u32, value: u64, weight: u32): void {
  const digit = lane * laneDigits + (bit >> 4);
  const factor = u64(weight) << (bit & 15);
  addAt(digit, u64(u32(value)) * factor);
  addAt(digit + 2, (value >> 32) * factor);
}
