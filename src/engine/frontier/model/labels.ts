// What each choice of a half adds to a tag: its score, and the labels of its path ends.
//
// Two links are partners if they make a wedge. A path end must know which of its undecided links are partners of the
// link that it came by, and nothing more. Its label numbers that set of links, and is 0 if the set is empty.
// An end with one link left must take it, so its wedge is scored at once. That leaves a grid's seam with no labels.

import { groupBy, largest, range, sum, uniqueBy } from "../../../base/lists.js";
import type { Weights } from "../../../graph/term.js";
import { across, type HubGraph, linksByMove, type Move, nodesAt, retires } from "./hub-graph.js";
import { type Scoring, scoresOf } from "./scores.js";
import type { Slots } from "./slots.js";
import { type Choice, choicesFor, lowBit, MOST_SLOTS, packed, type Step } from "./steps.js";

const TAG_BITS = 64;

/** For each label of a vertex, its set of links. */
type Meanings = number[][];

const NO_LABELS: Meanings = [[]];

const labelIn = (meanings: Meanings, links: number[]): number =>
  meanings.findIndex((own) => String(own) === String(links));

/** As the class Effect in assembly/frontier/weighted/merge.ts reads them. */
const effectWords = (added: bigint, relabellings: bigint[][]): bigint[] => [
  added,
  BigInt(relabellings.length),
  ...relabellings.flat(),
];

export class Labelling {
  readonly scoring: Scoring;
  readonly #scores: number[];
  readonly #partners: Map<number, number[][]>;
  readonly #byMove: number[][];
  /** The round in which each link is decided, if it is. */
  readonly #rounds: number[];
  /** Where each slot's label starts in a tag, and last where the labels end. */
  readonly #shifts: number[];

  constructor(
    readonly graph: HubGraph,
    readonly moves: readonly Move[],
    readonly slots: Slots,
  ) {
    [this.scoring, this.#scores] = scoresOf(graph);
    const pairs = (graph.term.weights as Weights).wedges.flatMap(([one, other]) => [
      [one, other],
      [other, one],
    ]);
    this.#partners = groupBy(pairs, ([link]) => link);
    this.#byMove = linksByMove(graph, moves);
    this.#rounds = graph.links.map(() => Infinity);
    for (const [round, own] of this.#byMove.entries()) for (const link of own) this.#rounds[link] = round;
    const widths = range(MOST_SLOTS).fill(0);
    for (const round of moves.keys()) {
      for (const vertex of this.#verticesOf(round)) {
        const slot = slots.get(vertex) as number;
        widths[slot] = Math.max(widths[slot], 32 - Math.clz32(this.#meanings(vertex, round).length - 1));
      }
    }
    this.#shifts = range(MOST_SLOTS + 1).map((slot) => this.scoring.indexBits + sum(widths.slice(0, slot)));
  }

  get fits(): boolean {
    return largest(this.#shifts) <= TAG_BITS;
  }

  /** Those with slots that a move touches. */
  #verticesOf(round: number): number[] {
    const { graph, moves, slots } = this;
    const move = moves[round];
    const nodes = new Set([...nodesAt(graph, this.#byMove[round]), ...(retires(move) ? [move] : [])]);
    return this.#partners.size > 0 ? [...nodes].filter((node) => node < graph.term.order && slots.has(node)) : [];
  }

  /** A link's partners at a vertex that are undecided after a round. A link beside it would close a loop. */
  #partnersOf(link: number, vertex: number, round: number): number[] {
    const { links, linksAt } = this.graph;
    const partners = this.#partners.get(link)?.map(([, other]) => other) ?? [];
    return linksAt[vertex].filter(
      (other) =>
        partners.includes(other) &&
        this.#rounds[other] > round &&
        across(links[other], vertex) !== across(links[link], vertex),
    );
  }

  #decidedAt(vertex: number, round: number): number[] {
    return this.graph.linksAt[vertex].filter((link) => this.#rounds[link] <= round);
  }

  /** With two links, a vertex would be so in both halves, and its wedge would be scored twice. */
  #hasOneLinkLeft(vertex: number, round: number): boolean {
    const { length } = this.graph.linksAt[vertex];
    return length > 2 && this.#decidedAt(vertex, round).length === length - 1;
  }

  /** After a round. They depend on which links are decided, and not on their order. */
  #meanings(vertex: number, round: number): Meanings {
    const decided = this.#hasOneLinkLeft(vertex, round) ? [] : this.#decidedAt(vertex, round);
    return uniqueBy([...NO_LABELS, ...decided.map((link) => this.#partnersOf(link, vertex, round))], String);
  }

  #fieldOf(vertex: number): [slot: number, shift: bigint, size: number] {
    const slot = this.slots.get(vertex) as number;
    return [slot, BigInt(this.#shifts[slot]), 2 ** (this.#shifts[slot + 1] - this.#shifts[slot])];
  }

  /** A label in its place in a tag. */
  placed(vertex: number, label: number): bigint {
    return label > 0 ? BigInt(label) << this.#fieldOf(vertex)[1] : 0n;
  }

  labelOf(vertex: number, tag: bigint): number {
    const [, shift, size] = this.#fieldOf(vertex);
    return Number((tag >> shift) & BigInt(size - 1));
  }

  /** Takes away a path end's label, and adds what `gains` has for it. None if that changes nothing. */
  #relabelling(vertex: number, bare: bigint, gains: bigint[]): bigint[][] {
    const [slot, shift, size] = this.#fieldOf(vertex);
    const changes = range(size).map((label) => (label < gains.length ? gains[label] - this.placed(vertex, label) : 0n));
    return bare || changes.some(Boolean) ? [[lowBit(slot), bare, shift + (BigInt(size - 1) << 32n), ...changes]] : [];
  }

  /** The effect of each choice of a round. */
  #effectsOf(round: number, choices: Choice[]): bigint[][] {
    const { graph, scoring } = this;
    const wedge = BigInt(scoring.wedge);
    const relabellers = this.#verticesOf(round).map((vertex) => {
      const [before, after] = [round - 1, round].map((own) => this.#meanings(vertex, own));
      const placed = (links: number[]): bigint =>
        this.#hasOneLinkLeft(vertex, round) ? BigInt(links.length) * wedge : this.placed(vertex, labelIn(after, links));
      const later = before.map((links) => placed(links.filter((link) => this.#rounds[link] > round)));
      return (chosen: number[]): bigint[][] => {
        const link = chosen.find((own) => graph.linksAt[vertex].includes(own));
        if (link === undefined) return this.#relabelling(vertex, 0n, later);
        const wedges = before.map((links) => (links.includes(link) ? wedge : 0n));
        return this.#relabelling(vertex, placed(this.#partnersOf(link, vertex, round)), wedges);
      };
    });
    return choices.map(({ links }) => {
      const isWedge = this.#partners.get(links[0])?.some(([, other]) => other === links[1]);
      const score = BigInt(sum(links.map((link) => this.#scores[link]))) + (isWedge ? wedge : 0n);
      return effectWords(
        score,
        relabellers.flatMap((relabel) => relabel(links)),
      );
    });
  }

  /** The half's steps, whose choices' marks say where their effects start. */
  weighed(steps: readonly Step[]): Step[] {
    return steps.map((step, round) => {
      const lists = choicesFor(this.graph, this.moves[round], this.#byMove[round], this.slots);
      const effects = this.#effectsOf(round, lists.flat());
      let [place, start] = [0, 0];
      const marked = (choice: Choice): Choice => {
        start += effects[place - 1]?.length ?? 0;
        place++;
        return { ...choice, marks: BigInt(8 * start) };
      };
      const choices = packed(lists.map((own) => own.map(marked)));
      return { ...step, choices: { ...choices, effects: BigUint64Array.from(effects.flat()) } };
    });
  }

  /**
   * For this half and the upper one, the effects that turn labels into marks; and how many seam vertices have marks.
   * Each label of this half has a mark. Undefined if they do not fit a tag.
   */
  marking(upper: Labelling, seam: readonly number[]): { effects: BigUint64Array[]; vertices: number } | undefined {
    const last = this.moves.length;
    const relabellings: bigint[][][] = [[], []];
    let [bits, vertices] = [this.scoring.indexBits, 0];
    for (const vertex of seam.filter((own) => own < this.graph.term.order)) {
      const meanings = this.#meanings(vertex, last);
      const isScored = [this, upper].some((half) => half.#hasOneLinkLeft(vertex, last));
      const marks = meanings.map((_, label) => (label > 0 && !isScored ? 1n << BigInt(bits++) : 0n));
      const marksOf = (links: number[]): bigint =>
        links.reduce((all, link) => all | (marks[labelIn(meanings, this.#partnersOf(link, vertex, last))] ?? 0n), 0n);
      relabellings[0].push(...this.#relabelling(vertex, 0n, marks));
      relabellings[1].push(...upper.#relabelling(vertex, 0n, upper.#meanings(vertex, last).map(marksOf)));
      vertices += Number(marks.some(Boolean));
    }
    const effects = relabellings.map((own) => BigUint64Array.from(effectWords(0n, own)));
    return bits <= TAG_BITS && this.fits && upper.fits
      ? { effects: relabellings.flat().length > 0 ? effects : [], vertices }
      : undefined;
  }
}
