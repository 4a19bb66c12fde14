// Picks a second route to a count, which shares as little as it can with the first.

import { withinLimits } from "../errors.js";
import { costOf, type Engine, makePlan, type Plan } from "./plan.js";
import type { Problem } from "./problem.js";

/** In microseconds. The other engine is the better check, so it may take this long, or ten times the first. */
const AFFORDABLE_COST = 10e6;

export interface SecondRoute {
  plan: Plan;
  words: string;
}

const planIfPossible = (problem: Problem, engine: Engine, secondBestScan: boolean): Plan | undefined =>
  withinLimits(() => makePlan(problem, { engine, symmetry: false }, { ignoreObstacles: true, secondBestScan }));

/** Undefined only for a zero that has a proof, on a board too large to count. */
export function secondRoute(problem: Problem, first: Plan): SecondRoute | undefined {
  const isAffordable = ({ parts }: Plan): boolean =>
    costOf(parts) <= Math.max(AFFORDABLE_COST, 10 * costOf(first.parts));
  const other = planIfPossible(problem, first.engine === "frontier" ? "backtrack" : "frontier", false);
  if (other && isAffordable(other)) return { plan: other, words: `the ${other.engine} engine, without symmetry` };

  const again = planIfPossible(problem, first.engine, true);
  if (!again || (first.reason && !isAffordable(again))) return undefined;
  const way = again.engine === "frontier" ? "the frontier engine in another sweep order" : "backtracking again";
  return { plan: again, words: `${way}, without symmetry` };
}
