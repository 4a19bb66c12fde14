// What to count, list or find: a graph, and the conditions on its tours. It is checked, and spelled one way.

import { badInput } from "../base/errors.js";
import { lazy } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import type { OptionsOf } from "../base/options.js";
import { choice, SWITCH } from "../base/options.js";
import type { LabelledGraph } from "../board/labelled-graph.js";
import { fieldsWithNames } from "../board/labelled-graph.js";
import type { BoardFields } from "../board/notation.js";
import type { Demands, Kind } from "../graph/demands.js";
import { areAboutSteps, KINDS, noDemands, withDemands } from "../graph/demands.js";
import { keyOfMove, movesAlong } from "../graph/graph.js";
import type { ResourceOptions } from "../host/local-host.js";
import type { SizeLimit } from "../read/graph/named-graph.js";
import { GRAPH_OPTIONS, parseGraph } from "../read/input.js";
import type { GivenGrid } from "../read/numbered-squares.js";
import type { Condition, Subject, Walk } from "./constraints/constraint.js";
import { FIXES_DIRECTION, FIXES_STEPS, NAMES_AN_END } from "./constraints/constraint.js";
import type { ConstraintFields, ConstraintKey, ConstraintOptions } from "./constraints/list.js";
import { constraintOptions, constraintsIn } from "./constraints/list.js";
import { readRun } from "./constraints/squares.js";
import { extremeIn, type Weighing, type WeightFields, type WeightOptions, weighingOf } from "./weighing.js";

export const MOST_SQUARES = 100_000;

export const CONVENTIONS = ["directed", "undirected", "distinct"] as const;
export type Convention = (typeof CONVENTIONS)[number];

export const CONVENTION_OPTIONS = {
  /** Count each cycle in both directions. Open tours are directed already. */
  directed: SWITCH,
  /** Count a path and its reverse as one. Closed tours are undirected already. */
  undirected: SWITCH,
  /** Count tours up to rotations and reflections. */
  distinct: SWITCH,
};

export const PROBLEM_OPTIONS = {
  ...GRAPH_OPTIONS,
  ...constraintOptions(),
  ...CONVENTION_OPTIONS,
  kind: choice(KINDS).wrapped,
  /** Count open tours for each start square. */
  byStart: SWITCH,
  /** Count the tours that make each move. */
  byEdge: SWITCH,
};

export type ProblemOptions = OptionsOf<typeof PROBLEM_OPTIONS>;

/** A problem as plain data, the way that results, shard files and journals name it. */
export interface ProblemFields extends BoardFields, ConstraintFields, WeightFields {
  kind: Kind;
  convention: Convention;
  strict: boolean;
}

export const MEASURES = ["total", "byStart", "byEdge", "distinct", "byWeight"] as const;

export interface Problem {
  readonly graph: LabelledGraph;
  readonly conditions: readonly (Condition & { key: ConstraintKey; subject: Subject })[];
  /** What all the conditions come to. */
  readonly demands: Demands;
  /** What is wanted of the tours that meet them. */
  readonly measure: (typeof MEASURES)[number];
  readonly weighing?: Weighing;
  readonly fields: ProblemFields;
}

type Options = Partial<ProblemOptions> & ResourceOptions & WeightOptions;

const CONFLICTS: Record<string, Record<string, string>> = {
  undirected: { directed: "choose one" },
  distinct: { directed: "choose one" },
  byStart: { ...NAMES_AN_END, ...FIXES_DIRECTION, ...FIXES_STEPS },
  byEdge: { ...FIXES_STEPS, byStart: "choose one" },
  weight: { byStart: "choose one", byEdge: "choose one", distinct: "tours up to symmetry are not counted by weight" },
};

function refuseConflicts(graph: LabelledGraph, options: Options, isCount: boolean): void {
  const isClosed = options.kind === "closed";
  const given: Record<string, unknown> = { ...options, closed: isClosed, closedCount: isClosed && isCount };
  const isSet = (key: string): boolean => (given[key] ?? false) !== false;
  const constraints = constraintsIn(options);
  for (const [key, conflicts] of [
    ...constraints.map(([own, { conflicts }]) => [own, conflicts] as const),
    ...Object.entries(CONFLICTS),
  ]) {
    const [other, why] = (isSet(key) && Object.entries(conflicts ?? {}).find(([own]) => isSet(own))) || [];
    const named = other?.startsWith("closed") ? mention("kind", "closed") : other && mention(other);
    if (named) throw badInput(`${mention(key)} cannot be used with ${named}: ${why}`);
  }
  const beside = constraints.find(([key, { subject }]) => subject !== "symmetry" && key !== "strict");
  if (beside && options.distinct && isSet("invariant"))
    throw badInput(`${mention(beside[0])} cannot be used with both \`invariant\` and \`distinct\`: leave one out`);
  if (options.undirected && graph.successors)
    throw badInput("`undirected` cannot be used with `arcs`, or a directed graph: a path has no reverse there");
}

export function problemOn(graph: LabelledGraph, options: Options, isCount = false): Problem {
  const { kind = "open", byStart, byEdge, distinct } = options;
  refuseConflicts(graph, options, isCount);
  const conditions = constraintsIn(options).flatMap(([key, { subject, read }]) => {
    const condition = read(options[key], { graph, kind, options });
    return condition ? [{ ...condition, key, subject }] : [];
  });
  const demands = conditions.reduce((all, own) => withDemands(all, own.demands, graph), noDemands(kind));
  const isDirected =
    graph.successors || areAboutSteps(demands) || (kind === "open" ? !options.undirected : options.directed);
  const weighing = weighingOf(graph, options);
  const fields: ProblemFields = {
    ...(byStart ? fieldsWithNames(graph) : graph.fields),
    kind,
    convention: distinct ? "distinct" : isDirected ? "directed" : "undirected",
    strict: false,
    ...constraintFields({ conditions }),
    ...weighing?.fields,
  };
  const measure = byStart ? "byStart" : byEdge ? "byEdge" : distinct ? "distinct" : weighing ? "byWeight" : "total";
  return { graph, conditions, demands, measure, weighing, fields };
}

export const constraintFields = ({ conditions }: Pick<Problem, "conditions">): ConstraintFields =>
  Object.assign({}, ...conditions.map(({ fields }) => fields));

/** The grid that one of the constraints is given as, if any. */
function gridIn(options: ConstraintOptions): GivenGrid | undefined {
  const grids = constraintsIn(options).map(([key, constraint]) => ({ key, grid: constraint.gridIn?.(options[key]) }));
  return grids.find((given) => given.grid !== undefined) as GivenGrid | undefined;
}

export function parseProblem(options: Options): Problem {
  const graph = parseGraph(options, { job: "count", vertices: MOST_SQUARES }, gridIn(options));
  const problem = problemOn(graph, options, true);
  if (options.directed && !graph.board && !graph.successors)
    options.onNote?.(
      "The graph was read as undirected, and `directed` counts both ways round. If its pairs are one-way, add `arcs`.",
    );
  return problem;
}

/** For tours themselves, which are open by default. A cycle may be told where to start, and `to` alone says that too. */
export function parseTourProblem(options: Options, limit?: SizeLimit): Problem {
  const graph = parseGraph(options, limit, gridIn(options));
  const { kind, from, prefix, to, weight } = options;
  if (weight !== undefined && !extremeIn(options))
    throw badInput(
      "`weight` needs `least` or `most` here, to say which tours are wanted; verify says what any tour weighs",
    );
  if (kind !== "closed" || to === undefined) return problemOn(graph, options);
  const end = graph.vertexAt(to, "to");
  const start = prefix !== undefined ? readRun(graph, prefix, "prefix")[0] : graph.vertexAt(from ?? to, "from");
  return problemOn(graph, start === end ? { ...options, from: from ?? to, to: undefined } : options);
}

/** Both kinds, closed first, unless the options name one or suit paths best. */
export function kindsFor(options: Partial<ProblemOptions>): Kind[] {
  if (options.kind) return [options.kind];
  return options.byStart || constraintsIn(options).some(([, { suitsPaths }]) => suitsPaths) ? ["open"] : [...KINDS];
}

/** The first condition that a sound tour fails, and how. As a closed tour it has its closing move too. */
export function breachOf(
  { graph, conditions, demands }: Problem,
  path: readonly number[],
  kind = demands.kind,
  nameOf = graph.nameOf,
): { key: ConstraintKey; text: string } | undefined {
  const isDirected = Boolean(graph.successors);
  const moves = lazy(() => movesAlong(kind === "closed" ? [...path, path[0]] : path));
  const made = lazy(() => new Set(moves().map((move) => keyOfMove(move, isDirected))));
  const walk: Walk = { path, moves, makes: (move) => made().has(keyOfMove(move, isDirected)), nameOf };
  for (const { key, breachBy } of conditions) {
    const text = breachBy(walk);
    if (text) return { key, text };
  }
  return undefined;
}
