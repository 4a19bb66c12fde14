// Turns constraints into terms whose tours are those that meet them, each once. Counting, listing, sampling and finding
// all start here. A term has nothing of --strict, unless an end is fixed, and nothing of clues.

import { range } from "../base/lists.js";
import { type Constraints, forcedMoves } from "../graph/constraints.js";
import { type Edge, type Graph, keyOfMove, movesAlong, movesOfGraph, shortestCycleOf } from "../graph/graph.js";
import { closedUnder, distinctMoves, withArcsSplit, withForced, withoutMoves } from "../graph/reduce.js";
import type { Permutation, Symmetry } from "../graph/symmetry.js";
import { isInvolution } from "../graph/symmetry.js";
import type { Summand } from "../graph/term.js";
import { type Instance, withEnds, without } from "../graph/term.js";
import { fixedTours } from "./quotient.js";

/** The term of a directed graph holds arcs, until they are split. */
export const instanceOf = (graph: Graph, symmetries: readonly Pick<Symmetry, "image">[]): Instance => ({
  term: { order: graph.order, edges: movesOfGraph(graph), ends: [] },
  symmetries: symmetries.map(({ image }) => image),
  scans: graph.scans(),
  words: graph.words,
  origin: range(graph.order),
  given: [],
});

/** The cycles, or the paths with these ends, that keep to --through and --without. There is one term, or none. */
export function termsWithEnds(graph: Graph, whole: Instance, constraints: Constraints, ends: number[][]): Instance[] {
  if (ends.length === 0 ? graph.order < shortestCycleOf(graph) : ends.some(({ length }) => length === 0)) return [];
  const allowed = withoutMoves(whole, constraints.without, Boolean(graph.successors));
  const forced = forcedMoves(constraints);
  const instance = graph.successors
    ? withArcsSplit(allowed, ends.length === 1 ? [ends[0], ends[0]] : ends, forced)
    : withForced(withEnds(allowed, ends), forced);
  return instance ? [instance] : [];
}

/** Paths that go on from the end of a prefix, which is cut off. Without a prefix, the paths to a square are counted backwards. */
function restOfPrefix(graph: Graph, whole: Instance, constraints: Constraints): Instance[] {
  const [path, to] =
    constraints.prefix.length > 0 ? [constraints.prefix, constraints.to] : [[constraints.to as number], undefined];
  const barred = new Set(constraints.without.map((move) => keyOfMove(move)));
  const given = movesAlong(path);
  if (given.some((move) => barred.has(keyOfMove(move)))) return [];
  const head = path[path.length - 1];
  const [rest, renamed] = without(withoutMoves(whole, constraints.without, false), path.slice(0, -1));
  const mayEnd = (vertex: number): boolean => {
    if (renamed[vertex] < 0 || (vertex === head && rest.term.order > 1) || (to ?? vertex) !== vertex) return false;
    const closes = graph.neighbours[path[0]].includes(vertex);
    if (constraints.kind === "open") return !(constraints.strict && closes);
    return closes && graph.order >= 3 && !barred.has(keyOfMove([vertex, path[0]]));
  };
  const last = range(graph.order).filter(mayEnd);
  if (last.length === 0) return [];
  return [{ ...withEnds(rest, [[renamed[head]], last.map((vertex) => renamed[vertex])]), given }];
}

/** The prefix as a run, and for a cycle the move that closes it. */
function withPrefixForced(constraints: Constraints): Constraints {
  const { kind, prefix, to, through } = constraints;
  const closing = kind === "closed" && to !== undefined && prefix.length > 0 ? [[to, prefix[0]]] : [];
  return { ...constraints, through: [...through, prefix, ...closing] };
}

function endsOf({ order, hasEdge }: Graph, { kind, prefix: [from], to, strict }: Constraints): number[][] {
  if (kind === "closed") return [];
  if (from === undefined && to === undefined) return [range(order)];
  const mayPair = (first: number, last: number): boolean =>
    (first !== last || order === 1) && !(strict && hasEdge(last, first));
  if (from === undefined) return [range(order).filter((first) => mayPair(first, to as number)), [to as number]];
  return [[from], range(order).filter((last) => (to ?? last) === last && mayPair(from, last))];
}

/** A symmetry can only reverse a path, so it takes one end to the other. */
function invariantTerms(graph: Graph, whole: Instance, constraints: Constraints, image: Permutation): Instance[] {
  const { kind, prefix, to, strict } = constraints;
  if (kind === "open" && !isInvolution(image)) return [];
  const closedMoves = {
    ...constraints,
    through: closedUnder(image, forcedMoves(withPrefixForced(constraints))),
    without: closedUnder(image, constraints.without),
  };
  const mayEnd = (vertex: number): boolean =>
    [vertex, image[vertex]].some((first) => (prefix[0] ?? first) === first && (to ?? image[first]) === image[first]);
  const ends = kind === "closed" ? [] : [range(graph.order).filter(mayEnd)];
  const pair = { ...whole, symmetries: [whole.symmetries[0], image] };
  return termsWithEnds(graph, pair, closedMoves, ends).flatMap((base) =>
    fixedTours(base, base.symmetries[1], graph, strict),
  );
}

export const isAnchored = ({ kind, prefix, to }: Constraints): boolean =>
  kind === "open"
    ? prefix.length > 0 || to !== undefined
    : prefix.length > 1 || (prefix.length > 0 && to !== undefined);

/** A symmetry that moves some vertex, if the tours must have one. */
export const imageToKeep = ({ invariant }: Constraints): Permutation | undefined =>
  invariant?.image?.some((to, from) => to !== from) ? invariant.image : undefined;

/** For tours with no symmetry to keep: a term that has an edge for each move of a tour, a prefix's too. */
export const termsWithEveryMove = (graph: Graph, whole: Instance, constraints: Constraints): Instance[] =>
  termsWithEnds(graph, whole, withPrefixForced(constraints), endsOf(graph, constraints));

/** Where no end is fixed, a tour and its reverse are one, unless the graph is directed. */
export function termsFor(graph: Graph, whole: Instance, constraints: Constraints): Instance[] {
  if (constraints.invariant && !constraints.invariant.image) return [];
  const image = imageToKeep(constraints);
  if (image) return invariantTerms(graph, whole, constraints, image);
  if (isAnchored(constraints) && !graph.successors && constraints.through.length === 0)
    return restOfPrefix(graph, whole, constraints);
  return termsWithEveryMove(graph, whole, constraints);
}

export const once = (instance: Instance): Summand => ({ ...instance, times: 1n, labels: [] });

/** The count of `termsFor`'s tours, less those that --strict rules out. A cycle gives a path for each move that it could do without. */
export function plainSummands(graph: Graph, whole: Instance, constraints: Constraints): Summand[] {
  const summands = termsFor(graph, whole, constraints).map(once);
  if (!constraints.strict || summands.length === 0 || isAnchored(constraints) || imageToKeep(constraints))
    return summands;
  if (graph.order === 2 && !graph.successors) return [];
  const distinct = (moves: readonly Edge[]): Edge[] => distinctMoves(moves, Boolean(graph.successors));
  const less = (ends: number[][], times: number): Summand[] =>
    times > 0
      ? termsWithEnds(graph, whole, constraints, ends).map((term) => ({ ...once(term), times: BigInt(-times) }))
      : [];
  return [
    ...summands,
    ...less([], graph.order - distinct(forcedMoves(constraints)).length),
    ...distinct(constraints.without).flatMap(([last, first]) => less([[first], [last]], 1)),
  ];
}
