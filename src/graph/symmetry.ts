// Symmetries of a graph, as permutations of its vertices.

import type { Pausable } from "../base/events.js";
import { greatestDivisor, range } from "../base/lists.js";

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

/** Finds a group's member by what it does to a few vertices, which tell all the members apart. */
function finderIn(group: readonly Symmetry[]): (imageOf: (vertex: number) => number) => Symmetry {
  const base: number[] = [];
  for (let rest = group.slice(1); rest.length > 0; ) {
    const vertex = rest[0].image.findIndex((to, from) => to !== from);
    base.push(vertex);
    rest = rest.filter(({ image }) => image[vertex] === vertex);
  }
  const members = new Map(group.map((member) => [String(base.map((vertex) => member.image[vertex])), member]));
  return (imageOf) => members.get(String(base.map(imageOf))) as Symmetry;
}

/** Members that leave equally many tours unchanged, together: those whose powers make the same subgroup, and their conjugates. */
export function* classesOfAlike(members: readonly Symmetry[], group: readonly Symmetry[]): Pausable<Symmetry[][]> {
  const find = finderIn(group);
  const inverses = group.map(({ image }) => {
    const inverse = new Int32Array(image.length);
    for (let from = 0; from < image.length; from++) inverse[image[from]] = from;
    return inverse;
  });
  const left = new Set(members);
  const classes: Symmetry[][] = [];
  for (const member of left) {
    const powers = [member];
    while (powers.at(-1) !== group[0])
      powers.push(find((vertex) => member.image[powers[powers.length - 1].image[vertex]]));
    const alike = new Set<Symmetry>();
    for (const [index, { image }] of powers.entries()) {
      if (greatestDivisor(index + 1, powers.length) > 1 || alike.has(powers[index])) continue;
      for (const [by, inverse] of inverses.entries())
        alike.add(find((vertex) => group[by].image[image[inverse[vertex]]]));
      yield;
    }
    classes.push([...alike]);
    for (const own of alike) left.delete(own);
  }
  return classes;
}
