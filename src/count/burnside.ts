// Burnside's lemma needs the number of tours that each symmetry maps to themselves. Such a tour is
// a tour of the quotient graph, which has a vertex for each orbit of squares. The symmetry either
//   turns a cycle: the quotient tour is a cycle that must not close until it has gone round every sheet; or
//   reverses a tour: the quotient tour is a path that ends where the tour crosses the mirror,
//     on a fixed square or in the middle of a move between a square and its image.
//
// It relies on the symmetries being those of a flat board, each a different permutation, of period 2 or 4. A symmetry
// of period 4 cannot reverse a tour, since its square would then fix every square, and it turns a cycle only if every
// orbit is full. An odd number of sheets is then exactly what generates all of them, so one parity is enough.

import { groupBy, range } from "../base/lists.js";
import type { Constraints } from "../graph/constraints.js";
import type { Edge, Graph } from "../graph/graph.js";
import { isInvolution, type Permutation, type Symmetry } from "../graph/symmetry.js";
import { type Instance, identity, type Summand, type Term } from "../graph/term.js";

interface Quotient {
  term: Term;
  scans: number[][];
  /** The edges that change sheet an odd number of times. */
  twisted: number[];
  /** Orbits of one square, and orbits whose square is a move from its image. */
  fixed: number[];
  selfAdjacent: number[];
}

function quotientBy(graph: Graph, whole: Instance, image: Permutation): Quotient {
  const orbitOf: number[] = [];
  const sheetOf: number[] = [];
  const leaders: number[] = [];
  for (const leader of range(image.length)) {
    if (orbitOf[leader] !== undefined) continue;
    for (let vertex = leader, sheet = 0; orbitOf[vertex] === undefined; vertex = image[vertex]) {
      orbitOf[vertex] = leaders.length;
      sheetOf[vertex] = sheet++;
    }
    leaders.push(leader);
  }
  const edges: Edge[] = [];
  const twisted: number[] = [];
  leaders.forEach((leader, orbit) => {
    for (const other of graph.neighbours[leader]) {
      // A fixed square's moves to a square and to its image are one orbit of edges.
      if (orbitOf[other] <= orbit || (image[leader] === leader && sheetOf[other] > 0)) continue;
      if (sheetOf[other] % 2 === 1) twisted.push(edges.length);
      edges.push([orbit, orbitOf[other]]);
    }
  });
  const orbitsWhere = (holds: (leader: number) => boolean): number[] => leaders.filter(holds).map((v) => orbitOf[v]);
  return {
    term: { order: leaders.length, edges, ends: [] },
    scans: whole.scans.map((scan) => [...new Set(scan.map((vertex) => orbitOf[vertex]))]),
    twisted,
    fixed: orbitsWhere((leader) => image[leader] === leader),
    selfAdjacent: orbitsWhere((leader) => graph.neighbours[leader].includes(image[leader])),
  };
}

/** A term and how many times it counts. */
type Multiple = [Term, number];

function turnedCycles({ term, twisted, selfAdjacent }: Quotient): Multiple[] {
  if (term.order >= 3) return [[{ ...term, twisted }, 1]];
  // Too few orbits for an engine's cycle: it is a loop, or one twisted and one plain edge side by side.
  const count = term.order === 1 ? selfAdjacent.length : twisted.length * (term.edges.length - twisted.length);
  return [[{ order: 1, edges: [], ends: [[0]] }, count]];
}

function reversedTours({ term, fixed, selfAdjacent }: Quotient, { kind, strict }: Constraints): Multiple[] {
  const paths = (...ends: number[][]): Multiple[] =>
    ends.every((set) => set.length > 0) ? [[{ ...term, ends }, 1]] : [];
  if (kind === "closed") {
    if (fixed.length === 0) return paths(selfAdjacent);
    if (fixed.length === 1) return paths(fixed, selfAdjacent);
    return fixed.length === 2 ? paths([fixed[0]], [fixed[1]]) : [];
  }
  if (fixed.length > 1) return [];
  const barred = new Set([...fixed, ...(strict ? selfAdjacent : [])]);
  const outerEnds = range(term.order).filter((orbit) => !barred.has(orbit));
  return paths(fixed.length > 0 ? fixed : selfAdjacent, outerEnds);
}

function fixedTours(quotient: Quotient, image: Permutation, constraints: Constraints): Multiple[] {
  const period = isInvolution(image) ? 2 : 4;
  const turns = constraints.kind === "closed" && quotient.term.order * period === image.length;
  return [...(turns ? turnedCycles(quotient) : []), ...(period === 2 ? reversedTours(quotient, constraints) : [])];
}

/** The undirected tours that each symmetry but the identity fixes. Conjugate symmetries fix equally many. */
export function fixedTourSummands(
  graph: Graph,
  whole: Instance,
  constraints: Constraints,
  symmetries: Symmetry[],
): Summand[] {
  if (constraints.kind === "closed" && whole.term.order < 3) return [];
  const conjugacyClass = ({ image }: Symmetry): number =>
    symmetries.findIndex((other) =>
      whole.symmetries.some((by) => image.every((to, from) => other.image[by[from]] === by[to])),
    );
  return [...groupBy(symmetries.slice(1), conjugacyClass).values()].flatMap((members) => {
    const quotient = quotientBy(graph, whole, members[0].image);
    const labels = members.map(({ name }) => name);
    return fixedTours(quotient, members[0].image, constraints).map(([term, times]) => ({
      term,
      symmetries: identity(term.order),
      scans: quotient.scans,
      words: graph.words,
      times,
      labels,
    }));
  });
}
