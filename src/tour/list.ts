// Streams tours in lexicographic order, where squares compare in reading order: top row first, left to right.

import { badInput } from "../base/errors.js";
import { omit } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { choice, whole } from "../base/options.js";
import type { Arena, Place } from "../board/arena.js";
import { parseTourConstraints } from "../board/constraints.js";
import type { PlaceFor } from "../board/parse-arena.js";
import { parseArena } from "../board/parse-arena.js";
import { groupFor } from "../count/distinct.js";
import type { Convention } from "../count/problem.js";
import { PROBLEM_OPTIONS, refuseConflicts } from "../count/problem.js";
import { isAnchored } from "../count/terms.js";
import { MOST_MULTIPATH_VERTICES } from "../engine/multipath/kernel.js";
import { WORKSPACE_OPTIONS, workspaceFor } from "../engine/workspace.js";
import type { Constraints } from "../graph/constraints.js";
import { breachOf, KINDS } from "../graph/constraints.js";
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
function firstOfItsClass(arena: Arena, constraints: Constraints): (tour: Batch) => boolean {
  const { graph } = arena;
  const group = groupFor({ arena, constraints });
  const start = constraints.prefix[0] ?? 0;
  const asListed = (path: number[]): number[] =>
    constraints.kind === "closed" ? [...path.slice(path.indexOf(start)), ...path.slice(0, path.indexOf(start))] : path;
  return (tour) => {
    const path = Array.from(tour);
    return group.every(({ image }) => {
      const mapped = path.map((vertex) => image[vertex]);
      const twins = (graph.successors ? [mapped] : [mapped, mapped.toReversed()]).map(asListed);
      return twins.every((twin) => !isBefore(twin, path) || breachOf(graph, constraints, twin));
    });
  };
}

/** Whether a tour and its reverse are one. */
export function isListedOneWay(
  { graph }: Arena,
  constraints: Constraints,
  options: Pick<ListOptions, Convention>,
): boolean {
  if (graph.successors || isAnchored(constraints) || constraints.clues.length > 0) return false;
  return constraints.kind === "open" ? Boolean(options.undirected || options.distinct) : !options.directed;
}

export interface Listing {
  arena: Arena;
  batches: Generator<Batch>;
}

export function listingOf(options: ListOptions): Listing {
  const arena = parseArena(options, { job: "list", vertices: MOST_LISTED_VERTICES });
  // Unlike a count, a list of cycles may say where they start.
  refuseConflicts(arena, { ...options, kind: "open" });
  const constraints = parseTourConstraints(arena, options);
  if (options.distinct && constraints.kind === "closed" && constraints.to !== undefined)
    throw badInput("--distinct cannot be used with both --from and --to on a cycle: use --through");
  const { order } = arena.graph;
  const isWanted = options.distinct ? firstOfItsClass(arena, constraints) : undefined;

  function* batches(): Generator<Batch> {
    let left = (options.limit ?? Infinity) * order;
    if (left === 0) return;
    for (const all of batchesOf(
      arena,
      constraints,
      isListedOneWay(arena, constraints, options),
      workspaceFor(options),
    )) {
      const batch = (isWanted ? toursWhere(all, order, isWanted) : all).subarray(0, left);
      yield batch;
      left -= batch.length;
      if (left === 0) return;
    }
  }
  return { arena, batches: batches() };
}

export function listTours<Options extends ListOptions>(options: Options): IterableIterator<Tour<PlaceFor<Options>>> {
  const { arena, batches } = listingOf(options);
  const { order } = arena.graph;
  function* tours(): Generator<Tour<Place>> {
    for (const batch of batches)
      for (let at = 0; at < batch.length; at += order) yield tourOf(arena, Array.from(batch.subarray(at, at + order)));
  }
  return tours() as Generator<Tour<PlaceFor<Options>>>;
}
