// Cuts a term into searches, one for each class of tours that the symmetries map to each other.
// Classes are of cases, not of tours, so a tour that is symmetric itself needs no care.

import { groupBy, leastBy, pairsOf, product, range } from "../../base/lists.js";
import { type Adjacency, adjacencyOf, type Edge } from "../../graph/graph.js";
import { orbitsOf, type Permutation, representatives } from "../../graph/symmetry.js";
import type { Reduction, Term } from "../../graph/term.js";
import type { PathProblem, Steps } from "./kernel.js";

/** Paths that avoid some edges and finish in `ends`; each stands for `weight` tours. */
export interface Search {
  without: Edge[];
  ends: number[];
  weight: number;
}

export type RootedSearch = Search & { root: number[] };

/** More cases than this cost more to set up than they save. */
const MOST_CASES = 1300;

function neighboursWithout(term: Term, without: readonly Edge[]): number[][] {
  const isGone = ([a, b]: Edge): boolean => without.some((edge) => edge.includes(a) && edge.includes(b));
  return adjacencyOf(
    term.order,
    term.edges.filter((edge) => !isGone(edge)),
  );
}

export const pathProblemOf = (
  { term, steps }: { term: Term; steps?: Steps },
  { without, ends }: Search,
): PathProblem => ({
  neighbours: neighboursWithout(term, without),
  ends,
  steps,
});

/** A case is a pair of ends. Taken as undirected, a path is searched from one end only. */
function pathSearches({ term, symmetries }: Reduction, neighbours: Adjacency): RootedSearch[] {
  const [first, last = first] = term.ends;
  if (term.order === 1)
    return first.length > 0 && last.length > 0 ? [{ without: [], ends: [0], weight: 1, root: [0] }] : [];
  const isFirst = new Set(first);
  const isLast = new Set(last);
  const directions = ([a, b]: Edge): number =>
    Number(isFirst.has(a) && isLast.has(b)) + Number(term.ends.length === 2 && isFirst.has(b) && isLast.has(a));
  // A lone first square starts every search. Otherwise awkward squares do, which prunes best.
  const rank = (vertex: number): number => (first.length === 1 && isFirst.has(vertex) ? -1 : neighbours[vertex].length);
  const byRank = range(term.order).sort((a, b) => rank(a) - rank(b));
  const pairs = pairsOf(byRank).filter((pair) => directions(pair) > 0);
  const classes = representatives(pairs, symmetries, ([a, b], image) =>
    String(2 ** 7 * Math.min(image[a], image[b]) + Math.max(image[a], image[b])),
  );
  const cases = classes.map(([pair, size]) => ({ pair, weight: size * directions(pair) }));
  return [...groupBy(cases, ({ pair, weight }) => `${pair[0]} ${weight}`).values()].map((alike) => ({
    without: [],
    ends: alike.map(({ pair }) => pair[1]),
    weight: alike[0].weight,
    root: [alike[0].pair[0]],
  }));
}

/** A few squares with a choice of edges, and the symmetries that permute them. */
function choosePivots(neighbours: Adjacency, group: readonly Permutation[]): [number[], Permutation[]] {
  const caseCount = (orbit: number[]): number => pairsOf(neighbours[orbit[0]]).length ** orbit.length;
  const orbits = orbitsOf(group).filter((orbit) => caseCount(orbit) > 1);
  if (group.length === 1 || orbits.length === 0) return [[], [group[0]]];
  const affordable = orbits.filter((orbit) => caseCount(orbit) <= MOST_CASES);
  if (affordable.length > 0) {
    return [leastBy(affordable, (orbit) => caseCount(orbit) - MOST_CASES * Math.min(orbit.length, 4)), [...group]];
  }
  const [pivot] = leastBy(orbits, (orbit) => orbit.length);
  return [[pivot], group.filter((image) => image[pivot] === pivot)];
}

/** A case is the two edges that each pivot uses. A cycle leaves its start by the earlier of its two neighbours. */
function cycleSearches({ term, symmetries }: Reduction, neighbours: Adjacency): RootedSearch[] {
  const [pivots, group] = choosePivots(neighbours, symmetries);
  const keyOf = (choices: Edge[], image: Permutation): string =>
    choices
      .flatMap((pair, index) => pair.map((vertex) => image[pivots[index]] * term.order + image[vertex]))
      .sort()
      .join();
  const cases = product(pivots.map((pivot): Edge[] => pairsOf(neighbours[pivot])));
  const start = leastBy(range(term.order), (vertex) => neighbours[vertex].length);
  return representatives(cases, group, keyOf).flatMap(([choices, weight]) => {
    const without = pivots.flatMap((pivot, index) =>
      neighbours[pivot].filter((vertex) => !choices[index].includes(vertex)).map((vertex): Edge => [pivot, vertex]),
    );
    const ways = neighboursWithout(term, without)[start];
    return ways
      .slice(0, -1)
      .map((way, index) => ({ without, ends: ways.slice(index + 1), weight, root: [start, way] }));
  });
}

export function searchesFor(reduction: Reduction): RootedSearch[] {
  const neighbours = adjacencyOf(reduction.term.order, reduction.term.edges);
  return reduction.term.ends.length > 0 ? pathSearches(reduction, neighbours) : cycleSearches(reduction, neighbours);
}
