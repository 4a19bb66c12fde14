// Follows Warnsdorff's rule: always move to a square with the fewest onward moves, and never take a move back.

import type { Adjacency } from "../../graph/graph.js";

/** Picks one of the first `count` moves, which tie. */
export type TieBreak = (ties: Int32Array, count: number) => number;

/** Added to a visited vertex's onward moves, so that it is never among the fewest. */
const VISITED = 2 ** 30;

export class Walker {
  /** All the neighbours end to end, and where each vertex's start. */
  readonly #flat: Int32Array;
  readonly #starts: Int32Array;
  readonly #onward: Int32Array;
  readonly #degrees: Int32Array;
  #left = 0;
  /** A stack of the moves that tie, at each level of `chanceFrom`. */
  readonly #ties: Int32Array;

  constructor(readonly neighbours: Adjacency) {
    this.#degrees = Int32Array.from(neighbours, (others) => others.length);
    this.#onward = this.#degrees.slice();
    this.#flat = Int32Array.from(neighbours.flat());
    this.#starts = new Int32Array(neighbours.length + 1);
    for (const [vertex, degree] of this.#degrees.entries()) this.#starts[vertex + 1] = this.#starts[vertex] + degree;
    this.#ties = new Int32Array(this.#flat.length);
  }

  #mark(vertex: number, change: 1 | -1): void {
    const onward = this.#onward;
    const flat = this.#flat;
    onward[vertex] += change * VISITED;
    this.#left -= change;
    for (let at = this.#starts[vertex], end = this.#starts[vertex + 1]; at < end; at++) onward[flat[at]] -= change;
  }

  /** Returns the head. */
  begin(prefix: readonly number[]): number {
    this.#onward.set(this.#degrees);
    this.#left = this.neighbours.length;
    for (const vertex of prefix) this.#mark(vertex, 1);
    return prefix[prefix.length - 1];
  }

  /** Each move from the head, with its number of onward moves. */
  movesFrom(head: number): [vertex: number, onward: number][] {
    return this.neighbours[head]
      .filter((vertex) => this.#onward[vertex] < VISITED)
      .map((vertex) => [vertex, this.#onward[vertex]]);
  }

  /** Pushes the rule's moves at `top`, and returns how many tie. */
  #pushTies(head: number, top: number): number {
    let count = 0;
    for (let at = this.#starts[head], end = this.#starts[head + 1], fewest = VISITED - 1; at < end; at++) {
      const vertex = this.#flat[at];
      if (this.#onward[vertex] > fewest) continue;
      if (this.#onward[vertex] < fewest) count = 0;
      fewest = this.#onward[vertex];
      this.#ties[top + count++] = vertex;
    }
    return count;
  }

  /** One walk. Its `treeSize` is Knuth's estimate of the nodes in the tree of all ties. */
  walk(prefix: readonly number[], pick: TieBreak): { isTour: boolean; treeSize: number } {
    let [width, treeSize] = [1, 1];
    for (let head = this.begin(prefix), count = this.#pushTies(head, 0); count > 0; count = this.#pushTies(head, 0)) {
      head = count === 1 ? this.#ties[0] : pick(this.#ties, count);
      this.#mark(head, 1);
      width *= count;
      treeSize += width;
    }
    return { isTour: this.#left === 0, treeSize };
  }

  /** The exact chance of a tour with random ties. Each node is paid for from the budget; NaN if that runs out. */
  chanceFrom(head: number, budget: { nodes: number }, top = 0): number {
    if (this.#left === 0) return 1;
    if (--budget.nodes < 0) return Number.NaN;
    const count = this.#pushTies(head, top);
    let chance = 0;
    for (let index = 0; index < count; index++) {
      const next = this.#ties[top + index];
      this.#mark(next, 1);
      chance += this.chanceFrom(next, budget, top + count) / count;
      this.#mark(next, -1);
    }
    return chance;
  }
}
