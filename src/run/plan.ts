// A plan is plain data that says everything about how a count is cut up. One for many machines depends on the problem alone.
// Files carry it whole, so that a count can be finished whatever the planner has become since.

import { Budget } from "../base/budget.js";
import { badInput, withinLimits } from "../base/errors.js";
import { finish } from "../base/events.js";
import { groupBy, largest, leastBy, range, sum } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import type { OptionsOf } from "../base/options.js";
import { choice, option, SWITCH } from "../base/options.js";
import { requireAtMost } from "../board/labelled-graph.js";
import { isPruning, type Pruning, parsePruning } from "../engine/backtrack/rules.js";
import { costOf, type Offer, type Part, type Purpose } from "../engine/engine.js";
import { type AnyEngine, ENGINE_NAMES, ENGINES, type EngineName, engineNamed } from "../engine/engines.js";
import { areAboutSteps } from "../graph/demands.js";
import type { Reduction } from "../graph/term.js";
import { type Host, reserveForGraph } from "../host/host.js";
import { type Formula, formulaOf, type Request } from "../measure/formula.js";
import { answerFor } from "../measure/measure.js";
import type { Problem, ProblemFields } from "../problem/problem.js";
import { withoutPlainClues } from "../problem/reductions.js";
import { type AuctionRules, auction, refusalBy } from "./auction.js";

/** "none" where there is nothing to count. */
export type EngineUsed = EngineName | "none";

export interface Plan {
  problem: ProblemFields;
  measure: Problem["measure"];
  /** The one that was asked for, or else that of the most expensive part. */
  engine: EngineUsed;
  symmetry: boolean;
  parts: Part[];
  formula: Formula;
  /** In a count by weight: the decimal places of the unit in which its terms weigh. */
  decimals?: number;
}

export const PLAN_OPTIONS = {
  /** Default: "auto", whichever looks faster. */
  engine: choice(["auto", ...ENGINE_NAMES]),
  /** Default: true. */
  symmetry: SWITCH,
  /** The backtracking engine's rules. Giving them makes it the default engine. */
  pruning: option<Pruning>("a list of rules", isPruning),
};

/** With any of the last three, other machines may take part. */
export type PlanOptions = OptionsOf<typeof PLAN_OPTIONS> & { shard?: string; queue?: string; tables?: string };

/** How an independent check, a hint or a benchmark departs from the usual plan. */
export interface Departures {
  ignoreObstacles?: boolean;
  /** A count for each start or move, in place of tallies. */
  ignoreTallies?: boolean;
  /** A plan whose routes are to be avoided. */
  unlike?: Plan;
  /** In microseconds, for any one part. */
  mostCost?: number;
}

/** In microseconds, for all the parts of a plan. Once it is spent, each gets the first plan that its engine has. */
export const planningBudget = (): Budget => new Budget(3e6);

/** Another engine is the better check, so a second count changes to one that takes no more than this, in microseconds. */
export const AFFORDABLE_COST = 10e6;

export const costOfAll = (parts: readonly Part[]): number => sum(parts.map(costOf));

/** That of the most expensive part. */
export const engineOf = (parts: readonly Part[]): EngineUsed =>
  (leastBy(parts, (part) => -costOf(part))?.engine as EngineName | undefined) ?? "none";

/** The engine that the options ask for, by its name or by its rules. */
export function engineFor({ engine = "auto", pruning }: PlanOptions): EngineName | "auto" {
  if (pruning === undefined) return engine;
  parsePruning(pruning);
  if (engine === "auto" || engine === "backtrack") return "backtrack";
  throw badInput(`\`pruning\` cannot be used with ${mention("engine", engine)}, which has no such rules`);
}

/** The parts for requests that share a reduction. Undefined if they have tallies, and the best engine keeps none. */
async function partsFor(
  requests: Request[],
  wanted: AnyEngine[],
  isMain: boolean,
  rules: AuctionRules,
): Promise<Part[] | undefined> {
  const [{ reduction, tallies }] = requests;
  const isAble = (engine: AnyEngine): boolean => !refusalBy(engine, reduction);
  async function accept(offer: Offer, { mostTallies }: AnyEngine): Promise<Part[] | undefined> {
    if (tallies && !mostTallies) return undefined;
    const parts: Part[] = [];
    for (const request of requests) parts.push(await offer.part(request.tallies));
    return parts;
  }
  if (wanted.some(isAble)) return auction(reduction, wanted.filter(isAble), rules, accept);
  if (isMain && reduction.term.order >= 3) throw refusalBy(wanted[0], reduction);
  const able = ENGINES.filter(isAble);
  const unused = able.filter(({ name }) => !rules.unlike?.some(({ engine }) => engine === name));
  const byAnother =
    unused.length < able.length &&
    (await withinLimits(() => auction(reduction, unused, { ...rules, mostCost: AFFORDABLE_COST }, accept)));
  return byAnother || auction(reduction, able, rules, accept);
}

export async function makePlan(
  problem: Problem,
  options: PlanOptions,
  host: Host,
  departures: Departures = {},
): Promise<Plan> {
  const { graph, demands, conditions, fields, measure, weighing } = problem;
  const { symmetry = true, pruning, shard, queue, tables } = options;
  const { ignoreObstacles, ignoreTallies, unlike, mostCost } = departures;
  const asked = engineFor(options);
  const steps =
    areAboutSteps(withoutPlainClues(graph, demands)) && conditions.find(({ subject }) => subject === "steps");
  if (steps && pruning !== undefined)
    throw badInput(`\`pruning\` cannot be used with ${mention(steps.key)}, whose search has rules of its own`);
  if (!steps && asked !== "auto")
    requireAtMost(graph, engineNamed(asked).mostVertices ?? Infinity, mention("engine", asked));
  reserveForGraph(graph, host);
  const wanted = ENGINES.filter(({ name, isKindOf }) => [name, isKindOf, "auto"].includes(asked));
  const budget = planningBudget();
  const purpose: Purpose = (shard ?? queue ?? tables) === undefined ? "one machine" : "many machines";

  async function planWith(mostTallies: number): Promise<Plan> {
    const shortcuts = { symmetry, obstacles: !ignoreObstacles, mostTallies };
    const [formula, requests] = formulaOf(await finish(answerFor(problem, shortcuts), host.yieldToEvents));
    const parts: Part[] = [];
    for (const indices of groupBy(range(requests.length), (index): Reduction => requests[index].reduction).values()) {
      const used = unlike?.parts.length === requests.length ? [unlike.parts[indices[0]]] : unlike?.parts;
      const lanes = 1 + (requests[indices[0]].tallies?.length ?? 0);
      const rules = { host, budget, purpose, lanes, unlike: used, mostCost };
      const own = await partsFor(
        indices.map((index) => requests[index]),
        wanted,
        indices[0] === 0,
        rules,
      );
      if (!own) return planWith(0);
      for (const [place, index] of indices.entries()) parts[index] = own[place];
    }
    const engine = asked === "auto" ? engineOf(parts) : asked;
    const unit = weighing && { decimals: weighing.scale.decimals };
    return { problem: fields, measure, engine, symmetry, parts, formula, ...unit };
  }
  return planWith(ignoreTallies ? 0 : largest(wanted.map(({ mostTallies = 0 }) => mostTallies)));
}

/** A shard's number in its plan, and its place in its part. */
export interface ShardRef {
  number: number;
  part: number;
  index: number;
  cost: number;
  group?: number;
}

export const shardsOf = (plan: Plan): ShardRef[] =>
  plan.parts
    .flatMap(({ shards }, part) => shards.map(({ cost, group }, index) => ({ part, index, cost, group })))
    .map((shard, number) => ({ number, ...shard }));

export const everyShard = (plan: Plan): number[] => range(shardsOf(plan).length);

/** How many numbers each shard of a part gives. */
export const widthOfPart = ({ term }: Part): number => 1 + (term.tallies?.length ?? 0);

/** Runs of shards that are best counted together. */
export const groupsOf = (plan: Plan): ShardRef[][] => [
  ...groupBy(shardsOf(plan), ({ number, part, group }) => (group === undefined ? number : `${part} ${group}`)).values(),
];
