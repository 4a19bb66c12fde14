// Streams tours in lexicographic order, where squares compare in reading order: top row first, left to right.

import { omit, range } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { choice, whole } from "../base/options.js";
import type { Arena, Place } from "../board/arena.js";
import { requireAtMost } from "../board/arena.js";
import { parseTourConstraints } from "../board/constraints.js";
import { obstacleTo } from "../board/obstacle.js";
import type { PlaceFor } from "../board/parse-arena.js";
import { parseArena } from "../board/parse-arena.js";
import type { Convention } from "../count/problem.js";
import { PROBLEM_OPTIONS, refuseConflicts } from "../count/problem.js";
import { completions, onwardMoves } from "../engine/backtrack/completions.js";
import { MOST_VERTICES } from "../engine/backtrack/kernel.js";
import { WORKSPACE_OPTIONS, type Workspace, workspaceFor } from "../engine/workspace.js";
import type { Constraints } from "../graph/constraints.js";
import { KINDS } from "../graph/constraints.js";
import type { Graph } from "../graph/graph.js";
import { endsFor } from "./solve.js";
import { type Tour, tourOf } from "./tour.js";

export const LIST_OPTIONS = {
  ...omit(PROBLEM_OPTIONS, "byStart"),
  ...WORKSPACE_OPTIONS,
  /** Default: "open". */
  kind: choice(KINDS),
  limit: whole(0, Number.MAX_SAFE_INTEGER),
};

export type ListOptions = OptionsOf<typeof LIST_OPTIONS>;

/** With `oneWay`, a tour is listed only in the direction that comes first. */
function* paths(arena: Arena, constraints: Constraints, oneWay: boolean, workspace: Workspace): Generator<number[]> {
  const { graph } = arena;
  const { neighbours } = graph;
  const isClosed = constraints.kind === "closed";
  const given = constraints.prefix;
  let prefixes = given.length > 0 ? [given] : range(isClosed ? 1 : neighbours.length).map((start) => [start]);
  if (isClosed && oneWay) prefixes = onwardMoves(neighbours, prefixes[0]).map((second) => [...prefixes[0], second]);
  for (const prefix of prefixes) {
    if (obstacleTo(arena, { ...constraints, prefix })) continue;
    const ends = endsFor(graph, constraints, prefix[0]).filter((end) => !oneWay || end >= prefix[prefix.length - 1]);
    yield* completions(workspace, { neighbours, ends }, prefix);
  }
}

function isBefore(one: readonly number[], other: readonly number[]): boolean {
  const step = one.findIndex((vertex, index) => vertex !== other[index]);
  return step >= 0 && one[step] < other[step];
}

/** Whether no symmetry maps a tour to one that is listed before it. */
function firstOfItsClass(graph: Graph, isClosed: boolean): (path: number[]) => boolean {
  const symmetries = graph.symmetries();
  const fromFirstSquare = (cycle: number[]): number[] => [
    ...cycle.slice(cycle.indexOf(0)),
    ...cycle.slice(0, cycle.indexOf(0)),
  ];
  return (path) =>
    symmetries.every(({ image }) => {
      const mapped = path.map((vertex) => image[vertex]);
      return [mapped, mapped.toReversed()].every((twin) => !isBefore(isClosed ? fromFirstSquare(twin) : twin, path));
    });
}

/** Whether a tour and its reverse are one. */
export function isListedOneWay({ kind, prefix, to }: Constraints, options: Pick<ListOptions, Convention>): boolean {
  if (kind === "open") return Boolean(options.undirected || options.distinct);
  return !options.directed && prefix.length < 2 && to === undefined;
}

export function listTours<Options extends ListOptions>(options: Options): IterableIterator<Tour<PlaceFor<Options>>> {
  const arena = parseArena(options);
  // Unlike a count, a list of cycles may say where they start.
  refuseConflicts(arena, { ...options, kind: "open" });
  const constraints = parseTourConstraints(arena, options);
  const limit = options.limit ?? Infinity;
  requireAtMost(arena, MOST_VERTICES, "list");
  const isClosed = constraints.kind === "closed";
  const oneWay = isListedOneWay(constraints, options);
  const isWanted = options.distinct ? firstOfItsClass(arena.graph, isClosed) : (): boolean => true;

  function* tours(): Generator<Tour<Place>> {
    let listed = 0;
    if (limit === 0) return;
    for (const path of paths(arena, constraints, oneWay, workspaceFor(options))) {
      if (!isWanted(path)) continue;
      yield tourOf(arena, path);
      if (++listed === limit) return;
    }
  }
  return tours() as Generator<Tour<PlaceFor<Options>>>;
}
