// A plan is plain data that says everything about how a count is cut up. It depends on the problem alone,
// and files carry it whole, so that a count can be finished whatever the planner has become since.

import { badInput, overLimit } from "../base/errors.js";
import { finish } from "../base/events.js";
import { chunks, leastBy, omit, range, sum } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { choice, option, SWITCH } from "../base/options.js";
import type { Arena } from "../board/arena.js";
import { requireAtMost } from "../board/arena.js";
import { MOST_VERTICES } from "../engine/backtrack/kernel.js";
import type { Pruning } from "../engine/backtrack/rules.js";
import { isPruning, parsePruning } from "../engine/backtrack/rules.js";
import type { CluesPart } from "../engine/clues/part.js";
import { cluesPartOf } from "../engine/clues/part.js";
import type { Layout } from "../engine/frontier/model/layout.js";
import { MOST_TALLIES, withTallies } from "../engine/frontier/plan/planner.js";
import type { Host } from "../engine/host.js";
import type { Weighting } from "../graph/term.js";
import type { MoveTable } from "./by-edge.js";
import type { Engine, TermPart } from "./choose.js";
import { costOfPart, ENGINES, partFor } from "./choose.js";
import type { Problem, ProblemFields } from "./problem.js";
import { reversedPuzzle, withoutPlainClues } from "./puzzle.js";
import type { Sum } from "./sum.js";
import type { SumOptions } from "./summands.js";
import { sumFor, talliedSumFor } from "./summands.js";
import type { TalliedTerm } from "./tallies.js";

/** JSON holds a large factor as its digits. */
type StoredWeighting = Weighting<number | string>;

export type Part = (TermPart | CluesPart) & StoredWeighting;

export interface Plan {
  problem: ProblemFields;
  /** That of the dearest part. */
  engine: Engine;
  symmetry: boolean;
  parts: Part[];
  divisor: number;
  reason?: string;
  /** For a count up to symmetry: the names of the symmetries. For one by start: the number of rows and columns. */
  group?: string[];
  startGrid?: [number, number];
  /** For a count up to symmetries that have no names: how many they are. */
  symmetries?: number;
  moveTable?: MoveTable;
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
  /** A count for each start or move, in place of tallies. */
  ignoreTallies?: boolean;
  /** A plan whose sweep orders are to be avoided. */
  unlike?: Plan;
}

export const costOf = (parts: readonly Part[]): number => sum(parts.map(costOfPart));

export const layoutsOf = (plan: Plan | undefined): Layout[] =>
  plan?.parts.filter((part) => part.engine === "frontier") ?? [];

const weightingOf = ({ times, labels, isPooled, isAside }: Weighting): StoredWeighting => ({
  times: Number.isSafeInteger(Number(times)) ? Number(times) : String(times),
  labels,
  isPooled,
  isAside,
});

/** A table of subsets and a search among clues are kinds of backtracking. */
const engineOf = ({ engine }: Part): Engine => (engine === "subsets" || engine === "clues" ? "backtrack" : engine);

const HOPELESS_PUZZLE_COST = 1e12;

async function partsFor(
  { summands, puzzles = [] }: Sum,
  engine: Engine | "auto",
  host: Host,
  { unlike }: Detours,
): Promise<Part[]> {
  const parts: Part[] = [];
  const used = layoutsOf(unlike);
  const orders = unlike?.parts.flatMap((part) => (part.engine === "multipath" ? [part.order] : [])) ?? [];
  for (const [index, summand] of summands.entries()) {
    await host.yieldToEvents();
    const avoided = { layouts: used.length === summands.length ? [used[index]] : used, orders };
    parts.push({ ...(await partFor(summand, engine, host, avoided)), ...weightingOf(summand) });
  }
  for (const own of puzzles) {
    if (engine === "frontier" || engine === "multipath")
      throw badInput(`--clues cannot be used with --engine ${engine}, which does not number a tour's steps`);
    const { puzzle, clues } = unlike ? reversedPuzzle(own) : own;
    const part = await finish(cluesPartOf(puzzle, clues), host.yieldToEvents);
    if (costOfPart(part) > HOPELESS_PUZZLE_COST)
      throw overLimit("these clues leave too many tours to count one by one: add more clues, or use find");
    parts.push({ ...part, ...weightingOf(own) });
  }
  return parts;
}

/** One sweep for each batch of tallies, all with one layout. Undefined if another engine suits the term. */
async function talliedParts(
  term: TalliedTerm,
  engine: Engine | "auto",
  host: Host,
  { unlike }: Detours,
): Promise<Part[] | undefined> {
  const plain = await partFor(term, engine, host, { layouts: layoutsOf(unlike), orders: [] });
  if (plain.engine !== "frontier") return undefined;
  const tallies = term.tallies.filter(({ edges, ends }) => edges.length + ends.length > 0);
  const batches = tallies.length > 0 ? chunks(tallies, MOST_TALLIES) : [[]];
  const parts: Part[] = [];
  for (const batch of batches) {
    const [part, bits] = await withTallies(
      plain,
      batch.map(({ edges, ends }) => ({ edges, ends })),
      host,
    );
    const lanes = { bits, tallies: batch.map(({ labels, pool, times }) => ({ labels, pool, times })) };
    parts.push({ ...part, ...weightingOf({ ...term, isAside: parts.length > 0 || undefined }), lanes });
  }
  return parts;
}

async function sumAndParts(
  problem: Problem,
  options: SumOptions,
  engine: Engine | "auto",
  host: Host,
  detours: Detours,
): Promise<[Sum, Part[]]> {
  const maySweep = engine === "auto" || engine === "frontier";
  const tallied = maySweep && !detours.ignoreTallies && talliedSumFor(problem, options);
  const parts = tallied && (await talliedParts(tallied[0], engine, host, detours));
  if (tallied && parts) return [tallied[1], parts];
  const own = sumFor(problem, options);
  return [own, await partsFor(own, engine, host, detours)];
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
  if (engine === "frontier" || engine === "multipath")
    throw badInput(`--pruning cannot be used with --engine ${engine}, which has no such rules`);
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
  if (options.pruning !== undefined && withoutPlainClues(arena.graph, problem.constraints).clues.length > 0)
    throw badInput("--pruning cannot be used with --clues, whose search has rules of its own");
  if (wanted === "backtrack" && problem.constraints.clues.length === 0)
    requireAtMost(arena, MOST_VERTICES, "--engine backtrack");
  reserveForGraph(arena, host);
  const symmetry = options.symmetry ?? true;
  const [own, parts] = await sumAndParts(
    problem,
    { symmetry, obstacles: !detours.ignoreObstacles },
    wanted,
    host,
    detours,
  );
  const idle = arena.graph.order > MOST_VERTICES ? "frontier" : "backtrack";
  const engine =
    wanted !== "auto" ? wanted : parts.length > 0 ? engineOf(leastBy(parts, (part) => -costOfPart(part))) : idle;
  const startGrid = problem.byStart ? arena.grid : undefined;
  return { problem: problem.fields, engine, symmetry, parts, ...omit(own, "summands", "puzzles"), startGrid };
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
