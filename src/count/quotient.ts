// The tours that a symmetry maps to themselves are tours of the quotient graph, which has a vertex for each orbit.
// The symmetry either
//   turns a cycle: the quotient tour is a cycle that must not close until it has gone round every sheet; or
//   reverses a tour: the quotient tour is a path that ends where the tour crosses the mirror,
//     on a fixed vertex or in the middle of an edge between a vertex and its image.
//
// Only a symmetry of period 2 can reverse a tour, and one turns a cycle only if every orbit is full. Where its period is
// a power of two, an odd number of sheets is exactly what generates all of them, so one parity is enough.

import { pairsOf, range } from "../base/lists.js";
import { adjacencyOf, type Edge, type Graph } from "../graph/graph.js";
import { closedUnder } from "../graph/reduce.js";
import type { Permutation } from "../graph/symmetry.js";
import { type Instance, identity, type Term } from "../graph/term.js";

/** An edge of the quotient, with an edge that it stands for, and by how many sheets that goes up. */
export interface Voltage {
  edge: Edge;
  lifted: Edge;
  sheets: number;
}

export class Quotient {
  /** The least vertex of each orbit. */
  readonly leaders: number[] = [];
  readonly orbitOf: number[] = [];
  /** Those within one orbit are apart. */
  readonly edges: Voltage[] = [];
  readonly loops: Voltage[] = [];
  readonly #sizes: number[] = [];

  constructor(
    readonly base: Instance,
    readonly image: Permutation,
  ) {
    const { leaders, orbitOf } = this;
    const sheetOf: number[] = [];
    for (const leader of range(image.length)) {
      if (orbitOf[leader] !== undefined) continue;
      let sheet = 0;
      for (let vertex = leader; orbitOf[vertex] === undefined; vertex = image[vertex]) {
        orbitOf[vertex] = leaders.length;
        sheetOf[vertex] = sheet++;
      }
      leaders.push(leader);
      this.#sizes.push(sheet);
    }
    const neighbours = adjacencyOf(image.length, base.term.edges);
    leaders.forEach((leader, orbit) => {
      for (const other of neighbours[leader]) {
        // A fixed vertex's edges to a vertex and to its image are one orbit of edges.
        if (orbitOf[other] < orbit || (image[leader] === leader && sheetOf[other] > 0)) continue;
        const voltage: Voltage = { edge: [orbit, orbitOf[other]], lifted: [leader, other], sheets: sheetOf[other] };
        (orbitOf[other] === orbit ? this.loops : this.edges).push(voltage);
      }
    });
  }

  /** The period, if every orbit has that size. */
  get sheets(): number | undefined {
    return this.#sizes.every((size) => size === this.#sizes[0]) ? this.#sizes[0] : undefined;
  }

  get isInvolution(): boolean {
    return this.#sizes.every((size) => size <= 2);
  }

  /** The moves of the user's graph that some edges stand for. */
  movesOf(voltages: readonly Voltage[]): Edge[] {
    const { origin } = this.base;
    return closedUnder(
      this.image,
      voltages.map(({ lifted }) => lifted),
    )
      .map(([a, b]): Edge => [origin[a], origin[b]])
      .filter(([a, b]) => a !== b);
  }

  /** With `ends`, a set whose loops are `crossed` lifts each end to its loop. */
  instanceOf(changes: Partial<Term>, crossed: boolean[] = []): Instance {
    const { base, leaders, orbitOf, edges, loops } = this;
    const term = { order: leaders.length, edges: edges.map(({ edge }) => edge), ends: [], ...changes };
    const atEnds = (set: number[], side: number): Edge[][] =>
      set.map((orbit) => this.movesOf(loops.filter(({ edge }) => crossed[side] && edge[0] === orbit)));
    return {
      ...base,
      term,
      symmetries: identity(term.order),
      scans: base.scans.map((scan) => [...new Set(scan.map((vertex) => orbitOf[vertex]))]),
      origin: leaders.map((leader) => base.origin[leader]),
      covers: () => [...edges.map((voltage) => this.movesOf([voltage])), ...term.ends.flatMap(atEnds)],
    };
  }
}

const isOdd = ({ sheets }: Voltage): boolean => sheets % 2 === 1;

/** A term that has one tour, and makes these moves. */
export const loneTour = (base: Instance, given: Edge[] = []): Instance => ({
  ...base,
  term: { order: 1, edges: [], ends: [[0]] },
  symmetries: identity(1),
  scans: [],
  given,
  covers: () => [],
});

function turnedCycles(quotient: Quotient, sheets: number): Instance[] {
  const { leaders, edges, loops, base } = quotient;
  if (leaders.length >= 3)
    return [quotient.instanceOf({ twisted: range(edges.length).filter((index) => isOdd(edges[index])) })];
  // Too few orbits for an engine's cycle: it is a loop, or one odd and one even edge side by side.
  const cycles =
    leaders.length === 1
      ? loops.filter((loop) => isOdd(loop) && 2 * loop.sheets < sheets).map((loop) => [loop])
      : pairsOf(edges).filter(([one, other]) => isOdd(one) !== isOdd(other));
  return cycles.map((cycle) => loneTour(base, quotient.movesOf(cycle)));
}

function reversedTours(quotient: Quotient, graph: Graph, strict: boolean): Instance[] {
  const { base, image, leaders, orbitOf, loops } = quotient;
  const fixed = range(leaders.length).filter((orbit) => image[leaders[orbit]] === leaders[orbit]);
  const crossings = loops.map(({ edge }) => edge[0]);
  const paths = (...ends: number[][]): Instance[] =>
    ends.every((set) => set.length > 0)
      ? [
          quotient.instanceOf(
            { ends },
            ends.map((set) => set === crossings),
          ),
        ]
      : [];
  const [mayEnd] = base.term.ends;
  if (!mayEnd) {
    if (fixed.length === 0) return paths(crossings);
    if (fixed.length === 1) return paths(fixed, crossings);
    return fixed.length === 2 ? paths([fixed[0]], [fixed[1]]) : [];
  }
  if (fixed.length > 1) return [];
  const isOuter = (vertex: number): boolean =>
    vertex < image[vertex] && !(strict && graph.hasEdge(base.origin[vertex], base.origin[image[vertex]]));
  return paths(
    fixed.length > 0 ? fixed : crossings,
    mayEnd.filter(isOuter).map((vertex) => orbitOf[vertex]),
  );
}

export const isPowerOfTwo = (value: number): boolean => (value & (value - 1)) === 0;

/**
 * Terms for the tours of `base` that a symmetry leaves unchanged. It must move some vertex, and `base` has one set of
 * ends at most. Cycles that turn with a period which is no power of two are left out: see `turnedCount`.
 */
export function fixedTours(base: Instance, image: Permutation, graph: Graph, strict: boolean): Instance[] {
  const quotient = new Quotient(base, image);
  const { sheets } = quotient;
  const turns = base.term.ends.length === 0 && sheets !== undefined && isPowerOfTwo(sheets);
  return [
    ...(turns ? turnedCycles(quotient, sheets) : []),
    ...(quotient.isInvolution ? reversedTours(quotient, graph, strict) : []),
  ];
}
