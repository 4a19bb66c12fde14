// The main job: a problem in, its count out.

import { badInput } from "../base/errors.js";
import { range } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { refused, SWITCH } from "../base/options.js";
import { progressReporter } from "../base/progress.js";
import type { ProblemFields } from "../problem/problem.js";
import { PROBLEM_OPTIONS, parseProblem } from "../problem/problem.js";
import { WEIGHT_OPTIONS } from "../problem/weighing.js";
import { problemInWords } from "../problem/words.js";
import { checked } from "./check.js";
import { runnerFor } from "./execute.js";
import { type EngineUsed, engineOf, everyShard, shardsOf } from "./plan.js";
import type { CountResult } from "./result.js";
import { resultOfPlan } from "./result.js";
import type { Runs } from "./run.js";
import { LOCAL_RUNTIME, RUN_OPTIONS, runningLocally, runPlan } from "./run.js";

export const COUNT_OPTIONS = {
  ...PROBLEM_OPTIONS,
  ...WEIGHT_OPTIONS,
  ...RUN_OPTIONS,
  /** Count again by an independent route, and fail with a "mismatch" if the two disagree. */
  check: SWITCH,
};

export type CountOptions = OptionsOf<typeof COUNT_OPTIONS>;

const NO_COUNT = refused("no shard is counted");

export const PREPARE_OPTIONS = { ...COUNT_OPTIONS, check: NO_COUNT, checkpoint: NO_COUNT, queue: NO_COUNT };

export async function countOn(runtime: Runs, options: CountOptions): Promise<CountResult> {
  const problem = parseProblem(options);
  return runtime.withRun(problem, options, async (run) => {
    const { totals, effort } = await runPlan(run, everyShard(run.plan), options);
    const result = resultOfPlan(run.plan, totals, effort);
    return options.check ? checked(result, problem, run.plan, run.host, options) : result;
  });
}

/** Counts on this thread, unless the plan has a part whose estimated cost is above so many microseconds. */
export const countIfCheap = (options: CountOptions, mostCost: number): Promise<CountResult> =>
  countOn({ ...LOCAL_RUNTIME, withRun: runningLocally({ mostCost }) }, options);

export interface Preparation extends ProblemFields {
  description: string;
  engine: EngineUsed;
  /** How many shards share the tables, and how large those are. */
  shards: number;
  tableBytes: number;
  seconds: number;
}

/** Builds what all shards share, and stops. */
export async function prepareOn(runtime: Runs, options: CountOptions): Promise<Preparation> {
  if (options.tables === undefined) throw badInput("`prepare` needs `tables: DIR`, to keep what it builds");
  const problem = parseProblem(options);
  const start = performance.now();
  return runtime.withRun(problem, options, async ({ plan, host }) => {
    const report = progressReporter(options.onProgress);
    for (const part of range(plan.parts.length)) {
      const runner = await runnerFor(plan, part, host, { rules: [], build: "shipped" });
      await runner.prepare?.((fraction) => report((part + fraction) / plan.parts.length));
      runner.release?.();
    }
    const sizes = { shards: shardsOf(plan).length, tableBytes: host.usage.trunkBytes };
    const seconds = (performance.now() - start) / 1000;
    return {
      ...problem.fields,
      description: problemInWords(problem.fields),
      engine: engineOf(plan.parts),
      ...sizes,
      seconds,
    };
  });
}
