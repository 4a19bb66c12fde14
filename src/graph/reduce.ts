// Demands as changes to a graph, so that no engine need know of them. Each keeps only the symmetries that it respects.

import { groupBy, range, uniqueBy } from "../base/lists.js";
import { type Edge, keyOfMove } from "./graph.js";
import type { Permutation } from "./symmetry.js";
import { hasParallelEdges, type Reduction, type Tally, type Term, withEnds } from "./term.js";

export function keepsMoves(image: Permutation, moves: readonly Edge[], isDirected: boolean): boolean {
  const keys = new Set(moves.map((move) => keyOfMove(move, isDirected)));
  return moves.every(([a, b]) => keys.has(keyOfMove([image[a], image[b]], isDirected)));
}

export function withoutMoves(reduction: Reduction, moves: readonly Edge[], isDirected: boolean): Reduction {
  if (moves.length === 0) return reduction;
  const keys = new Set(moves.map((move) => keyOfMove(move, isDirected)));
  const edges = reduction.term.edges.filter((edge) => !keys.has(keyOfMove(edge, isDirected)));
  const symmetries = reduction.symmetries.filter((image) => keepsMoves(image, moves, isDirected));
  return { ...reduction, term: { ...reduction.term, edges }, symmetries };
}

/**
 * The same tours, but only those that have the `forced` edges. Undefined if there is plainly none.
 * A vertex with two of them loses its other edges. An edge that this leaves optional gets a vertex put in it.
 */
export function withForced(reduction: Reduction, forced: readonly Edge[]): Reduction | undefined {
  if (forced.length === 0) return reduction;
  const { order, edges, ends } = reduction.term;
  const keys = new Set(forced.map((edge) => keyOfMove(edge)));
  const isForced = (edge: Edge): boolean => keys.has(keyOfMove(edge));
  const own = edges.filter(isForced);
  const degrees = groupBy(own.flat(), (vertex) => vertex);
  const loneEnds = ends.length === 2 ? ends.filter(({ length }) => length === 1).flat() : [];
  const spare = (vertex: number): number => (loneEnds.includes(vertex) ? 1 : 2) - (degrees.get(vertex)?.length ?? 0);
  if (own.length < keys.size || own.flat().some((vertex) => spare(vertex) < 0)) return undefined;

  const isFull = (vertex: number): boolean => spare(vertex) === 0;
  const optional = own.filter((edge) => !edge.some(isFull));
  const middles = new Map(optional.map((edge, index) => [keyOfMove(edge), order + index]));
  const kept = edges.flatMap((edge): Edge[] => {
    const middle = middles.get(keyOfMove(edge));
    if (middle !== undefined)
      return [
        [edge[0], middle],
        [middle, edge[1]],
      ];
    return isForced(edge) || !edge.some(isFull) ? [edge] : [];
  });
  const mayEnd = ends.map((set) => set.filter((vertex) => (degrees.get(vertex)?.length ?? 0) < 2));
  if (mayEnd.some(({ length }) => length === 0)) return undefined;

  const middlesAt = groupBy(range(optional.length), (index) => optional[index][0]);
  const withMiddles = (vertex: number): number[] => [
    vertex,
    ...(middlesAt.get(vertex) ?? []).map((index) => order + index),
  ];
  return {
    ...reduction,
    term: { order: order + optional.length, edges: kept, ends: mayEnd },
    symmetries: reduction.symmetries
      .filter((image) => keepsMoves(image, own, false))
      .map((image) => [...image, ...optional.map(([a, b]) => middles.get(keyOfMove([image[a], image[b]])) as number)]),
    scans: reduction.scans.map((scan) => scan.flatMap(withMiddles)),
    origin: [...reduction.origin, ...optional.map(([a]) => reduction.origin[a])],
  };
}

const [IN, MIDDLE, OUT] = range(3);

/**
 * A directed graph's tours as an undirected one's. Each vertex becomes a path of three, and an arc an edge from the
 * last of its tail's to the first of its head's. Paths need two sets of ends.
 */
export function withArcsSplit(reduction: Reduction, ends: number[][], forced: readonly Edge[]): Reduction | undefined {
  const { order, edges } = reduction.term;
  const parts = (vertex: number): number[] => [IN, MIDDLE, OUT].map((part) => 3 * vertex + part);
  const asEdge = ([tail, head]: Edge): Edge => [3 * tail + OUT, 3 * head + IN];
  const within = range(order).flatMap((vertex): Edge[] => [
    [3 * vertex + IN, 3 * vertex + MIDDLE],
    [3 * vertex + MIDDLE, 3 * vertex + OUT],
  ]);
  const split: Reduction = {
    ...reduction,
    term: { order: 3 * order, edges: [...edges.map(asEdge), ...within], ends: [] },
    symmetries: reduction.symmetries.map((image) => image.flatMap(parts)),
    scans: reduction.scans.map((scan) => scan.flatMap(parts)),
    origin: reduction.origin.flatMap((vertex) => [vertex, vertex, vertex]),
  };
  const splitEnds = ends.map((set, side) => set.map((vertex) => 3 * vertex + [IN, OUT][side]));
  return withForced(withEnds(split, splitEnds), [...within, ...forced.map(asEdge)]);
}

const wholeOf = (part: number): number => Math.floor(part / 3);

/** In a term of split vertices, the edges that are arcs. Undefined for any other. */
export function arcsOfSplit(term: Term): number[] | undefined {
  const { order, edges, ends, twisted, weights } = term;
  const arcs = range(edges.length).filter((index) => wholeOf(edges[index][0]) !== wholeOf(edges[index][1]));
  const within = new Set(edges.flatMap(([a, b]) => (b === a + 1 && a % 3 !== OUT ? [a] : [])));
  const isSplit =
    3 * within.size === 2 * order &&
    arcs.length + within.size === edges.length &&
    arcs.every((index) => edges[index][0] % 3 === OUT && edges[index][1] % 3 === IN) &&
    ends.length !== 1 &&
    ends.every((set, side) => set.every((part) => part % 3 === [IN, OUT][side]));
  // A graph that only looks split may have weights within its vertices.
  const weighsWithin = (link: number): boolean =>
    wholeOf(edges[link][0]) === wholeOf(edges[link][1]) && Boolean(weights?.links[link]);
  if (weights && (weights.wedges.length > 0 || range(edges.length).some(weighsWithin))) return undefined;
  return !isSplit || twisted || order < 9 || hasParallelEdges(term) ? undefined : arcs;
}

/** A term of split vertices as the directed graph that it stands for, and its tallies likewise. Undefined for any other. */
export function withArcsJoined(split: Reduction): [Reduction, (tally: Tally) => Tally] | undefined {
  const { order, edges, ends, weights } = split.term;
  const arcs = arcsOfSplit(split.term);
  if (!arcs) return undefined;
  const firsts = range(order / 3).map((vertex) => 3 * vertex);
  const numbers = new Map(arcs.map((index, number) => [index, number]));
  const joined: Reduction = {
    ...split,
    term: {
      order: firsts.length,
      edges: arcs.map((index) => [wholeOf(edges[index][0]), wholeOf(edges[index][1])]),
      ends: ends.map((set) => set.map(wholeOf)),
      isDirected: true,
      ...(weights && { weights: { ...weights, links: arcs.map((index) => weights.links[index]) } }),
    },
    symmetries: split.symmetries
      .filter((image) => image.every((to, from) => to === image[from - (from % 3)] + (from % 3) && to % 3 === from % 3))
      .map((image) => firsts.map((part) => wholeOf(image[part]))),
    scans: split.scans.map((scan) => [...new Set(scan.map(wholeOf))]),
    origin: firsts.map((part) => split.origin[part]),
  };
  return [
    joined,
    (tally) => ({ edges: tally.edges.map((edge) => numbers.get(edge) as number), ends: tally.ends.map(wholeOf) }),
  ];
}

/** With their images under a symmetry, again and again. */
export function closedUnder(image: Permutation, moves: readonly Edge[]): Edge[] {
  const all = new Map(moves.map((move) => [keyOfMove(move), move]));
  for (const [a, b] of all.values()) {
    const move: Edge = [image[a], image[b]];
    if (!all.has(keyOfMove(move))) all.set(keyOfMove(move), move);
  }
  return [...all.values()];
}

export const distinctMoves = (moves: readonly Edge[], isDirected: boolean): Edge[] =>
  uniqueBy(moves, (move) => String(keyOfMove(move, isDirected)));

/** The moves of the user's graph that each link stands for. */
export const movesByLink = ({ term, origin, covers }: Reduction): Edge[][] =>
  covers?.() ?? term.edges.map(([a, b]) => (origin[a] === origin[b] ? [] : [[origin[a], origin[b]]]));
