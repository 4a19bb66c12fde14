// `list` and `find`, for the tours of the least or the most weight.

import { badInput, isOverLimit } from "../base/errors.js";
import { eitherSignal, timeoutAfter } from "../base/events.js";
import type { OptionsOf } from "../base/options.js";
import { PROGRESS_OPTIONS, progressReporter } from "../base/progress.js";
import { fixesDirection } from "../graph/demands.js";
import type { Host } from "../host/host.js";
import { RESOURCE_OPTIONS } from "../host/local-host.js";
import { constraintFields, MOST_SQUARES, type Problem, parseTourProblem } from "../problem/problem.js";
import { bestInWords } from "../problem/weighing.js";
import type { PlaceFor } from "../read/input.js";
import type { Runs } from "../run/run.js";
import { BestTours } from "./best.js";
import { DEFAULT_TIME_LIMIT, type FindOptions, type FindResult, findTour } from "./find/find.js";
import { LIST_OPTIONS } from "./list.js";
import { isListedOneWay, type Tour } from "./tour.js";

export const LIST_BEST_OPTIONS = { ...LIST_OPTIONS, ...RESOURCE_OPTIONS, ...PROGRESS_OPTIONS };

export type ListBestOptions = OptionsOf<typeof LIST_BEST_OPTIONS>;

/** It says in a note what they weigh, and how many they are. */
export async function openBest(
  problem: Problem,
  host: Host,
  options: Pick<ListBestOptions, "onNote" | "onProgress">,
): Promise<BestTours> {
  const best = await BestTours.open(problem, host, progressReporter(options.onProgress));
  const isTwice = !problem.graph.successors && !fixesDirection(problem.demands) && !isListedOneWay(problem);
  if (best.count > 0n)
    options.onNote?.(bestInWords(problem.fields, best.weight, best.count, isTwice && best.count > 1n));
  return best;
}

export async function listBestOn<Options extends ListBestOptions>(
  runtime: Runs,
  options: Options,
): Promise<Tour<PlaceFor<Options>>[]> {
  const problem = parseTourProblem(options, { job: "list", vertices: MOST_SQUARES });
  if (!problem.weighing) throw badInput("listBestTours needs `weight`, and `least` or `most`");
  const tours = await runtime.withHost(options, async (host) =>
    (await openBest(problem, host, options)).list(options.limit),
  );
  return tours as Tour<PlaceFor<Options>>[];
}

/** No tour is given unless it is proved to be the best. */
export async function findBestOn<Options extends FindOptions>(
  runtime: Runs,
  options: Options,
): Promise<FindResult<PlaceFor<Options>>> {
  const problem = parseTourProblem(options, { job: "find with `weight`", vertices: MOST_SQUARES });
  const { graph, demands, weighing } = problem;
  const { workspace, timeLimit = DEFAULT_TIME_LIMIT } = options;
  const fields = { ...graph.fields, kind: demands.kind, ...constraintFields(problem), ...weighing?.fields };
  const timeout = timeoutAfter(timeLimit * 1000);
  try {
    const [tour] = await runtime.withHost({ workspace, signal: eitherSignal(options.signal, timeout) }, async (host) =>
      (await openBest(problem, host, options)).list(1, 0n),
    );
    if (tour) return { ...fields, outcome: "found", ...(tour as Tour<PlaceFor<Options>>), reason: null };
  } catch (error) {
    if (error !== timeout.reason && !isOverLimit(error)) throw error;
    const why = isOverLimit(error)
      ? `: ${error.message.replace("; try approximate", "")}`
      : ` in ${timeLimit} s: raise \`timeLimit\``;
    return {
      ...fields,
      outcome: "gave-up",
      tour: null,
      reason: `no ${graph.words.tour} was proved to be the best${why}`,
    };
  }
  // There is none, and a plain search may say why.
  const plain = await findTour({ ...options, weight: undefined, least: undefined, most: undefined, onNote: undefined });
  const counted = { reason: "an exact count is 0", cause: "exhausted" as const, blamed: [] };
  const { reason, cause, blamed } = plain.outcome === "impossible" ? plain : counted;
  return { ...fields, outcome: "impossible", tour: null, reason, cause, blamed };
}
