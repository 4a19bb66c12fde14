// Follows Warnsdorff's rule: always move to a square with the fewest onward moves, and never take a move back.

import type { Adjacency } from "../graph/graph.js";

export class Walker {
  readonly #isVisited: Uint8Array;
  readonly #onward: Int32Array;
  readonly #degrees: Int32Array;
  #left = 0;
  /** A stack of the moves that tie, at each level of `chanceFrom`. */
  readonly #ties: Int32Array;

  constructor(readonly neighbours: Adjacency) {
    this.#degrees = Int32Array.from(neighbours, (others) => others.length);
    this.#onward = this.#degrees.slice();
    this.#isVisited = new Uint8Array(neighbours.length);
    this.#ties = new Int32Array(neighbours.flat().length);
  }

  #mark(vertex: number, change: 1 | -1): void {
    this.#isVisited[vertex] += change;
    this.#left -= change;
    const others = this.neighbours[vertex];
    for (let index = 0; index < others.length; index++) this.#onward[others[index]] -= change;
  }

  /** Returns the head. */
  begin(prefix: readonly number[]): number {
    this.#isVisited.fill(0);
    this.#onward.set(this.#degrees);
    this.#left = this.neighbours.length;
    for (const vertex of prefix) this.#mark(vertex, 1);
    return prefix[prefix.length - 1];
  }

  /** Each move from the head, with its number of onward moves. */
  movesFrom(head: number): [vertex: number, onward: number][] {
    return this.neighbours[head]
      .filter((vertex) => !this.#isVisited[vertex])
      .map((vertex) => [vertex, this.#onward[vertex]]);
  }

  /** Pushes the rule's moves at `top`, and returns how many tie. */
  #pushTies(head: number, top: number): number {
    const others = this.neighbours[head];
    let count = 0;
    for (let index = 0, fewest = Infinity; index < others.length; index++) {
      const vertex = others[index];
      if (this.#isVisited[vertex] || this.#onward[vertex] > fewest) continue;
      if (this.#onward[vertex] < fewest) count = 0;
      fewest = this.#onward[vertex];
      this.#ties[top + count++] = vertex;
    }
    return count;
  }

  /** One walk. Its `treeSize` is Knuth's estimate of the nodes in the tree of all ties. */
  walk(
    prefix: readonly number[],
    pick: (ties: Int32Array, count: number) => number,
  ): { isTour: boolean; treeSize: number } {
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
