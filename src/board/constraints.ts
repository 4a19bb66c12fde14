// Reads the constraints that every command takes, and spells them back for its result.

import { badInput, oneOf } from "../base/errors.js";
import type { OptionsOf } from "../base/options.js";
import { isText, listOf, option, refused, SWITCH, TEXT } from "../base/options.js";
import type { Constraints, Kind } from "../graph/constraints.js";
import { KINDS } from "../graph/constraints.js";
import { commaNames, wordsOf } from "../graph/formats/names.js";
import { shortestCycleOf } from "../graph/graph.js";
import type { Arena } from "./arena.js";
import type { CluesInput } from "./clues.js";
import { parseClues } from "./clues.js";
import type { PathInput, SquareInput } from "./notation.js";
import { symmetryNamed } from "./symmetry.js";

const isPlace = (value: unknown): boolean =>
  isText(value) || typeof value === "number" || listOf((part) => typeof part === "number")(value);

const PLACE = option<SquareInput>('a square, such as "a1" or [7, 0]', isPlace);

const isPath = (value: unknown): boolean => isText(value) || listOf(isPlace)(value);

export const CONSTRAINT_OPTIONS = {
  from: PLACE,
  to: PLACE,
  /** A partial tour to complete. */
  prefix: option<PathInput>("a list of squares", isPath),
  /** Only paths whose ends are not a move apart. */
  strict: SWITCH,
  /** Runs of moves that a tour contains, forwards or backwards. */
  through: option<readonly PathInput[]>('a list of runs, such as [["a1", "c2"]]', listOf(isPath)),
  /** Moves that it never makes, either way. */
  without: option<readonly PathInput[]>('a list of moves, such as [["a1", "c2"]]', listOf(isPath)),
  /** Numbered squares: { a1: 1, c3: 9 }, "a1=1,c3=9", or a grid of numbers and blanks, as text or as rows. */
  clues: option<CluesInput>("numbered squares, such as a1=1,c3=9", (value) => isText(value) || value instanceof Object),
  /** A symmetry that leaves a tour unchanged, such as "half-turn". */
  invariant: TEXT,
};

/** Constraints as results repeat them. */
export interface ConstraintFields {
  from?: string;
  to?: string;
  prefix?: string[];
  through?: string[][];
  without?: string[][];
  clues?: Record<string, number>;
  invariant?: string;
}

export const CONSTRAINT_KEYS = Object.keys(CONSTRAINT_OPTIONS) as (keyof ConstraintOptions)[];

/** Entries for a function that honours only some constraints, and so refuses any that is added later too. */
export const constraintsTaking = <Key extends keyof ConstraintOptions>(
  keys: Key[],
  why: string,
): Pick<typeof CONSTRAINT_OPTIONS, Key> =>
  Object.fromEntries(
    CONSTRAINT_KEYS.map((key) => [key, keys.includes(key as Key) ? CONSTRAINT_OPTIONS[key] : refused(why)]),
  ) as Pick<typeof CONSTRAINT_OPTIONS, Key>;

/** The constraints that some options or fields give. */
export const constraintsIn = (given: ConstraintOptions): ConstraintOptions =>
  Object.fromEntries(CONSTRAINT_KEYS.filter((key) => (given[key] ?? false) !== false).map((key) => [key, given[key]]));

export type ConstraintOptions = OptionsOf<typeof CONSTRAINT_OPTIONS>;

/** A graph's names may hold blanks, so where there are commas only those part them. */
function placesIn(text: string, isBoard: boolean): string[] {
  if (isBoard) return text.match(/\([^)]*\)?|[^\s,()]+/g) ?? [];
  return text.includes(",") ? commaNames(text) : wordsOf(text);
}

/** Legal moves that repeat no vertex, unless they `mayClose`. */
function parseRun({ graph, board, vertexAt }: Arena, input: PathInput, flag: string, mayClose = false): number[] {
  const places = typeof input === "string" ? placesIn(input, Boolean(board)) : input;
  if (places.length === 0) throw badInput(`${flag} needs ${graph.words.vertices}, such as ${board ? "a1,c2" : "1,2"}`);
  const path = places.map((place) => vertexAt(place, flag));
  const seen = new Set<number>();
  path.forEach((vertex, step) => {
    const isReturn = mayClose && step === path.length - 1 && step >= shortestCycleOf(graph) && vertex === path[0];
    if (seen.has(vertex) && !isReturn) throw badInput(`${flag}: ${graph.nameOf(vertex)} is visited twice`);
    seen.add(vertex);
    if (step === 0 || graph.hasEdge(path[step - 1], vertex)) return;
    throw badInput(`${flag}: ${graph.nameOf(path[step - 1])} to ${graph.nameOf(vertex)} is not ${graph.words.anEdge}`);
  });
  return path;
}

export const parsePrefix = (arena: Arena, input: PathInput): number[] => parseRun(arena, input, "--prefix");

function parseMoves(arena: Arena, options: ConstraintOptions): Pick<Constraints, "through" | "without"> {
  const { vertices, edge } = arena.graph.words;
  const through = (options.through ?? []).map((run) => parseRun(arena, run, "--through", true));
  if (through.some(({ length }) => length < 2)) throw badInput(`--through needs two ${vertices} or more in each run`);
  const without = (options.without ?? []).map((move) => parseRun(arena, move, "--without"));
  if (without.some(({ length }) => length !== 2))
    throw badInput(`--without needs the two ${vertices} of one ${edge}: repeat it for more`);
  return { through, without: without.map(([a, b]) => [a, b]) };
}

export function parseConstraints(
  arena: Arena,
  kind: unknown,
  options: ConstraintOptions & { holes?: unknown },
): Constraints {
  const { nameOf } = arena.graph;
  const from = options.from === undefined ? [] : [arena.vertexAt(options.from, "--from")];
  const prefix = options.prefix === undefined ? from : parsePrefix(arena, options.prefix);
  if (from.length > 0 && from[0] !== prefix[0]) {
    throw badInput(`--from ${nameOf(from[0])} disagrees with --prefix, which starts at ${nameOf(prefix[0])}`);
  }
  if (kind === "closed" && options.strict) throw badInput("--strict cannot be used with --closed");
  if (options.clues !== undefined && options.invariant !== undefined)
    throw badInput("--clues cannot be used with --invariant: a numbering is changed by every symmetry");
  return {
    kind: oneOf("kind", kind, KINDS),
    prefix,
    to: options.to === undefined ? undefined : arena.vertexAt(options.to, "--to"),
    strict: Boolean(options.strict),
    ...parseMoves(arena, options),
    clues:
      options.clues === undefined
        ? []
        : parseClues(arena, options.clues, isText(options.holes) ? options.holes : undefined),
    invariant: options.invariant === undefined ? undefined : symmetryNamed(arena.board, options.invariant),
  };
}

export function constraintFields(nameOf: (vertex: number) => string, constraints: Constraints): ConstraintFields {
  const { kind, prefix, to, through, without, clues, invariant } = constraints;
  const fields: ConstraintFields = {};
  if (prefix.length > 1) fields.prefix = prefix.map(nameOf);
  else if (prefix.length > 0 && (kind === "open" || clues.length > 0)) fields.from = nameOf(prefix[0]);
  if (to !== undefined) fields.to = nameOf(to);
  if (through.length > 0) fields.through = through.map((run) => run.map(nameOf));
  if (without.length > 0) fields.without = without.map((move) => move.map(nameOf));
  if (clues.length > 0) fields.clues = Object.fromEntries(clues.map(([vertex, step]) => [nameOf(vertex), step + 1]));
  if (invariant) fields.invariant = invariant.name;
  return fields;
}

/** A cycle ends where it starts, so for a closed tour `to` alone names the start. */
export function parseTourConstraints(arena: Arena, options: ConstraintOptions & { kind?: Kind }): Constraints {
  const constraints = parseConstraints(arena, options.kind ?? "open", options);
  const { kind, prefix, to } = constraints;
  if (kind === "open" || to === undefined || (prefix[0] ?? to) !== to) return constraints;
  return { ...constraints, prefix: prefix.length > 0 ? prefix : [to], to: undefined };
}
