// Counts some of a plan's shards on a host.

import { groupBy, sum } from "../base/lists.js";
import type { BacktrackSettings } from "../engine/backtrack/runner.js";
import { BacktrackRunner } from "../engine/backtrack/runner.js";
import { subsetsRunner } from "../engine/backtrack/subsets.js";
import { cluesRunner } from "../engine/clues/part.js";
import type { KernelSwitches } from "../engine/frontier/kernel/kernel.js";
import { FrontierRunner } from "../engine/frontier/run/runner.js";
import type { Host, PartRunner } from "../engine/host.js";
import type { MultipathSwitches } from "../engine/multipath/kernel.js";
import { MultipathRunner } from "../engine/multipath/runner.js";
import { type Plan, type ShardRef, shardsOf } from "./plan.js";

/** Any way of getting shards counted. It calls `onShard` once for each, in any order. */
export type Executor = (plan: Plan, shards: readonly number[], listener: ShardListener) => Promise<void>;

export interface ShardListener {
  onShard(shard: number, count: bigint): void;
  onProgress(fraction: number): void;
}

/** How the engines go about it. No setting changes a count. */
export type EngineSettings = BacktrackSettings & KernelSwitches & MultipathSwitches;

export async function runnerFor(
  plan: Plan,
  index: number,
  host: Host,
  settings: EngineSettings,
  wanted?: readonly number[],
): Promise<PartRunner> {
  const part = plan.parts[index];
  if (part.engine === "backtrack") return new BacktrackRunner(part, host, settings);
  if (part.engine === "subsets") return subsetsRunner(part, host);
  if (part.engine === "clues") return cluesRunner(part, host);
  if (part.engine === "multipath") return new MultipathRunner(part, host, settings);
  return FrontierRunner.open(part, { plan, part: index }, host, settings, wanted);
}

const costOf = (shards: readonly ShardRef[]): number => sum(shards.map(({ cost }) => cost));

export const hostExecutor =
  (host: Host, settings: EngineSettings): Executor =>
  async (plan, wanted, listener) => {
    const all = shardsOf(plan);
    const shards = wanted.map((shard) => all[shard]);
    const totalCost = costOf(shards);
    let done = 0;
    for (const [part, own] of groupBy(shards, (shard) => shard.part)) {
      const byIndex = new Map(own.map((shard) => [shard.index, shard]));
      const indices = [...byIndex.keys()];
      const runner = await runnerFor(plan, part, host, settings, indices);
      const preparation = costOf(own) * runner.preparationShare;
      await runner.prepare((fraction) => listener.onProgress((done + fraction * preparation) / totalCost));
      done += preparation;
      await runner.countEach(indices, (index, count) => {
        const { number, cost } = byIndex.get(index) as ShardRef;
        listener.onShard(number, count);
        done += cost * (1 - runner.preparationShare);
        listener.onProgress(done / totalCost);
      });
      runner.release();
    }
  };
