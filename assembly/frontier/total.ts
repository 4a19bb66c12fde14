// The running answer: a number of any length, in 16-bit digits, least first.

import { clear, Stack } from "./memory";

let digits: usize = 0;
let length: u32 = 0;

/** Pushes a total of zero with room for `digitCount` digits, a multiple of 8, and returns its address. */
export function openTotal(digitCount: u32): usize {
  length = digitCount;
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

/** Adds `value * weight * 2^(16 * digit)`, for a weight below 2^31. */
export function addToTotal(digit: u32, value: u64, weight: u32): void {
  addAt(digit, u64(u32(value)) * weight);
  addAt(digit + 2, (value >> 32) * weight);
}

/** Terms on their way to the total: the sums of their low and of their high halves. */
let lowSum: u64 = 0;
let highSum: u64 = 0;

export function addTerm(term: u64): void {
  lowSum += u32(term);
  highSum += term >> 32;
}

let sums: usize = 0;

/** Until it is called with 0, upper states carry their numbers in place of counts, and their sums are listed by those. */
export function listSumsIn(address: usize): void {
  sums = address;
}

export class Closings {
  /** Takes the sum of the lower counts that make one cycle with the upper state at this address. */
  @inline static add(sum: u32, upper: usize): void {
    if (sums) store<u32>(sums + load<u32>(upper, 4) * 4, sum);
    else addTerm(u64(sum) * load<u32>(upper, 4));
  }
}

/** Adds the waiting terms, as `addToTotal` would. */
export function flushTerms(digit: u32, weight: u32): void {
  addToTotal(digit, lowSum, weight);
  addToTotal(digit + 2, highSum, weight);
  lowSum = highSum = 0;
}
