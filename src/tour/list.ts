// Streams tours in lexicographic order, where squares compare in reading order: top row first, left to right.

import { badInput } from "../base/errors.js";
import { withoutPausing } from "../base/events.js";
import { omit } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { choice, whole } from "../base/options.js";
import type { LabelledGraph, Place } from "../board/labelled-graph.js";
import { MOST_MULTIPATH_VERTICES } from "../engine/multipath/kernel.js";
import { fixesDirection, KINDS } from "../graph/demands.js";
import { WORKSPACE_OPTIONS, workspaceFor } from "../host/workspace.js";
import { groupFor } from "../measure/distinct.js";
import { breachOf, PROBLEM_OPTIONS, type Problem, parseTourProblem } from "../problem/problem.js";
import type { PlaceFor } from "../read/input.js";
import type { Batch } from "./batches.js";
import { batchesOf, toursWhere } from "./batches.js";
import { type Tour, tourOf } from "./tour.js";

export const LIST_OPTIONS = {
  ...omit(PROBLEM_OPTIONS, "byStart", "byEdge"),
  ...WORKSPACE_OPTIONS,
  /** Default: "open". */
  kind: choice(KINDS),
  limit: whole(0, Number.MAX_SAFE_INTEGER),
};

export type ListOptions = OptionsOf<typeof LIST_OPTIONS>;

/** A path is a cycle with three more. */
const MOST_LISTED_VERTICES = MOST_MULTIPATH_VERTICES - 3;

function isBefore(one: readonly number[], other: readonly number[]): boolean {
  const step = one.findIndex((vertex, index) => vertex !== other[index]);
  return step >= 0 && one[step] < other[step];
}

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
      return twins.every((twin) => !isBefore(twin, path) || breachOf(problem, twin));
    });
  };
}

/** Whether a tour and its reverse are one. */
export const isListedOneWay = ({ graph, demands, fields }: Problem): boolean =>
  !graph.successors && !fixesDirection(demands) && fields.convention !== "directed";

export interface Listing {
  graph: LabelledGraph;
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
    for (const all of batchesOf(graph, demands, isListedOneWay(problem), workspaceFor(options))) {
      const batch = (isWanted ? toursWhere(all, order, isWanted) : all).subarray(0, left);
      yield batch;
      left -= batch.length;
      if (left === 0) return;
    }
  }
  return { graph, batches: batches() };
}

export function listTours<Options extends ListOptions>(options: Options): IterableIterator<Tour<PlaceFor<Options>>> {
  const { graph, batches } = listingOf(options);
  const { order } = graph;
  function* tours(): Generator<Tour<Place>> {
    for (const batch of batches)
      for (let at = 0; at < batch.length; at += order) yield tourOf(graph, Array.from(batch.subarray(at, at + order)));
  }
  return tours() as Generator<Tour<PlaceFor<Options>>>;
}
