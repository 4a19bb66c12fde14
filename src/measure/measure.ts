// From a problem to its answer, in numbers that are still to be counted. Nothing here counts.

import type { Pausable } from "../base/events.js";
import { lazy } from "../base/lists.js";
import { obstacleTo } from "../board/obstacle.js";
import type { Problem } from "../problem/problem.js";
import { symmetriesForSpeed, wholeOf } from "../problem/reductions.js";
import { byEdge } from "./by-edge.js";
import { byStart } from "./by-start.js";
import { byWeight } from "./by-weight.js";
import { distinct } from "./distinct.js";
import type { Answer, Unknown } from "./formula.js";
import { totalByImages } from "./one-move.js";
import { type Counting, totalOf } from "./total.js";

/** The short cuts that a count may take. */
export interface Shortcuts {
  symmetry?: boolean;
  obstacles?: boolean;
  mostTallies?: number;
}

const MEASURES = { byStart, byEdge, distinct, byWeight };

export function* countingOf(problem: Problem, shortcuts: Shortcuts): Pausable<[Counting, reason?: string]> {
  const { graph, demands } = problem;
  const { symmetry = false, obstacles = false, mostTallies = 0 } = shortcuts;
  if (graph.build) yield* graph.build();
  const reason = obstacles ? obstacleTo(graph, demands)?.text : undefined;
  const whole = lazy(() => wholeOf(graph, demands, symmetry ? symmetriesForSpeed(graph) : undefined));
  return [{ problem, whole, usesObstacles: obstacles, isImpossible: Boolean(reason), mostTallies }, reason];
}

export function* answerFor(problem: Problem, shortcuts: Shortcuts): Pausable<Answer<Unknown>> {
  const [counting, reason] = yield* countingOf(problem, shortcuts);
  const { measure } = problem;
  return {
    ...(measure === "total"
      ? { count: totalByImages(counting) ?? totalOf(counting) }
      : yield* MEASURES[measure](counting)),
    reason,
  };
}
