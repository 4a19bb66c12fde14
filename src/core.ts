// The part of the public API that runs in any JavaScript runtime, in one thread. All of it is a promise.

import type { PlaceFor } from "./board/parse-arena.js";
import type { ApproximateOptions, Approximation } from "./count/approximate.js";
import { approximateOn } from "./count/approximate.js";
import { type CountOptions, countOn } from "./count/count.js";
import { type Estimate, type EstimateOptions, estimateOn } from "./count/estimate.js";
import type { RecurrenceOptions, RecurrenceResult } from "./count/recurrence.js";
import { recurrenceOn } from "./count/recurrence.js";
import type { CountResult } from "./count/result.js";
import { LOCAL_RUNTIME } from "./count/run.js";
import { countRangeOn, type RangeOptions, type RangeResult } from "./count/sequence.js";
import type { SampleOptions } from "./tour/sample.js";
import { sampleOn } from "./tour/sample.js";
import type { Tour } from "./tour/tour.js";

export { TourcountError } from "./base/errors.js";
export type { Progress } from "./base/progress.js";
export type { Place } from "./board/arena.js";
export { type BoardOptions, normalPicture as readPicture, type Topology } from "./board/board.js";
export { type MoveGraph, moveGraph } from "./board/move-graph.js";
export { markedSquare, type Square } from "./board/notation.js";
export type { ArenaOptions } from "./board/parse-arena.js";
export { isRange } from "./board/size.js";
export type { Engine } from "./count/plan.js";
export type { Convention } from "./count/problem.js";
export { Workspace } from "./engine/workspace.js";
export type { Kind } from "./graph/constraints.js";
export { type GraphData, type GraphFormat, graphFormatOf } from "./graph/formats/read.js";
export { heatMap } from "./render/heat.js";
export { formatTour, type TourFormat } from "./render/tour.js";
export { type CensusEntry, type CensusOptions, census } from "./tour/census.js";
export { type DuelOptions, type DuelResult, duel } from "./tour/duel.js";
export { type FindOptions, type FindResult, findTour } from "./tour/find.js";
export { type ListOptions, listTours } from "./tour/list.js";
export type { Verdict } from "./tour/verify/judge.js";
export { eachVerdict, type VerifyOptions, verifyTour, verifyTours } from "./tour/verify/verify.js";
export { type WarnsdorffOptions, type WarnsdorffResult, warnsdorff } from "./tour/warnsdorff.js";
export type {
  ApproximateOptions,
  Approximation,
  CountOptions,
  CountResult,
  Estimate,
  EstimateOptions,
  RangeOptions,
  RangeResult,
  RecurrenceOptions,
  RecurrenceResult,
  SampleOptions,
  Tour,
};

export const countTours = (options: CountOptions): Promise<CountResult> => countOn(LOCAL_RUNTIME, options);

/** An unbiased estimate of a count, with its error. */
export const approximate = (options: ApproximateOptions): Promise<Approximation> =>
  approximateOn(LOCAL_RUNTIME, options);

/** Tours at random, each exactly as likely as any other. */
export const sample = <Options extends SampleOptions>(options: Options): Promise<Tour<PlaceFor<Options>>[]> =>
  sampleOn(LOCAL_RUNTIME, options);

/** The generating function of a strip's counts. */
export const recurrence = (options: RecurrenceOptions): Promise<RecurrenceResult> =>
  recurrenceOn(LOCAL_RUNTIME, options);

export const countRange = (options: RangeOptions): Promise<RangeResult[]> => countRangeOn(LOCAL_RUNTIME, options);

export const estimateCount = (options: EstimateOptions): Promise<Estimate> => estimateOn(LOCAL_RUNTIME, options);
