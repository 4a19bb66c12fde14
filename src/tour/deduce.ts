// What the multi-path engine sees before it searches: the moves that every tour makes, and those that none does.

import { withoutPausing } from "../base/events.js";
import { omit } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { constraintsTaking, parseTourConstraints } from "../board/constraints.js";
import { parseArena } from "../board/parse-arena.js";
import { wholeOf } from "../count/summands.js";
import { termsFor } from "../count/terms.js";
import { cycleGraphOf, forMultipath } from "../engine/multipath/cycle-graph.js";
import { MOST_MULTIPATH_VERTICES } from "../engine/multipath/kernel.js";
import { conclusionsOn } from "../engine/multipath/root.js";
import { workspaceFor } from "../engine/workspace.js";
import { type Edge, keyOfMove, movesOfGraph } from "../graph/graph.js";
import { movesByLink } from "../graph/reduce.js";
import { FIND_OPTIONS } from "./find.js";

export const DEDUCE_OPTIONS = {
  ...omit(FIND_OPTIONS, "timeLimit", "signal"),
  ...constraintsTaking(["from", "to", "prefix", "through", "without"], "it is no property of single moves"),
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
  const arena = parseArena(options, { job: "deduceMoves", vertices: MOST_MULTIPATH_VERTICES });
  const { graph } = arena;
  const given = parseTourConstraints(arena, options);
  // As a run, a prefix stays in the graph, and so does the move that closes a cycle.
  const [instance] = termsFor(graph, wholeOf(arena, false), { ...given, through: [...given.through, given.prefix] });
  if (!instance) return { forced: [], ruledOut: [], isHopeless: true };
  const cycleGraph = cycleGraphOf(forMultipath(instance).term);
  const { taken, open, isHopeless } = withoutPausing(conclusionsOn(cycleGraph, workspaceFor(options)));
  const moves = movesByLink(instance);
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
