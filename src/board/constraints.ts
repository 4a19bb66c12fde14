// Reads where a tour is to begin and end.

import { badInput, oneOf } from "../base/errors.js";
import type { OptionsOf } from "../base/options.js";
import { isText, listOf, option, SWITCH } from "../base/options.js";
import type { Constraints, Kind } from "../graph/constraints.js";
import { KINDS } from "../graph/constraints.js";
import { commaNames, wordsOf } from "../graph/formats/names.js";
import type { Arena } from "./arena.js";
import type { PathInput, SquareInput } from "./notation.js";

const isPlace = (value: unknown): boolean =>
  isText(value) || typeof value === "number" || listOf((part) => typeof part === "number")(value);

const PLACE = option<SquareInput>('a square, such as "a1" or [7, 0]', isPlace);

export const CONSTRAINT_OPTIONS = {
  from: PLACE,
  to: PLACE,
  /** A partial tour to complete. */
  prefix: option<PathInput>("a list of squares", (value) => isText(value) || listOf(isPlace)(value)),
  /** Only paths whose ends are not a move apart. */
  strict: SWITCH,
};

export type ConstraintOptions = OptionsOf<typeof CONSTRAINT_OPTIONS>;

/** A graph's names may hold blanks, so where there are commas only those part them. */
function placesIn(text: string, isBoard: boolean): string[] {
  if (isBoard) return text.match(/\([^)]*\)?|[^\s,()]+/g) ?? [];
  return text.includes(",") ? commaNames(text) : wordsOf(text);
}

/** A partial tour: legal moves that repeat no vertex. */
export function parsePrefix({ graph, board, vertexAt }: Arena, input: PathInput): number[] {
  const places = typeof input === "string" ? placesIn(input, Boolean(board)) : input;
  if (!Array.isArray(places) || places.length === 0) {
    throw badInput(`--prefix needs ${graph.words.vertices}, such as ${board ? "a1,c2,b4" : "1,2,5"}`);
  }
  const path = places.map((place) => vertexAt(place, "--prefix"));
  const seen = new Set<number>();
  path.forEach((vertex, step) => {
    if (seen.has(vertex)) throw badInput(`--prefix: ${graph.nameOf(vertex)} is visited twice`);
    seen.add(vertex);
    if (step === 0 || graph.hasEdge(path[step - 1], vertex)) return;
    throw badInput(`--prefix: ${graph.nameOf(path[step - 1])} to ${graph.nameOf(vertex)} is not ${graph.words.anEdge}`);
  });
  return path;
}

export function parseConstraints(arena: Arena, kind: unknown, options: ConstraintOptions): Constraints {
  const { nameOf } = arena.graph;
  const from = options.from === undefined ? [] : [arena.vertexAt(options.from, "--from")];
  const prefix = options.prefix === undefined ? from : parsePrefix(arena, options.prefix);
  if (from.length > 0 && from[0] !== prefix[0]) {
    throw badInput(`--from ${nameOf(from[0])} disagrees with --prefix, which starts at ${nameOf(prefix[0])}`);
  }
  if (kind === "closed" && options.strict) throw badInput("--strict cannot be used with --closed");
  const to = options.to === undefined ? undefined : arena.vertexAt(options.to, "--to");
  return { kind: oneOf("kind", kind, KINDS), prefix, to, strict: Boolean(options.strict) };
}

/** A cycle ends where it starts, so for a closed tour `to` alone names the start. */
export function parseTourConstraints(arena: Arena, options: ConstraintOptions & { kind?: Kind }): Constraints {
  const constraints = parseConstraints(arena, options.kind ?? "open", options);
  const { kind, prefix, to } = constraints;
  if (kind === "open" || to === undefined || (prefix[0] ?? to) !== to) return constraints;
  return { ...constraints, prefix: prefix.length > 0 ? prefix : [to], to: undefined };
}
