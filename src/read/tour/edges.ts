// A tour that is given as its edges, in any order, as solvers print one.

import { groupBy, inWords, range } from "../../base/lists.js";
import type { Demands } from "../../graph/demands.js";
import type { Fault, Names } from "../../graph/fault.js";
import type { Graph } from "../../graph/graph.js";

/** A list of vertices names each once, and a list of edges names all but two of them twice. */
export function areEdges<T>(ends: readonly T[]): boolean {
  const repeats = ends.length - new Set(ends).size;
  return ends.length % 2 === 0 && 2 * repeats >= ends.length / 2 && !(repeats === 1 && ends[0] === ends.at(-1));
}

/** Whether a part of a text comes back to its vertices as edges do, and no tour by itself does. */
export const repeatsWithin = <T>(names: readonly T[]): boolean => names.length - new Set(names).size > 1;

/** The places in `ends` that a walk along the edges passes, or why the edges make no single path or cycle. */
export function walkAlong(
  ends: readonly number[],
  { successors, words }: Graph,
  names: Names,
): { places: number[]; isCycle: boolean } | Fault {
  const placesOf = groupBy(range(ends.length), (place) => ends[place]);
  const fault = (text: string): Fault => ({ step: 0, text });
  for (const [first, ...others] of placesOf.values()) {
    if (others.length > 1) return fault(`${others.length + 1} ${words.edge}s meet at ${names.step(first)}`);
    if (successors && others[0] % 2 === first % 2)
      return fault(`two arcs ${first % 2 === 0 ? "leave" : "enter"} ${names.step(first)}`);
  }
  const tips = [...placesOf.values()].filter(({ length }) => length === 1).flat();
  if (tips.length > 2) return fault(`its ${words.edge}s are in pieces, which end at ${inWords(tips.map(names.step))}`);
  // The other end of an edge is at the place beside this one.
  const places = [tips.find((place) => place % 2 === 0) ?? tips[0] ?? 0];
  for (let leaving: number | undefined = places[0]; leaving !== undefined; ) {
    const arriving: number = leaving ^ 1;
    if (ends[arriving] === ends[places[0]]) break;
    places.push(arriving);
    leaving = placesOf.get(ends[arriving])?.find((place) => place !== arriving);
  }
  if (places.length === placesOf.size) return { places, isCycle: tips.length === 0 };
  const walked = new Set(places.map((place) => ends[place]));
  const apart = ends.findIndex((vertex) => !walked.has(vertex));
  return fault(`its ${words.edge}s are in pieces: none leads from ${names.step(places[0])} to ${names.step(apart)}`);
}

/** Edges say neither where a cycle starts nor, in an undirected graph, which way to go. These walks might suit the constraints. */
export function waysToWalk(path: number[], isCycle: boolean, graph: Graph, { prefix, to, clues }: Demands): number[][] {
  const [vertex, step] =
    prefix.length > 0 ? [prefix[0], 0] : to !== undefined ? [to, path.length - 1] : (clues[0] ?? [path[0], 0]);
  return (graph.successors ? [path] : [path, path.toReversed()]).map((own) => {
    const start = isCycle ? (own.indexOf(vertex) - step + own.length) % own.length : 0;
    return [...own.slice(start), ...own.slice(0, start)];
  });
}
