// Tours up to symmetry, by Burnside's lemma: the mean number that each symmetry leaves unchanged.
// The group is that of the graph with its required and barred moves. With a fixed end, the classes are those that
// have a tour with that end, so a path is one with its reverse here too.

import { overLimit } from "../base/errors.js";
import { isFlat } from "../board/symmetry.js";
import { wholeGroupOf } from "../graph/automorphisms.js";
import { type Constraints, forcedMoves } from "../graph/constraints.js";
import type { Graph } from "../graph/graph.js";
import { keepsMoves } from "../graph/reduce.js";
import type { Permutation } from "../graph/symmetry.js";
import { conjugacyClasses, isInvolution, type Symmetry } from "../graph/symmetry.js";
import type { Instance, Summand } from "../graph/term.js";
import { cyclesFixedBy, generatorOf, weightsOfSubgroups } from "./classes.js";
import type { Problem } from "./problem.js";
import { fixedTours, isPowerOfTwo, loneTour, Quotient } from "./quotient.js";
import type { Sum } from "./sum.js";
import { imageToKeep, instanceOf, once, plainSummands, termsWithEnds } from "./terms.js";
import { turnedCount } from "./turned.js";

/** A flat board's turns and mirrors, and otherwise every symmetry of the graph: those of them that keep the constraints. */
export function groupFor({ arena: { graph, board }, constraints }: Pick<Problem, "arena" | "constraints">): Symmetry[] {
  const { prefix, to, without } = constraints;
  const isDirected = Boolean(graph.successors);
  const keepsPair = ({ image }: Symmetry): boolean =>
    prefix.length === 0 ||
    to === undefined ||
    constraints.kind === "closed" ||
    keepsMoves(image, [[prefix[0], to]], isDirected);
  return (isFlat(board) ? graph.symmetries() : wholeGroupOf(graph)).filter(
    (symmetry) =>
      keepsPair(symmetry) &&
      [forcedMoves(constraints), without].every((moves) => keepsMoves(symmetry.image, moves, isDirected)),
  );
}

const timesBy = (summands: Summand[], factor: bigint, labels: string[] = []): Summand[] =>
  summands.map((summand) => ({ ...summand, times: summand.times * factor, labels }));

/** Where the paths in question may end: anywhere, at the two fixed ends, or at the images of the one. */
function endsUnder(group: Symmetry[], { prefix, to }: Constraints): number[] {
  const fixed = [prefix[0], to].filter((vertex) => vertex !== undefined);
  return fixed.length === 0
    ? [...group[0].image]
    : [...new Set(group.flatMap(({ image }) => fixed.map((vertex) => image[vertex])))];
}

/** The tours of the problem and of all its images, each `scale` times. Unless that is even, the images of an end must be. */
function allTours(graph: Graph, whole: Instance, constraints: Constraints, ends: number[], scale: bigint): Summand[] {
  const { prefix, to, kind, strict } = constraints;
  const own = plainSummands(graph, whole, constraints);
  if (kind === "closed" || (prefix.length === 0) === (to === undefined)) return timesBy(own, scale);
  // A path between two images of the fixed end would be counted from both.
  const end = prefix[0] ?? to;
  const others = graph.successors
    ? []
    : ends.filter((other) => other !== end && !(strict && graph.hasEdge(end, other)));
  const twice = termsWithEnds(graph, whole, constraints, [[end], others]).map(once);
  const images = scale * BigInt(ends.length);
  return [...timesBy(own, images), ...timesBy(twice, -images / 2n)];
}

/** For a member of the group: summands for the tours that it leaves unchanged. */
function fixedToursOf(graph: Graph, constraints: Constraints, group: Symmetry[]): (member: Symmetry) => Summand[] {
  const isClosed = constraints.kind === "closed";
  // No symmetry of a directed graph reverses a path.
  const [base] =
    graph.successors && !isClosed
      ? []
      : termsWithEnds(graph, instanceOf(graph, group), constraints, isClosed ? [] : [endsUnder(group, constraints)]);
  return (member) => {
    if (!base) return [];
    const image = base.symmetries[group.indexOf(member)];
    const quotient = new Quotient(base, image);
    const { sheets = 1 } = quotient;
    if (isClosed && !isPowerOfTwo(sheets)) return timesBy([once(loneTour(base))], turnedCount(quotient, sheets));
    return fixedTours(base, image, graph, constraints.strict).map(once);
  };
}

/** Whether it could turn a cycle, or reverse a tour. */
function mayFixTours({ image }: Symmetry): boolean {
  const fixed = image.filter((to, from) => to === from).length;
  return fixed === 0 || (fixed <= 2 && isInvolution(image));
}

/** The classes of the tours that have a symmetry, from the numbers of tours that each subgroup leaves unchanged. */
function invariantClasses(graph: Graph, constraints: Constraints, group: Symmetry[], image: Permutation): Sum {
  const wanted = group.find((member) => String(member.image) === String(image)) as Symmetry;
  const [conjugates] = conjugacyClasses([wanted, ...group], group);
  const fixedBy = fixedToursOf(graph, constraints, group);
  const summands = weightsOfSubgroups(group, conjugates).flatMap(([members, weight]) => {
    const generator = generatorOf(members);
    if (generator) return timesBy(fixedBy(generator), BigInt(weight));
    const cycles = constraints.kind === "closed" ? cyclesFixedBy(graph, members) : 0n;
    if (cycles === undefined)
      throw overLimit("--invariant with --distinct is out of reach here: too many cycles may have two mirrors");
    return timesBy([once(loneTour(instanceOf(graph, group)))], BigInt(weight) * cycles);
  });
  return { summands: summands.filter(({ times }) => times !== 0n), divisor: group.length };
}

/** `whole` has the symmetries that may be used for speed. */
export function distinctSum(problem: Problem, whole: Instance): Sum {
  const { arena, constraints } = problem;
  const { graph } = arena;
  const group = groupFor(problem);
  const image = imageToKeep(constraints);
  if (image) return invariantClasses(graph, constraints, group, image);
  const isNamed = isFlat(arena.board);
  const scale = isNamed ? 1n : 2n;
  const weighted = (summands: Summand[], members: Symmetry[], own: bigint): Summand[] =>
    isNamed
      ? timesBy(
          summands,
          own,
          members.map(({ name }) => name),
        )
      : timesBy(summands, own * BigInt(members.length));
  const fixedBy = fixedToursOf(graph, constraints, group);
  const summands = [
    ...weighted(allTours(graph, whole, constraints, endsUnder(group, constraints), scale), [group[0]], 1n),
    ...conjugacyClasses(group.slice(1).filter(mayFixTours), group).flatMap((members) =>
      weighted(fixedBy(members[0]), members, scale),
    ),
  ].filter(({ times }) => times !== 0n);
  if (isNamed) return { summands, divisor: group.length, group: group.map(({ name }) => name) };
  return { summands, divisor: 2 * group.length, symmetries: group.length };
}
