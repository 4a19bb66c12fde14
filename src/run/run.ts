// Runs a plan: has its shards counted, here or elsewhere, and keeps their counts.

import { badInput, mismatch } from "../base/errors.js";
import { sum } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import type { OptionsOf } from "../base/options.js";
import { TEXT } from "../base/options.js";
import { NOTE_OPTIONS, PROGRESS_OPTIONS, progressReporter } from "../base/progress.js";
import { parsePruning } from "../engine/backtrack/rules.js";
import type { Counts } from "../engine/engine.js";
import type { Host } from "../host/host.js";
import { type Hosts, RESOURCE_OPTIONS, withLocalHost } from "../host/local-host.js";
import type { Problem } from "../problem/problem.js";
import type { Executor, ShardListener } from "./execute.js";
import { hostExecutor } from "./execute.js";
import type { Departures, Plan } from "./plan.js";
import { makePlan, PLAN_OPTIONS, shardsOf } from "./plan.js";
import type { Effort } from "./result.js";
import { isSearch, totalsOf } from "./result.js";

/** What only Node can honour. */
const NODE_OPTIONS = {
  /** The path of a journal, which is started or resumed. */
  checkpoint: TEXT,
  /** The path of a shard file or a journal, whose plan is used in place of a new one. */
  plan: TEXT,
  /** The path of a shard file or a journal of the same problem, whose sweep orders are avoided: a second route for a long count. */
  unlike: TEXT,
  /** A folder for the frontier engine's tables, which are then kept there and not in memory, and used if they are there. */
  tables: TEXT,
  /** A redis:// URL. The shards are counted by `tourcount worker` processes. */
  queue: TEXT,
};

export const RUN_OPTIONS = {
  ...RESOURCE_OPTIONS,
  ...PLAN_OPTIONS,
  ...NODE_OPTIONS,
  ...PROGRESS_OPTIONS,
  ...NOTE_OPTIONS,
};

export type RunOptions = OptionsOf<typeof RUN_OPTIONS>;

/** Counts of shards that outlive the process. */
export interface ShardLog {
  readonly counts: ReadonlyMap<number, Counts>;
  append(shard: number, counts: Counts): void;
}

export interface Run {
  plan: Plan;
  host: Host;
  journal?: ShardLog;
  /** Default: the host counts. */
  executor?: Executor;
  /** When planning began, by `performance.now()`. */
  start?: number;
}

/** What differs between Node and other places where JavaScript runs. */
export interface Runs extends Hosts<RunOptions> {
  /** Gets a plan, from the planner or from a file, and whatever else the options ask for to run it. */
  withRun<T>(problem: Problem, options: RunOptions, work: (run: Run) => Promise<T>): Promise<T>;
}

/** The runs of a range of boards share one journal, which can also keep the counts of a single sweep. */
export interface RangeRuns extends Runs {
  logFor(plan: unknown, shards: number): ShardLog | undefined;
  /** Whether the journal has begun this board by itself. */
  hasBegun(problem: Problem): boolean;
}

export interface Runtime extends Runs {
  withRange<T>(boards: object, options: RunOptions, work: (runs: RangeRuns) => Promise<T>): Promise<T>;
}

function refuseNodeOptions(options: RunOptions): void {
  const needsNode = Object.keys(NODE_OPTIONS).find((name) => options[name as keyof RunOptions] !== undefined);
  if (needsNode) throw badInput(`${mention(needsNode)} needs Node: import "tourcount", not "tourcount/core"`);
}

/** Plans and runs on this thread. */
export const runningLocally =
  (departures?: Departures): Runs["withRun"] =>
  (problem, options, work) =>
    LOCAL_RUNTIME.withHost(options, async (host) => {
      const start = performance.now();
      return work({ plan: await makePlan(problem, options, host, departures), host, start });
    });

/** One thread, with no files and no network. */
export const LOCAL_RUNTIME: Runtime = {
  withRange(_boards, options, work) {
    refuseNodeOptions(options);
    return work({ ...LOCAL_RUNTIME, logFor: () => undefined, hasBegun: () => false });
  },
  withHost(options, work) {
    refuseNodeOptions(options);
    return withLocalHost(options, work);
  },
  withRun: runningLocally(),
};

/** Counts those of the shards that the journal lacks. Returns each part's totals over all of them. */
export async function runPlan(
  run: Run,
  shards: readonly number[],
  options: RunOptions,
): Promise<{ totals: bigint[]; effort: Effort }> {
  const { plan, host, journal, start = performance.now() } = run;
  const counts = new Map<number, Counts>();
  for (const shard of shards) if (journal?.counts.has(shard)) counts.set(shard, journal.counts.get(shard) as Counts);
  const missing = shards.filter((shard) => !counts.has(shard));
  if (counts.size > 0) options.onNote?.(`Resuming: ${counts.size} of ${shards.length} shards are in the journal.`);

  const all = shardsOf(plan);
  const costOf = (numbers: readonly number[]): number => sum(numbers.map((shard) => all[shard].cost));
  const report = progressReporter(options.onProgress, 1 - costOf(missing) / costOf(shards) || 0);
  const listener: ShardListener = {
    onProgress: report,
    onShard(shard, own) {
      journal?.append(shard, own);
      counts.set(shard, own);
    },
  };

  const nodesBefore = host.usage.nodes;
  const executor = run.executor ?? hostExecutor(host, { rules: parsePruning(options.pruning), build: "shipped" });
  await executor(plan, missing, listener);
  const nodes = isSearch(plan) && !run.executor ? { nodes: host.usage.nodes - nodesBefore } : {};
  const effort = { threads: host.threadsUsed, ...nodes };
  if (counts.size !== shards.length) throw mismatch(`only ${counts.size} of ${shards.length} shards were counted`);
  report(1);
  return { totals: totalsOf(plan, counts), effort: { ...effort, seconds: (performance.now() - start) / 1000 } };
}
