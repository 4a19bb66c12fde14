// What the multi-path engine sees before it searches: the moves that every tour makes, and those that none does.

import { withoutPausing } from "../../base/events.js";
import { omit } from "../../base/lists.js";
import { type OptionsOf, refused } from "../../base/options.js";
import { cycleGraphOf, forMultipath } from "../../engine/multipath/cycle-graph.js";
import { MOST_MULTIPATH_VERTICES } from "../../engine/multipath/kernel.js";
import { conclusionsOn } from "../../engine/multipath/root.js";
import { type Edge, keyOfMove, movesOfGraph } from "../../graph/graph.js";
import { movesByLink } from "../../graph/reduce.js";
import { workspaceFor } from "../../host/workspace.js";
import { constraintOptions } from "../../problem/constraints/list.js";
import { parseTourProblem } from "../../problem/problem.js";
import { termsWithEveryMove, wholeOf } from "../../problem/reductions.js";
import { FIND_OPTIONS } from "./find.js";

const NOT_OF_MOVES = "it is no property of single moves";

export const DEDUCE_OPTIONS = {
  ...omit(FIND_OPTIONS, "timeLimit", "signal", "weight", "least", "most"),
  ...constraintOptions({ steps: NOT_OF_MOVES, symmetry: NOT_OF_MOVES }),
  strict: refused(NOT_OF_MOVES),
};

export type DeduceOptions = OptionsOf<typeof DEDUCE_OPTIONS>;

/** Moves, each as two names. Where there is no tour, they are what was concluded on the way to a contradiction. */
export interface Deduction {
  forced: [string, string][];
  ruledOut: [string, string][];
  /** If false, there may still be no tour. */
  isHopeless: boolean;
}

export function deduceMoves(options: DeduceOptions): Deduction {
  const { graph, demands } = parseTourProblem(options, { job: "deduceMoves", vertices: MOST_MULTIPATH_VERTICES });
  const [reduction] = termsWithEveryMove(wholeOf(graph, demands));
  if (!reduction) return { forced: [], ruledOut: [], isHopeless: true };
  const cycleGraph = cycleGraphOf(forMultipath(reduction).term);
  const { taken, open, isHopeless } = withoutPausing(conclusionsOn(cycleGraph, workspaceFor(options)));
  const moves = movesByLink(reduction);
  const keyOf = (move: Edge): number => keyOfMove(move, Boolean(graph.successors));
  const [isForced, isOpen] = [taken, open].map(
    (links) => new Set(links.flatMap((link) => moves[link] ?? []).map(keyOf)),
  );
  const named = (isWanted: (key: number) => boolean): [string, string][] =>
    movesOfGraph(graph)
      .filter((move) => isWanted(keyOf(move)))
      .map(([from, to]) => [graph.nameOf(from), graph.nameOf(to)]);
  return {
    forced: named((key) => isForced.has(key)),
    ruledOut: named((key) => !isForced.has(key) && !isOpen.has(key)),
    isHopeless,
  };
}
