// Counts some of a plan's shards on a host.

import { groupBy } from "../base/lists.js";
import type { Counts, PartRunner } from "../engine/engine.js";
import { costOfShards } from "../engine/engine.js";
import { type EngineSettings, engineNamed } from "../engine/engines.js";
import type { Host } from "../host/host.js";
import { type Plan, type ShardRef, shardsOf } from "./plan.js";

/** Any way of getting shards counted. It calls `onShard` once for each, in any order. */
export type Executor = (plan: Plan, shards: readonly number[], listener: ShardListener) => Promise<void>;

export interface ShardListener {
  onShard(shard: number, counts: Counts): void;
  onProgress(fraction: number): void;
}

export async function runnerFor(
  plan: Plan,
  index: number,
  host: Host,
  settings: EngineSettings,
  wanted?: readonly number[],
): Promise<PartRunner> {
  const part = plan.parts[index];
  return engineNamed(part.engine).open(part, { host, settings, subject: { plan, part: index }, wanted });
}

export const hostExecutor =
  (host: Host, settings: EngineSettings): Executor =>
  async (plan, wanted, listener) => {
    const all = shardsOf(plan);
    const shards = wanted.map((shard) => all[shard]);
    const totalCost = costOfShards(shards);
    let done = 0;
    for (const [part, own] of groupBy(shards, (shard) => shard.part)) {
      const byIndex = new Map(own.map((shard) => [shard.index, shard]));
      const indices = [...byIndex.keys()];
      const runner = await runnerFor(plan, part, host, settings, indices);
      const { preparationShare = 0 } = runner;
      const preparation = costOfShards(own) * preparationShare;
      await runner.prepare?.((fraction) => listener.onProgress((done + fraction * preparation) / totalCost));
      done += preparation;
      let headway = 0;
      const report = (): void => listener.onProgress((done + headway * (1 - preparationShare)) / totalCost);
      const onCounts = (index: number, counts: Counts): void => {
        const { number, cost } = byIndex.get(index) as ShardRef;
        listener.onShard(number, counts);
        done += cost * (1 - preparationShare);
        report();
      };
      await runner.countEach(indices, onCounts, (cost) => {
        headway = cost;
        report();
      });
      runner.release?.();
    }
  };
