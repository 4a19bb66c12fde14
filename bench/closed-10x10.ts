// Counts a seeded random sample of the closed tours of 10x10, and estimates the whole count and its time from it.
// A shard that the journal lacks is added to it, and one that it has must come out the same.

import { groupBy, sum } from "../src/base/lists.js";
import { seededRandom, shuffled } from "../src/base/random.js";
import { costOfShards } from "../src/engine/engine.js";
import type { FrontierPart } from "../src/engine/frontier/plan/planner.js";
import { subtotalOf } from "../src/measure/formula.js";
import { NODE_RUNTIME } from "../src/node/runtime.js";
import { parseProblem } from "../src/problem/problem.js";
import { type Run, runPlan, type ShardLog } from "../src/run/run.js";
import { optionsIn, pathOf } from "./measure.js";

const SHARE = 0.02;

/** Shards that agree in their first `depth` degrees are drawn together, and share their first steps. */
function slicesOf({ shards }: FrontierPart, depth: number): number[][] {
  return [...groupBy(shards.keys(), (shard) => shards[shard].degrees.slice(0, depth).join()).values()];
}

/** A log that knows no shard, so that each is counted anew. */
const checking = (journal: ShardLog): ShardLog => ({
  counts: new Map(),
  append(shard, counts) {
    const saved = journal.counts.get(shard);
    if (!saved) journal.append(shard, counts);
    else if (saved.join() !== counts.join())
      throw new Error(`Shard ${shard} has ${counts}, but ${saved} in the journal.`);
  },
});

async function timedCount(run: Run, shards: number[]): Promise<{ tours: number; hours: number }> {
  const before = process.cpuUsage();
  const { totals } = await runPlan({ ...run, journal: checking(run.journal as ShardLog) }, shards, {});
  const { user, system } = process.cpuUsage(before);
  const { formula } = run.plan;
  return {
    tours: Number(subtotalOf(formula, totals)) / Number(formula.sums[formula.sums.length - 1].divisor),
    hours: (user + system) / 3.6e9,
  };
}

/** The ratio estimate of a total, from some values and the shares of the whole's estimated cost that gave them. */
function scaledUp(values: number[], shares: number[]): string {
  const total = sum(values) / sum(shares);
  const squares = sum(values.map((value, index) => (value - total * shares[index]) ** 2));
  const error = Math.sqrt((squares * values.length) / (values.length - 1)) / sum(shares);
  return `${total.toPrecision(3)} ± ${Math.round((100 * error) / total)}%`;
}

export function closed10x10(): Promise<void> {
  const { SEED = "1", DEPTH = "7", MEMORY = "20G" } = process.env;
  const options = { memory: MEMORY, checkpoint: pathOf("results/journals/closed-10x10.journal") };
  return NODE_RUNTIME.withRun(parseProblem(optionsIn("10x10 --closed")), options, async (run) => {
    const part = run.plan.parts[0] as FrontierPart;
    const slices = slicesOf(part, Number(DEPTH));
    const sample = shuffled(slices, seededRandom(Number(SEED))).slice(0, Math.ceil(SHARE * slices.length));
    const shares = sample.map(
      (own) => costOfShards(own.map((shard) => part.shards[shard])) / costOfShards(part.shards),
    );
    const [tours, hours]: number[][] = [[], []];
    for (const [index, shards] of sample.entries()) {
      const counted = await timedCount(run, shards);
      tours.push(counted.tours);
      hours.push(counted.hours);
      console.log(
        `${index + 1} of ${sample.length}: shards ${shards.join()} took ${counted.hours.toFixed(3)} core-hours.`,
      );
    }
    console.log(
      `${sample.flat().length} of ${part.shards.length} shards have ${(100 * sum(shares)).toFixed(1)}% of the estimated cost.`,
    );
    console.log(
      `The whole is estimated at ${scaledUp(tours, shares)} tours, in ${scaledUp(hours, shares)} core-hours.`,
    );
  });
}
