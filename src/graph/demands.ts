// What constraints come to, in the few words that reductions, proofs and searches know.

import type { Edge, Graph } from "./graph.js";
import { shortestCycleOf } from "./graph.js";
import type { Permutation } from "./symmetry.js";

export const KINDS = ["closed", "open"] as const;

/** Open tours are all paths through every square, those that could close included. */
export type Kind = (typeof KINDS)[number];

/** A vertex, and its step from 0. */
export type Clue = readonly [vertex: number, step: number];

export interface Demands {
  readonly kind: Kind;
  /** A start is a prefix of one. */
  readonly prefix: readonly number[];
  readonly to?: number;
  /** Whether its last vertex must not be a move from its first. */
  readonly strict: boolean;
  /** Moves that it makes, and moves that it does not: either way, unless the graph is directed. */
  readonly forced: readonly Edge[];
  readonly barred: readonly Edge[];
  /** In the order of their steps. */
  readonly clues: readonly Clue[];
  /** Vertices that it meets in this order. */
  readonly sequence: readonly number[];
  /** A symmetry, other than the identity, that leaves its moves unchanged. */
  readonly symmetry?: Permutation;
  /** Why the demands cannot all be met, where that is plain from themselves. */
  readonly contradiction?: string;
}

export const noDemands = (kind: Kind): Demands => ({
  kind,
  prefix: [],
  strict: false,
  forced: [],
  barred: [],
  clues: [],
  sequence: [],
});

/** What a tour must do to meet both. */
export function withDemands(known: Demands, more: Partial<Demands>, { nameOf }: Pick<Graph, "nameOf">): Demands {
  const { prefix = [], to = known.to, forced = [], barred = [], clues = [] } = more;
  const step = prefix.findIndex((vertex, index) => (known.prefix[index] ?? vertex) !== vertex);
  const rivals = step >= 0 ? [known.prefix[step], prefix[step]] : (known.to ?? to) !== to ? [known.to, to] : undefined;
  const place = step >= 0 ? `step ${step + 1}` : "the last step";
  return {
    ...known,
    ...more,
    prefix: prefix.length > known.prefix.length ? prefix : known.prefix,
    to,
    forced: [...known.forced, ...forced],
    barred: [...known.barred, ...barred],
    clues: [...known.clues, ...clues].sort((a, b) => a[1] - b[1]),
    contradiction:
      known.contradiction ??
      more.contradiction ??
      (rivals && `${place} cannot be both ${(rivals as number[]).map(nameOf).join(" and ")}`),
  };
}

/** Whether they say where in a tour some vertex comes, which is no property of its moves. */
export const areAboutSteps = ({ clues, sequence }: Demands): boolean => clues.length + sequence.length > 0;

/** Whether they say nothing but how a tour begins and ends. */
export const areAboutEnds = (demands: Demands): boolean =>
  demands.forced.length + demands.barred.length === 0 &&
  !areAboutSteps(demands) &&
  !demands.symmetry &&
  !demands.contradiction;

/** Whether a tour that meets them has a reverse that is another tour, and need not meet them. */
export const fixesDirection = (demands: Demands): boolean => {
  const { kind, prefix, to } = demands;
  return (
    areAboutSteps(demands) ||
    (kind === "open"
      ? prefix.length > 0 || to !== undefined
      : prefix.length > 1 || (prefix.length > 0 && to !== undefined))
  );
};

export const closes = (graph: Pick<Graph, "hasEdge" | "successors">, path: readonly number[]): boolean =>
  path.length >= shortestCycleOf(graph) && graph.hasEdge(path[path.length - 1], path[0]);
