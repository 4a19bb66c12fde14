// Symmetries of a graph, as permutations of its vertices.

import { range } from "../base/lists.js";

/** The image of each vertex. */
export type Permutation = readonly number[];

export interface Symmetry {
  /** Meaningful on a flat board without wraps. */
  name: string;
  image: Permutation;
}

/** The classes of vertices that a group maps to each other, each in ascending order. */
export function orbitsOf(group: readonly Permutation[]): number[][] {
  return range(group[0].length)
    .filter((vertex) => group.every((image) => image[vertex] >= vertex))
    .map((vertex) => [...new Set(group.map((image) => image[vertex]))].sort((a, b) => a - b));
}

export const isInvolution = (image: Permutation): boolean => image.every((to, from) => image[to] === from);
