// A plan is plain data that says everything about how a count is cut up. It depends on the problem alone,
// and files carry it whole, so that a count can be finished whatever the planner has become since.

import { badInput, overLimit, withinLimits } from "../base/errors.js";
import { range, sum } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { choice, option, SWITCH } from "../base/options.js";
import type { Arena } from "../board/arena.js";
import { requireAtMost } from "../board/arena.js";
import { MOST_VERTICES } from "../engine/backtrack/kernel.js";
import { type BacktrackPart, draftBacktrack, splitByPrefix } from "../engine/backtrack/plan.js";
import type { Pruning } from "../engine/backtrack/rules.js";
import { isPruning, parsePruning } from "../engine/backtrack/rules.js";
import type { Layout } from "../engine/frontier/model/layout.js";
import { type FrontierPart, planFrontier } from "../engine/frontier/plan/planner.js";
import type { Host } from "../engine/host.js";
import type { Summand, Weighting } from "../graph/term.js";
import type { Problem, ProblemFields } from "./problem.js";
import { sumFor } from "./summands.js";

export const ENGINES = ["backtrack", "frontier"] as const;
export type Engine = (typeof ENGINES)[number];

export type Part = (BacktrackPart | FrontierPart) & Weighting;

export interface Plan {
  problem: ProblemFields;
  engine: Engine;
  symmetry: boolean;
  parts: Part[];
  divisor: number;
  reason?: string;
  /** For a count up to symmetry: the names of the symmetries. For one by start: the number of rows and columns. */
  group?: string[];
  startGrid?: [number, number];
}

export const PLAN_OPTIONS = {
  /** Default: "auto", whichever looks faster. */
  engine: choice(["auto", ...ENGINES]),
  /** Default: true. */
  symmetry: SWITCH,
  /** The backtracking engine's rules. Giving them makes it the default engine. */
  pruning: option<Pruning>("a list of rules", isPruning),
};

export type PlanOptions = OptionsOf<typeof PLAN_OPTIONS>;

/** How an independent check, or a benchmark, departs from the usual plan. */
export interface Detours {
  ignoreObstacles?: boolean;
  /** A plan whose sweep orders are to be avoided. */
  unlike?: Plan;
}

/** Below this cost, in microseconds, planning a sweep would take longer than searching. */
const TRIVIAL_COST = 5000;
const HOPELESS_COST = 1e16;

export const costOf = (parts: readonly Part[]): number =>
  sum(parts.flatMap(({ shards }) => shards.map(({ cost }) => cost)));

export const layoutsOf = (plan: Plan | undefined): Layout[] =>
  plan?.parts.filter((part) => part.engine === "frontier") ?? [];

const weightingOf = ({ times, labels, isPooled }: Weighting): Weighting => ({ times, labels, isPooled });

const draft = (summand: Summand, host: Host): BacktrackPart & Weighting => ({
  ...draftBacktrack(summand, host.workspace),
  ...weightingOf(summand),
});

/** Cutting a search into cases by symmetry takes longer than choosing an engine should. */
const roughSearchCost = (summand: Summand, host: Host): number =>
  costOf([draft({ ...summand, symmetries: summand.symmetries.slice(0, 1) }, host)]) / summand.symmetries.length;

async function sweeps(summands: Summand[], host: Host, { unlike }: Detours): Promise<Part[]> {
  const parts: Part[] = [];
  const used = layoutsOf(unlike);
  for (const [index, summand] of summands.entries()) {
    await host.yieldToEvents();
    const avoided = used.length === summands.length ? [used[index]] : used;
    // A cycle through the hub and fewer than three other vertices can double an edge, which a sweep does not allow for.
    if (summand.term.order < 3) parts.push(draft(summand, host));
    else parts.push({ ...(await planFrontier(summand, host, avoided)), ...weightingOf(summand) });
  }
  return parts;
}

async function partsFor(
  summands: Summand[],
  engine: Engine | "auto",
  host: Host,
  detours: Detours,
): Promise<[Engine, Part[]]> {
  if (engine === "frontier" || summands.some(({ term }) => term.order > MOST_VERTICES)) {
    return ["frontier", await sweeps(summands, host, detours)];
  }
  const searchCost = engine === "auto" ? sum(summands.map((summand) => roughSearchCost(summand, host))) : 0;
  const swept = searchCost > TRIVIAL_COST ? await withinLimits(() => sweeps(summands, host, detours)) : undefined;
  if (swept && costOf(swept) < searchCost) return ["frontier", swept];
  if (searchCost > HOPELESS_COST) {
    throw overLimit(
      `the ${summands[0].words.whole} is out of reach: its frontier is too wide to sweep, and backtracking would take centuries; try approximate`,
    );
  }
  const drafts = summands.map((summand) => draft(summand, host));
  return ["backtrack", drafts.map((part) => ({ ...part, ...splitByPrefix(part, host.workspace) }))];
}

/** What the graph, its layouts and their steps take, at their most. */
const BYTES_A_VERTEX = 5000;

export function reserveForGraph({ graph }: Arena, host: Host): void {
  host.reserve(graph.order * BYTES_A_VERTEX, `planning for ${graph.order} ${graph.words.vertices}`);
}

/** The engine that the options ask for, by its name or by its rules. */
export function engineFor({ engine = "auto", pruning }: PlanOptions): Engine | "auto" {
  if (pruning === undefined) return engine;
  parsePruning(pruning);
  if (engine === "frontier") throw badInput("--pruning cannot be used with --engine frontier, which has no such rules");
  return "backtrack";
}

export async function makePlan(
  problem: Problem,
  options: PlanOptions,
  host: Host,
  detours: Detours = {},
): Promise<Plan> {
  const { arena } = problem;
  const wanted = engineFor(options);
  if (wanted === "backtrack") requireAtMost(arena, MOST_VERTICES, "--engine backtrack");
  reserveForGraph(arena, host);
  const symmetry = options.symmetry ?? true;
  const { summands, ...rest } = sumFor(problem, { symmetry, obstacles: !detours.ignoreObstacles });
  const isTooLarge = summands.length === 0 && arena.graph.order > MOST_VERTICES;
  const [engine, parts] = await partsFor(summands, isTooLarge ? "frontier" : wanted, host, detours);
  const startGrid = problem.byStart ? arena.grid : undefined;
  return { problem: problem.fields, engine, symmetry, parts, ...rest, startGrid };
}

/** A shard's number in its plan, and its place in its part. */
export interface ShardRef {
  number: number;
  part: number;
  index: number;
  cost: number;
}

export const shardsOf = (plan: Plan): ShardRef[] =>
  plan.parts
    .flatMap(({ shards }, part) => shards.map(({ cost }, index) => ({ part, index, cost })))
    .map((shard, number) => ({ number, ...shard }));

export const everyShard = (plan: Plan): number[] => range(shardsOf(plan).length);
