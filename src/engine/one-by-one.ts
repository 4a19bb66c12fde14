// A search counts by weight as it meets each tour, and picks the best ones by going through a shard again.

import { Distribution, sumOfCounts } from "../graph/distribution.js";
import type { Weights } from "../graph/term.js";
import type { Host, Job } from "../host/host.js";
import { type Counts, costOf, numbersWithin, type Part, type Picker } from "./engine.js";

/** The tours that a task is to give: of those that have this weight, the ones with these ascending numbers. */
export interface Wanted {
  weight: number;
  numbers: bigint[];
}

export interface SearchOutcome {
  count: bigint | Counts;
  nodes: number;
  picked?: number[][];
}

export class Weighings {
  readonly #distribution: Distribution;
  readonly #picked: number[][] = [];
  #passed = 0n;

  /** Each tour counts so many `times`. */
  constructor(
    { extreme }: Weights,
    readonly times: bigint,
    readonly wanted?: Wanted,
  ) {
    this.#distribution = new Distribution(extreme);
  }

  add(weight: number, tour: ArrayLike<number>): void {
    this.#distribution.add(weight, this.times);
    if (weight !== this.wanted?.weight) return;
    this.#passed += this.times;
    while (this.wanted.numbers[this.#picked.length] < this.#passed) this.#picked.push(Array.from(tour));
  }

  outcome(nodes: number): SearchOutcome {
    return { count: this.#distribution.counts, nodes, picked: this.#picked };
  }
}

/** For a part whose shards are each a task of one job. */
export async function pickerOfTasks<Task extends { wanted?: Wanted }>(
  part: Part,
  host: Host,
  job: Job<Task, SearchOutcome>,
  taskOf: (shard: number) => Task,
  pathOf: (tour: number[]) => number[],
): Promise<Picker> {
  const cost = costOf(part);
  const byShard: Counts[] = [];
  await host.forEach([...part.shards.keys()], async (shard) => {
    byShard[shard] = (await host.run(job, taskOf(shard), cost)).count as Counts;
  });
  const counts = sumOfCounts(part.term, byShard);
  const sizes = byShard.map(([count, weight]) => (weight === counts[1] ? count : 0n));
  return {
    counts,
    numbers: counts[0],
    async toursAt(all) {
      const picked: number[][][] = [];
      await host.forEach([...numbersWithin(sizes, all).entries()], async ([shard, numbers]) => {
        const task = { ...taskOf(shard), wanted: { weight: Number(counts[1]), numbers } };
        if (numbers.length > 0) picked[shard] = (await host.run(job, task, cost)).picked ?? [];
      });
      return picked.flat().map(pathOf);
    },
  };
}
