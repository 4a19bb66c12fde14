// The main job: a problem in, its count out.

import { checked } from "./check.js";
import type { PlanOptions } from "./plan.js";
import { everyShard } from "./plan.js";
import type { ProblemOptions } from "./problem.js";
import { parseProblem } from "./problem.js";
import type { CountResult } from "./result.js";
import { resultOf } from "./result.js";
import type { RunOptions, Runtime } from "./run.js";
import { runPlan } from "./run.js";

export interface CountOptions extends ProblemOptions, PlanOptions, RunOptions {
  /** Count again by an independent route, and fail with a "mismatch" if the two disagree. */
  check?: boolean;
}

export async function countOn(runtime: Runtime, options: CountOptions): Promise<CountResult> {
  const problem = parseProblem(options);
  return runtime.withRun(problem, options, async (run) => {
    const { totals, effort } = await runPlan(run, everyShard(run.plan), options);
    const result = resultOf(run.plan, totals, effort);
    return options.check ? checked(result, problem, run.plan, run.host, options) : result;
  });
}
