// Searches for the numberings of a term. A path may be followed from either end, and a cycle from any step.

import { range } from "../../base/lists.js";
import { adjacencyOf } from "../../graph/graph.js";
import type { Numbering, Term } from "../../graph/term.js";
import { Solver } from "../clues/solver.js";
import type { Steps } from "./kernel.js";
import type { RootedSearch } from "./searches.js";

const MOST_STARTING_STEPS = 4;

/** Each way round that is worth a try. All of them count the same numberings. */
export function numberedSearches(term: Term): { steps: Steps; searches: RootedSearch[] }[] {
  const { order, edges } = term;
  const { sequence, closings } = term.numbering as Numbering;
  const [neighbours, isClosed] = [adjacencyOf(order, edges), term.ends.length === 0];
  const byStep = new Solver(term).verticesByStep();
  const tightest = range(order).sort((a, b) => byStep[a].length - byStep[b].length);
  const ways = isClosed
    ? tightest.slice(0, MOST_STARTING_STEPS).flatMap((start) => [1, -1].map((way) => [start, way]))
    : [
        [0, 1],
        [order - 1, -1],
      ];
  return ways.map(([start, way]) => {
    const allowed = range(order).map((step) => byStep[(start + way * step + order) % order]);
    const mayEnd = (first: number, last: number): boolean =>
      isClosed ? neighbours[first].includes(last) : !closings.some(([tail, head]) => tail === last && head === first);
    const inOrder = way === 1 ? [...sequence] : sequence.toReversed();
    const firsts = allowed[0].filter((first) => !inOrder.slice(1).includes(first));
    return {
      steps: { allowed, sequence: inOrder },
      searches: firsts.map((first) => ({
        without: [],
        ends: allowed[order - 1].filter((last) => mayEnd(first, last)),
        weight: 1,
        root: [first],
      })),
    };
  });
}
