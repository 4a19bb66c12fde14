// From a term's links back to a tour of the user's graph.

import type { Kind } from "./demands.js";
import type { Edge } from "./graph.js";
import { movesByLink } from "./reduce.js";
import type { Reduction } from "./term.js";

const NONE = -1;

export class Lift {
  /** The ends of each link's moves, and where each link's begin there. The given moves come first. */
  readonly #ends: Int32Array;
  readonly #starts: Int32Array;
  /** Each vertex's two neighbours on the tour; in a directed graph, the next and the one before. */
  readonly #sides: Int32Array;
  readonly #isDirected: boolean;

  constructor(readonly reduction: Reduction) {
    const { graph } = reduction;
    const lists: (readonly Edge[])[] = [reduction.given, ...movesByLink(reduction)];
    const ends: number[] = [];
    this.#starts = Int32Array.from([0, ...lists.map((moves) => ends.push(...moves.flat()))]);
    this.#ends = Int32Array.from(ends);
    this.#isDirected = Boolean(graph.successors);
    this.#sides = new Int32Array(2 * graph.order);
  }

  #add(list: number): void {
    const ends = this.#ends;
    const sides = this.#sides;
    if (list + 1 >= this.#starts.length) return;
    for (let at = this.#starts[list], last = this.#starts[list + 1]; at < last; at += 2) {
      const tail = ends[at];
      const head = ends[at + 1];
      sides[2 * tail + (sides[2 * tail] === NONE ? 0 : 1)] = head;
      sides[2 * head + (this.#isDirected || sides[2 * head] !== NONE ? 1 : 0)] = tail;
    }
  }

  /** The first end of a path at which the demands let it start. */
  #startOfPath(): number {
    const { graph, demands } = this.reduction;
    let vertex = 0;
    while (vertex < graph.order - 1 && (this.#sides[2 * vertex + 1] !== NONE || vertex === demands.to)) vertex++;
    return vertex;
  }

  /**
   * Writes the tour into `path`. Where the demands leave it free, a cycle starts at the first vertex,
   * and a tour goes the way that comes first.
   */
  write(links: ArrayLike<number>, path: { [step: number]: number }): void {
    const sides = this.#sides.fill(NONE);
    const { kind, prefix, to } = this.reduction.demands;
    const { order, successors } = this.reduction.graph;
    this.#add(0);
    for (let index = 0; index < links.length; index++) this.#add(links[index] + 1);
    let vertex = prefix[0] ?? (kind === "closed" ? 0 : this.#startOfPath());
    const [one, other] = [sides[2 * vertex], sides[2 * vertex + 1]];
    const isOther =
      !successors &&
      other !== NONE &&
      (prefix.length > 1 ? other === prefix[1] : to === undefined ? other < one : one === to);
    for (let step = 0, before = isOther ? one : other; step < order; step++) {
      path[step] = vertex;
      const next = sides[2 * vertex] + sides[2 * vertex + 1] - before;
      before = vertex;
      vertex = next;
    }
  }

  pathOf(links: ArrayLike<number>): number[] {
    const path: number[] = [];
    this.write(links, path);
    return path;
  }
}

/** The same tour the other way. A cycle keeps its start. */
export const backwards = (path: readonly number[], kind: Kind): number[] =>
  kind === "closed" ? [path[0], ...path.slice(1).reverse()] : path.toReversed();
