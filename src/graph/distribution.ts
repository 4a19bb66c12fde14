// How many tours have each weight. As a list of counts, that is their total, and then each weight and its count, in rising order.

import { overLimit } from "../base/errors.js";
import { grouped } from "../base/grouped.js";
import { bigSum, chunks, range } from "../base/lists.js";
import type { Extreme, Term } from "./term.js";

const MOST_WEIGHTS = 1_000_000;

export class Distribution {
  readonly #counts = new Map<number, bigint>();
  #best: number | undefined;

  /** With an `extreme`, it keeps no other weight. */
  constructor(readonly extreme?: Extreme) {}

  add(weight: number, count: bigint): void {
    if (this.extreme) {
      const gain = (weight - (this.#best ?? weight)) * (this.extreme === "most" ? 1 : -1);
      if (gain < 0 || count === 0n) return;
      if (gain > 0) this.#counts.clear();
      this.#best = weight;
    }
    if (this.#counts.set(weight, count + (this.#counts.get(weight) ?? 0n)).size > MOST_WEIGHTS)
      throw overLimit(
        `the tours have over ${grouped(MOST_WEIGHTS)} different weights, which is the limit: round the weights, or add \`least\` or \`most\``,
      );
  }

  addCounts(counts: readonly bigint[], times = 1n): this {
    for (const [weight, count] of rowsIn(counts)) this.add(weight, times * count);
    return this;
  }

  get counts(): bigint[] {
    const rows = [...this.#counts].filter(([, count]) => count !== 0n).sort(([a], [b]) => a - b);
    return [bigSum(rows.map(([, count]) => count)), ...rows.flatMap(([weight, count]) => [BigInt(weight), count])];
  }
}

export const rowsIn = (counts: readonly bigint[]): [weight: number, count: bigint][] =>
  chunks(counts.slice(1), 2).map(([weight, count]) => [Number(weight), count]);

/** Adds up the counts of sets of a term's tours that have none in common. */
export function sumOfCounts({ weights, tallies = [] }: Term, lists: readonly (readonly bigint[])[]): bigint[] {
  if (!weights) return range(1 + tallies.length).map((place) => bigSum(lists.map((counts) => counts[place] ?? 0n)));
  return lists.reduce((all, counts) => all.addCounts(counts), new Distribution(weights.extreme)).counts;
}
