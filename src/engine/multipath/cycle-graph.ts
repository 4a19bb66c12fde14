// Every term as a count of cycles. With one set of ends, a path is a cycle through one more vertex, which is adjacent
// to that set. With two, each has such a vertex, and a third lies between those. Plans refer to this numbering.

import type { Edge } from "../../graph/graph.js";
import type { Reduction, Term } from "../../graph/term.js";
import { withEndsByColour } from "../../graph/term.js";

export interface CycleGraph {
  order: number;
  /** The term's own come first. */
  edges: readonly Edge[];
  /** If present, only cycles with an odd number of these edges count. */
  twisted?: readonly number[];
}

export function cycleGraphOf(term: Term): CycleGraph {
  const { order, edges, twisted } = term;
  // A lone vertex and one more would be too few for a cycle.
  const ends = order === 1 && term.ends.length === 1 ? [term.ends[0], term.ends[0]] : term.ends;
  const links = ends.flatMap((set, side) => set.map((vertex): Edge => [vertex, order + side]));
  if (ends.length === 2) links.push([order, order + 2], [order + 1, order + 2]);
  return { order: order + [0, 1, 3][ends.length], edges: [...edges, ...links], twisted };
}

/** The search knows nothing of colours, so it is given only the ends that they allow. A quotient's links keep their numbers. */
export const forMultipath = (reduction: Reduction): Reduction =>
  reduction.covers ? reduction : withEndsByColour(reduction);
