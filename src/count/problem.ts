// What to count, checked and spelled one way.

import { badInput } from "../base/errors.js";
import type { OptionsOf } from "../base/options.js";
import { choice, SWITCH } from "../base/options.js";
import type { Arena } from "../board/arena.js";
import { fieldsWithNames } from "../board/arena.js";
import { CONSTRAINT_OPTIONS, parseConstraints } from "../board/constraints.js";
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
};

export type ProblemOptions = OptionsOf<typeof PROBLEM_OPTIONS>;

/** A problem as plain data, the way that results, shard files and journals name it. */
export interface ProblemFields extends BoardFields {
  kind: Kind;
  convention: Convention;
  strict: boolean;
  from?: string;
  to?: string;
  prefix?: string[];
}

export interface Problem {
  readonly arena: Arena;
  readonly constraints: Constraints;
  readonly byStart: boolean;
  readonly fields: ProblemFields;
}

type Flag = keyof ProblemOptions | "closed";

const FIXING_DIRECTION: Flag[] = ["from", "to", "prefix", "byStart"];

const CONFLICTS: [Flag, Flag[], string][] = [
  ["closed", ["from", "to", "byStart"], "a cycle has no start or end"],
  ["directed", ["undirected", "distinct"], "choose one"],
  ...CONVENTIONS.map((flag): [Flag, Flag[], string] => [flag, FIXING_DIRECTION, "that already fixes a direction"]),
  ["byStart", ["from", "prefix"], "that already fixes the start"],
];

export function refuseConflicts({ board }: Arena, options: ProblemOptions): void {
  const isSet = (flag: Flag): boolean =>
    flag === "closed" ? options.kind === "closed" : options[flag] !== undefined && options[flag] !== false;
  const spelled = (flag: Flag): string => (flag === "byStart" ? "--by-start" : `--${flag}`);
  for (const [flag, others, why] of CONFLICTS) {
    const other = isSet(flag) && others.find(isSet);
    if (other) throw badInput(`${spelled(flag)} cannot be used with ${spelled(other)}: ${why}`);
  }
  if (options.distinct && !board)
    throw badInput("--distinct is not defined for a graph: it needs a flat board's rotations and reflections");
  if (options.distinct && board && (board.isBox || board.topology !== "plane")) {
    const shape = board.isBox ? "a box" : `--topology ${board.topology}`;
    throw badInput(`--distinct is not defined for ${shape}: it needs a flat board's rotations and reflections`);
  }
}

export function problemOf(arena: Arena, constraints: Constraints, options: Partial<ProblemOptions>): Problem {
  const { nameOf } = arena.graph;
  const isDirected = constraints.kind === "open" ? !options.undirected : options.directed;
  const fields: ProblemFields = {
    ...(options.byStart ? fieldsWithNames(arena) : arena.fields),
    kind: constraints.kind,
    convention: options.distinct ? "distinct" : isDirected ? "directed" : "undirected",
    strict: constraints.strict,
  };
  if (constraints.prefix.length > 1) fields.prefix = constraints.prefix.map(nameOf);
  else if (constraints.prefix.length > 0 && constraints.kind === "open") fields.from = nameOf(constraints.prefix[0]);
  if (constraints.to !== undefined) fields.to = nameOf(constraints.to);
  return { arena, constraints, byStart: Boolean(options.byStart), fields };
}

export function parseProblem(options: ProblemOptions & ResourceOptions): Problem {
  const arena = parseArena(options, { job: "count", vertices: MOST_SQUARES });
  refuseConflicts(arena, options);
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

/** What a count of this problem counts, in words that follow the number. */
export function problemInWords(problem: ProblemFields, count?: bigint): string {
  const { kind, from, to, prefix } = problem;
  const tours = tourNoun(problem, kind) + (count === 1n ? "" : "s");
  const limits = [
    from && ` from ${from}`,
    prefix && ` ${kind === "open" ? "starting with" : "containing"} ${prefix.join()}`,
    to && ` to ${to}`,
  ].filter(Boolean);
  const meaning = kind === "open" && limits.length > 0 ? "directed paths" : MEANINGS[kind][problem.convention];
  const [apart, included] = problem.graph
    ? ["adjacent", "those that could close"]
    : ["a move apart", "re-entrant ones"];
  const reentry = problem.strict ? `, ends not ${apart}` : `, ${included} included`;
  return `${tours} of ${boardInWords(problem)}${limits.join("")} (${meaning}${kind === "open" ? reentry : ""})`;
}
