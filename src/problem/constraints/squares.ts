// Reads the squares that options name: one, a list, or a run of moves.

import { badInput } from "../../base/errors.js";
import { mention } from "../../base/mentions.js";
import { isText, listOf, option } from "../../base/options.js";
import type { LabelledGraph } from "../../board/labelled-graph.js";
import type { PathInput, SquareInput } from "../../board/notation.js";
import { shortestCycleOf } from "../../graph/graph.js";
import { commaNames, wordsOf } from "../../read/graph/names.js";

const isSquare = (value: unknown): boolean =>
  isText(value) || typeof value === "number" || listOf((part) => typeof part === "number")(value);

export const isPath = (value: unknown): boolean => isText(value) || listOf(isSquare)(value);

export const SQUARE = option<SquareInput>('a square, such as "a1" or [7, 0]', isSquare);
export const SQUARES = option<PathInput>("a list of squares", isPath);

/** A graph's names may hold blanks, so where there are commas only those part them. */
function namesIn(text: string, isBoard: boolean): string[] {
  if (isBoard) return text.match(/\([^)]*\)?|[^\s,()]+/g) ?? [];
  return text.includes(",") ? commaNames(text) : wordsOf(text);
}

/** None comes twice, unless the list `mayClose` a cycle. */
export function readSquares(graph: LabelledGraph, input: PathInput, key: string, mayClose = false): number[] {
  const names = typeof input === "string" ? namesIn(input, Boolean(graph.board)) : input;
  if (names.length === 0)
    throw badInput(`${mention(key)} needs ${graph.words.vertices}, such as ${graph.board ? "a1,c2" : "1,2"}`);
  const vertices = names.map((name) => graph.vertexAt(name, key));
  const isCycle = mayClose && vertices.length > shortestCycleOf(graph) && vertices[0] === vertices.at(-1);
  const seen = new Set<number>();
  for (const vertex of isCycle ? vertices.slice(1) : vertices) {
    if (seen.has(vertex)) throw badInput(`${mention(key)}: ${graph.nameOf(vertex)} is visited twice`);
    seen.add(vertex);
  }
  return vertices;
}

/** The same, where each is a move from the one before. */
export function readRun(graph: LabelledGraph, input: PathInput, key: string, mayClose = false): number[] {
  const run = readSquares(graph, input, key, mayClose);
  const step = run.findIndex((vertex, index) => index > 0 && !graph.hasEdge(run[index - 1], vertex));
  if (step < 0) return run;
  const move = run.slice(step - 1, step + 1).map(graph.nameOf);
  throw badInput(`${mention(key)}: ${move.join(" to ")} is not ${graph.words.anEdge}`);
}
