// Depth-first search in Warnsdorff's order, on a stack of its own. It prunes by degree: a square
// with one way left must be the last, and only one can be.

import type { Priced } from "../../base/events.js";
import { shuffled } from "../../base/random.js";
import type { Adjacency } from "../../graph/graph.js";

/** Wanted: a path through every vertex that begins with `prefix` and finishes where `mayEnd` is 1. */
export interface Target {
  neighbours: Adjacency;
  prefix: readonly number[];
  mayEnd: Uint8Array;
  /** Moves from the place where the path should finish, which is best left for last. */
  distances: Int32Array;
}

export interface SearchEnd {
  /** The longest path that was reached, which is a tour if `outcome` is "found". */
  path: number[];
  outcome: "found" | "exhausted" | "out of nodes";
}

const NODES_A_PAUSE = 2 ** 13;
/** In microseconds. */
const NODE_COST = 0.5;
const NONE = -1;
const DEAD = -2;

export function* search(
  { neighbours, prefix, mayEnd, distances }: Target,
  nodeLimit: number,
  random: () => number,
): Priced<SearchEnd> {
  const order = neighbours.length;
  const path: number[] = [];
  const isVisited = new Uint8Array(order);
  const onward = Int32Array.from(neighbours, (others) => others.length);
  let endsLeft = mayEnd.reduce((ends, may) => ends + may, 0);
  const endBonus = endsLeft * 4 < order ? 1 : 0;

  function mark(vertex: number, change: 1 | -1): void {
    isVisited[vertex] += change;
    endsLeft -= change * mayEnd[vertex];
    for (const other of neighbours[vertex]) onward[other] -= change;
  }

  /** The vertex that must come last now that the path has left `behind`, or NONE, or DEAD. */
  function lastAfter(behind: number, knownLast: number): number {
    const head = path[path.length - 1];
    if (endsLeft === 0 || head === knownLast) return DEAD;
    let last = knownLast;
    for (const other of neighbours[behind]) {
      if (isVisited[other] || onward[other] > 1) continue;
      const ways = onward[other] + Number(neighbours[head].includes(other));
      if (ways > 1) continue;
      if (ways === 0 || !mayEnd[other] || (last !== NONE && last !== other)) return DEAD;
      last = other;
    }
    return last;
  }

  /** The best move is at the end. */
  const movesFrom = (head: number): number[] =>
    shuffled(
      neighbours[head].filter((other) => !isVisited[other]),
      random,
    ).sort((a, b) => onward[b] - onward[a] + endBonus * (mayEnd[b] - mayEnd[a]) || distances[a] - distances[b]);

  for (const vertex of prefix) {
    path.push(vertex);
    mark(vertex, 1);
  }
  if (path.length === order) return { path, outcome: mayEnd[path[order - 1]] ? "found" : "exhausted" };
  let longest = [...path];
  const stack = [{ moves: movesFrom(path[path.length - 1]), last: NONE }];
  for (let nodes = 1; stack.length > 0; nodes++) {
    if (nodes % NODES_A_PAUSE === 1) yield NODE_COST * Math.min(NODES_A_PAUSE, nodeLimit);
    if (nodes > nodeLimit) return { path: longest, outcome: "out of nodes" };
    const { moves, last } = stack[stack.length - 1];
    const next = moves.pop();
    if (next === undefined) {
      if (path.length > longest.length) longest = [...path];
      stack.pop();
      mark(path.pop() as number, -1);
      continue;
    }
    path.push(next);
    mark(next, 1);
    if (path.length === order && mayEnd[next]) return { path, outcome: "found" };
    const nextLast = lastAfter(path[path.length - 2], last);
    stack.push({ moves: nextLast === DEAD ? [] : movesFrom(next), last: nextLast });
  }
  return { path: longest, outcome: "exhausted" };
}
