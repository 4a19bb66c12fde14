// Turns a problem into a sum of terms: constraints are changes to the graph, and conventions are arithmetic.

import { lazy, range } from "../base/lists.js";
import type { Arena } from "../board/arena.js";
import { obstacleTo } from "../board/obstacle.js";
import { isFlat } from "../board/symmetry.js";
import { someSymmetriesOf } from "../graph/automorphisms.js";
import { type Constraints, forcedMoves } from "../graph/constraints.js";
import { keepsMoves } from "../graph/reduce.js";
import { orbitsOf, type Permutation } from "../graph/symmetry.js";
import type { Instance, Summand, Weighting } from "../graph/term.js";
import { moveTableOf } from "./by-edge.js";
import { distinctSum, groupFor } from "./distinct.js";
import type { Problem } from "./problem.js";
import type { CluedPuzzle } from "./puzzle.js";
import { puzzleOf, withoutPlainClues } from "./puzzle.js";
import type { Sum } from "./sum.js";
import type { TalliedTerm } from "./tallies.js";
import { talliesByMove, talliesByStart } from "./tallies.js";
import { instanceOf, isAnchored, once, plainSummands, termsWithEnds } from "./terms.js";

export interface SumOptions {
  symmetry: boolean;
  /** Whether to skip counting what a quick argument shows to be zero. */
  obstacles: boolean;
}

/** A board's own symmetries, or if it has none, what a search finds. */
export function wholeOf({ graph }: Arena, usesSymmetry: boolean): Instance {
  const own = usesSymmetry ? graph.symmetries() : [{ image: range(graph.order) }];
  return instanceOf(
    graph,
    usesSymmetry && own.length === 1 ? someSymmetriesOf(graph).map((image) => ({ image })) : own,
  );
}

type Counts = (Summand | (CluedPuzzle & Weighting))[];

/** How often each of a term's tours counts. */
export const directionsOf = ({ arena: { graph }, fields }: Problem, constraints: Constraints): number =>
  fields.convention === "directed" && graph.order > 1 && !graph.successors && !isAnchored(constraints) ? 2 : 1;

/** Tours by the problem's convention, which is not "distinct". */
function countsOf(problem: Problem, whole: Instance, given: Constraints, { obstacles }: SumOptions): Counts {
  const { graph } = problem.arena;
  if (obstacles && obstacleTo(problem.arena, given)) return [];
  const constraints = withoutPlainClues(graph, given);
  if (constraints.clues.length > 0) return [{ ...puzzleOf(graph, constraints), times: 1n, labels: [] }];
  return plainSummands(graph, whole, constraints).map((summand) => ({
    ...summand,
    times: summand.times * BigInt(directionsOf(problem, constraints)),
  }));
}

/** The classes of starts that have equal counts. */
function startOrbits({ arena: { graph }, constraints }: Problem, whole: Instance): number[][] {
  const { to, without, clues, invariant } = constraints;
  const keeps = (image: Permutation): boolean =>
    (to === undefined || image[to] === to) &&
    [forcedMoves(constraints), without].every((moves) => keepsMoves(image, moves, Boolean(graph.successors)));
  return orbitsOf(clues.length > 0 || invariant ? whole.symmetries.slice(0, 1) : whole.symmetries.filter(keeps));
}

const cellLabel = ({ arena }: Problem, vertex: number): string => String(arena.cellOf(vertex));

function countsByStart(problem: Problem, whole: Instance, options: SumOptions): Counts {
  const { arena, constraints } = problem;
  const { graph } = arena;
  return startOrbits(problem, whole).flatMap((orbit): Counts => {
    const labels = orbit.map((vertex) => cellLabel(problem, vertex));
    const fromHere = { ...constraints, prefix: [orbit[0]] };
    // One start breaks the board's symmetry, and a whole orbit of starts keeps it.
    if (orbit.length === 1 || constraints.strict || constraints.to !== undefined)
      return countsOf(problem, whole, fromHere, options).map((own) => ({ ...own, labels }));
    if (options.obstacles && obstacleTo(arena, fromHere)) return [];
    const pooled = termsWithEnds(graph, whole, constraints, [orbit, range(graph.order)]);
    return pooled.map((term) => ({ ...once(term), labels, isPooled: true }));
  });
}

const sumOf = (counts: Counts): Sum => ({
  summands: counts.filter((own) => "term" in own),
  puzzles: counts.filter((own) => "puzzle" in own),
  divisor: 1,
});

export function sumFor(problem: Problem, options: SumOptions): Sum {
  const { arena, constraints, fields } = problem;
  const reason = options.obstacles ? obstacleTo(arena, constraints)?.text : undefined;
  const whole = lazy(() => wholeOf(arena, options.symmetry));
  const [moveTable, moves] = problem.byEdge ? moveTableOf(arena.graph, constraints, whole().symmetries) : [];
  if (reason) {
    const isNamed = fields.convention === "distinct" && isFlat(arena.board) && !constraints.invariant;
    return { ...sumOf([]), reason, group: isNamed ? groupFor(problem).map(({ name }) => name) : undefined, moveTable };
  }
  if (constraints.invariant && !constraints.invariant.image) return { ...sumOf([]), moveTable };
  if (fields.convention === "distinct") return distinctSum(problem, whole());
  if (problem.byStart) return sumOf(countsByStart(problem, whole(), options));
  const asides = [...(moves ?? [])].flatMap(([kind, [move]]) =>
    countsOf(problem, whole(), { ...constraints, through: [...constraints.through, move] }, options).map((own) => ({
      ...own,
      labels: [String(kind)],
      isAside: true as const,
    })),
  );
  return {
    ...sumOf([...countsOf(problem, whole(), constraints, { ...options, obstacles: false }), ...asides]),
    moveTable,
  };
}

/** A count by start or by move as one term, if it can be. */
export function talliedSumFor(problem: Problem, options: SumOptions): [TalliedTerm, Sum] | undefined {
  const { arena, constraints, byStart, byEdge } = problem;
  const { graph } = arena;
  const { strict, clues, invariant } = constraints;
  if (!(byStart || byEdge) || strict || clues.length > 0 || invariant || graph.order < 3) return undefined;
  if (options.obstacles && obstacleTo(arena, constraints)) return undefined;
  const whole = wholeOf(arena, options.symmetry);
  const [moveTable, classes] = byEdge ? moveTableOf(graph, constraints, whole.symmetries) : [];
  const term = classes
    ? talliesByMove(graph, whole, constraints, classes, directionsOf(problem, constraints))
    : talliesByStart(graph, whole, constraints, startOrbits(problem, whole), (vertex) => cellLabel(problem, vertex));
  return term && [term, { ...sumOf([]), moveTable }];
}
