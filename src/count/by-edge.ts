// How many tours make each move. It is the same for a whole class of moves under the symmetries.
// A cycle has two moves at each vertex, so one class at a vertex follows from the others there.

import { bigSum, groupBy, leastBy, range } from "../base/lists.js";
import { type Constraints, forcedMoves } from "../graph/constraints.js";
import { type Edge, type Graph, keyOfMove, movesOfGraph } from "../graph/graph.js";
import { keepsMoves } from "../graph/reduce.js";
import type { Permutation } from "../graph/symmetry.js";

/** The moves, by their names, with the class of each. A class is labelled by its number. */
export interface MoveTable {
  moves: [from: string, to: string, kind: number][];
  /** The classes that are not counted, in an order in which each is the last unknown among the moves at its vertex. */
  inferred: [kind: number, vertex: string][];
}

export interface EdgeCount {
  from: string;
  to: string;
  count: bigint;
}

/** The table, and the classes that must be counted. */
export function moveTableOf(
  graph: Graph,
  constraints: Constraints,
  group: readonly Permutation[],
): [MoveTable, Map<number, Edge[]>] {
  const { prefix, to, without, clues, invariant, kind } = constraints;
  const isDirected = Boolean(graph.successors);
  const pinned = [...prefix, ...clues.map(([vertex]) => vertex), ...(to === undefined ? [] : [to])];
  const turn = invariant?.image ?? group[0];
  const kept = group.filter(
    (image) =>
      pinned.every((vertex) => image[vertex] === vertex) &&
      turn.every((twin, vertex) => image[twin] === turn[image[vertex]]) &&
      [forcedMoves(constraints), without].every((own) => keepsMoves(image, own, isDirected)),
  );
  const moves = movesOfGraph(graph).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const leastKey = ([a, b]: Edge): number =>
    Math.min(...kept.map((image) => keyOfMove([image[a], image[b]], isDirected)));
  const classes = [...groupBy(moves, leastKey).values()];
  const kindOf = new Map(classes.flatMap((members, own) => members.map((move) => [move, own] as const)));
  const kindsAt = range(graph.order).map(() => new Set<number>());
  for (const [move, own] of kindOf) for (const vertex of move) kindsAt[vertex].add(own);

  const counted = new Map(classes.entries());
  const inferred: MoveTable["inferred"] = [];
  const used = new Set<number>();
  for (let left = kind === "closed" ? range(graph.order) : []; left.length > 0; ) {
    const fresh = (vertex: number): number[] => [...kindsAt[vertex]].filter((own) => !used.has(own));
    const vertex = leastBy(left, (own) => fresh(own).length);
    const [own] = fresh(vertex);
    if (counted.delete(own)) inferred.push([own, graph.nameOf(vertex)]);
    for (const known of kindsAt[vertex]) used.add(known);
    left = left.filter((other) => fresh(other).length > 0);
  }
  const named = moves.map((move): MoveTable["moves"][0] => [
    graph.nameOf(move[0]),
    graph.nameOf(move[1]),
    kindOf.get(move) as number,
  ]);
  return [{ moves: named, inferred }, counted];
}

export function edgeCounts(
  { moves, inferred }: MoveTable,
  total: bigint,
  counted: (kind: number) => bigint,
): EdgeCount[] {
  const known = new Map<number, bigint>();
  const countOf = (kind: number): bigint => known.get(kind) ?? counted(kind);
  for (const [kind, vertex] of inferred) {
    const kinds = moves.filter(([from, to]) => from === vertex || to === vertex).map(([, , own]) => own);
    const others = kinds.filter((own) => own !== kind);
    known.set(kind, (2n * total - bigSum(others.map(countOf))) / BigInt(kinds.length - others.length));
  }
  return moves.map(([from, to, kind]) => ({ from, to, count: countOf(kind) }));
}
