// How many tours have each weight. The formula is one sum with no negative factor, so it serves each weight alike, and the best alone.

import type { Pausable } from "../base/events.js";
import { obstacleTo } from "../board/obstacle.js";
import { fixesDirection } from "../graph/demands.js";
import { orbitsOf } from "../graph/symmetry.js";
import type { Reduction } from "../graph/term.js";
import { keepsWeights, weighted } from "../graph/weights.js";
import { everyForcedMove, termsFor, withoutPlainClues } from "../problem/reductions.js";
import type { Weighing } from "../problem/weighing.js";
import { type Answer, countOf, sumOf, type Unknown } from "./formula.js";
import { type Counting, directionsOf, keptSymmetries } from "./total.js";

export interface WeighedTerms {
  /** Each with how many times its tours count. */
  terms: [Reduction, bigint][];
  divisor: bigint;
}

/** The same counting, with only the symmetries that keep the weights. */
export function keepingWeights(counting: Counting): Counting {
  const { graph, weighing } = counting.problem;
  const { symmetries, ...rest } = counting.whole();
  const kept = symmetries.filter(
    (image, index) => index === 0 || keepsWeights(graph, (weighing as Weighing).scale, image),
  );
  return { ...counting, whole: () => ({ ...rest, symmetries: kept }) };
}

/** The counting's symmetries must keep the weights. */
export function* weighedTerms(counting: Counting): Pausable<WeighedTerms> {
  const { problem, usesObstacles } = counting;
  const { graph, fields } = problem;
  const { scale, extreme } = problem.weighing as Weighing;
  const demands = withoutPlainClues(graph, problem.demands);
  const termsOf = (own: typeof demands, times: bigint): WeighedTerms["terms"] =>
    termsFor({ ...counting.whole(), demands: own }, true).map((reduction) => [
      weighted(reduction, scale, everyForcedMove(own), extreme),
      times,
    ]);
  if (!demands.strict || fixesDirection(demands) || demands.symmetry)
    return { terms: termsOf(demands, directionsOf(problem, demands)), divisor: 1n };
  // The paths that a cycle gives differ in weight, so they cannot be taken away. A term keeps `strict` if its start is fixed.
  const terms: WeighedTerms["terms"] = [];
  for (const orbit of orbitsOf(keptSymmetries(counting))) {
    const fromHere = { ...demands, prefix: [orbit[0]] };
    if (!usesObstacles || !obstacleTo(graph, fromHere)) terms.push(...termsOf(fromHere, BigInt(orbit.length)));
    yield;
  }
  return { terms, divisor: fields.convention === "undirected" && graph.order > 1 ? 2n : 1n };
}

export function* byWeight(counting: Counting): Pausable<Answer<Unknown>> {
  const { terms, divisor } = counting.isImpossible
    ? { terms: [], divisor: 1n }
    : yield* weighedTerms(keepingWeights(counting));
  return {
    count: sumOf(
      terms.map(([reduction, times]) => [countOf(reduction), times]),
      divisor,
    ),
  };
}
