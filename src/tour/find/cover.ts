// Covers a small two-coloured graph with cycles, and perhaps one path, by giving each vertex its number of edges.
// That is a matching problem, which needs no search.

import { range, sum } from "../../base/lists.js";
import { shuffled } from "../../base/random.js";
import type { Adjacency } from "../../graph/graph.js";

/** Each vertex's chosen neighbours, `needs[vertex]` of them; undefined if that cannot be. */
export function randomCover(
  graph: Adjacency,
  isDark: (vertex: number) => boolean,
  needs: number[],
  random: () => number,
): number[][] | undefined {
  const neighbours = graph.map((others) => shuffled(others, random));
  const chosen = graph.map((): number[] => []);

  function toggle(a: number, b: number): void {
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      chosen[from] = chosen[from].includes(to) ? chosen[from].filter((other) => other !== to) : [...chosen[from], to];
    }
  }

  /** Gives a dark vertex one more edge, moving others' edges as needed. */
  function augment(dark: number, seen: Set<number>): boolean {
    return neighbours[dark].some((light) => {
      if (seen.has(light) || chosen[dark].includes(light)) return false;
      seen.add(light);
      if (chosen[light].length === needs[light]) {
        const rival = chosen[light].find((other) => augment(other, seen));
        if (rival === undefined) return false;
        toggle(rival, light);
      }
      toggle(dark, light);
      return true;
    });
  }

  const demands = range(graph.length).flatMap((vertex) => range(isDark(vertex) ? needs[vertex] : 0).map(() => vertex));
  const isCovered =
    2 * demands.length === sum(needs) && shuffled(demands, random).every((dark) => augment(dark, new Set()));
  return isCovered ? chosen : undefined;
}
