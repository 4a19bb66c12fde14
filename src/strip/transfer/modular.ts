// Arithmetic modulo a prime below 2^31, and Berlekamp and Massey's shortest recurrence of a sequence.

import { range } from "../../base/lists.js";

export const MOST_MODULUS = 2 ** 31 - 1;

export function isPrime(number: number): boolean {
  for (let divisor = 2; divisor * divisor <= number; divisor++) if (number % divisor === 0) return false;
  return number > 1;
}

/** The largest primes that fit, descending. */
export function* largePrimes(): Generator<number, never> {
  for (let candidate = MOST_MODULUS; ; candidate -= 2) if (isPrime(candidate)) yield candidate;
}

/** The quotient is right to within one, and the remainder is then exact in 32 bits. */
function times(a: number, b: number, prime: number): number {
  const rest = (Math.imul(a, b) - Math.imul(Math.round((a * b) / prime), prime)) | 0;
  return rest + (prime & (rest >> 31));
}

export function inverse(value: number, prime: number): number {
  let power = 1;
  for (
    let [square, exponent] = [value, prime - 2];
    exponent > 0;
    exponent >>>= 1, square = times(square, square, prime)
  ) {
    if (exponent & 1) power = times(power, square, prime);
  }
  return power;
}

/** The coefficient of z^n in the product of a polynomial and a series. */
function productAt(polynomial: Int32Array, length: number, series: Int32Array, n: number, prime: number): number {
  // Halves of 16 bits keep 64 products exact in a double.
  let [low, high] = [0, 0];
  for (let first = 0, end = Math.min(length, n + 1); first < end; first += 60) {
    for (let index = first, last = Math.min(end, first + 60); index < last; index++) {
      low += (polynomial[index] & 0xffff) * series[n - index];
      high += (polynomial[index] >> 16) * series[n - index];
    }
    low %= prime;
    high %= prime;
  }
  return (low + high * 0x10000) % prime;
}

/** The shortest linear recurrence that fits the terms so far. */
export class Recurrence {
  terms: Int32Array = new Int32Array(64);
  count = 0;
  /** It holds for each term from this one on. */
  order = 0;
  /** Lowest first: times the series, it makes a polynomial of less than `order` terms. */
  denominator: Int32Array = new Int32Array(64).fill(1, 0, 1);
  #before: Int32Array = Int32Array.of(1);
  #beforeInverse = 1;
  #shift = 1;

  constructor(readonly prime: number) {}

  add(term: number): void {
    const { prime } = this;
    if (this.count + 2 >= this.terms.length) {
      [this.terms, this.denominator] = [this.terms, this.denominator].map((old) => {
        const longer = new Int32Array(2 * old.length);
        longer.set(old);
        return longer;
      });
    }
    const { denominator } = this;
    this.terms[this.count] = term;
    const discrepancy = productAt(denominator, this.order + 1, this.terms, this.count++, prime);
    if (discrepancy !== 0) {
      const old = 2 * this.order < this.count ? denominator.slice(0, this.order + 1) : undefined;
      const [before, shift] = [this.#before, this.#shift];
      const factor = times(discrepancy, this.#beforeInverse, prime);
      for (let index = 0; index < before.length; index++) {
        const difference = denominator[index + shift] - times(before[index], factor, prime);
        denominator[index + shift] = difference + (prime & (difference >> 31));
      }
      if (old)
        [this.order, this.#before, this.#beforeInverse, this.#shift] = [
          this.count - this.order,
          old,
          inverse(discrepancy, prime),
          0,
        ];
    }
    this.#shift++;
  }

  get numerator(): number[] {
    return range(this.order).map((n) => productAt(this.denominator, this.order + 1, this.terms, n, this.prime));
  }
}
