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

/** The first of each class of cases, with the size of its class. */
export function representatives<Case>(
  cases: Case[],
  group: readonly Permutation[],
  keyOf: (one: Case, image: Permutation) => string,
): [Case, number][] {
  const seen = new Set<string>();
  return cases.flatMap((one): [Case, number][] => {
    if (seen.has(keyOf(one, group[0]))) return [];
    const orbit = new Set(group.map((image) => keyOf(one, image)));
    for (const key of orbit) seen.add(key);
    return [[one, orbit.size]];
  });
}

/** Those of `members` that the group's conjugations map to each other, together. */
export function conjugacyClasses(members: readonly Symmetry[], group: readonly Symmetry[]): Symmetry[][] {
  const left = new Map(members.map((member) => [String(member.image), member]));
  const classes: Symmetry[][] = [];
  for (const { image } of left.values()) {
    const conjugates = group.map(({ image: by }) => {
      const conjugate = [...image];
      for (const [from, to] of image.entries()) conjugate[by[from]] = by[to];
      return String(conjugate);
    });
    classes.push([...new Set(conjugates)].map((key) => left.get(key) as Symmetry));
    for (const key of conjugates) left.delete(key);
  }
  return classes;
}
