// A term is the one question that engines answer: how many Hamiltonian cycles or paths has this graph?

import { range, uniqueBy } from "../base/lists.js";
import type { Demands } from "./demands.js";
import type { Graph } from "./graph.js";
import { adjacencyOf, type Edge, keyOfMove, twoColouring } from "./graph.js";
import type { Permutation } from "./symmetry.js";

export interface Term {
  /** The number of vertices. */
  order: number;
  /** Parallel edges are counted apart. */
  edges: Edge[];
  /** No sets: cycles. One: undirected paths with both ends in it. Two: paths from the first set to the second. */
  ends: number[][];
  /** If present, each edge leads from its first vertex to its second. Only an engine's own terms have this. */
  isDirected?: true;
  /** If present, only cycles with an odd number of these edges (by index) count. */
  twisted?: number[];
  voltages?: Voltages;
  numbering?: Numbering;
  /** If present, a count is followed by each tally's sum over all the tours. */
  tallies?: Tally[];
  /** If present, tours are counted by weight. */
  weights?: Weights;
}

export type Extreme = "least" | "most";

/** A tour weighs the base, each of its links, and each wedge whose two links it has. Links are edges, and then any ends that weigh something. */
export interface Weights {
  base: number;
  links: number[];
  wedges: [link: number, laterLink: number, weight: number][];
  /** If present, only the tours of that weight count. */
  extreme?: Extreme;
}

/** Each edge climbs so much from its first vertex to its second. Only cycles count whose climb has no factor in common with the period. */
export interface Voltages {
  period: number;
  climbs: number[];
}

/** Tours are counted as numberings of the vertices, so each start and direction of a cycle is another. */
export interface Numbering extends Pick<Demands, "clues" | "sequence" | "forced"> {
  /** Whether the edges are arcs. */
  isDirected: boolean;
  /** Moves that must not lead from the last vertex to the first. */
  closings: readonly Edge[];
}

/** Of each tour, how many of these edges (by index) it has, and how many of these ends, or with arcs starts. No two tallies share either. */
export interface Tally {
  edges: number[];
  ends: number[];
}

/** A term whose tours stand for those of a user's graph that meet some demands, with what may help a planner. */
export interface Reduction {
  term: Term;
  graph: Graph;
  demands: Demands;
  /** A group, identity first, that keeps the edges, and keeps or swaps the sets of ends. */
  symmetries: Permutation[];
  scans: number[][];
  /** The vertex of the user's graph that each vertex is, or is a part of. */
  origin: readonly number[];
  /** Moves that every tour makes, though the term has no edge for them. */
  given: readonly Edge[];
  /** The moves that each link stands for, where that is not the one between its ends' origins. Links are edges, and then ends. */
  covers?: () => Edge[][];
}

export const identity = (order: number): Permutation[] => [range(order)];

export const hasParallelEdges = ({ edges }: Term): boolean =>
  new Set(edges.map((edge) => keyOfMove(edge))).size < edges.length;

/** Whether it is a graph and no more: without parallel edges, and with no condition on its tours but their ends. */
export const isSimple = (term: Term): boolean =>
  !(term.twisted || term.voltages || term.numbering || hasParallelEdges(term));

export function mapsOnto(image: Permutation, from: readonly number[], onto: readonly number[]): boolean {
  const members = new Set(onto);
  return from.length === onto.length && from.every((vertex) => members.has(image[vertex]));
}

/** Whether a symmetry of a term with two sets of ends takes each to the other. */
export const swapsEnds = (image: Permutation, [first, last]: number[][]): boolean =>
  last !== undefined && !mapsOnto(image, first, first);

/** The same graph with other ends, and the symmetries that respect those. */
export function withEnds(reduction: Reduction, ends: number[][]): Reduction {
  const keeps = (image: Permutation): boolean => ends.every((set) => mapsOnto(image, set, set));
  const swaps = (image: Permutation): boolean =>
    ends.length === 2 && mapsOnto(image, ends[0], ends[1]) && mapsOnto(image, ends[1], ends[0]);
  const symmetries = reduction.symmetries.filter((image) => keeps(image) || swaps(image));
  return { ...reduction, term: { ...reduction.term, ends }, symmetries };
}

/** The graph less some vertices, and the new number of each old vertex (-1 if it is gone). */
export function without(reduction: Reduction, gone: readonly number[]): [Reduction, number[]] {
  const isGone = new Set(gone);
  const kept = range(reduction.term.order).filter((vertex) => !isGone.has(vertex));
  const renamed = range(reduction.term.order).fill(-1);
  kept.forEach((vertex, index) => {
    renamed[vertex] = index;
  });
  const edges = reduction.term.edges
    .map(([a, b]): Edge => [renamed[a], renamed[b]])
    .filter(([a, b]) => a >= 0 && b >= 0);
  const symmetries = reduction.symmetries
    .filter((image) => mapsOnto(image, gone, gone))
    .map((image) => kept.map((vertex) => renamed[image[vertex]]));
  const scans = reduction.scans.map((scan) => scan.map((vertex) => renamed[vertex]).filter((vertex) => vertex >= 0));
  return [
    {
      ...reduction,
      term: { order: kept.length, edges, ends: [] },
      symmetries: uniqueBy(symmetries, String),
      scans,
      origin: kept.map((vertex) => reduction.origin[vertex]),
    },
    renamed,
  ];
}

/** The same count, with the ends narrowed to the colours that they must have. */
export function withEndsByColour(reduction: Reduction): Reduction {
  const { order, edges, ends } = reduction.term;
  const colours = ends.length > 0 && twoColouring(adjacencyOf(order, edges));
  if (!colours) return reduction;
  const only = (set: number[], colour: number): number[] => set.filter((vertex) => colours[vertex] === colour);
  const surplus = order - 2 * only(range(order), 0).length;
  if (surplus !== 0) {
    return withEnds(
      reduction,
      ends.map((set) => only(set, Number(surplus > 0))),
    );
  }
  const [first, last] = ends;
  if (!last) return withEnds(reduction, [only(first, 0), only(first, 1)]);
  for (const colour of [0, 1]) {
    if (only(first, 1 - colour).length === 0 || only(last, colour).length === 0) {
      return withEnds(reduction, [only(first, colour), only(last, 1 - colour)]);
    }
  }
  return reduction;
}
