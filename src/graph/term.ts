// A term is the one question that engines answer: how many Hamiltonian cycles or paths has this graph?

import { range, uniqueBy } from "../base/lists.js";
import type { Vocabulary } from "./graph.js";
import { adjacencyOf, type Edge, twoColouring } from "./graph.js";
import type { Permutation } from "./symmetry.js";

export interface Term {
  /** The number of vertices. */
  order: number;
  /** Parallel edges are counted apart. */
  edges: Edge[];
  /** No sets: cycles. One: undirected paths with both ends in it. Two: paths from the first set to the second. */
  ends: number[][];
  /** If present, only cycles with an odd number of these edges (by index) count. */
  twisted?: number[];
  /** If present, the answer is several numbers in one: the count, and above it each tally's sum over all the tours. */
  tallies?: Tally[];
}

/** Of each tour, how many of these edges (by index) it has, and how many of these ends. No two tallies share either. */
export interface Tally {
  edges: number[];
  ends: number[];
}

/** A term with what its board or file can tell a planner. */
export interface Instance {
  term: Term;
  /** A group, identity first, that keeps the edges, and keeps or swaps the sets of ends. */
  symmetries: Permutation[];
  scans: number[][];
  words: Vocabulary;
  /** The vertex of the user's graph that each vertex is, or is a part of. */
  origin: readonly number[];
  /** Moves that every tour makes, though the term has no edge for them. */
  given: readonly Edge[];
  /** The moves that each link stands for, where that is not the one between its ends' origins. Links are edges, and then ends. */
  covers?: () => Edge[][];
}

/** A count is the sum of `times` * term, once for each label (or once if it has none, or is pooled), over a divisor. */
export interface Weighting<Factor = bigint> {
  times: Factor;
  /** The start cells, the symmetries or the moves that this term is the count of. */
  labels: string[];
  /** Set if the term counts for all its labels together, and each has an equal part. */
  isPooled?: true;
  /** Set if the term counts for its labels alone, and is no part of the whole count. */
  isAside?: true;
  /** For a term with tallies: the bits of each number in its answer, and what each tally is of. */
  lanes?: { bits: number; tallies: TallyWeighting[] };
}

/** A tally is of `pool` things together, which have equal parts. Each label gets `times` such a part. */
export interface TallyWeighting {
  labels: string[];
  pool: number;
  times: number;
}

export type Summand = Instance & Weighting;

export const identity = (order: number): Permutation[] => [range(order)];

export const hasParallelEdges = ({ order, edges }: Term): boolean =>
  adjacencyOf(order, edges).flat().length < edges.length * 2;

export function mapsOnto(image: Permutation, from: readonly number[], onto: readonly number[]): boolean {
  const members = new Set(onto);
  return from.length === onto.length && from.every((vertex) => members.has(image[vertex]));
}

/** Whether a symmetry of a term with two sets of ends takes each to the other. */
export const swapsEnds = (image: Permutation, [first, last]: number[][]): boolean =>
  last !== undefined && !mapsOnto(image, first, first);

/** The same graph with other ends, and the symmetries that respect those. */
export function withEnds(instance: Instance, ends: number[][]): Instance {
  const keeps = (image: Permutation): boolean => ends.every((set) => mapsOnto(image, set, set));
  const swaps = (image: Permutation): boolean =>
    ends.length === 2 && mapsOnto(image, ends[0], ends[1]) && mapsOnto(image, ends[1], ends[0]);
  const symmetries = instance.symmetries.filter((image) => keeps(image) || swaps(image));
  return { ...instance, term: { ...instance.term, ends }, symmetries };
}

/** The graph less some vertices, and the new number of each old vertex (-1 if it is gone). */
export function without(instance: Instance, gone: readonly number[]): [Instance, number[]] {
  const isGone = new Set(gone);
  const kept = range(instance.term.order).filter((vertex) => !isGone.has(vertex));
  const renamed = range(instance.term.order).fill(-1);
  kept.forEach((vertex, index) => {
    renamed[vertex] = index;
  });
  const edges = instance.term.edges
    .map(([a, b]): Edge => [renamed[a], renamed[b]])
    .filter(([a, b]) => a >= 0 && b >= 0);
  const symmetries = instance.symmetries
    .filter((image) => mapsOnto(image, gone, gone))
    .map((image) => kept.map((vertex) => renamed[image[vertex]]));
  const scans = instance.scans.map((scan) => scan.map((vertex) => renamed[vertex]).filter((vertex) => vertex >= 0));
  return [
    {
      ...instance,
      term: { order: kept.length, edges, ends: [] },
      symmetries: uniqueBy(symmetries, String),
      scans,
      origin: kept.map((vertex) => instance.origin[vertex]),
    },
    renamed,
  ];
}

/** The same count, with the ends narrowed to the colours that they must have. */
export function withEndsByColour(instance: Instance): Instance {
  const { order, edges, ends } = instance.term;
  const colours = ends.length > 0 && twoColouring(adjacencyOf(order, edges));
  if (!colours) return instance;
  const only = (set: number[], colour: number): number[] => set.filter((vertex) => colours[vertex] === colour);
  const surplus = order - 2 * only(range(order), 0).length;
  if (surplus !== 0) {
    return withEnds(
      instance,
      ends.map((set) => only(set, Number(surplus > 0))),
    );
  }
  const [first, last] = ends;
  if (!last) return withEnds(instance, [only(first, 0), only(first, 1)]);
  for (const colour of [0, 1]) {
    if (only(first, 1 - colour).length === 0 || only(last, colour).length === 0) {
      return withEnds(instance, [only(first, colour), only(last, 1 - colour)]);
    }
  }
  return instance;
}
