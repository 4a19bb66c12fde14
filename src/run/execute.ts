// Counts some of a plan's shards on this machine.

import { BacktrackRunner } from "../count/backtrack/runner.js";
import { FrontierRunner } from "../count/frontier/runner.js";
import { type Part, type Plan, type ShardRef, shardsOf } from "../count/plan.js";
import { groupBy, sum } from "../lists.js";
import type { PartRunner, RunContext } from "./context.js";

/** Any way of getting shards counted. It calls `onShard` once for each, in any order. */
export type Executor = (plan: Plan, shards: readonly number[], listener: ShardListener) => Promise<void>;

export interface ShardListener {
  onShard(shard: number, count: bigint): void;
  onProgress(fraction: number): void;
}

export function runnerFor(part: Part, context: RunContext, wantedCost?: number): PartRunner {
  if (part.engine === "backtrack") return new BacktrackRunner(part, context);
  const runner = new FrontierRunner(part, context, wantedCost);
  runner.refuseIfHopeless();
  return runner;
}

const costOf = (shards: readonly ShardRef[]): number => sum(shards.map(({ cost }) => cost));

export const localExecutor =
  (context: RunContext): Executor =>
  async (plan, wanted, listener) => {
    const all = shardsOf(plan);
    const shards = wanted.map((shard) => all[shard]);
    const totalCost = costOf(shards);
    let done = 0;
    for (const [part, own] of groupBy(shards, (shard) => shard.part)) {
      const runner = runnerFor(plan.parts[part], context, costOf(own));
      const preparation = costOf(own) * runner.preparationShare;
      await runner.prepare((fraction) => listener.onProgress((done + fraction * preparation) / totalCost));
      done += preparation;
      await context.crew.forEach(own, async ({ number, index, cost }) => {
        listener.onShard(number, await runner.count(index));
        done += cost * (1 - runner.preparationShare);
        listener.onProgress(done / totalCost);
      });
      runner.release();
    }
  };
