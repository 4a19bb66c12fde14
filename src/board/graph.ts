// After this point a board is only a graph, whose vertices are its squares numbered in reading order.

import { overLimit } from "../errors.js";
import { range } from "../lists.js";
import { type Board, cellCount, movesFrom, squareCount } from "./board.js";

/** The neighbours of each vertex. */
export type Adjacency = readonly (readonly number[])[];

export type Edge = readonly [number, number];

export interface Graph {
  readonly board: Board;
  readonly neighbours: Adjacency;
  /** The cell of each vertex, and the vertex of each cell (-1 for a hole). */
  readonly cells: readonly number[];
  readonly vertices: Int32Array;
}

export function requireAtMost(board: Board, mostSquares: number, job: string): void {
  if (squareCount(board) <= mostSquares) return;
  const [has, most] = [squareCount(board), mostSquares].map((count) => count.toLocaleString("en"));
  throw overLimit(`${board.size} has ${has} squares, and ${job} takes ${most} at most`);
}

export function graphOf(board: Board): Graph {
  const cells = range(cellCount(board)).filter((cell) => !board.holes.has(cell));
  const vertices = new Int32Array(cellCount(board)).fill(-1);
  cells.forEach((cell, vertex) => {
    vertices[cell] = vertex;
  });
  const neighbours = cells.map((cell) => movesFrom(board, cell).map((to) => vertices[to]));
  return { board, neighbours, cells, vertices };
}

export const edgesOf = (neighbours: Adjacency): Edge[] =>
  neighbours.flatMap((others, a) => others.filter((b) => a < b).map((b): Edge => [a, b]));

/** Parallel edges make one neighbour. */
export function adjacencyOf(order: number, edges: readonly Edge[]): number[][] {
  const neighbours = range(order).map((): number[] => []);
  for (const [a, b] of edges) {
    if (neighbours[a].includes(b)) continue;
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  return neighbours;
}

/** Moves from `start` to each vertex, avoiding those marked in `blocked`; -1 where there is no way. */
export function distancesFrom(neighbours: Adjacency, start: number, blocked?: Uint8Array): Int32Array {
  const distances = new Int32Array(neighbours.length).fill(-1);
  distances[start] = 0;
  const queue = [start];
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
