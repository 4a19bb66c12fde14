// The public API for Node: the core, with files, threads and queues. All of it is a promise.

import { type BenchOptions, benchmark as benchmarkText } from "./compare/bench.js";
import type { ReproduceOptions } from "./compare/reproduce.js";
import * as core from "./core.js";
import { approximateOn } from "./count/approximate.js";
import type { Preparation } from "./count/count.js";
import { countOn, prepareOn } from "./count/count.js";
import { estimateOn } from "./count/estimate.js";
import { recurrenceOn } from "./count/recurrence.js";
import { countRangeOn } from "./count/sequence.js";
import { withBoardText, withTourText } from "./node/files/files.js";
import type { MergeOptions } from "./node/merge.js";
import type { PageOptions, PageServer, PlayOptions } from "./node/play.js";
import type { WorkerOptions } from "./node/queue/serve.js";
import { NODE_RUNTIME } from "./node/runtime.js";
import type { BenchRow, Comparison } from "./render/rows.js";
import { sampleOn } from "./tour/sample.js";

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

export const countTours: typeof core.countTours = async (options) => countOn(NODE_RUNTIME, withBoardText(options));
export const countRange: typeof core.countRange = (options) => countRangeOn(NODE_RUNTIME, options);
export const estimateCount: typeof core.estimateCount = async (options) =>
  estimateOn(NODE_RUNTIME, withBoardText(options));
/** Builds the tables that all shards share, in the folder `tables`, and stops. */
export const prepareCount = async (options: core.CountOptions): Promise<Preparation> =>
  prepareOn(NODE_RUNTIME, withBoardText(options));
export const approximate: typeof core.approximate = async (options) =>
  approximateOn(NODE_RUNTIME, withBoardText(options));
export const sample: typeof core.sample = async (options) => sampleOn(NODE_RUNTIME, withBoardText(options));
export const recurrence: typeof core.recurrence = (options) => recurrenceOn(NODE_RUNTIME, options);
export const findTour: typeof core.findTour = async (options) => core.findTour(withBoardText(options));
export const listTours: typeof core.listTours = (options) => core.listTours(withBoardText(options));
export const census: typeof core.census = async (options) => core.census(withBoardText(options));
export const duel: typeof core.duel = (options) => core.duel(withBoardText(options));
export const warnsdorff: typeof core.warnsdorff = async (options) => core.warnsdorff(withBoardText(options));
export const eachVerdict: typeof core.eachVerdict = (options) => core.eachVerdict(withTourText(options));
export const verifyTour: typeof core.verifyTour = (options) => core.verifyTour(withTourText(options));
export const verifyTours: typeof core.verifyTours = (options) => core.verifyTours(withTourText(options));
export const readPicture: typeof core.readPicture = (board, holes) =>
  core.readPicture(withBoardText({ board }).board, holes);

export const benchmark = async (options: BenchOptions): Promise<BenchRow[]> => benchmarkText(withBoardText(options));

// These are loaded on demand, so that a small count does not wait for their tables and validators.

/** Recomputes published counts, and compares. */
export const reproduce = async (options?: ReproduceOptions): Promise<Comparison[]> =>
  (await import("./compare/reproduce.js")).reproduce(options);

/** Adds up shard results. It refuses gaps, repeats, damage, and shards of another problem or plan. */
export const mergeShards = async (options: MergeOptions): Promise<core.CountResult> =>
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
