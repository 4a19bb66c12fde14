import { type Board, cellCount } from "../../board/board.js";

const NONE = -1;

/** Cycles and at most one path, as two links for each cell, with a union-find forest over the pieces. */
export class Pieces {
  readonly #links: Int32Array;
  readonly #parents: Int32Array;
  count: number;

  constructor(readonly board: Board) {
    this.count = cellCount(board);
    this.#links = new Int32Array(2 * this.count).fill(NONE);
    this.#parents = new Int32Array(this.count).map((_, cell) => cell);
  }

  #pieceOf(cell: number): number {
    const parents = this.#parents;
    let root = cell;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }

  #relink(cell: number, from: number, to: number): void {
    this.#links[2 * cell + Number(this.#links[2 * cell] !== from)] = to;
  }

  #unite(a: number, b: number): void {
    const [one, other] = [this.#pieceOf(a), this.#pieceOf(b)];
    if (one === other) return;
    this.#parents[Math.max(one, other)] = Math.min(one, other);
    this.count--;
  }

  /** Links a to c, in place of a to b and c to d. */
  #trade(a: number, b: number, c: number, d: number): void {
    this.#relink(a, b, c);
    this.#relink(c, d, a);
    this.#unite(a, c);
  }

  place(cover: number[][], top: number, left: number, cols: number): void {
    const cellOf = (inner: number): number =>
      (top + Math.floor(inner / cols)) * this.board.cols + left + (inner % cols);
    cover.forEach((others, inner) => {
      for (const other of others) {
        this.#relink(cellOf(inner), NONE, cellOf(other));
        if (other < inner) this.#unite(cellOf(inner), cellOf(other));
      }
    });
  }

  #isLeap(a: number, b: number): boolean {
    const { cols } = this.board;
    return (
      a !== NONE &&
      b !== NONE &&
      Math.abs((Math.floor(a / cols) - Math.floor(b / cols)) * ((a % cols) - (b % cols))) === 2
    );
  }

  #splice(a: number, c: number): void {
    for (let choice = 0; choice < 4; choice++) {
      const b = this.#links[2 * a + (choice & 1)];
      const d = this.#links[2 * c + (choice >> 1)];
      if (!this.#isLeap(b, d)) continue;
      this.#trade(a, b, c, d);
      this.#trade(b, a, d, c);
      return;
    }
  }

  /** Replaces the link a-b by a detour through the path that ends at c and d. False if there is no such link. */
  insert(a: number, b: number, c: number, d: number): boolean {
    if (this.#links[2 * a] !== b && this.#links[2 * a + 1] !== b) return false;
    this.#trade(a, b, c, NONE);
    this.#trade(b, a, d, NONE);
    return true;
  }

  spliceAll(): void {
    const { cols } = this.board;
    const cells = this.#parents.length;
    const strides = [cols - 2, cols + 2, 2 * cols - 1, 2 * cols + 1];
    for (let a = 0; a < cells; a++) {
      for (const stride of strides) {
        const c = a + stride;
        if (c < cells && this.#pieceOf(a) !== this.#pieceOf(c) && this.#isLeap(a, c)) this.#splice(a, c);
      }
    }
  }

  walk(start: number): number[] {
    const cells = [start, Math.max(this.#links[2 * start], this.#links[2 * start + 1])];
    while (cells.length < this.#parents.length) {
      const cell = cells[cells.length - 1];
      cells.push(this.#links[2 * cell] + this.#links[2 * cell + 1] - cells[cells.length - 2]);
    }
    return cells;
  }
}
