// Whatever is toured, a board or a graph from a file, is only a graph from here on. Vertices are numbered from 0.

import { range } from "../base/lists.js";
import type { Symmetry } from "./symmetry.js";

/** The neighbours of each vertex. */
export type Adjacency = readonly (readonly number[])[];

export type Edge = readonly [number, number];

/** How messages speak of a graph. */
export interface Vocabulary {
  /** "board" or "graph". */
  whole: string;
  vertex: string;
  vertices: string;
  /** "move" or "edge"; "a knight's move" or "an edge"; "a move apart" or "adjacent". */
  edge: string;
  anEdge: string;
  adjacent: string;
  /** "tour" or "path". */
  tour: string;
}

export interface Graph {
  readonly order: number;
  /** Built on first use, so that a huge board can be toured and checked without it. */
  readonly neighbours: Adjacency;
  /** Of a directed graph. Its `neighbours` are those either way, and `hasEdge` asks for an arc from `a` to `b`. */
  readonly successors?: Adjacency;
  readonly words: Vocabulary;
  hasEdge(a: number, b: number): boolean;
  nameOf(vertex: number): string;
  /** A group of them, the identity first. It need not be the whole group. */
  symmetries(): Symmetry[];
  /** Orders of all the vertices that are known to keep the frontier narrow, if any. */
  scans(): number[][];
}

export const edgesOf = (neighbours: Adjacency): Edge[] =>
  neighbours.flatMap((others, a) => others.filter((b) => a < b).map((b): Edge => [a, b]));

/** Its edges, or its arcs. */
export const movesOfGraph = ({ neighbours, successors }: Graph): Edge[] =>
  successors?.flatMap((heads, tail) => heads.map((head): Edge => [tail, head])) ?? edgesOf(neighbours);

/** An arc and its reverse make a cycle, but an edge does not. */
export const shortestCycleOf = ({ successors }: Pick<Graph, "successors">): number => (successors ? 2 : 3);

/** A name for a move, which is the same backwards unless it is an arc. */
export const keyOfMove = ([a, b]: Edge, isDirected = false): number =>
  isDirected || a < b ? a * 2 ** 26 + b : b * 2 ** 26 + a;

export const moveOfKey = (key: number): Edge => [Math.floor(key / 2 ** 26), key % 2 ** 26];

export const movesAlong = (path: readonly number[]): Edge[] =>
  path.slice(1).map((vertex, step) => [path[step], vertex]);

/** Parallel edges make one neighbour. */
export function adjacencyOf(order: number, edges: readonly Edge[]): number[][] {
  const neighbours = range(order).map((): number[] => []);
  for (const [a, b] of edges) {
    if (neighbours[a].length < neighbours[b].length ? neighbours[a].includes(b) : neighbours[b].includes(a)) continue;
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  return neighbours;
}

/** Moves from `start`, or the nearest of several, to each vertex, avoiding those marked in `blocked`; -1 where there is no way. */
export function distancesFrom(neighbours: Adjacency, start: number | number[], blocked?: Uint8Array): Int32Array {
  const distances = new Int32Array(neighbours.length).fill(-1);
  const queue = typeof start === "number" ? [start] : [...start];
  for (const vertex of queue) distances[vertex] = 0;
  for (const vertex of queue) {
    for (const next of neighbours[vertex]) {
      if (distances[next] >= 0 || blocked?.[next]) continue;
      distances[next] = distances[vertex] + 1;
      queue.push(next);
    }
  }
  return distances;
}

/** Colours 0 and 1 such that every edge joins both; undefined if there are none, or if the graph is in pieces. */
export function twoColouring(neighbours: Adjacency): Int32Array | undefined {
  const distances = distancesFrom(neighbours, 0);
  if (distances.includes(-1)) return undefined;
  const colours = distances.map((distance) => distance & 1);
  return neighbours.every((others, a) => others.every((b) => colours[a] !== colours[b])) ? colours : undefined;
}
