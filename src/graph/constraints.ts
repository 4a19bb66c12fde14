// What a tour is asked to do, in vertices, and the one test of whether it does.

import { type Edge, type Graph, keyOfMove, movesAlong, shortestCycleOf } from "./graph.js";
import type { Permutation } from "./symmetry.js";

export const KINDS = ["closed", "open"] as const;

/** Open tours are all paths through every square, those that could close included. */
export type Kind = (typeof KINDS)[number];

/** A vertex, and its step from 0. */
export type Clue = readonly [vertex: number, step: number];

export interface Constraints {
  readonly kind: Kind;
  /** A start is a prefix of one. */
  readonly prefix: readonly number[];
  readonly to?: number;
  readonly strict: boolean;
  /** Runs of moves that it makes, and moves that it does not: either way, unless the graph is directed. */
  readonly through: readonly (readonly number[])[];
  readonly without: readonly Edge[];
  readonly clues: readonly Clue[];
  /** A symmetry that leaves its moves unchanged. There is no image if the board lacks it. */
  readonly invariant?: { name: string; image?: Permutation };
}

export const unconstrained = (kind: Kind): Constraints => ({
  kind,
  prefix: [],
  strict: false,
  through: [],
  without: [],
  clues: [],
});

/** Whether it says nothing but how a tour begins and ends. */
export const isAboutEnds = ({ through, without, clues, invariant }: Constraints): boolean =>
  through.length + without.length + clues.length === 0 && !invariant;

export const forcedMoves = ({ through }: Constraints): Edge[] => through.flatMap(movesAlong);

type Rules = Pick<Graph, "order" | "words" | "hasEdge" | "successors" | "nameOf">;

export const closes = (graph: Rules, path: readonly number[]): boolean =>
  path.length >= shortestCycleOf(graph) && graph.hasEdge(path[path.length - 1], path[0]);

/** A constraint that a tour fails, by its option, and how. */
export interface Breach {
  option: "from" | "prefix" | "to" | "closed" | "strict" | "through" | "without" | "clues" | "invariant";
  text: string;
}

export function breachOf(graph: Rules, constraints: Constraints, path: readonly number[]): Breach | undefined {
  const { kind, prefix, to, strict, without, clues, invariant } = constraints;
  const { nameOf, words } = graph;
  const [first, last] = [path[0], path[path.length - 1]];
  const breach = (option: Breach["option"], text: string): Breach => ({ option, text });
  const wrongStep = ([vertex, step]: Clue): string =>
    `its step ${step + 1} is ${nameOf(path[step])}, not ${nameOf(vertex)}`;
  const stray = prefix.findIndex((vertex, step) => path[step] !== vertex);
  if (stray === 0) return breach("from", `it starts at ${nameOf(first)}, not ${nameOf(prefix[0])}`);
  if (stray > 0) return breach("prefix", wrongStep([prefix[stray], stray]));
  if (to !== undefined && last !== to) return breach("to", `it ends at ${nameOf(last)}, not ${nameOf(to)}`);
  const back = (): string => `${nameOf(last)} back to ${nameOf(first)}`;
  if (kind === "closed" && !closes(graph, path)) return breach("closed", `${back()} is not ${words.anEdge}`);
  if (strict && graph.hasEdge(last, first)) return breach("strict", `${back()} is ${words.anEdge}`);
  if (isAboutEnds(constraints)) return undefined;

  const wrong = clues.find(([vertex, step]) => path[step] !== vertex);
  if (wrong) return breach("clues", wrongStep(wrong));
  const moves = movesAlong(kind === "closed" ? [...path, first] : path);
  const made = new Set(moves.map((move) => keyOfMove(move, Boolean(graph.successors))));
  const makes = (move: Edge): boolean => made.has(keyOfMove(move, Boolean(graph.successors)));
  const named = (move: Edge): string => `the ${words.edge} ${move.map(nameOf).join(" to ")}`;
  const missed = forcedMoves(constraints).find((move) => !makes(move));
  if (missed) return breach("through", `it lacks ${named(missed)}`);
  const barred = without.find(makes);
  if (barred) return breach("without", `it has ${named(barred)}`);
  if (!invariant) return undefined;
  const { name, image } = invariant;
  if (!image) return breach("invariant", `the ${words.whole} has no ${name}`);
  const lone = moves.find(([a, b]) => !makes([image[a], image[b]]));
  return lone && breach("invariant", `it has ${named(lone)}, but not its image under the ${name}`);
}
