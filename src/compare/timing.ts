// Times strategies and whole counts with Tinybench, without letting any outlast the time limit.

import { setImmediate } from "node:timers/promises";
import { everyShard } from "../count/count.js";
import { costOf, type Plan } from "../count/plan.js";
import { weightedSum } from "../count/result.js";
import { TourcountError } from "../errors.js";
import { range, sum } from "../lists.js";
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

/** A first timing, and the means to repeat it. */
export interface Trial {
  timing: Timing & Partial<Tree>;
  limit: number;
  run(): unknown;
}

const WARM_UP_NODES = 1_500_000;
const ROUNDS = 7;
const ROUND_MS = 25;
/** Student's t at 95%, by the number of rounds. */
const STUDENT_T = [0, 0, 12.71, 4.3, 3.18, 2.78, 2.57, 2.45];
/** How far the memo may shrink a tree below what probes see. */
const MEMO_SAVING = 20;

export function tryStrategy(strategy: Strategy, limit: number): Trial {
  let count: bigint | undefined;
  function secondsUpTo(nodes: number): number {
    const start = performance.now();
    count = strategy.run("shipped", nodes);
    return (performance.now() - start) / 1000;
  }
  const trial = (timing: Trial["timing"]): Trial => ({ timing, limit, run: () => strategy.run("shipped") });
  secondsUpTo(WARM_UP_NODES);
  let seconds = secondsUpTo(WARM_UP_NODES);
  if (count === undefined) {
    const guess = strategy.estimate();
    const nodesInLimit = (limit * strategy.nodes) / seconds;
    if (guess.nodes < nodesInLimit * (strategy.rules.includes("memo") ? MEMO_SAVING : 2))
      seconds = secondsUpTo(nodesInLimit);
    if (count === undefined) {
      const nodes = Math.max(guess.nodes, strategy.nodes);
      return trial({
        ...guess,
        nodes,
        count: null,
        seconds: (seconds * nodes) / strategy.nodes,
        margin: null,
        estimated: true,
      });
    }
  }
  return trial({ ...strategy.tally(), count, seconds, margin: null, estimated: false });
}

/** As `count` runs it, starting threads included. */
export async function tryPlan(plan: Plan, limit: number, options: RunOptions): Promise<Trial> {
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const trial = (timing: Timing): Trial => ({ timing, limit, run: () => runPlan({ plan }, everyShard(plan), options) });
  const timeout = AbortSignal.timeout(Math.min(2 ** 31 - 1, Math.ceil(limit * 1000)));
  let fraction = 0;
  try {
    const { totals } = await runPlan({ plan }, everyShard(plan), {
      ...options,
      signal: AbortSignal.any(options.signal ? [options.signal, timeout] : [timeout]),
      onProgress(progress) {
        fraction = progress.fraction;
      },
    });
    return trial({ count: weightedSum(plan, totals), seconds: elapsed(), margin: null, estimated: false });
  } catch (error) {
    if (error !== timeout.reason && !(error instanceof TourcountError && error.code === "limit")) throw error;
    const seconds = fraction > 0.05 ? elapsed() / fraction : costOf(plan.parts) / 1e6;
    return trial({ count: null, seconds: Math.max(limit, seconds), margin: null, estimated: true });
  }
}

function summaryOf(times: number[]): Pick<Timing, "seconds" | "margin"> {
  const sorted = times.toSorted((a, b) => a - b);
  const mean = sum(times) / times.length;
  const error = Math.sqrt(sum(times.map((time) => (time - mean) ** 2)) / (times.length - 1) / times.length);
  return {
    seconds: (sorted[(times.length - 1) >> 1] + sorted[times.length >> 1]) / 2,
    margin: (STUDENT_T[times.length] * error) / mean,
  };
}

/** Refines the timings of the trials that fit their limit twice or more. They take turns, so a slow spell falls on all. */
export async function repeatInRounds(trials: readonly Trial[], signal?: AbortSignal): Promise<void> {
  const { Bench } = await import("tinybench");
  const roundsOf = ({ timing, limit }: Trial): number => (timing.estimated ? 0 : Math.floor(limit / timing.seconds));
  const times = new Map(trials.filter((trial) => roundsOf(trial) >= 2).map((trial): [Trial, number[]] => [trial, []]));
  for (const round of range(ROUNDS)) {
    for (const [trial, own] of times) {
      if (round >= roundsOf(trial)) continue;
      await setImmediate();
      signal?.throwIfAborted();
      const bench = new Bench({ time: ROUND_MS, iterations: 1, warmup: false, throws: true });
      const [{ result }] = await bench.add("run", trial.run, { async: true }).run();
      if (result.state === "completed") own.push(result.latency.p50 / 1000);
    }
  }
  for (const [trial, own] of times) Object.assign(trial.timing, summaryOf(own));
}
