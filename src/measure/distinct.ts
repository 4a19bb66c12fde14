// Tours up to symmetry, by Burnside's lemma: the mean number that each symmetry leaves unchanged.
// The group is that of the graph with its required and barred moves. With a fixed end, the classes are those that
// have a tour with that end, so a path is one with its reverse here too.

import { type Pausable, withoutPausing } from "../base/events.js";
import { groupBy } from "../base/lists.js";
import { isFlat } from "../board/symmetry.js";
import { wholeGroupOf } from "../graph/automorphisms.js";
import type { Demands } from "../graph/demands.js";
import { mirroredTours } from "../graph/mirrors.js";
import { keepsMoves } from "../graph/reduce.js";
import { classesOfAlike, isInvolution, type Symmetry } from "../graph/symmetry.js";
import type { Reduction } from "../graph/term.js";
import { constraintsIn } from "../problem/constraints/list.js";
import type { Problem } from "../problem/problem.js";
import { termsWithEnds, toursFixedBy, wholeOf } from "../problem/reductions.js";
import { type Answer, sumOf, toursOf, type Unknown, ZERO } from "./formula.js";
import { bySymmetry, generatorOf, weightsOfSubgroups } from "./subgroups.js";
import { type Counting, toursMeeting } from "./total.js";

/** A flat board's turns and mirrors, and otherwise every symmetry of the graph: those of them that keep the constraints. */
export function* groupFor({ graph, demands, conditions }: Problem): Pausable<Symmetry[]> {
  const { kind, prefix, to } = demands;
  const pair = kind === "open" && prefix.length > 0 && to !== undefined ? [[prefix[0], to] as const] : [];
  const aboutMoves = conditions.filter(({ subject }) => subject === "moves");
  return (isFlat(graph.board) ? graph.symmetries() : yield* wholeGroupOf(graph)).filter(
    ({ image }) => keepsMoves(image, pair, Boolean(graph.successors)) && aboutMoves.every((own) => own.isKeptBy(image)),
  );
}

/** Where the paths in question may end: anywhere, at the two fixed ends, or at the images of the one. */
function endsUnder(group: Symmetry[], { prefix, to }: Demands): number[] {
  const fixed = [prefix[0], to].filter((vertex) => vertex !== undefined);
  return fixed.length === 0
    ? [...group[0].image]
    : [...new Set(group.flatMap(({ image }) => fixed.map((vertex) => image[vertex])))];
}

/** The tours of the problem and of all its images, each `scale` times. Unless that is even, the images of an end must be. */
function allTours(whole: Reduction, ends: number[], scale: bigint): Unknown {
  const { graph, demands } = whole;
  const { prefix, to, kind, strict } = demands;
  const own = toursMeeting(whole);
  if (kind === "closed" || (prefix.length === 0) === (to === undefined)) return sumOf([[own, scale]]);
  // A path between two images of the fixed end would be counted from both.
  const end = prefix[0] ?? to;
  const isOther = (other: number): boolean => other !== end && !(strict && graph.hasEdge(end, other));
  const twice = toursOf(termsWithEnds(whole, [[end], graph.successors ? [] : ends.filter(isOther)]));
  const images = scale * BigInt(ends.length);
  return sumOf([
    [own, images],
    [twice, -images / 2n],
  ]);
}

/** For some members of the group, which are one or a whole subgroup: terms for the tours that they leave unchanged. */
export function fixedToursOf(
  { graph, demands }: Pick<Problem, "graph" | "demands">,
  group: Symmetry[],
): (members: Symmetry[]) => Reduction[] {
  const isClosed = demands.kind === "closed";
  // No symmetry of a directed graph reverses a path.
  if (graph.successors && !isClosed) return () => [];
  const images = group.map(({ image }) => image);
  const [base] = termsWithEnds(wholeOf(graph, demands, images), isClosed ? [] : [endsUnder(group, demands)]);
  const imageOf = (member: Symmetry): readonly number[] => base.symmetries[group.indexOf(member)];
  return (members) => {
    const generator = generatorOf(members);
    if (!base) return [];
    return generator ? toursFixedBy(base, imageOf(generator)) : mirroredTours(base, members.map(imageOf));
  };
}

/** Whether it could turn a cycle, or reverse a tour. */
function mayFixTours({ image }: Symmetry): boolean {
  const fixed = image.filter((to, from) => to === from).length;
  return fixed === 0 || (fixed <= 2 && isInvolution(image));
}

/** The classes of the tours that have a symmetry, from the numbers of tours that each subgroup leaves unchanged. */
function invariantClasses(problem: Problem, group: Symmetry[]): Unknown {
  const wanted = group.filter(({ image }) => String(image) === String(problem.demands.symmetry));
  const [alike] = withoutPausing(classesOfAlike(wanted, group));
  const fixedBy = fixedToursOf(problem, group);
  return sumOf(
    weightsOfSubgroups(group, alike).map(([members, weight]) => [toursOf(fixedBy(members)), BigInt(weight)]),
    BigInt(group.length),
  );
}

export function* distinct({ problem, whole, isImpossible }: Counting): Pausable<Answer<Unknown>> {
  const { graph, demands, fields } = problem;
  const isNamed = isFlat(graph.board);
  if (isImpossible || demands.contradiction) {
    const group = isNamed && !demands.symmetry && !demands.contradiction ? yield* groupFor(problem) : undefined;
    return { count: ZERO, fixedBy: group && Object.fromEntries(group.map(({ name }) => [name, ZERO])) };
  }
  const group = yield* groupFor(problem);
  if (demands.symmetry) return { count: invariantClasses(problem, group) };

  const scale = isNamed ? 1n : 2n;
  const fixedBy = fixedToursOf(problem, group);
  const fixed = new Map([[group[0], allTours(whole(), endsUnder(group, demands), scale)]]);
  for (const members of yield* classesOfAlike(group.slice(1).filter(mayFixTours), group)) {
    const tours = toursOf(fixedBy([members[0]]), scale);
    for (const member of members) fixed.set(member, tours);
    yield;
  }
  const times = [...groupBy(fixed.values(), (tours) => tours)];
  const count = sumOf(
    times.map(([tours, { length }]) => [tours, BigInt(length)]),
    scale * BigInt(group.length),
  );
  if (!isNamed) return { count, symmetries: group.length };
  const named = Object.fromEntries(group.map((member) => [member.name, fixed.get(member) ?? ZERO]));
  const isPlain = constraintsIn(fields).every(([key]) => key === "strict");
  return {
    count,
    fixedBy: named,
    bySymmetry: isPlain ? bySymmetry(group, named, (members) => toursOf(fixedBy(members))) : undefined,
  };
}
