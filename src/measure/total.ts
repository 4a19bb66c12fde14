// The plain count, which the other measures are made of. Conventions are arithmetic on the counts of terms.

import { obstacleTo } from "../board/obstacle.js";
import { areAboutSteps, type Demands, fixesDirection } from "../graph/demands.js";
import { distinctMoves } from "../graph/reduce.js";
import type { Permutation } from "../graph/symmetry.js";
import type { Reduction } from "../graph/term.js";
import type { Problem } from "../problem/problem.js";
import { termsFor, termsWithEnds, withoutPlainClues } from "../problem/reductions.js";
import { sumOf, toursOf, type Unknown, ZERO } from "./formula.js";

/** What a measure works from. */
export interface Counting {
  problem: Problem;
  /** The problem's graph and demands, with the symmetries that may be used for speed. */
  whole(): Reduction;
  /** Whether to skip counting what a quick argument shows to be zero. */
  usesObstacles: boolean;
  /** Whether such an argument has shown that there is no tour at all. */
  isImpossible: boolean;
  /** In one request. With none, each start or move is a count of its own. */
  mostTallies: number;
}

/** The symmetries that may be used, and that keep every condition. */
export const keptSymmetries = ({ problem, whole }: Counting): Permutation[] =>
  whole().symmetries.filter((image) => problem.conditions.every(({ isKeptBy }) => isKeptBy(image)));

/** How often each of a term's tours counts. */
export const directionsOf = ({ graph, fields }: Problem, demands: Demands): bigint =>
  fields.convention === "directed" && graph.order > 1 && !graph.successors && !fixesDirection(demands) ? 2n : 1n;

/** The tours of `termsFor`, less those that `strict` rules out. A cycle gives a path for each move that it could do without. */
export function toursMeeting(whole: Reduction): Unknown {
  const { graph, demands } = whole;
  const terms = termsFor(whole);
  if (!demands.strict || terms.length === 0 || fixesDirection(demands) || demands.symmetry) return toursOf(terms);
  if (graph.order === 2 && !graph.successors) return ZERO;
  const [forced, barred] = [demands.forced, demands.barred].map((own) => distinctMoves(own, Boolean(graph.successors)));
  const spare = graph.order - forced.length;
  return sumOf([
    [toursOf(terms), 1n],
    [toursOf(spare > 0 ? termsWithEnds(whole, []) : []), BigInt(-spare)],
    [toursOf(barred.flatMap(([last, first]) => termsWithEnds(whole, [[first], [last]]))), -1n],
  ]);
}

/** By the problem's convention, which is not "distinct". The demands are its own, or narrower. */
export function totalOf(counting: Counting, given = counting.problem.demands): Unknown {
  const { problem, usesObstacles, isImpossible } = counting;
  if (isImpossible || (usesObstacles && given !== problem.demands && obstacleTo(problem.graph, given))) return ZERO;
  const demands = withoutPlainClues(problem.graph, given);
  return sumOf([[toursMeeting({ ...counting.whole(), demands }), directionsOf(problem, demands)]]);
}

/** Whether one term's tours are just those that meet the demands, each of which then has its own ends and moves. */
export const mayTally = ({ problem: { graph, demands }, mostTallies, isImpossible }: Counting): boolean =>
  mostTallies > 0 && !isImpossible && graph.order >= 3 && !demands.strict && isAboutMoves(demands);

export const isAboutMoves = (demands: Demands): boolean =>
  !(areAboutSteps(demands) || demands.symmetry || demands.contradiction);
