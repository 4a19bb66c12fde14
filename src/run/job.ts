// Gets a plan, from the planner or from a file, and has its shards counted, here or through a queue.
// Files and queues are loaded on demand, so that a small count does not wait for them.

import { type Pruning, parsePruning } from "../count/backtrack/rules.js";
import { type Detours, makePlan, type Plan, type PlanOptions, shardsOf } from "../count/plan.js";
import type { Problem } from "../count/problem.js";
import { type Effort, partTotals } from "../count/result.js";
import { mismatch } from "../errors.js";
import { sum } from "../lists.js";
import { type Progress, progressReporter, type ResourceOptions, resourcesFor, withContext } from "./context.js";
import { localExecutor, type ShardListener } from "./execute.js";
import type { Journal } from "./journal.js";

export interface RunOptions extends ResourceOptions {
  /** The backtracking engine's rules. Giving them makes it the default engine. */
  pruning?: Pruning;
  /** The path of a journal, which is started or resumed. */
  checkpoint?: string;
  /** The path of a shard file or a journal, whose plan is used in place of a new one. */
  plan?: string;
  /** A redis:// URL. The shards are counted by `tourcount worker` processes. */
  queue?: string;
  onProgress?(progress: Progress): void;
  /** Remarks for a person who is waiting, such as how much of a journal was done. */
  onNote?(note: string): void;
}

export interface Job {
  plan: Plan;
  journal?: Journal;
  /** When planning began, by `performance.now()`. */
  start?: number;
}

export function planFor(problem: Problem, options: PlanOptions & RunOptions, detours?: Detours): Plan {
  const wantsRules = options.pruning !== undefined && (options.engine ?? "auto") === "auto";
  return makePlan(problem, wantsRules ? { ...options, engine: "backtrack" } : options, detours);
}

export async function openJob<T>(
  problem: Problem,
  options: PlanOptions & RunOptions,
  work: (job: Job) => Promise<T>,
): Promise<T> {
  const start = performance.now();
  // Bad options are refused before a journal is made.
  resourcesFor(options);
  parsePruning(options.pruning);
  options.signal?.throwIfAborted();
  const given =
    options.plan === undefined ? undefined : (await import("./plan-file.js")).readPlan(options.plan, problem, options);
  const newPlan = (): Plan => given ?? planFor(problem, options);
  if (options.checkpoint === undefined) return work({ plan: newPlan(), start });

  const { Journal } = await import("./journal.js");
  const journal = new Journal(options.checkpoint, problem, options, newPlan);
  try {
    return await work({ plan: journal.plan, journal, start });
  } finally {
    journal.close();
  }
}

/** Counts those of the shards that the journal lacks. Returns each part's total over all of them. */
export async function runPlan(
  job: Job,
  shards: readonly number[],
  options: RunOptions,
): Promise<{ totals: bigint[]; effort: Effort }> {
  const { plan, journal, start = performance.now() } = job;
  const counts = new Map<number, bigint>();
  for (const shard of shards) if (journal?.counts.has(shard)) counts.set(shard, journal.counts.get(shard) as bigint);
  const missing = shards.filter((shard) => !counts.has(shard));
  if (counts.size > 0) options.onNote?.(`Resuming: ${counts.size} of ${shards.length} shards are in the journal.`);

  const all = shardsOf(plan);
  const costOf = (numbers: readonly number[]): number => sum(numbers.map((shard) => all[shard].cost));
  const report = progressReporter(options.onProgress, 1 - costOf(missing) / costOf(shards) || 0);
  const listener: ShardListener = {
    onProgress: report,
    onShard(shard, count) {
      journal?.append(shard, count);
      counts.set(shard, count);
    },
  };

  let effort: Omit<Effort, "seconds"> = { threads: 1 };
  if (options.queue === undefined) {
    effort = await withContext(options, async (context) => {
      await localExecutor(context)(plan, missing, listener);
      const threads = context.crew.threadsUsed;
      return plan.engine === "backtrack" ? { threads, nodes: context.usage.nodes } : { threads };
    });
  } else {
    const { queueExecutor } = await import("./queue/coordinator.js");
    await queueExecutor(options.queue, options)(plan, missing, listener);
  }
  if (counts.size !== shards.length) throw mismatch(`only ${counts.size} of ${shards.length} shards were counted`);
  report(1);
  return { totals: partTotals(plan, counts), effort: { ...effort, seconds: (performance.now() - start) / 1000 } };
}
