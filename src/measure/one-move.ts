// The tours that make one move, or never make it. Demanding the move would break the board's symmetry. But as many tours
// make each of its images, so a tally of them all in a count of every tour keeps the symmetry, and takes half as long.

import { fixesDirection } from "../graph/demands.js";
import { type Edge, keyOfMove } from "../graph/graph.js";
import type { Reduction } from "../graph/term.js";
import { byTallies } from "./by-edge.js";
import { sumOf, type Unknown } from "./formula.js";
import { type Counting, mayTally } from "./total.js";

/** With fewer, the symmetry saves less than the tally costs. */
const LEAST_IMAGES = 4;
/** Where more of the vertices have only two moves, one more demand may settle much, and a search is likely to win. */
const MOST_FORCED_SHARE = 0.1;

/** Undefined if there are other demands, or this way would not pay. */
export function totalByImages(counting: Counting): Unknown | undefined {
  const { graph, demands } = counting.problem;
  const [move, ...others] = [...demands.forced, ...demands.barred];
  if (!move || others.length > 0 || fixesDirection(demands) || !mayTally(counting)) return undefined;
  if (graph.neighbours.filter(({ length }) => length <= 2).length > MOST_FORCED_SHARE * graph.order) return undefined;
  const { symmetries } = counting.whole();
  const images = symmetries.map((image): Edge => [image[move[0]], image[move[1]]]);
  // A demand that some symmetry keeps loses little.
  const isAsymmetric = new Set(images.map((own) => keyOfMove(own, Boolean(graph.successors)))).size === images.length;
  if (images.length < LEAST_IMAGES || !isAsymmetric) return undefined;
  const whole = (): Reduction => ({ ...counting.whole(), demands: { ...demands, forced: [], barred: [] } });
  const [all, [through]] = byTallies({ ...counting, whole }, [images]);
  if (demands.forced.length > 0) return through;
  return sumOf([
    [all, 1n],
    [through, -1n],
  ]);
}
