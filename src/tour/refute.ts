// A count of zero is an exhausted search, and on a narrow board the counting engines reach it far sooner.

import { withinLimits } from "../base/errors.js";
import type { Arena } from "../board/arena.js";
import { costOf, everyShard, makePlan } from "../count/plan.js";
import { MOST_SQUARES, problemOf } from "../count/problem.js";
import { weightedSum } from "../count/result.js";
import { runPlan } from "../count/run.js";
import type { Host } from "../engine/host.js";
import type { ResourceOptions } from "../engine/local-host.js";
import { withLocalHost } from "../engine/local-host.js";
import type { Constraints } from "../graph/constraints.js";

const MOST_MS = 10_000;

/** False if there are tours, or if counting them would take more than a part of the time left. */
export async function countsNone(
  arena: Arena,
  constraints: Constraints,
  msLeft: number,
  options: ResourceOptions,
): Promise<boolean> {
  if (arena.graph.order > MOST_SQUARES / 10) return false;
  const asCounted: Constraints = constraints.to === undefined ? constraints : { ...constraints, kind: "open" };
  const count = async (host: Host): Promise<boolean> => {
    const plan = await makePlan(problemOf(arena, asCounted, {}), {}, host);
    if (costOf(plan.parts) / 1000 > Math.min(MOST_MS, msLeft / 3)) return false;
    const { totals } = await runPlan({ plan, host }, everyShard(plan), {});
    return weightedSum(plan, totals) === 0n;
  };
  return (await withinLimits(() => withLocalHost(options, count))) ?? false;
}
