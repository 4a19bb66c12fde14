// Cuts a search into cases by the edges at one orbit of vertices, and keeps one case of each class under the symmetries.

import { pairsOf, range } from "../../base/lists.js";
import { orbitsOf, representatives } from "../../graph/symmetry.js";
import { type Reduction, swapsEnds } from "../../graph/term.js";
import type { MultipathKernel } from "./kernel.js";
import type { Root } from "./root.js";

/** The cycles that contain these edges, each of which stands for `weight`. */
export interface Case {
  edges: number[];
  weight: number;
}

export const WHOLE: Case = { edges: [], weight: 1 };

const MOST_CASES = 3000;
const MOST_ORBITS_TRIED = 40;

/** Undefined if no orbit early in the order has few enough cases. The kernel must hold the root. */
export function symmetricCases(
  { term, symmetries }: Reduction,
  { graph }: Root,
  order: ArrayLike<number>,
  kernel: MultipathKernel,
): Case[] | undefined {
  const hubs = range(graph.order).slice(term.order);
  const group = symmetries.filter((image) => !swapsEnds(image, term.ends)).map((image) => [...image, ...hubs]);
  if (group.length === 1) return undefined;
  const edgesAt = range(graph.order).map((): number[] => []);
  graph.edges.forEach((edge, index) => {
    for (const vertex of edge) edgesAt[vertex].push(index);
  });
  const isViable = (edges: number[]): boolean => kernel.branches(edges)?.length !== 0;
  const waysAt = (vertex: number): number[][] =>
    edgesAt[vertex].length > 8 ? [] : pairsOf(edgesAt[vertex]).filter(isViable);
  const keyOf = (edges: number[], image: readonly number[]): string =>
    edges
      .map((index) => graph.edges[index].map((vertex) => image[vertex]))
      .map(([a, b]) => Math.min(a, b) * graph.order + Math.max(a, b))
      .sort()
      .join();

  const orbitOf = new Map(orbitsOf(group).flatMap((orbit) => orbit.map((vertex) => [vertex, orbit] as const)));
  const orbits = new Set(Array.from(order, (vertex) => orbitOf.get(vertex) as number[]));
  let tried = 0;
  for (const orbit of orbits) {
    const ways = waysAt(orbit[0]).length;
    if (ways < 2) continue;
    if (++tried > MOST_ORBITS_TRIED) break;
    if (ways ** orbit.length > MOST_CASES || ways ** orbit.length < 4 * group.length) continue;
    const cases = orbit
      .map(waysAt)
      .reduce((all, own) => all.flatMap((edges) => own.map((pair) => [...edges, ...pair])).filter(isViable), [[]]);
    return representatives(cases, group, keyOf).map(([edges, weight]) => ({ edges: [...new Set(edges)], weight }));
  }
  return undefined;
}
