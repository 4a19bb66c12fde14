// The public API for Node: the core, with files, threads and queues. All of it is a promise.

import { apiOn } from "./api/checked.js";
import { moveGraph as portableMoveGraph } from "./api/move-graph.js";
import { checkedOptions } from "./base/options.js";
import { BENCH_OPTIONS, type BenchOptions, benchmark as benchmarkText } from "./compare/bench.js";
import type { ReproduceOptions } from "./compare/reproduce.js";
import { withBoardText, withTourText } from "./node/files/files.js";
import type { MergeOptions } from "./node/merge.js";
import type { PageOptions, PageServer, PlayOptions } from "./node/play.js";
import type { WorkerOptions } from "./node/queue/serve.js";
import { NODE_RUNTIME } from "./node/runtime.js";
import type { BenchRow, Comparison } from "./render/rows.js";
import type { CountOptions, Preparation } from "./run/count.js";
import { PREPARE_OPTIONS, prepareOn } from "./run/count.js";
import type { CountResult } from "./run/result.js";

export * from "./core.js";
export { countShard, type ShardOptions, type ShardResult } from "./node/share.js";
export type {
  BenchOptions,
  BenchRow,
  Comparison,
  MergeOptions,
  PageOptions,
  PageServer,
  PlayOptions,
  Preparation,
  ReproduceOptions,
  WorkerOptions,
};

export const {
  countTours,
  countRange,
  countGraphs,
  estimateCount,
  approximate,
  sample,
  recurrence,
  findTour,
  listTours,
  listBestTours,
  deduceMoves,
  listText,
  census,
  duel,
  warnsdorff,
  eachVerdict,
  verifyTour,
  verifyTours,
} = apiOn(NODE_RUNTIME, { withBoardText, withTourText });

export const moveGraph: typeof portableMoveGraph = (options) => portableMoveGraph(withBoardText(options));

/** Builds the tables that all shards share, in the folder `tables`, and stops. */
export const prepareCount = async (options: CountOptions): Promise<Preparation> =>
  prepareOn(NODE_RUNTIME, withBoardText(checkedOptions("prepareCount", PREPARE_OPTIONS, options)));

export const benchmark = async (options: BenchOptions): Promise<BenchRow[]> =>
  benchmarkText(withBoardText(checkedOptions("benchmark", BENCH_OPTIONS, options)));

// These are loaded on demand, so that a small count does not wait for their tables and validators.

/** Recomputes published counts, and compares. */
export const reproduce = async (options?: ReproduceOptions): Promise<Comparison[]> =>
  (await import("./compare/reproduce.js")).reproduce(options);

/** Adds up shard results. It refuses gaps, repeats, damage, and shards of another problem or plan. */
export const mergeShards = async (options: MergeOptions): Promise<CountResult> =>
  (await import("./node/merge.js")).merge(options);

/** Counts shards for a queue until the signal aborts or Redis is lost, and rejects with the reason. */
export const runWorker = async (options: WorkerOptions): Promise<never> =>
  (await import("./node/queue/serve.js")).serve(options);

/** Serves the page to play on, on loopback, until it is closed. */
export const play = async (options: PlayOptions = {}): Promise<PageServer> =>
  (await import("./node/play.js")).servePage(options);

/** That page, as one file of HTML. */
export const playPage = async (options: PageOptions = {}): Promise<string> =>
  (await import("./node/play.js")).pageFor(options);
