import { leastBy, range } from "../base/lists.js";
import type { Adjacency } from "./graph.js";

/** A scan that always retires the vertex which widens the frontier least. It suits graphs unlike their boards. */
export function greedyScan(neighbours: Adjacency, start: number): number[] {
  const unretired = new Set(range(neighbours.length));
  const met = new Map([[start, 0]]);
  const growth = (vertex: number): number =>
    neighbours[vertex].filter((other) => !met.has(other)).length -
    (met.has(vertex) ? 1 : 0) +
    (met.get(vertex) ?? neighbours.length) / (neighbours.length + 1);
  const scan: number[] = [];
  for (let vertex = start; ; vertex = leastBy([...unretired], growth)) {
    scan.push(vertex);
    unretired.delete(vertex);
    for (const other of [vertex, ...neighbours[vertex]]) if (!met.has(other)) met.set(other, scan.length);
    if (unretired.size === 0) return scan;
  }
}
