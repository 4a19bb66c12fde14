// Counts again by a second route, which shares as little as it can with the first.

import { mismatch, overLimit, withinLimits } from "../base/errors.js";
import { shareAnOrder } from "../engine/frontier/layout.js";
import type { Host } from "../engine/host.js";
import type { Engine, Plan } from "./plan.js";
import { costOf, everyShard, layoutsOf, makePlan } from "./plan.js";
import type { Problem } from "./problem.js";
import type { CountResult } from "./result.js";
import { resultOf } from "./result.js";
import type { RunOptions } from "./run.js";
import { runPlan } from "./run.js";

/** In microseconds. The other engine is the better check, so it may take this long, or ten times the first. */
const AFFORDABLE_COST = 10e6;

interface CrossCheck {
  plan: Plan;
  words: string;
}

function differenceInWords(first: Plan, second: Plan): string {
  if (second.engine === "backtrack") return "backtracking again";
  const repeats = layoutsOf(second).some((own) => layoutsOf(first).some((used) => shareAnOrder(used, own)));
  return repeats ? "the frontier engine again, in the same sweep order" : "the frontier engine in another sweep order";
}

/** Undefined only for a zero that has a proof, on a board too large to count. */
async function crossCheckFor(problem: Problem, first: Plan, host: Host): Promise<CrossCheck | undefined> {
  const planOn = (engine: Engine): Promise<Plan | undefined> =>
    withinLimits(() => makePlan(problem, { engine, symmetry: false }, host, { ignoreObstacles: true, unlike: first }));
  const isAffordable = ({ parts }: Plan): boolean =>
    costOf(parts) <= Math.max(AFFORDABLE_COST, 10 * costOf(first.parts));
  const other = await planOn(first.engine === "frontier" ? "backtrack" : "frontier");
  if (other && isAffordable(other)) return { plan: other, words: `the ${other.engine} engine, without symmetry` };

  const again = await planOn(first.engine);
  if (!again || (first.reason && !isAffordable(again))) return undefined;
  return { plan: again, words: `${differenceInWords(first, again)}, without symmetry` };
}

const figuresOf = ({ count, byStart, fixedBy }: CountResult): string =>
  String([count, byStart, Object.values(fixedBy ?? {})]);

/** Counts again on this machine, whatever journal or queue the first count used. */
export async function checked(
  result: CountResult,
  problem: Problem,
  first: Plan,
  host: Host,
  options: RunOptions,
): Promise<CountResult> {
  const { whole } = problem.arena.graph.words;
  const check = await crossCheckFor(problem, first, host);
  if (!check && first.reason) return { ...result, checkedBy: `its proof alone, as the ${whole} is too large to count` };
  if (!check)
    throw overLimit(`the count is ${result.count}, but --check has no second route that reaches this ${whole}`);

  options.onNote?.(`Checking by ${check.words}.`);
  const { totals, effort } = await runPlan({ plan: check.plan, host }, everyShard(check.plan), options);
  const second = resultOf(check.plan, totals, effort);
  if (figuresOf(second) !== figuresOf(result)) {
    throw mismatch(
      `the counts disagree: ${result.count} by the ${result.engine} engine, but ${second.count} by ${check.words}`,
    );
  }
  return { ...result, checkedBy: check.words };
}
