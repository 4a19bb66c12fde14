// Turns demands into terms whose tours are those that meet them, each once. Counting, listing, sampling and finding
// all start here. A term knows of `strict` only if an end is fixed, or its tours are numbered or symmetric.

import { range } from "../base/lists.js";
import { someSymmetriesOf } from "../graph/automorphisms.js";
import { areAboutSteps, type Demands, fixesDirection } from "../graph/demands.js";
import { type Edge, type Graph, keyOfMove, movesAlong, movesOfGraph, shortestCycleOf } from "../graph/graph.js";
import { mirroredTours } from "../graph/mirrors.js";
import { turnedCycles } from "../graph/quotient.js";
import { closedUnder, withArcsSplit, withForced, withoutMoves } from "../graph/reduce.js";
import type { Permutation } from "../graph/symmetry.js";
import { isInvolution } from "../graph/symmetry.js";
import { identity, type Reduction, withEnds, without } from "../graph/term.js";

/** The graph as it is, with demands that are still to be met. The term of a directed graph holds arcs, until they are split. */
export const wholeOf = (graph: Graph, demands: Demands, symmetries = identity(graph.order)): Reduction => ({
  term: { order: graph.order, edges: movesOfGraph(graph), ends: [] },
  graph,
  demands,
  symmetries,
  scans: graph.scans(),
  origin: range(graph.order),
  given: [],
});

/** A board's own symmetries, or if it has none, what a short search finds. */
export function symmetriesForSpeed(graph: Graph): Permutation[] {
  const own = graph.symmetries();
  return own.length > 1 ? own.map(({ image }) => image) : someSymmetriesOf(graph);
}

/** The cycles, or the paths with these ends, that make the forced moves and not the barred. There is one term, or none. */
export function termsWithEnds(whole: Reduction, ends: number[][], forced = whole.demands.forced): Reduction[] {
  const { graph, demands } = whole;
  if (ends.length === 0 ? graph.order < shortestCycleOf(graph) : ends.some(({ length }) => length === 0)) return [];
  const allowed = withoutMoves(whole, demands.barred, Boolean(graph.successors));
  const reduction = graph.successors
    ? withArcsSplit(allowed, ends.length === 1 ? [ends[0], ends[0]] : ends, forced)
    : withForced(withEnds(allowed, ends), forced);
  return reduction ? [reduction] : [];
}

/** Paths that go on from the end of a prefix, which is cut off. Without a prefix, the paths to a square are counted backwards. */
function restOfPrefix(whole: Reduction): Reduction[] {
  const { graph, demands } = whole;
  const [path, to] = demands.prefix.length > 0 ? [demands.prefix, demands.to] : [[demands.to as number], undefined];
  const barred = new Set(demands.barred.map((move) => keyOfMove(move)));
  const given = movesAlong(path);
  if (given.some((move) => barred.has(keyOfMove(move)))) return [];
  const head = path[path.length - 1];
  const [rest, renamed] = without(withoutMoves(whole, demands.barred, false), path.slice(0, -1));
  const mayEnd = (vertex: number): boolean => {
    if (renamed[vertex] < 0 || (vertex === head && rest.term.order > 1) || (to ?? vertex) !== vertex) return false;
    const closes = graph.neighbours[path[0]].includes(vertex);
    if (demands.kind === "open") return !(demands.strict && closes);
    return closes && graph.order >= 3 && !barred.has(keyOfMove([vertex, path[0]]));
  };
  const last = range(graph.order).filter(mayEnd);
  if (last.length === 0) return [];
  return [{ ...withEnds(rest, [[renamed[head]], last.map((vertex) => renamed[vertex])]), given }];
}

/** With the prefix, and for a cycle the move that closes it. */
export function everyForcedMove({ kind, prefix, to, forced }: Demands): Edge[] {
  const closing: Edge[] = kind === "closed" && to !== undefined && prefix.length > 0 ? [[to, prefix[0]]] : [];
  return [...forced, ...movesAlong(prefix), ...closing];
}

function endsOf({ order, hasEdge }: Graph, { kind, prefix: [from], to, strict }: Demands): number[][] {
  if (kind === "closed") return [];
  if (from === undefined && to === undefined) return [range(order)];
  const mayPair = (first: number, last: number): boolean =>
    (first !== last || order === 1) && !(strict && hasEdge(last, first));
  if (from === undefined) return [range(order).filter((first) => mayPair(first, to as number)), [to as number]];
  return [[from], range(order).filter((last) => (to ?? last) === last && mayPair(from, last))];
}

/** For tours with no symmetry or numbers to keep: a term that has an edge for each move of a tour, a prefix's too. */
export const termsWithEveryMove = (whole: Reduction): Reduction[] =>
  termsWithEnds(whole, endsOf(whole.graph, whole.demands), everyForcedMove(whole.demands));

/** Terms for the tours of `base` that one of its symmetries leaves unchanged, which either turns a cycle or reverses a tour. */
export const toursFixedBy = (base: Reduction, image: Permutation): Reduction[] => [
  ...(base.term.ends.length === 0 ? turnedCycles(base, image) : []),
  ...(isInvolution(image) ? mirroredTours(base, [base.symmetries[0], image]) : []),
];

/** A symmetry can only reverse a path, so it takes one end to the other. */
function symmetricTerms(whole: Reduction, image: Permutation): Reduction[] {
  const { graph, demands } = whole;
  const { kind, prefix, to } = demands;
  const mayEnd = (vertex: number): boolean =>
    [vertex, image[vertex]].some((first) => (prefix[0] ?? first) === first && (to ?? image[first]) === image[first]);
  if (kind === "open" && !isInvolution(image)) return [];
  const pair = {
    ...whole,
    symmetries: [whole.symmetries[0], image],
    demands: { ...demands, barred: closedUnder(image, demands.barred) },
  };
  const ends = kind === "closed" ? [] : [range(graph.order).filter(mayEnd)];
  return termsWithEnds(pair, ends, closedUnder(image, everyForcedMove(demands))).flatMap((base) =>
    toursFixedBy(base, base.symmetries[1]),
  );
}

/** A step's place in a tour is no property of an edge, so the graph stays as it is, and the term keeps the demands. */
function numberedTerms(whole: Reduction): Reduction[] {
  const { graph, demands } = whole;
  const { kind, prefix, to, strict, forced, sequence } = demands;
  if (kind === "closed" && graph.order < shortestCycleOf(graph)) return [];
  const isDirected = Boolean(graph.successors);
  const clues = [
    ...demands.clues,
    ...prefix.map((vertex, step) => [vertex, step] as const),
    ...(to === undefined ? [] : [[to, graph.order - 1] as const]),
  ];
  const closings = strict ? movesOfGraph({ ...graph, successors: graph.successors ?? graph.neighbours }) : [];
  const { term } = withoutMoves(whole, demands.barred, isDirected);
  const ends = kind === "closed" ? [] : [range(graph.order)];
  const numbering = { clues, sequence, forced, isDirected, closings };
  return [{ ...whole, symmetries: identity(graph.order), term: { ...term, ends, numbering } }];
}

/** The same demands without clues, if those only say how a tour begins and ends. */
export function withoutPlainClues({ order, hasEdge }: Graph, demands: Demands): Demands {
  const { clues, kind } = demands;
  const prefix = clues.filter(([, step], index) => step === index).map(([vertex]) => vertex);
  const [last, ...others] = clues.slice(prefix.length);
  const isPlain =
    clues.length > 0 &&
    demands.prefix.length === 0 &&
    demands.to === undefined &&
    others.length === 0 &&
    (!last || (last[1] === order - 1 && prefix.length < order)) &&
    (prefix.length > 0 || kind === "open") &&
    clues.slice(0, prefix.length).every(([, step], index) => step === index) &&
    movesAlong(prefix).every((move) => hasEdge(...move));
  return isPlain ? { ...demands, clues: [], prefix, to: last?.[0] } : demands;
}

/** Unless the demands fix a direction or the graph is directed, a tour and its reverse are one. With `needsEveryMove`, no prefix is cut off. */
export function termsFor(whole: Reduction, needsEveryMove = false): Reduction[] {
  const { graph, demands } = whole;
  if (demands.contradiction) return [];
  if (areAboutSteps(demands)) return numberedTerms(whole);
  if (demands.symmetry) return symmetricTerms(whole, demands.symmetry);
  const mayCut = fixesDirection(demands) && !graph.successors && demands.forced.length === 0 && !needsEveryMove;
  return mayCut ? restOfPrefix(whole) : termsWithEveryMove(whole);
}
