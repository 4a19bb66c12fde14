// The functions that both entry points have, each behind the check of its options.

import type * as v from "valibot";
import type { ApproximateOptions, Approximation } from "../approximate/approximate.js";
import { APPROXIMATE_OPTIONS, approximateOn } from "../approximate/approximate.js";
import { checkedOptions } from "../base/options.js";
import type { GraphOptions, PlaceFor } from "../read/input.js";
import type { CountOptions } from "../run/count.js";
import { COUNT_OPTIONS, countOn } from "../run/count.js";
import type { Estimate, EstimateOptions } from "../run/estimate.js";
import { ESTIMATE_OPTIONS, estimateOn } from "../run/estimate.js";
import type { CountResult } from "../run/result.js";
import type { Runtime } from "../run/run.js";
import type { StreamOptions } from "../run/stream.js";
import { countGraphsOn, STREAM_OPTIONS } from "../run/stream.js";
import type { RangeOptions, RangeResult } from "../strip/range.js";
import { countRangeOn, RANGE_OPTIONS } from "../strip/range.js";
import type { RecurrenceOptions, RecurrenceResult } from "../strip/recurrence.js";
import { RECURRENCE_OPTIONS, recurrenceOn } from "../strip/recurrence.js";
import { CENSUS_OPTIONS, census } from "../tour/find/census.js";
import { DEDUCE_OPTIONS, deduceMoves } from "../tour/find/deduce.js";
import { FIND_OPTIONS, findTour } from "../tour/find/find.js";
import { DUEL_OPTIONS, duel } from "../tour/games/duel.js";
import { WARNSDORFF_OPTIONS, warnsdorff } from "../tour/games/warnsdorff.js";
import { LIST_OPTIONS, listTours } from "../tour/list.js";
import { findBestOn, LIST_BEST_OPTIONS, type ListBestOptions, listBestOn } from "../tour/list-best.js";
import type { SampleOptions } from "../tour/sample.js";
import { SAMPLE_OPTIONS, sampleOn } from "../tour/sample.js";
import type { Tour } from "../tour/tour.js";
import type { VerifyOptions } from "../tour/verify/verify.js";
import { eachVerdict, VERIFY_OPTIONS, verifyTour, verifyTours } from "../tour/verify/verify.js";
import { LIST_TEXT_OPTIONS, listText } from "./list-text.js";

/** Gives a function's options with any file's text in its place. */
export interface FileReader {
  withBoardText<Options extends GraphOptions>(options: Options): Options;
  withTourText(options: VerifyOptions): VerifyOptions;
}

export interface Api {
  countTours(options: CountOptions): Promise<CountResult>;
  countRange(options: RangeOptions): Promise<RangeResult[]>;
  /** Counts a stream of graphs, and reports each in its turn. */
  countGraphs(options: StreamOptions): Promise<void>;
  estimateCount(options: EstimateOptions): Promise<Estimate>;
  /** An unbiased estimate of a count, with its error. */
  approximate(options: ApproximateOptions): Promise<Approximation>;
  /** Tours at random, each exactly as likely as any other. */
  sample<Options extends SampleOptions>(options: Options): Promise<Tour<PlaceFor<Options>>[]>;
  /** The generating function of a strip's counts. */
  recurrence(options: RecurrenceOptions): Promise<RecurrenceResult>;
  findTour: typeof findTour;
  listTours: typeof listTours;
  /** The tours of the least or the most weight. Unlike `listTours`, it need not go through all the others. */
  listBestTours<Options extends ListBestOptions>(options: Options): Promise<Tour<PlaceFor<Options>>[]>;
  listText: typeof listText;
  deduceMoves: typeof deduceMoves;
  census: typeof census;
  duel: typeof duel;
  warnsdorff: typeof warnsdorff;
  eachVerdict: typeof eachVerdict;
  verifyTour: typeof verifyTour;
  verifyTours: typeof verifyTours;
}

export function apiOn(runtime: Runtime, files?: FileReader): Api {
  function read<Options extends GraphOptions>(job: string, entries: v.ObjectEntries, options: Options): Options {
    checkedOptions(job, entries, options);
    return files?.withBoardText(options) ?? options;
  }
  function readTours(job: string, options: VerifyOptions): VerifyOptions {
    checkedOptions(job, VERIFY_OPTIONS, options);
    return files?.withTourText(options) ?? options;
  }
  return {
    countTours: async (options) => countOn(runtime, read("countTours", COUNT_OPTIONS, options)),
    countRange: async (options) => countRangeOn(runtime, checkedOptions("countRange", RANGE_OPTIONS, options)),
    countGraphs: async (options) => countGraphsOn(runtime, checkedOptions("countGraphs", STREAM_OPTIONS, options)),
    estimateCount: async (options) => estimateOn(runtime, read("estimateCount", ESTIMATE_OPTIONS, options)),
    approximate: async (options) => approximateOn(runtime, read("approximate", APPROXIMATE_OPTIONS, options)),
    sample: async (options) => sampleOn(runtime, read("sample", SAMPLE_OPTIONS, options)),
    recurrence: async (options) => recurrenceOn(runtime, checkedOptions("recurrence", RECURRENCE_OPTIONS, options)),
    async findTour(given) {
      const options = read("findTour", FIND_OPTIONS, given);
      return options.weight === undefined ? findTour(options) : findBestOn(runtime, options);
    },
    listBestTours: async (options) => listBestOn(runtime, read("listBestTours", LIST_BEST_OPTIONS, options)),
    listTours: (options) => listTours(read("listTours", LIST_OPTIONS, options)),
    listText: (options) => listText(read("listText", LIST_TEXT_OPTIONS, options)),
    deduceMoves: (options) => deduceMoves(read("deduceMoves", DEDUCE_OPTIONS, options)),
    census: async (options) => census(checkedOptions("census", CENSUS_OPTIONS, options)),
    duel: (options) => duel(read("duel", DUEL_OPTIONS, options)),
    warnsdorff: async (options) => warnsdorff(read("warnsdorff", WARNSDORFF_OPTIONS, options)),
    eachVerdict: (options) => eachVerdict(readTours("eachVerdict", options)),
    verifyTour: (options) => verifyTour(readTours("verifyTour", options)),
    verifyTours: (options) => verifyTours(readTours("verifyTours", options)),
  };
}
