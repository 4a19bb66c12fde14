// Streams tours in lexicographic order, where squares compare in reading order: top row first, left to right.

import { badInput, overLimit } from "../base/errors.js";
import { withoutPausing } from "../base/events.js";
import { omit } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { choice, whole } from "../base/options.js";
import type { Place } from "../board/labelled-graph.js";
import { MOST_MULTIPATH_VERTICES } from "../engine/multipath/kernel.js";
import { KINDS } from "../graph/demands.js";
import { withEnds } from "../graph/term.js";
import { pathWeigherOf, weighted } from "../graph/weights.js";
import { WORKSPACE_OPTIONS, workspaceFor } from "../host/workspace.js";
import { groupFor } from "../measure/distinct.js";
import { breachOf, PROBLEM_OPTIONS, type Problem, parseTourProblem } from "../problem/problem.js";
import { wholeOf } from "../problem/reductions.js";
import { WEIGHT_OPTIONS, type Weighing } from "../problem/weighing.js";
import type { PlaceFor } from "../read/input.js";
import type { Batch } from "./batches.js";
import { batchesOf, toursWhere } from "./batches.js";
import { comparePaths, isListedOneWay, type Tour, weighedTourOf } from "./tour.js";

export const LIST_OPTIONS = {
  ...omit(PROBLEM_OPTIONS, "byStart", "byEdge"),
  ...WEIGHT_OPTIONS,
  ...WORKSPACE_OPTIONS,
  /** Default: "open". */
  kind: choice(KINDS),
  limit: whole(0, Number.MAX_SAFE_INTEGER),
};

export type ListOptions = OptionsOf<typeof LIST_OPTIONS>;

/** A path is a cycle with three more. */
const MOST_LISTED_VERTICES = MOST_MULTIPATH_VERTICES - 3;

/** Whether no symmetry maps a tour to another that meets the constraints, and is listed before it. */
function firstOfItsClass(problem: Problem): (tour: Batch) => boolean {
  const { graph, demands } = problem;
  const group = withoutPausing(groupFor(problem));
  const start = demands.prefix[0] ?? 0;
  const asListed = (path: number[]): number[] =>
    demands.kind === "closed" ? [...path.slice(path.indexOf(start)), ...path.slice(0, path.indexOf(start))] : path;
  return (tour) => {
    const path = Array.from(tour);
    return group.every(({ image }) => {
      const mapped = path.map((vertex) => image[vertex]);
      const twins = (graph.successors ? [mapped] : [mapped, mapped.toReversed()]).map(asListed);
      return twins.every((twin) => comparePaths(twin, path) >= 0 || breachOf(problem, twin));
    });
  };
}

/** A list that cannot wait for threads weighs so many tours at most. */
const MOST_WEIGHED = 2e7;

/** The tours of the best weight, from all that there are. */
function* bestIn({ graph, demands, weighing }: Problem, batches: Iterable<Batch>, limit = Infinity): Generator<Batch> {
  const { order, successors } = graph;
  const { scale, extreme } = weighing as Weighing;
  const { term } = weighted(withEnds(wholeOf(graph, demands), demands.kind === "open" ? [[]] : []), scale, []);
  const weigh = pathWeigherOf(term, Boolean(successors));
  let [least, weighed] = [Infinity, 0];
  const best: Batch[] = [];
  for (const batch of batches) {
    for (let at = 0; at < batch.length; at += order) {
      const weight = weigh(batch.subarray(at, at + order)) * (extreme === "most" ? -1 : 1);
      if (weight < least) [least, best.length] = [weight, 0];
      if (weight === least && best.length < limit) best.push(batch.slice(at, at + order));
    }
    weighed += batch.length / order;
    if (weighed > MOST_WEIGHED) throw overLimit("there are too many tours to weigh one by one: use listBestTours");
    yield new Uint16Array();
  }
  yield* best;
}

export interface Listing {
  problem: Problem;
  batches: Generator<Batch>;
}

export function listingOf(options: ListOptions): Listing {
  const problem = parseTourProblem(options, { job: "list", vertices: MOST_LISTED_VERTICES });
  const { graph, demands } = problem;
  if (options.distinct && demands.kind === "closed" && demands.to !== undefined)
    throw badInput("`distinct` cannot be used with both `from` and `to` on a cycle: use `through`");
  const { order } = graph;
  const isWanted = options.distinct ? firstOfItsClass(problem) : undefined;

  function* batches(): Generator<Batch> {
    let left = (options.limit ?? Infinity) * order;
    if (left === 0) return;
    const every = batchesOf(graph, demands, isListedOneWay(problem), workspaceFor(options));
    for (const all of problem.weighing ? bestIn(problem, every, options.limit) : every) {
      const batch = (isWanted ? toursWhere(all, order, isWanted) : all).subarray(0, left);
      yield batch;
      left -= batch.length;
      if (left === 0) return;
    }
  }
  return { problem, batches: batches() };
}

export function listTours<Options extends ListOptions>(options: Options): IterableIterator<Tour<PlaceFor<Options>>> {
  const { problem, batches } = listingOf(options);
  const { order } = problem.graph;
  function* tours(): Generator<Tour<Place>> {
    for (const batch of batches)
      for (let at = 0; at < batch.length; at += order)
        yield weighedTourOf(problem, Array.from(batch.subarray(at, at + order)));
  }
  return tours() as Generator<Tour<PlaceFor<Options>>>;
}
