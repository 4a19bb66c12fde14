// Numbers a graph's vertices along a path, given some of the numbers. A step's place in the path is no property of an
// edge, so no other engine can ask this. Each step keeps the set of vertices that it may still be, and the sets narrow each other.

import { overLimit } from "../../base/errors.js";
import { grouped } from "../../base/grouped.js";
import { range } from "../../base/lists.js";
import type { Clue } from "../../graph/demands.js";
import type { Numbering, Term } from "../../graph/term.js";

const MOST_VERTICES = 2500;
/** In microseconds, for each vertex at each node. */
const VERTEX_COST = 0.08;

/** A row of bits for each step. */
type Sets = Int32Array;

const [FROM, TO, TWICE] = range(3);

const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

export class Solver {
  readonly #numbering: Numbering;
  readonly #order: number;
  readonly #words: number;
  /** Forwards and backwards: a row of bits for each vertex. */
  readonly #moves: Int32Array[];
  /** For each word of vertices: those with a move from the step before, with one to the next, and with two vertices to do both by. */
  readonly #reach: Int32Array;
  readonly #isDirty: Uint8Array;
  readonly #dirty: number[] = [];
  /** As `narrow` leaves them: the size of each step's set, and how many steps each vertex may be. */
  readonly #sizes: Int32Array;
  readonly #chances: Int32Array;
  readonly #lastChance: Int32Array;
  /** For steps and for vertices: one more than the dead ends that each has been. Those with many are settled first. */
  readonly #blame: Float64Array[];
  nodes = 0;

  constructor(readonly term: Term) {
    const { order, edges } = term;
    if (order > MOST_VERTICES) throw overLimit(`numbered squares take ${grouped(MOST_VERTICES)} vertices at most`);
    this.#numbering = term.numbering as Numbering;
    const words = Math.ceil(order / 32);
    [this.#order, this.#words] = [order, words];
    this.#moves = [new Int32Array(order * words), new Int32Array(order * words)];
    for (const [tail, head] of this.#numbering.isDirected
      ? edges
      : edges.flatMap(([a, b]) => [
          [a, b],
          [b, a],
        ])) {
      this.#moves[0][tail * words + (head >> 5)] |= 1 << head;
      this.#moves[1][head * words + (tail >> 5)] |= 1 << tail;
    }
    this.#reach = new Int32Array(4 * words);
    this.#blame = range(2).map(() => new Float64Array(order).fill(1));
    this.#isDirty = new Uint8Array(order);
    [this.#sizes, this.#chances, this.#lastChance] = range(3).map(() => new Int32Array(order));
  }

  get nodeCost(): number {
    return VERTEX_COST * this.#order * Math.max(1, this.#words / 4);
  }

  /** A node that starts from the clues alone has far more to conclude. */
  get startCost(): number {
    return 4 * this.nodeCost * this.#words;
  }

  #mayBe(sets: Sets, step: number, vertex: number): boolean {
    return step >= 0 && ((sets[step * this.#words + (vertex >> 5)] >> vertex) & 1) === 1;
  }

  /** The steps beside one that has changed must be revised. */
  #touch(step: number): void {
    for (let side = 0; side < 2; side++) {
      const other = this.#beside(step, side);
      if (other < 0 || this.#isDirty[other]) continue;
      this.#dirty.push(other);
      this.#isDirty[other] = 1;
    }
  }

  #remove(sets: Sets, step: number, vertex: number): void {
    sets[step * this.#words + (vertex >> 5)] &= ~(1 << vertex);
    this.#touch(step);
  }

  #place(sets: Sets, [vertex, step]: Clue): void {
    const [word, bit] = [vertex >> 5, 1 << vertex];
    for (let other = 0; other < this.#order; other++)
      if (other !== step && sets[other * this.#words + word] & bit) this.#remove(sets, other, vertex);
    const kept = sets[step * this.#words + word] & bit;
    sets.fill(0, step * this.#words, (step + 1) * this.#words)[step * this.#words + word] = kept;
    this.#touch(step);
  }

  /** The next step, or with side 1 the one before; -1 if there is none. */
  #beside(step: number, side: number): number {
    const other = step + 1 - 2 * side;
    return this.term.ends.length === 0 ? (other + this.#order) % this.#order : other < this.#order ? other : -1;
  }

  /** A step can only be a move from what the step before can be, and a move to another vertex that the next can be. */
  #revise(sets: Sets, step: number): boolean {
    const [words, reach] = [this.#words, this.#reach];
    const [after, before] = [this.#beside(step, 0), this.#beside(step, 1)];
    const [forwards, backwards] = this.#moves;
    reach.fill(0);
    for (let word = 0; word < words; word++) {
      const tails = before < 0 ? 0 : sets[before * words + word];
      const heads = after < 0 ? 0 : sets[after * words + word];
      for (let bits = tails | heads; bits; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const row = (32 * word + bit) * words;
        for (let at = 0; at < words; at++) {
          const from = forwards[row + at] & -((tails >> bit) & 1);
          const to = backwards[row + at] & -((heads >> bit) & 1);
          reach[4 * at + TWICE] |= (reach[4 * at + FROM] | reach[4 * at + TO]) & (from | to);
          reach[4 * at + FROM] |= from;
          reach[4 * at + TO] |= to;
        }
      }
    }
    let left = 0;
    for (let at = 0; at < words; at++) {
      const isBetween = before >= 0 && after >= 0 && before !== after;
      const allowed =
        (before < 0 ? -1 : reach[4 * at + FROM]) &
        (after < 0 ? -1 : reach[4 * at + TO]) &
        (isBetween ? reach[4 * at + TWICE] : -1);
      if (sets[step * words + at] & ~allowed) this.#touch(step);
      sets[step * words + at] &= allowed;
      left |= sets[step * words + at];
    }
    return left !== 0;
  }

  /** The first step that is left with nothing, or -1. */
  #spread(sets: Sets): number {
    let empty = -1;
    for (const step of this.#dirty) {
      this.#isDirty[step] = 0;
      if (empty < 0 && !this.#revise(sets, step)) empty = step;
    }
    this.#dirty.length = 0;
    return empty;
  }

  #tally(sets: Sets): void {
    this.#chances.fill(0);
    for (let step = 0, at = 0; step < this.#order; step++) {
      let size = 0;
      for (let word = 0; word < this.#words; word++) {
        for (let bits = sets[at++]; bits; bits &= bits - 1, size++) {
          this.#chances[32 * word + lowestBit(bits)]++;
          this.#lastChance[32 * word + lowestBit(bits)] = step;
        }
      }
      this.#sizes[step] = size;
    }
  }

  #keepForced(sets: Sets): void {
    for (const move of this.#numbering.forced) {
      for (let step = 0; step < this.#order; step++) {
        for (const side of [0, 1]) {
          const follows = (way: number): boolean => this.#mayBe(sets, this.#beside(step, way), move[1 - side]);
          if (
            this.#mayBe(sets, step, move[side]) &&
            !follows(side) &&
            (this.#numbering.isDirected || !follows(1 - side))
          )
            this.#remove(sets, step, move[side]);
        }
      }
    }
  }

  /** Each vertex of the sequence comes after the earliest step of the one before, and before the latest of the next. */
  #keepSequence(sets: Sets): void {
    const { sequence } = this.#numbering;
    for (const side of [0, 1]) {
      const stepAt = (place: number): number => (side === 0 ? place : this.#order - 1 - place);
      let place = 0;
      for (const vertex of side === 0 ? sequence : sequence.toReversed()) {
        for (let early = 0; early < Math.min(place, this.#order); early++)
          if (this.#mayBe(sets, stepAt(early), vertex)) this.#remove(sets, stepAt(early), vertex);
        while (place < this.#order && !this.#mayBe(sets, stepAt(place), vertex)) place++;
        place++;
      }
    }
  }

  #firstIn(sets: Sets, step: number): number {
    let word = 0;
    while (!sets[step * this.#words + word] && word < this.#words - 1) word++;
    return 32 * word + lowestBit(sets[step * this.#words + word]);
  }

  #fail(kind: number, index: number): false {
    this.#blame[kind][index]++;
    return false;
  }

  /** Draws every plain conclusion. False if a step or a vertex is left with nothing. */
  #narrow(sets: Sets): boolean {
    this.nodes++;
    const [sizes, chances] = [this.#sizes, this.#chances];
    do {
      const empty = this.#spread(sets);
      if (empty >= 0) return this.#fail(0, empty);
      this.#tally(sets);
      if (sizes.includes(0)) return this.#fail(0, sizes.indexOf(0));
      if (chances.includes(0)) return this.#fail(1, chances.indexOf(0));
      for (let index = 0; index < this.#order; index++) {
        if (chances[index] === 1 && sizes[this.#lastChance[index]] > 1)
          this.#place(sets, [index, this.#lastChance[index]]);
        const vertex = sizes[index] === 1 ? this.#firstIn(sets, index) : -1;
        if (vertex >= 0 && this.#mayBe(sets, index, vertex) && chances[vertex] > 1) this.#place(sets, [vertex, index]);
      }
      this.#keepForced(sets);
      this.#keepSequence(sets);
    } while (this.#dirty.length > 0);
    return true;
  }

  /** The ways to settle the step or the vertex that has the fewest for its blame. None if all are settled. */
  #choices(sets: Sets): Clue[] {
    let [least, kind, chosen] = [Infinity, 0, -1];
    [this.#sizes, this.#chances].forEach((counts, own) => {
      for (let index = 0; index < this.#order; index++) {
        const score = counts[index] / this.#blame[own][index];
        if (counts[index] > 1 && score < least) [least, kind, chosen] = [score, own, index];
      }
    });
    const choices: Clue[] = [];
    for (let other = 0; other < this.#order && chosen >= 0; other++) {
      const clue: Clue = kind === 1 ? [chosen, other] : [other, chosen];
      if (this.#mayBe(sets, clue[1], clue[0])) choices.push(clue);
    }
    return choices;
  }

  #setsFor(clues: readonly Clue[]): Sets {
    const sets = new Int32Array(this.#order * this.#words).fill(-1);
    for (const step of range(this.#order)) {
      if (this.#order % 32) sets[(step + 1) * this.#words - 1] = 2 ** (this.#order % 32) - 1;
      this.#touch(step);
    }
    for (const clue of clues) this.#place(sets, clue);
    return sets;
  }

  /** The vertices that each step may be, as far as plain conclusions go. */
  verticesByStep(): number[][] {
    const sets = this.#setsFor(this.#numbering.clues);
    const vertices = this.#narrow(sets) ? range(this.#order) : [];
    return range(this.#order).map((step) => vertices.filter((vertex) => this.#mayBe(sets, step, vertex)));
  }

  /** Longer lists of clues, whose paths are those of this one, each once. Undefined if it settles every step. */
  branches(clues: readonly Clue[]): Clue[][] | undefined {
    const sets = this.#setsFor(clues);
    if (!this.#narrow(sets)) return [];
    const choices = this.#choices(sets);
    return choices.length > 0 ? choices.map((clue) => [...clues, clue]) : undefined;
  }

  /** Yields at every node: a path, or undefined. `arrange` orders each node's choices. */
  *paths(
    clues = this.#numbering.clues,
    arrange = (choices: Clue[]): Clue[] => choices,
  ): Generator<number[] | undefined, void> {
    const stack: { sets: Sets; choices: Clue[] }[] = [];
    for (let sets = this.#setsFor(clues); ; ) {
      const choices = this.#narrow(sets) ? this.#choices(sets) : undefined;
      if (choices?.length) stack.push({ sets, choices: arrange(choices) });
      yield choices?.length === 0 ? this.#pathIn(sets) : undefined;
      const top = stack.at(-1);
      if (!top) return;
      const clue = top.choices.pop() as Clue;
      sets = top.choices.length > 0 ? top.sets.slice() : (stack.pop()?.sets as Sets);
      this.#place(sets, clue);
    }
  }

  #pathIn(sets: Sets): number[] | undefined {
    const path = range(this.#order).map((step) => this.#firstIn(sets, step));
    return this.#numbering.closings.some(([last, first]) => first === path[0] && last === path.at(-1))
      ? undefined
      : path;
  }
}
