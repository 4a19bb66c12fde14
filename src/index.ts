// The public API. All of it is a promise, and the command line uses nothing else.

import type { CountResult } from "./count/result.js";
import type { MergeOptions } from "./run/merge.js";
import type { WorkerOptions } from "./run/queue/serve.js";

export { readPicture } from "./board/board.js";
export type { Square } from "./board/notation.js";
export { type BenchOptions, type BenchRow, benchmark } from "./compare/bench.js";
export { type Comparison, type ReproduceOptions, reproduce } from "./compare/reproduce.js";
export { type CountOptions, countTours } from "./count/count.js";
export { type Estimate, type EstimateOptions, estimateCount } from "./count/estimate.js";
export { countRange, type RangeOptions, type RangeResult } from "./count/sequence.js";
export { TourcountError } from "./errors.js";
export { formatTour, type TourFormat } from "./render/tour.js";
export type { Progress } from "./run/context.js";
export { countShard, type ShardOptions, type ShardResult } from "./run/share.js";
export { type CensusEntry, type CensusOptions, census } from "./tour/census.js";
export { type DuelOptions, type DuelResult, duel } from "./tour/duel.js";
export { type FindOptions, type FindResult, findTour } from "./tour/find.js";
export { type ListOptions, listTours } from "./tour/list.js";
export type { Tour } from "./tour/tour.js";
export { type Verdict, type VerifyOptions, verifyTour, verifyTours } from "./tour/verify.js";
export { type WarnsdorffOptions, type WarnsdorffResult, warnsdorff } from "./tour/warnsdorff.js";
export type { CountResult, MergeOptions, WorkerOptions };

// These two load their validators on demand, so that a small count does not wait for them.

/** Adds up shard results. It refuses gaps, repeats, damage, and shards of another problem or plan. */
export const mergeShards = async (options: MergeOptions): Promise<CountResult> =>
  (await import("./run/merge.js")).merge(options);

/** Counts shards for a queue until the signal aborts or Redis is lost, and rejects with the reason. */
export const runWorker = async (options: WorkerOptions): Promise<never> =>
  (await import("./run/queue/serve.js")).serve(options);
