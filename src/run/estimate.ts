// What a count would take, from a timed sample of its most expensive part.

import { formatBytes } from "../base/bytes.js";
import { leastBy, omit } from "../base/lists.js";
import { type OptionsOf, SECONDS } from "../base/options.js";
import { progressReporter } from "../base/progress.js";
import { parsePruning } from "../engine/backtrack/rules.js";
import { costOf, estimateByCost, type PartEstimate, USUAL_SECONDS_A_COST } from "../engine/engine.js";
import { engineNamed } from "../engine/engines.js";
import { THREAD_START_COST, wayToMemory } from "../host/host.js";
import { type ProblemFields, parseProblem } from "../problem/problem.js";
import { problemInWords } from "../problem/words.js";
import { COUNT_OPTIONS } from "./count.js";
import { costOfAll, type EngineUsed, engineOf, makePlan, shardsOf } from "./plan.js";
import type { Runtime } from "./run.js";

export const ESTIMATE_OPTIONS = {
  ...omit(COUNT_OPTIONS, "check", "checkpoint", "plan", "unlike", "queue"),
  /** The most seconds to spend. Default: 20. */
  timeLimit: SECONDS,
};

export type EstimateOptions = OptionsOf<typeof ESTIMATE_OPTIONS>;

export interface Estimate extends ProblemFields {
  description: string;
  engine: EngineUsed;
  shards: number;
  threads: number;
  /** The count's time and peak memory on this machine. */
  seconds: number;
  memoryBytes: number;
  /** Where the count could not be sampled to its seam: the least and the most time that it is likely to take. */
  secondsRange?: [number, number];
  /** What its tables would take with `tables`. */
  diskBytes: number;
  /** Why the count would be refused on this machine with these options, if it would. */
  refusal?: string;
  /** The time that this estimate took. */
  sampleSeconds: number;
}

const SAMPLE_SHARE = 0.3;
/** A shorter sample is mostly warming up, so a count of about this long is simply run. */
const LEAST_SAMPLE_SECONDS = 1.5;
/** A sample's last tasks end after its deadline. */
const SHARE_OF_LIMIT = 0.6;
/** They are given up at this share, but not before threads have had time to start. */
const CUT_OFF_SHARE = 0.9;
const LEAST_GRACE_MS = 2000;
const TICK_MS = 200;
/** What is set aside for Node and its threads is an upper bound. */
const OVERHEAD_USED = 0.8;
/** What Node takes for a count that starts no threads. */
const LONE_PROCESS_BYTES = 64 * 2 ** 20;
const DEFAULT_TIME_LIMIT = 20;
/** The factor by which a cost that was not timed may be out. */
const UNTIMED_DOUBT = 8;

export async function estimateOn(runtime: Runtime, options: EstimateOptions): Promise<Estimate> {
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const problem = parseProblem(options);
  const timeLimit = options.timeLimit ?? DEFAULT_TIME_LIMIT;

  const report = progressReporter(options.onProgress);
  report(0);

  return runtime.withHost(options, async (host) => {
    const plan = await makePlan(problem, options, host);
    const planning = elapsed();
    const cost = costOfAll(plan.parts);
    const { threads } = host;
    const forecast = (cost * USUAL_SECONDS_A_COST) / threads;
    const wanted = Math.max(Math.min(LEAST_SAMPLE_SECONDS, 0.02 + 4 * forecast), SAMPLE_SHARE * forecast);
    const budget = Math.min(Math.max(0, timeLimit * SHARE_OF_LIMIT - planning), wanted);
    const deadline = performance.now() + budget * 1000;
    const cutOff = Math.max(start + timeLimit * CUT_OFF_SHARE * 1000, deadline + LEAST_GRACE_MS);
    const ticker = setInterval(() => report(Math.min(0.99, elapsed() / (planning + budget))), TICK_MS);
    let costliest: PartEstimate = { seconds: 0, tableBytes: 0, diskBytes: 0, diskTableBytes: 0 };
    let scale = 1;
    try {
      if (cost > 0) {
        const part = leastBy(plan.parts, (candidate) => -costOf(candidate));
        scale = cost / costOf(part);
        const settings = { rules: parsePruning(options.pruning), build: "shipped" as const };
        const timed = await engineNamed(part.engine).estimate?.(part, { host, settings }, { deadline, cutOff });
        costliest = timed ?? estimateByCost(part, host, UNTIMED_DOUBT);
      }
    } finally {
      clearInterval(ticker);
    }
    report(1);
    const needsNoThreads = host.threadsUsed === 1 && cost <= THREAD_START_COST;
    const overhead = Math.min(
      OVERHEAD_USED * (host.memory - host.workBytes),
      needsNoThreads ? LONE_PROCESS_BYTES : Infinity,
    );
    const onDisk = options.tables !== undefined;
    const memoryBytes = Math.round(
      overhead +
        (onDisk || (costliest.tableBytes > host.workBytes && !costliest.needsFolder)
          ? Math.min(host.workBytes, costliest.diskTableBytes)
          : costliest.tableBytes),
    );
    const diskBytes = Math.round(costliest.diskBytes * scale);
    const freeDisk = onDisk ? await host.freeDiskBytes() : Infinity;
    const refusal =
      (!onDisk &&
        costliest.needsFolder &&
        `it has ${formatBytes(host.memory)} of memory: ${wayToMemory(costliest.tableBytes, host)}, or add \`tables: DIR\``) ||
      (diskBytes > freeDisk && `the folder for its tables has ${formatBytes(freeDisk)} free`);
    const secondsRange = costliest.range?.map((seconds) => planning + seconds * scale) as [number, number] | undefined;
    return {
      ...problem.fields,
      description: problemInWords(problem.fields),
      engine: engineOf(plan.parts),
      shards: shardsOf(plan).length,
      threads,
      seconds: planning + costliest.seconds * scale,
      ...(secondsRange && { secondsRange }),
      memoryBytes,
      diskBytes,
      ...(refusal && { refusal }),
      sampleSeconds: elapsed(),
    };
  });
}
