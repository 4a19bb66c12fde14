// Times strategies and whole counts with Tinybench, without letting any outlast the time limit.

import { setImmediate } from "node:timers/promises";
import { everyShard } from "../count/count.js";
import { costOf, type Plan } from "../count/plan.js";
import { weightedSum } from "../count/result.js";
import { TourcountError } from "../errors.js";
import { type RunOptions, runPlan } from "../run/job.js";
import type { Strategy, Tree } from "./tree.js";

export interface Timing {
  /** Null in an estimate. */
  count: bigint | null;
  /** The median. */
  seconds: number;
  /** The relative margin of error, at 95%; null if there was one run or none. */
  margin: number | null;
  /** Whether the run would outlast the time limit, so that its time and its tree are estimates. */
  estimated: boolean;
}

const WARM_UP_NODES = 1_500_000;
const SAMPLING_SECONDS = 0.25;
const RUNS = 5;
/** How far the memo may shrink a tree below what probes see. */
const MEMO_SAVING = 20;

/** `firstSeconds` is the time of a run that was just made, which stands if no more fit in the limit. */
async function timeAgain(
  run: () => unknown,
  firstSeconds: number,
  limit: number,
  signal?: AbortSignal,
): Promise<Pick<Timing, "seconds" | "margin">> {
  const iterations = Math.min(RUNS, Math.floor(limit / firstSeconds));
  if (iterations < 2) return { seconds: firstSeconds, margin: null };
  const { Bench } = await import("tinybench");
  const bench = new Bench({ time: 1000 * Math.min(limit, SAMPLING_SECONDS), iterations, warmup: false, throws: true });
  const [{ result }] = await bench.add("run", run, { async: true }).run();
  signal?.throwIfAborted();
  if (result.state !== "completed") throw new Error(`the timing ended as ${result.state}`);
  return { seconds: result.latency.p50 / 1000, margin: result.latency.rme / 100 };
}

function secondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

export async function timeStrategy(strategy: Strategy, limit: number, signal?: AbortSignal): Promise<Timing & Tree> {
  let count: bigint | undefined;
  const runUpTo = (nodes: number): number =>
    secondsOf(() => {
      count = strategy.run("shipped", nodes);
    });
  runUpTo(WARM_UP_NODES);
  await setImmediate();
  let seconds = runUpTo(WARM_UP_NODES);
  if (count === undefined) {
    const guess = strategy.estimate();
    const nodesInLimit = (limit * strategy.nodes) / seconds;
    if (guess.nodes < nodesInLimit * (strategy.rules.includes("memo") ? MEMO_SAVING : 2))
      seconds = runUpTo(nodesInLimit);
    if (count === undefined) {
      const nodes = Math.max(guess.nodes, strategy.nodes);
      return {
        ...guess,
        nodes,
        count: null,
        seconds: (seconds * nodes) / strategy.nodes,
        margin: null,
        estimated: true,
      };
    }
  }
  const timing = await timeAgain(() => strategy.run("shipped"), seconds, limit, signal);
  return { ...timing, ...strategy.tally(), count, estimated: false };
}

/** As `count` runs it, starting threads included. */
export async function timePlan(plan: Plan, limit: number, options: RunOptions): Promise<Timing> {
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const timeout = AbortSignal.timeout(Math.min(2 ** 31 - 1, Math.ceil(limit * 1000)));
  let [seconds, fraction] = [costOf(plan.parts) / 1e6, 0];
  try {
    const { totals } = await runPlan({ plan }, everyShard(plan), {
      ...options,
      signal: AbortSignal.any(options.signal ? [options.signal, timeout] : [timeout]),
      onProgress(progress) {
        fraction = progress.fraction;
      },
    });
    const timing = await timeAgain(
      () => runPlan({ plan }, everyShard(plan), options),
      elapsed(),
      limit,
      options.signal,
    );
    return { ...timing, count: weightedSum(plan, totals), estimated: false };
  } catch (error) {
    if (error !== timeout.reason && !(error instanceof TourcountError && error.code === "limit")) throw error;
    if (fraction > 0) seconds = elapsed() / fraction;
    return { count: null, seconds: Math.max(limit, seconds), margin: null, estimated: true };
  }
}
