// A count of zero is an exhausted search, and on a narrow board the counting engines reach it far sooner.

import type { Graph } from "../board/graph.js";
import type { Route } from "../board/route.js";
import { everyShard } from "../count/count.js";
import { costOf, makePlan } from "../count/plan.js";
import { MOST_SQUARES, problemOf } from "../count/problem.js";
import { weightedSum } from "../count/result.js";
import { withinLimits } from "../errors.js";
import { runPlan } from "../run/job.js";

const MOST_MS = 10_000;

/** False if there are tours, or if counting them would take more than a part of the time left. */
export async function countsNone(graph: Graph, route: Route, msLeft: number, signal?: AbortSignal): Promise<boolean> {
  if (graph.cells.length > MOST_SQUARES / 10) return false;
  const asCounted: Route = route.to === undefined ? route : { ...route, kind: "open" };
  const plan = withinLimits(() => makePlan(problemOf(graph, asCounted, {}), {}));
  if (!plan || costOf(plan.parts) / 1000 > Math.min(MOST_MS, msLeft / 3)) return false;
  const { totals } = await runPlan({ plan }, everyShard(plan), { signal });
  return weightedSum(plan, totals) === 0n;
}
