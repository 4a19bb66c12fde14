// One coefficient of P(z) / Q(z), however far out, by halving its index again and again (Bostan and Mori, 2021).

import type { Pausable } from "../../base/events.js";
import { largest } from "../../base/lists.js";

type Polynomial = readonly bigint[];

const bitsOf = (polynomial: Polynomial): number =>
  largest([1, ...polynomial.map((value) => 4 * value.toString(16).length)]);

/** Its value at 2 to the `bits`. */
function packed(polynomial: Polynomial, bits: number): bigint {
  if (polynomial.length < 2) return polynomial[0] ?? 0n;
  const half = polynomial.length >> 1;
  return packed(polynomial.slice(0, half), bits) + (packed(polynomial.slice(half), bits) << BigInt(half * bits));
}

function unpacked(value: bigint, length: number, bits: number): bigint[] {
  if (length < 2) return [value];
  const half = length >> 1;
  const low = BigInt.asIntN(half * bits, value);
  return unpacked(low, half, bits).concat(unpacked((value - low) >> BigInt(half * bits), length - half, bits));
}

/** Kronecker's substitution leaves the work to one product of bigints. */
function times(one: Polynomial, other: Polynomial): bigint[] {
  const bits = bitsOf(one) + bitsOf(other) + 24;
  return unpacked(packed(one, bits) * packed(other, bits), one.length + other.length - 1, bits);
}

/** The denominator starts with 1. */
export function* coefficientAt(
  numerator: Polynomial,
  denominator: Polynomial,
  index: bigint,
  modulus?: bigint,
): Pausable<bigint> {
  const reduced = (value: bigint): bigint => (modulus === undefined ? value : ((value % modulus) + modulus) % modulus);
  let [top, bottom] = [numerator, denominator];
  for (let rest = index; rest > 0n; rest >>= 1n) {
    const mirrored = bottom.map((value, power) => (power % 2 ? -value : value));
    const everyOther = (polynomial: Polynomial, parity: number): bigint[] =>
      polynomial.filter((_, power) => power % 2 === parity && power <= rest).map(reduced);
    [top, bottom] = [everyOther(times(top, mirrored), Number(rest & 1n)), everyOther(times(bottom, mirrored), 0)];
    yield;
  }
  return reduced(top[0] ?? 0n);
}
