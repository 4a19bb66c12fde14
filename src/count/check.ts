// Counts again by a second route, which shares as little as it can with the first.

import { mismatch, overLimit, withinLimits } from "../base/errors.js";
import { shareAnOrder } from "../engine/frontier/model/layout.js";
import type { Host } from "../engine/host.js";
import { approximateWith } from "./approximate.js";
import type { Engine } from "./choose.js";
import type { Plan } from "./plan.js";
import { costOf, everyShard, layoutsOf, makePlan } from "./plan.js";
import type { Problem } from "./problem.js";
import { withoutPlainClues } from "./puzzle.js";
import type { CountResult } from "./result.js";
import { resultOf } from "./result.js";
import type { RunOptions } from "./run.js";
import { runPlan } from "./run.js";

/** In microseconds. The other engine is the better check, so it may take this long, or ten times the first. */
const AFFORDABLE_COST = 10e6;

/** Without symmetry a count can be far dearer. Past an hour, and fifty times the first, it is no route. */
const DEAREST_CHECK = 3600e6;

/** The likelier to reach the same count comes first. */
const OTHER_ENGINES: Record<Engine, Engine[]> = {
  backtrack: ["frontier", "multipath"],
  frontier: ["backtrack", "multipath"],
  multipath: ["backtrack", "frontier"],
};

interface CrossCheck {
  plan: Plan;
  words: string;
}

function differenceInWords(first: Plan, second: Plan): string {
  if (second.engine !== "frontier")
    return second.engine === "backtrack" ? "backtracking again" : "the multipath engine again, in another order";
  const repeats = layoutsOf(second).some((own) => layoutsOf(first).some((used) => shareAnOrder(used, own)));
  return repeats ? "the frontier engine again, in the same sweep order" : "the frontier engine in another sweep order";
}

/** Undefined if none is within reach. */
async function crossCheckFor(problem: Problem, first: Plan, host: Host): Promise<CrossCheck | undefined> {
  const planOn = (engine: Engine): Promise<Plan | undefined> =>
    withinLimits(() =>
      makePlan(problem, { engine, symmetry: false }, host, {
        ignoreObstacles: true,
        ignoreTallies: true,
        unlike: first,
      }),
    );
  const isAffordable = ({ parts }: Plan): boolean =>
    costOf(parts) <= Math.max(AFFORDABLE_COST, 10 * costOf(first.parts));
  if (withoutPlainClues(problem.arena.graph, problem.constraints).clues.length > 0) {
    const plan = await planOn("backtrack");
    return plan && { plan, words: "the same search, from the last step to the first" };
  }
  for (const engine of OTHER_ENGINES[first.engine]) {
    const other = await planOn(engine);
    if (other && isAffordable(other)) return { plan: other, words: `the ${engine} engine, without symmetry` };
  }

  const again = await planOn(first.engine);
  if (
    !again ||
    costOf(again.parts) > (first.reason ? AFFORDABLE_COST : Math.max(DEAREST_CHECK, 50 * costOf(first.parts)))
  )
    return undefined;
  return { plan: again, words: `${differenceInWords(first, again)}, without symmetry` };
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
  const isComparable =
    !problem.byStart &&
    !problem.byEdge &&
    problem.fields.convention !== "distinct" &&
    !problem.fields.invariant &&
    !problem.fields.clues;
  const estimate = isComparable
    ? await withinLimits(() => approximateWith(problem, host, { runs: CHECKING_RUNS, onProgress }))
    : undefined;
  if (estimate && estimate.log10 === null && count === 0n)
    return "an estimate alone, which found no tour either: there is no second exact route";
  if (!estimate || estimate.log10 === null || estimate.warning) {
    throw overLimit(
      `the count is ${count}, but --check has no second route that reaches this ${problem.arena.graph.words.whole}`,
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

const figuresOf = ({ count, byStart, byEdge, fixedBy }: CountResult): string =>
  String([count, byStart, byEdge?.map((edge) => edge.count), Object.values(fixedBy ?? {})]);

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
  if (!check) return { ...result, checkedBy: await comparedWithEstimate(result, problem, host, options) };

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
