// Says where forced moves lead to a dead end or to a short loop. It explains what a search has proved, and is no search itself.

import { inWords, range } from "../base/lists.js";
import type { Demands } from "./demands.js";
import { type Graph, movesAlong } from "./graph.js";
import { type Obstacle, obstacle } from "./obstacle.js";

/** A cycle that is partly decided. A path is a cycle through one more vertex, the hub, which is a move from its two ends. */
class PartialCycle {
  /** For each vertex, the neighbours that it is joined to, and those that it still may be. */
  readonly taken: number[][];
  readonly open: Set<number>[];
  /** For each vertex, the neighbour that it last lost because their move would close a loop. */
  readonly loops = new Map<number, number>();
  /** Vertices that have lost a move, in that order. */
  readonly changed: number[];
  /** For each end of a run of moves, its other end. */
  readonly #mates: number[];
  #moves = 0;

  constructor(neighbours: readonly (readonly number[])[]) {
    this.taken = neighbours.map(() => []);
    this.open = neighbours.map((others) => new Set(others));
    this.changed = range(neighbours.length);
    this.#mates = range(neighbours.length);
  }

  #drop(one: number, other: number): boolean {
    this.open[one].delete(other);
    this.changed.push(other, one);
    return this.open[other].delete(one);
  }

  take(one: number, other: number): void {
    if (!this.#drop(one, other)) return;
    this.taken[one].push(other);
    this.taken[other].push(one);
    for (const end of [one, other])
      for (const rest of this.taken[end].length > 1 ? this.open[end] : []) this.#drop(end, rest);
    const [first, last] = [this.#mates[one], this.#mates[other]];
    [this.#mates[first], this.#mates[last]] = [last, first];
    if (++this.#moves < this.taken.length - 1 && this.#drop(first, last)) this.loops.set(first, last).set(last, first);
  }

  /** The run of moves that ends at a vertex. */
  runFrom(end: number): number[] {
    const run = [end];
    for (let next: number | undefined = this.taken[end][0]; next !== undefined; ) {
      run.push(next);
      next = this.taken[next].find((other) => other !== run[run.length - 2]);
    }
    return run;
  }
}

/** For an undirected graph, and demands that are about a tour's ends alone. */
export function forcedObstacle(graph: Graph, { kind, prefix, to }: Demands): Obstacle | undefined {
  const { order, neighbours, nameOf, words } = graph;
  const hub = kind === "open" ? [order] : [];
  const cycle = new PartialCycle([...neighbours.map((others) => [...others, ...hub]), ...hub.map(() => range(order))]);
  for (const move of movesAlong([...(to === undefined ? [] : [to]), ...hub, ...prefix])) cycle.take(...move);
  const { taken, open, loops, changed } = cycle;
  const spare = (vertex: number): number => taken[vertex].length + open[vertex].size - 2;
  for (const vertex of changed) {
    if (spare(vertex) < 0 && vertex < order) {
      const run = cycle.runFrom(vertex);
      const lead = `once the forced ${words.edge}s are made`;
      if (run.at(-1) === loops.get(vertex) && !run.includes(order)) {
        const loop = inWords(run.map(nameOf));
        return obstacle("dead-ends", `${lead}, ${loop} close a loop that leaves other ${words.vertices} out`, run);
      }
      const end = hub.length > 0 && to === undefined ? taken[order].filter((own) => own !== prefix[0]) : [];
      const ending = end.length > 0 ? `the ${words.tour} must end at ${inWords(end.map(nameOf))}, and ` : "";
      const ways = spare(vertex) < -1 ? "no way in" : "one way in and no other way out";
      return obstacle("dead-ends", `${lead}, ${ending}${nameOf(vertex)} has ${ways}`, [vertex, ...end]);
    }
    if (spare(vertex) === 0) for (const other of open[vertex]) cycle.take(vertex, other);
  }
  return undefined;
}
