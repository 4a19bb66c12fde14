// A plan is plain data that says everything about how a count is cut up. It depends on the problem alone,
// and files carry it whole, so that a count can be finished whatever the planner has become since.

import { requireAtMost } from "../board/graph.js";
import { oneOf, overLimit, withinLimits } from "../errors.js";
import { sum } from "../lists.js";
import { MOST_VERTICES } from "./backtrack/kernel.js";
import { type BacktrackPart, draftBacktrack, splitByPrefix } from "./backtrack/plan.js";
import { type FrontierPart, planFrontier } from "./frontier/plan.js";
import type { Problem, ProblemFields } from "./problem.js";
import { sumFor } from "./summands.js";
import type { Summand, Weighting } from "./term.js";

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

export interface PlanOptions {
  /** Default: "auto", whichever looks faster. */
  engine?: Engine | "auto";
  /** Default: true. */
  symmetry?: boolean;
}

/** How an independent check, or a benchmark, departs from the usual plan. */
export interface Detours {
  ignoreObstacles?: boolean;
  secondBestScan?: boolean;
}

/** Below this cost, in microseconds, planning a sweep would take longer than searching. */
const TRIVIAL_COST = 5000;
const HOPELESS_COST = 1e16;

export const costOf = (parts: readonly Part[]): number =>
  sum(parts.flatMap(({ shards }) => shards.map(({ cost }) => cost)));

const draft = (summand: Summand): BacktrackPart & Weighting => ({
  ...draftBacktrack(summand),
  times: summand.times,
  labels: summand.labels,
});

/** Cutting a search into cases by symmetry takes longer than choosing an engine should. */
const roughSearchCost = (summand: Summand): number =>
  costOf([draft({ ...summand, symmetries: summand.symmetries.slice(0, 1) })]) / summand.symmetries.length;

// A cycle through the hub and fewer than three other vertices can double an edge, which a sweep does not allow for.
const sweep = (summand: Summand, detours: Detours): Part =>
  summand.term.order < 3
    ? draft(summand)
    : { ...planFrontier(summand, Boolean(detours.secondBestScan)), times: summand.times, labels: summand.labels };

function partsFor(summands: Summand[], engine: Engine | "auto", detours: Detours): [Engine, Part[]] {
  const sweeps = (): Part[] => summands.map((summand) => sweep(summand, detours));
  if (engine === "frontier" || summands.some(({ term }) => term.order > MOST_VERTICES)) return ["frontier", sweeps()];
  const searchCost = engine === "auto" ? sum(summands.map(roughSearchCost)) : 0;
  const swept = searchCost > TRIVIAL_COST ? withinLimits(sweeps) : undefined;
  if (swept && costOf(swept) < searchCost) return ["frontier", swept];
  if (searchCost > HOPELESS_COST) {
    throw overLimit(
      "the board is out of reach: its frontier is too wide to sweep, and backtracking would take centuries",
    );
  }
  return ["backtrack", summands.map(draft).map((part) => ({ ...part, ...splitByPrefix(part) }))];
}

export function makePlan(problem: Problem, options: PlanOptions, detours: Detours = {}): Plan {
  const { board } = problem.graph;
  const wanted = oneOf("--engine", options.engine ?? "auto", ["auto", ...ENGINES]);
  if (wanted === "backtrack") requireAtMost(board, MOST_VERTICES, "--engine backtrack");
  const symmetry = options.symmetry ?? true;
  const { summands, ...rest } = sumFor(problem, { symmetry, obstacles: !detours.ignoreObstacles });
  const isTooLarge = summands.length === 0 && problem.graph.cells.length > MOST_VERTICES;
  const [engine, parts] = partsFor(summands, isTooLarge ? "frontier" : wanted, detours);
  const startGrid: Plan["startGrid"] = problem.byStart ? [board.layers * board.rows, board.cols] : undefined;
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
