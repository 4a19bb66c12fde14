// What to count, checked and spelled one way.

import { type Board, type BoardOptions, parseBoard } from "../board/board.js";
import { type Graph, graphOf, requireAtMost } from "../board/graph.js";
import { type BoardFields, boardFields, boardInWords, nameOf } from "../board/notation.js";
import { pieceInWords } from "../board/piece.js";
import { type Kind, parseRoute, type Route, type RouteOptions } from "../board/route.js";
import { badInput } from "../errors.js";

export const MOST_SQUARES = 100_000;

export const CONVENTIONS = ["directed", "undirected", "distinct"] as const;
export type Convention = (typeof CONVENTIONS)[number];

export interface ProblemOptions extends BoardOptions, RouteOptions {
  kind: Kind;
  /** Count each cycle in both directions. Open tours are directed already. */
  directed?: boolean;
  /** Count a path and its reverse as one. Closed tours are undirected already. */
  undirected?: boolean;
  /** Count tours up to rotations and reflections. */
  distinct?: boolean;
  /** Count open tours for each start square. */
  byStart?: boolean;
}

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
  readonly graph: Graph;
  readonly route: Route;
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

export function refuseConflicts(board: Board, options: ProblemOptions): void {
  const isSet = (flag: Flag): boolean =>
    flag === "closed" ? options.kind === "closed" : options[flag] !== undefined && options[flag] !== false;
  const spelled = (flag: Flag): string => (flag === "byStart" ? "--by-start" : `--${flag}`);
  for (const [flag, others, why] of CONFLICTS) {
    const other = isSet(flag) && others.find(isSet);
    if (other) throw badInput(`${spelled(flag)} cannot be used with ${spelled(other)}: ${why}`);
  }
  if (options.distinct && (board.isBox || board.topology !== "plane")) {
    const shape = board.isBox ? "a box" : `--topology ${board.topology}`;
    throw badInput(`--distinct is not defined for ${shape}: it needs a flat board's rotations and reflections`);
  }
}

export function problemOf(graph: Graph, route: Route, options: Partial<ProblemOptions>): Problem {
  const { board } = graph;
  const isDirected = route.kind === "open" ? !options.undirected : options.directed;
  const fields: ProblemFields = {
    ...boardFields(board),
    kind: route.kind,
    convention: options.distinct ? "distinct" : isDirected ? "directed" : "undirected",
    strict: route.strict,
  };
  if (route.prefix.length > 1) fields.prefix = route.prefix.map((cell) => nameOf(board, cell));
  else if (route.prefix.length > 0 && route.kind === "open") fields.from = nameOf(board, route.prefix[0]);
  if (route.to !== undefined) fields.to = nameOf(board, route.to);
  return { graph, route, byStart: Boolean(options.byStart), fields };
}

export function parseProblem(options: ProblemOptions): Problem {
  const board = parseBoard(options);
  refuseConflicts(board, options);
  const route = parseRoute(board, options.kind, options);
  requireAtMost(board, MOST_SQUARES, "count");
  return problemOf(graphOf(board), route, options);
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

/** What a count of this problem counts, in words that follow the number. */
export function problemInWords(problem: ProblemFields, count?: bigint): string {
  const { kind, from, to, prefix } = problem;
  const tours = `${kind} ${pieceInWords(problem.piece)}'s tour${count === 1n ? "" : "s"}`;
  const limits = [
    from && ` from ${from}`,
    prefix && ` ${kind === "open" ? "starting with" : "containing"} ${prefix.join()}`,
    to && ` to ${to}`,
  ].filter(Boolean);
  const meaning = kind === "open" && limits.length > 0 ? "directed paths" : MEANINGS[kind][problem.convention];
  const reentry = problem.strict ? ", ends not a move apart" : ", re-entrant ones included";
  return `${tours} of ${boardInWords(problem)}${limits.join("")} (${meaning}${kind === "open" ? reentry : ""})`;
}
