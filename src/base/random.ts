import { bigSum } from "./lists.js";

/** Numbers from 0 up to 1, the same for the same seed everywhere: a counter through MurmurHash3's finaliser. */
export function seededRandom(seed: number): () => number {
  let counter = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** The index at which the running total of `weights` passes `fraction` of their sum. */
export function indexByWeight(weights: readonly number[], fraction: number): number {
  let rest = fraction * weights.reduce((total, weight) => total + weight, 0);
  const index = weights.findIndex((weight) => {
    rest -= weight;
    return rest < 0;
  });
  return index < 0 ? weights.length - 1 : index;
}

export const shuffled = <T>(items: readonly T[], random: () => number): T[] =>
  items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);

/** A long stream for each seed and number, for draws that must be exactly even: Doty-Humphrey's sfc32. */
export class RandomStream {
  readonly #state: Int32Array;

  constructor(seed: number, ...numbers: number[]) {
    this.#state = Int32Array.of(seed, numbers[0] ?? 0, numbers[1] ?? 0, 1);
    for (let round = 0; round < 20; round++) this.word();
  }

  word(): number {
    const [a, b, c, counter] = this.#state;
    const word = (a + b + counter) | 0;
    this.#state.set([b ^ (b >>> 9), c + (c << 3), ((c << 21) | (c >>> 11)) + word, counter + 1]);
    return word >>> 0;
  }

  /** From 0 up to `bound`, each as likely as any other. */
  below(bound: bigint): bigint {
    const bits = bound.toString(2).length;
    for (;;) {
      let value = 0n;
      for (let have = 0; have < bits; have += 32) value = (value << 32n) | BigInt(this.word());
      value = BigInt.asUintN(bits, value);
      if (value < bound) return value;
    }
  }

  pick<T>(items: readonly T[]): T {
    return items[Number(this.below(BigInt(items.length)))];
  }

  pickByCount<T extends { count: bigint }>(items: readonly T[], total = bigSum(items.map(({ count }) => count))): T {
    let rest = this.below(total);
    return items.find(({ count }) => {
      rest -= count;
      return rest < 0n;
    }) as T;
  }
}

export const pickFrom = <T>(items: readonly T[], random: () => number): T => items[Math.floor(random() * items.length)];
