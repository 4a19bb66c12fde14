// Times strategies and whole counts with Tinybench, without letting any outlast the time limit.

import type { Bench } from "tinybench";
import { fault, isOverLimit } from "../base/errors.js";
import { eitherSignal, timeoutAfter, yieldToEvents } from "../base/events.js";
import { range } from "../base/lists.js";
import { subtotalOf } from "../measure/formula.js";
import { withNodeHost } from "../node/host/host.js";
import type { Timing, Tree } from "../render/rows.js";
import { costOfAll, everyShard, type Plan } from "../run/plan.js";
import { type RunOptions, runPlan } from "../run/run.js";
import type { Strategy } from "./tree.js";

/** A first timing, and the means to repeat it. */
export interface Trial {
  timing: Timing & Partial<Tree>;
  limit: number;
  run(): unknown;
}

const WARM_UP_NODES = 1_500_000;
const ROUNDS = 7;
const ROUND_MS = 25;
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
  const run = (own: RunOptions): ReturnType<typeof runPlan> =>
    withNodeHost(own, (host) => runPlan({ plan, host }, everyShard(plan), own));
  const trial = (timing: Timing): Trial => ({ timing, limit, run: () => run(options) });
  const timeout = timeoutAfter(limit * 1000);
  let fraction = 0;
  try {
    const { totals } = await run({
      ...options,
      signal: eitherSignal(options.signal, timeout),
      onProgress(progress) {
        fraction = progress.fraction;
      },
    });
    return trial({ count: subtotalOf(plan.formula, totals), seconds: elapsed(), margin: null, estimated: false });
  } catch (error) {
    if (error !== timeout.reason && !isOverLimit(error)) throw error;
    const seconds = fraction > 0.05 ? elapsed() / fraction : costOfAll(plan.parts) / 1e6;
    return trial({ count: null, seconds: Math.max(limit, seconds), margin: null, estimated: true });
  }
}

/** Tinybench's statistics of the rounds, which were timed apart so that the trials could take turns. */
function summaryOf(bench: Bench, times: number[]): Pick<Timing, "seconds" | "margin"> {
  let round = 0;
  const replay = (): { overriddenDuration: number } => ({ overriddenDuration: times[round++ % times.length] });
  const [{ result }] = bench.add("rounds", replay, { async: false }).runSync();
  if (result.state !== "completed") throw fault(`timing failed: ${result.state}`);
  return { seconds: result.latency.p50, margin: result.latency.rme / 100 };
}

/** Refines the timings of the trials that fit their limit twice or more. They take turns, so a slow spell falls on all. */
export async function repeatInRounds(trials: readonly Trial[], signal?: AbortSignal): Promise<void> {
  const { Bench } = await import("tinybench");
  const roundsOf = ({ timing, limit }: Trial): number => (timing.estimated ? 0 : Math.floor(limit / timing.seconds));
  const times = new Map(trials.filter((trial) => roundsOf(trial) >= 2).map((trial): [Trial, number[]] => [trial, []]));
  for (const round of range(ROUNDS)) {
    for (const [trial, own] of times) {
      if (round >= roundsOf(trial)) continue;
      await yieldToEvents();
      signal?.throwIfAborted();
      const bench = new Bench({ time: ROUND_MS, iterations: 1, warmup: false, throws: true });
      const [{ result }] = await bench.add("run", trial.run, { async: true }).run();
      if (result.state === "completed") own.push(result.latency.p50 / 1000);
    }
  }
  for (const [trial, own] of times) {
    Object.assign(trial.timing, summaryOf(new Bench({ time: 0, iterations: own.length, warmup: false }), own));
  }
}
