// What a count would take, from a timed sample of its dearest part.

import { seconds } from "../base/errors.js";
import { leastBy } from "../base/lists.js";
import { estimateBacktrack } from "../engine/backtrack/estimate.js";
import { parsePruning } from "../engine/backtrack/rules.js";
import { estimateFrontier } from "../engine/frontier/estimate.js";
import type { PartEstimate } from "../engine/host.js";
import type { CountOptions } from "./count.js";
import { costOf, type Engine, makePlan, shardsOf } from "./plan.js";
import { type ProblemFields, parseProblem, problemInWords } from "./problem.js";
import type { Runtime } from "./run.js";

export interface EstimateOptions extends Omit<CountOptions, "check" | "checkpoint" | "plan" | "queue"> {
  /** About the most seconds to spend on the sample. Default: 20. */
  timeLimit?: number;
}

export interface Estimate extends ProblemFields {
  description: string;
  engine: Engine;
  shards: number;
  threads: number;
  /** The count's time and peak memory on this machine. */
  seconds: number;
  memoryBytes: number;
  /** The time that this estimate took. */
  sampleSeconds: number;
}

const SAMPLE_SHARE = 0.04;
const LEAST_SAMPLE_SECONDS = 0.02;
const DEFAULT_TIME_LIMIT = 20;

export async function estimateOn(runtime: Runtime, options: EstimateOptions): Promise<Estimate> {
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const problem = parseProblem(options);
  const timeLimit = seconds("--time-limit", options.timeLimit ?? DEFAULT_TIME_LIMIT);

  return runtime.withHost(options, async (host) => {
    const plan = await makePlan(problem, options, host);
    const planning = elapsed();
    const cost = costOf(plan.parts);
    const { threads } = host;
    const budget = Math.min(timeLimit, Math.max(LEAST_SAMPLE_SECONDS, (SAMPLE_SHARE * cost) / 1e6 / threads));
    const deadline = performance.now() + budget * 1000;
    let whole: PartEstimate = { seconds: 0, tableBytes: 0, diskBytes: 0, leastBytes: [0, 0] };
    if (cost > 0) {
      const part = leastBy(plan.parts, (candidate) => -costOf([candidate]));
      const sample = await (part.engine === "frontier"
        ? estimateFrontier(part, host, deadline)
        : estimateBacktrack(part, host, parsePruning(options.pruning), deadline));
      whole = { ...sample, seconds: (sample.seconds * cost) / costOf([part]) };
    }
    return {
      ...problem.fields,
      description: problemInWords(problem.fields),
      engine: plan.engine,
      shards: shardsOf(plan).length,
      threads,
      seconds: planning + whole.seconds,
      memoryBytes: Math.round(host.memory - host.workBytes + whole.tableBytes),
      sampleSeconds: elapsed(),
    };
  });
}
