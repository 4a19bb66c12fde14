// What a count would take, from a timed sample of its dearest part.

import { seconds } from "../errors.js";
import { leastBy } from "../lists.js";
import { PROCESS_BYTES, THREAD_BYTES, withContext } from "../run/context.js";
import { planFor } from "../run/job.js";
import { sampleBacktrack } from "./backtrack/sample.js";
import type { CountOptions } from "./count.js";
import { sampleFrontier } from "./frontier/sample.js";
import { costOf, type Engine, shardsOf } from "./plan.js";
import { type ProblemFields, parseProblem, problemInWords } from "./problem.js";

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

/** The wall time and the memory for tables that one part would take. */
export interface Sample {
  seconds: number;
  tableBytes: number;
}

const SAMPLE_SHARE = 0.04;
const LEAST_SAMPLE_SECONDS = 0.02;
const DEFAULT_TIME_LIMIT = 20;

export async function estimateCount(options: EstimateOptions): Promise<Estimate> {
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const problem = parseProblem(options);
  const timeLimit = seconds("--time-limit", options.timeLimit ?? DEFAULT_TIME_LIMIT);
  const plan = planFor(problem, options);
  const planning = elapsed();
  const cost = costOf(plan.parts);

  return withContext(options, async (context) => {
    const { threads } = context.crew;
    const budget = Math.min(timeLimit, Math.max(LEAST_SAMPLE_SECONDS, (SAMPLE_SHARE * cost) / 1e6 / threads));
    const deadline = performance.now() + budget * 1000;
    let whole: Sample = { seconds: 0, tableBytes: 0 };
    if (cost > 0) {
      const part = leastBy(plan.parts, (candidate) => -costOf([candidate]));
      const sample = await (part.engine === "frontier"
        ? sampleFrontier(part, context, deadline)
        : sampleBacktrack(part, context, deadline));
      whole = { ...sample, seconds: (sample.seconds * cost) / costOf([part]) };
    }
    return {
      ...problem.fields,
      description: problemInWords(problem.fields),
      engine: plan.engine,
      shards: shardsOf(plan).length,
      threads,
      seconds: planning + whole.seconds,
      memoryBytes: Math.round(PROCESS_BYTES + threads * THREAD_BYTES + whole.tableBytes),
      sampleSeconds: elapsed(),
    };
  });
}
