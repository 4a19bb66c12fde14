// A maximum matching of any graph, by Edmonds' blossom algorithm. Each search grows a tree of alternating
// paths from an unmatched root, and shrinks the odd cycles that it meets.

import { range } from "../base/lists.js";
import type { Adjacency } from "./graph.js";

const UNMATCHED = -1;

/** Enlarges the matching and returns nothing, or returns the vertices that the root could trade places with. */
function growFrom(root: number, neighbours: Adjacency, mates: Int32Array): Set<number> | undefined {
  /** Vertices at the end of an even alternating path. The set is also the queue. */
  const even = new Set([root]);
  const parents = new Map<number, number>();
  const shrunkInto = new Map<number, number>();
  const parentOf = (vertex: number): number => parents.get(vertex) as number;

  function baseOf(vertex: number): number {
    let base = vertex;
    while (shrunkInto.has(base)) base = shrunkInto.get(base) as number;
    if (base !== vertex) shrunkInto.set(vertex, base);
    return base;
  }

  function commonBase(one: number, other: number): number {
    const seen = new Set<number>();
    for (let [a, b] = [one, other]; ; [a, b] = [b, a]) {
      if (a === UNMATCHED) continue;
      a = baseOf(a);
      if (seen.has(a)) return a;
      seen.add(a);
      a = a === root ? UNMATCHED : parentOf(mates[a]);
    }
  }

  /** Points one side of a blossom across its closing edge, and returns that side's vertices. */
  function reverseSide(from: number, across: number, base: number): number[] {
    const side: number[] = [];
    for (let [vertex, child] = [from, across]; baseOf(vertex) !== base; vertex = parentOf(child)) {
      parents.set(vertex, child);
      child = mates[vertex];
      side.push(vertex, child);
    }
    return side;
  }

  for (const vertex of even) {
    for (const other of neighbours[vertex]) {
      if (even.has(other)) {
        if (baseOf(vertex) === baseOf(other)) continue;
        const base = commonBase(vertex, other);
        for (const member of [...reverseSide(vertex, other, base), ...reverseSide(other, vertex, base)]) {
          if (baseOf(member) !== base) shrunkInto.set(baseOf(member), base);
          even.add(member);
        }
      } else if (!parents.has(other)) {
        parents.set(other, vertex);
        if (mates[other] === UNMATCHED) return augment(other, parentOf, mates);
        even.add(mates[other]);
      }
    }
  }
  return even;
}

function augment(end: number, parentOf: (vertex: number) => number, mates: Int32Array): undefined {
  for (let vertex = end; vertex !== UNMATCHED; ) {
    const parent = parentOf(vertex);
    const next = mates[parent];
    mates[vertex] = parent;
    mates[parent] = vertex;
    vertex = next;
  }
}

/** `avoidable` are the vertices that some maximum matching leaves out. */
export function maximumMatching(neighbours: Adjacency): { mates: Int32Array; avoidable: Set<number> } {
  const mates = new Int32Array(neighbours.length).fill(UNMATCHED);
  const avoidable = new Set<number>();
  // A tree that finds no way out is never changed by a later search, so its even vertices are final.
  for (const root of range(neighbours.length)) {
    if (mates[root] === UNMATCHED) for (const vertex of growFrom(root, neighbours, mates) ?? []) avoidable.add(vertex);
  }
  return { mates, avoidable };
}
