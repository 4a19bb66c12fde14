// What to count, checked and spelled one way.

import { badInput } from "../base/errors.js";
import { inWords } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { choice, flagOf, SWITCH } from "../base/options.js";
import type { Arena } from "../board/arena.js";
import { fieldsWithNames } from "../board/arena.js";
import type { ConstraintFields } from "../board/constraints.js";
import { CONSTRAINT_OPTIONS, constraintFields, parseConstraints } from "../board/constraints.js";
import { type BoardFields, boardInWords } from "../board/notation.js";
import { ARENA_OPTIONS, parseArena } from "../board/parse-arena.js";
import { pieceInWords } from "../board/piece.js";
import type { ResourceOptions } from "../engine/local-host.js";
import type { Constraints, Kind } from "../graph/constraints.js";
import { KINDS } from "../graph/constraints.js";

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
  ...ARENA_OPTIONS,
  ...CONSTRAINT_OPTIONS,
  ...CONVENTION_OPTIONS,
  kind: choice(KINDS).wrapped,
  /** Count open tours for each start square. */
  byStart: SWITCH,
  /** Count the tours that make each move. */
  byEdge: SWITCH,
};

export type ProblemOptions = OptionsOf<typeof PROBLEM_OPTIONS>;

/** A problem as plain data, the way that results, shard files and journals name it. */
export interface ProblemFields extends BoardFields, ConstraintFields {
  kind: Kind;
  convention: Convention;
  strict: boolean;
}

export interface Problem {
  readonly arena: Arena;
  readonly constraints: Constraints;
  readonly byStart: boolean;
  readonly byEdge: boolean;
  readonly fields: ProblemFields;
}

type Flag = keyof ProblemOptions | "closed";

const FIXING_DIRECTION: Flag[] = ["from", "to", "prefix", "clues", "byStart"];

const CONFLICTS: [Flag, Flag[], string][] = [
  ["closed", ["from", "to", "byStart"], "a cycle has no start or end"],
  ["directed", ["undirected", "distinct"], "choose one"],
  ["directed", FIXING_DIRECTION, "that already fixes a direction"],
  ["undirected", FIXING_DIRECTION, "that already fixes a direction"],
  ["distinct", ["prefix", "clues", "byStart", "byEdge"], "the tours of a class differ in that"],
  ["byStart", ["byEdge"], "choose one"],
  ["byStart", ["from", "prefix"], "that already fixes the start"],
];

export function refuseConflicts({ graph }: Arena, options: ProblemOptions): void {
  const isSet = (flag: Flag): boolean =>
    flag === "closed" ? options.kind === "closed" : options[flag] !== undefined && options[flag] !== false;
  const spelled = (flag: Flag): string => flagOf(flag);
  for (const [flag, others, why] of CONFLICTS) {
    const other = isSet(flag) && others.find(isSet);
    if (other) throw badInput(`${spelled(flag)} cannot be used with ${spelled(other)}: ${why}`);
  }
  const beside = options.distinct && isSet("invariant") && (["from", "to", "through", "without"] as const).find(isSet);
  if (beside) throw badInput(`--${beside} cannot be used with both --invariant and --distinct: leave one out`);
  if (options.undirected && graph.successors)
    throw badInput("--undirected cannot be used with --arcs, or a directed graph: a path has no reverse there");
}

/** Both kinds, closed first, unless the options name one or suit paths best. */
export function kindsFor({ kind, from, to, clues, byStart, strict }: Partial<ProblemOptions>): Kind[] {
  if (kind) return [kind];
  return (from ?? to ?? clues) !== undefined || byStart || strict ? ["open"] : [...KINDS];
}

export function problemOf(arena: Arena, constraints: Constraints, options: Partial<ProblemOptions>): Problem {
  const hasDirection = arena.graph.successors || constraints.clues.length > 0;
  const isDirected = hasDirection || (constraints.kind === "open" ? !options.undirected : options.directed);
  const fields: ProblemFields = {
    ...(options.byStart ? fieldsWithNames(arena) : arena.fields),
    kind: constraints.kind,
    convention: options.distinct ? "distinct" : isDirected ? "directed" : "undirected",
    strict: constraints.strict,
    ...constraintFields(arena.graph.nameOf, constraints),
  };
  return { arena, constraints, byStart: Boolean(options.byStart), byEdge: Boolean(options.byEdge), fields };
}

export function parseProblem(options: ProblemOptions & ResourceOptions): Problem {
  const arena = parseArena(options, { job: "count", vertices: MOST_SQUARES });
  refuseConflicts(arena, options);
  if (options.directed && !arena.board && !arena.graph.successors)
    options.onNote?.(
      "The graph was read as undirected, and --directed counts both ways round. If its pairs are one-way, add --arcs.",
    );
  const constraints = parseConstraints(arena, options.kind, options);
  return problemOf(arena, constraints, options);
}

const MEANINGS: Record<Kind, Record<Convention, string>> = {
  closed: {
    undirected: "cycles, each once whatever its start or direction",
    directed: "cycles, each in both directions",
    distinct: "cycles up to rotations and reflections",
  },
  open: {
    directed: "paths from each end",
    undirected: "a path and its reverse as one",
    distinct: "undirected paths up to rotations and reflections",
  },
};

/** "closed knight's tour", or "Hamiltonian cycle". */
export const tourNoun = ({ graph, piece }: BoardFields, kind: Kind): string =>
  graph ? `Hamiltonian ${kind === "closed" ? "cycle" : "path"}` : `${kind} ${pieceInWords(piece)}'s tour`;

function meaningOf(problem: ProblemFields): string {
  const { kind, convention, graph, from, to, prefix, clues } = problem;
  if (convention === "distinct" && (graph || !isFlatByFields(problem)))
    return `${kind === "closed" ? "cycles" : "paths"} up to every symmetry of the ${graph ? "graph" : "moves"}`;
  if (clues) return "numberings";
  if (graph?.arcs) return `${kind === "closed" ? "cycles" : "paths"} along its arcs, each once`;
  if (kind === "open" && convention === "directed" && (from ?? to ?? prefix)) return "directed paths";
  const isMisleading = graph && kind === "closed" && convention === "directed";
  return MEANINGS[kind][convention] + (isMisleading ? "; the graph was read as undirected: see --arcs" : "");
}

const isFlatByFields = ({ board, topology }: BoardFields): boolean =>
  topology === "plane" && board.split("x").length < 3;

/** What a count of this problem counts, in words that follow the number. */
export function problemInWords(problem: ProblemFields, count?: bigint): string {
  const { kind, from, to, prefix, through, without, clues, invariant } = problem;
  const tours = tourNoun(problem, kind) + (count === 1n ? "" : "s");
  const limits = [
    from && ` from ${from}`,
    prefix && ` ${kind === "open" ? "starting with" : "containing"} ${prefix.join()}`,
    to && ` to ${to}`,
    through && ` through ${inWords(through.map(String))}`,
    without && ` without ${inWords(without.map(String))}`,
    clues &&
      ` with ${inWords(
        Object.entries(clues).map((clue) => clue.join("=")),
        4,
      )}`,
    invariant && ` unchanged by the ${invariant}`,
  ].filter(Boolean);
  const [apart, included] = problem.graph
    ? ["adjacent", "those that could close"]
    : ["a move apart", "re-entrant ones"];
  const reentry = problem.strict ? `, ends not ${apart}` : `, ${included} included`;
  return `${tours} of ${boardInWords(problem)}${limits.join("")} (${meaningOf(problem)}${kind === "open" ? reentry : ""})`;
}
