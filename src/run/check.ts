// Counts again by a second route, which shares as little as it can with the first.

import { approximateWith } from "../approximate/approximate.js";
import { mismatch, overLimit, TourcountError, withinLimits } from "../base/errors.js";
import { ENGINE_NAMES, type EngineName, engineNamed, shareARoute } from "../engine/engines.js";
import type { Host } from "../host/host.js";
import { isAboutMoves } from "../measure/total.js";
import type { Problem } from "../problem/problem.js";
import { AFFORDABLE_COST, costOfAll, engineOf, everyShard, makePlan, type Plan } from "./plan.js";
import { type CountResult, resultOfPlan } from "./result.js";
import { type RunOptions, runPlan } from "./run.js";

/** Without symmetry a count can be far more expensive. Past an hour, and fifty times the first, it is no route. */
const MOST_CHECK_COST = 3600e6;

interface CrossCheck {
  plan: Plan;
  words: string;
}

/** Undefined if none is within reach. */
async function crossCheckFor(problem: Problem, first: Plan, host: Host): Promise<CrossCheck | undefined> {
  async function planOn(engine: EngineName, mostCost: number): Promise<Plan | undefined> {
    const departures = { ignoreObstacles: true, ignoreTallies: true, unlike: first, mostCost };
    try {
      const plan = await makePlan(problem, { engine, symmetry: false }, host, departures);
      return costOfAll(plan.parts) <= mostCost ? plan : undefined;
    } catch (error) {
      if (error instanceof TourcountError && !error.isFault) return undefined;
      throw error;
    }
  }
  const [used, cost] = [engineOf(first.parts), costOfAll(first.parts)];
  const engine = used === "none" ? undefined : engineNamed(used);
  for (const name of ENGINE_NAMES.filter((other) => other !== used)) {
    const plan = await planOn(name, Math.max(AFFORDABLE_COST, 10 * cost));
    if (plan && (plan.parts.length === 0 || engineOf(plan.parts) !== used))
      return { plan, words: `the ${plan.parts.length > 0 ? engineOf(plan.parts) : name} engine, without symmetry` };
  }
  if (!engine) return undefined;

  // An engine that has one way alone would only repeat itself.
  const { name, routes } = engine.routes ? engine : engineNamed(ENGINE_NAMES[0]);
  const plan = await planOn(name, Math.max(MOST_CHECK_COST, 50 * cost));
  const repeats = plan?.parts.some((own) => first.parts.some((part) => own.engine === name && shareARoute(own, part)));
  const way = routes && !repeats ? ` ${routes.difference}` : name === used ? " again" : "";
  return plan && { plan, words: `the ${name} engine${way}, without symmetry` };
}

/** An estimate that is this many standard errors away shows a fault. */
const MOST_STANDARD_ERRORS = 6;
const CHECKING_RUNS = 64;

/** For a count that has no second exact route. */
async function comparedWithEstimate(
  { count }: CountResult,
  problem: Problem,
  host: Host,
  { onNote, onProgress }: RunOptions,
): Promise<string> {
  onNote?.("There is no second exact route, so the count is compared with an estimate.");
  const isComparable = problem.measure === "total" && isAboutMoves(problem.demands);
  const estimate = isComparable
    ? await withinLimits(() => approximateWith(problem, host, { runs: CHECKING_RUNS, onProgress }))
    : undefined;
  if (estimate && estimate.log10 === null && count === 0n)
    return "an estimate alone, which found no tour either: there is no second exact route";
  if (!estimate || estimate.log10 === null || estimate.warning) {
    throw overLimit(
      `the count is ${count}, but \`check\` has no second route that reaches this ${problem.graph.words.whole}`,
    );
  }
  const digits = String(count);
  const ratio = Number(`0.${digits.slice(0, 17)}`) * 10 ** (digits.length - estimate.log10);
  const words = `${estimate.approximate} ± ${(100 * (estimate.relativeError ?? 0)).toPrecision(2)}%`;
  if (Math.abs(ratio - 1) > MOST_STANDARD_ERRORS * (estimate.relativeError ?? 0) + 1e-9) {
    throw mismatch(`the count is ${count}, which is far from an estimate of ${words}`);
  }
  return `an estimate alone, of ${words}: there is no second exact route`;
}

const figuresOf = ({ count, byStart, byEdge, byWeight, fixedBy, bySymmetry }: CountResult): string =>
  String([
    count,
    byStart,
    byEdge?.map((edge) => edge.count),
    byWeight?.map(Object.values),
    Object.values({ ...fixedBy }),
    Object.values({ ...bySymmetry }),
  ]);

/** Counts again on this machine, whatever journal or queue the first count used. */
export async function checked(
  result: CountResult,
  problem: Problem,
  first: Plan,
  host: Host,
  options: RunOptions,
): Promise<CountResult> {
  const { whole } = problem.graph.words;
  const check = await crossCheckFor(problem, first, host);
  if (!check && result.reason)
    return { ...result, checkedBy: `its proof alone, as the ${whole} is too large to count` };
  if (!check) return { ...result, checkedBy: await comparedWithEstimate(result, problem, host, options) };

  options.onNote?.(`Checking by ${check.words}.`);
  const { totals, effort } = await runPlan({ plan: check.plan, host }, everyShard(check.plan), options);
  const second = resultOfPlan(check.plan, totals, effort);
  if (figuresOf(second) !== figuresOf(result)) {
    throw mismatch(
      `the counts disagree: ${result.count} by the ${result.engine} engine, but ${second.count} by ${check.words}`,
    );
  }
  return { ...result, checkedBy: check.words };
}
