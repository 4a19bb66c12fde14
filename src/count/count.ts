// The main job: a problem in, its count out.

import { mismatch, overLimit } from "../errors.js";
import { range } from "../lists.js";
import { openJob, type RunOptions, runPlan } from "../run/job.js";
import { secondRoute } from "./check.js";
import { type Plan, type PlanOptions, shardsOf } from "./plan.js";
import { type Problem, type ProblemOptions, parseProblem } from "./problem.js";
import { type CountResult, resultOf } from "./result.js";

export interface CountOptions extends ProblemOptions, PlanOptions, RunOptions {
  /** Count again by an independent route, and fail with a "mismatch" if the two disagree. */
  check?: boolean;
}

export const everyShard = (plan: Plan): number[] => range(shardsOf(plan).length);

const figuresOf = ({ count, byStart, fixedBy }: CountResult): string =>
  String([count, byStart, Object.values(fixedBy ?? {})]);

/** Counts again on this machine, whatever journal or queue the first count used. */
export async function checked(
  result: CountResult,
  problem: Problem,
  first: Plan,
  options: RunOptions,
): Promise<CountResult> {
  const route = secondRoute(problem, first);
  if (!route && first.reason) return { ...result, checkedBy: "its proof alone, as the board is too large to count" };
  if (!route) throw overLimit(`the count is ${result.count}, but --check has no second route that reaches this board`);

  options.onNote?.(`Checking by ${route.words}.`);
  const { totals, effort } = await runPlan({ plan: route.plan }, everyShard(route.plan), {
    ...options,
    queue: undefined,
  });
  const second = resultOf(route.plan, totals, effort);
  if (figuresOf(second) !== figuresOf(result)) {
    throw mismatch(
      `the counts disagree: ${result.count} by the ${result.engine} engine, but ${second.count} by ${route.words}`,
    );
  }
  return { ...result, checkedBy: route.words };
}

export async function countTours(options: CountOptions): Promise<CountResult> {
  const problem = parseProblem(options);
  return openJob(problem, options, async (job) => {
    const { totals, effort } = await runPlan(job, everyShard(job.plan), options);
    const result = resultOf(job.plan, totals, effort);
    return options.check ? checked(result, problem, job.plan, options) : result;
  });
}
