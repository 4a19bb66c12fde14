// A guess at table sizes, made without building a table. It sorts out the layouts that are worth a probe,
// and fills in between probes; no count depends on it.
//
// A table is no larger than its frontier allows, nor than the number of ways to choose its links.
// The second is Bethe's estimate; the guess is a soft minimum of the two.

import { range, sum } from "../../../base/lists.js";
import type { Census } from "../kernel/kernel.js";
import type { HubGraph, Move } from "../model/hub-graph.js";
import { linksByMove, retires } from "../model/hub-graph.js";
import { needOf, oddsOf, ownerOf } from "../model/odds.js";
import { MOST_SLOTS } from "../model/steps.js";
import type { Load } from "./load.js";
import { loadOf } from "./load.js";
import { DENSE_FILL, FILL } from "./prices.js";

const ODDS_ROUNDS = 12;
/** Guesses are kept by the logarithm of the choices, in these steps, up to where any frontier is saturated. */
const [STEPS_A_LOG, MOST_LOG_CHOICES] = [8, 100];
/** A frontier is known by how many of its vertices may end a path and have no, one or two other degrees: a digit each. */
const DIGIT_BITS = 6;

/** How many profiles a frontier allows, by their pairs of ends. */
function profilesByPairs(frontier: number): number[] {
  const byEnds = [1];
  for (const otherDegrees of range(3)) {
    for (const _ of range((frontier >> (DIGIT_BITS * otherDegrees)) % 2 ** DIGIT_BITS)) {
      byEnds.push(0);
      for (let ends = byEnds.length - 1; ends > 0; ends--)
        byEnds[ends] = byEnds[ends] * otherDegrees + byEnds[ends - 1];
      byEnds[0] *= otherDegrees;
    }
  }
  return byEnds.filter((_, ends) => ends % 2 === 0).map((count) => count * FILL);
}

/** The soft minimum of two numbers is one over the cube of the sum of these roots of theirs. */
const rootOf = (logarithm: number): number => Math.exp(-logarithm / 3);

const softMinimum = (root: number, otherRoot: number): number => {
  const both = root + otherRoot;
  return 1 / (both * both * both);
};

const PAIRINGS = range(2 ** DIGIT_BITS).map((pairs) => range(pairs).reduce((all, pair) => all * (2 * pair + 1), 1));
const ROOTS_OF_PAIRINGS = PAIRINGS.map((pairings) => rootOf(Math.log(pairings)));

/** `profiles` are by pairs of ends. Where choices are few, a block holds about as many states whatever its ends, so wide pairings are rare. */
function guessLoad(profiles: readonly number[], logChoices: number): Load {
  const choicesRoot = rootOf(logChoices - Math.log(1 + sum(profiles)));
  const reached = softMinimum(1, choicesRoot);
  const census: Census = { blocks: 1, states: 0, dense: [], sparse: [] };
  for (let pairs = 0; pairs < profiles.length; pairs++) {
    const states = profiles[pairs] * softMinimum(ROOTS_OF_PAIRINGS[pairs], choicesRoot);
    const blocks = profiles[pairs] * reached;
    const fill = states / (blocks * PAIRINGS[pairs]) || 1;
    // Blocks differ, so the change from sparse to dense is gradual.
    const denseShare = fill / (fill + DENSE_FILL);
    census.blocks += blocks;
    census.states += states;
    census.dense.push((states * denseShare) / Math.max(fill, DENSE_FILL));
    census.sparse.push(states * (1 - denseShare));
  }
  return loadOf(census);
}

export interface Forecast {
  /** After each move, as if counts were short, and how long they are. They stop where the frontier is too wide. */
  loads: Load[];
  countBits: number[];
  slots: number;
}

/** Follows one sweep of a graph at a time, link by link. The search for a layout calls it millions of times. */
export class Forecaster {
  readonly #odds: Float64Array;
  readonly #profiles = new Map<number, number[]>();
  readonly #guesses = new Map<number, Load>();
  /** For each node: its links that are decided, the sums of their odds by ones and by twos, and the ways that these make. */
  readonly #taken: Int32Array;
  readonly #singles: Float64Array;
  readonly #pairs: Float64Array;
  readonly #ways: Float64Array;
  /** What each vertex adds to the frontier's number. */
  readonly #digits: Int32Array;
  #frontier = 0;
  #logChoices = 0;
  /** Not yet in the logarithm, which is slow to take. */
  #choices = 1;

  constructor(readonly graph: HubGraph) {
    const nodes = graph.linksAt.length;
    this.#odds = oddsOf(graph, ODDS_ROUNDS);
    [this.#taken, this.#digits] = range(2).map(() => new Int32Array(nodes));
    [this.#singles, this.#pairs, this.#ways] = range(3).map(() => new Float64Array(nodes));
  }

  begin(): void {
    for (const figures of [this.#taken, this.#digits, this.#singles, this.#pairs]) figures.fill(0);
    this.#ways.fill(1);
    this.#frontier = this.#logChoices = 0;
    this.#choices = 1;
  }

  #count(node: number): number {
    const undecided = this.graph.linksAt[node].length - ++this.#taken[node];
    if (node >= this.graph.vertexCount) return undecided;
    const otherDegrees = (undecided > 1 ? 1 : 0) + (this.#taken[node] > 1 ? 1 : 0);
    const digit = undecided === 0 ? 0 : 1 << (DIGIT_BITS * otherDegrees);
    this.#frontier += digit - this.#digits[node];
    this.#digits[node] = digit;
    return undecided;
  }

  decide(index: number): void {
    const link = this.graph.links[index];
    this.#choices /= 1 + this.#odds[2 * index] * this.#odds[2 * index + 1];
    for (let side = 0; side < 2; side++) {
      const node = ownerOf(link, side);
      const need = needOf(this.graph, node);
      const least = need - this.#count(node);
      this.#pairs[node] += this.#singles[node] * this.#odds[2 * index + side];
      this.#singles[node] += this.#odds[2 * index + side];
      const ways = (least < 1 ? 1 : 1e-9) + (least < 2 ? this.#singles[node] : 0) + (need > 1 ? this.#pairs[node] : 0);
      this.#choices *= ways / this.#ways[node];
      this.#ways[node] = ways;
    }
    if (link.counter !== undefined) this.#count(link.b);
  }

  #takeLogarithm(): void {
    this.#logChoices += Math.log(this.#choices);
    this.#choices = 1;
  }

  /** The ways to give every vertex two links, in one cycle or in several. */
  get coverings(): number {
    this.begin();
    for (const link of this.graph.links.keys()) {
      this.decide(link);
      this.#takeLogarithm();
    }
    return Math.exp(this.#logChoices);
  }

  /** Of the table that the links so far make. */
  load(): Load {
    this.#takeLogarithm();
    const steps = Math.round(STEPS_A_LOG * Math.min(MOST_LOG_CHOICES, Math.max(0, this.#logChoices)));
    const key = (steps << (3 * DIGIT_BITS)) + this.#frontier;
    let load = this.#guesses.get(key);
    if (!load) {
      const profiles = this.#profiles.get(this.#frontier) ?? profilesByPairs(this.#frontier);
      this.#profiles.set(this.#frontier, profiles);
      load = guessLoad(profiles, steps / STEPS_A_LOG);
      this.#guesses.set(key, load);
    }
    return load;
  }

  /** `kept` are the vertices and counters that hold a slot at the end. */
  forecast(moves: readonly Move[], kept: readonly number[]): Forecast {
    const { linksAt, links } = this.graph;
    const byMove = linksByMove(this.graph, moves);
    const isTouched = new Uint8Array(linksAt.length);
    for (const own of byMove) for (const link of own) isTouched[links[link].a] = isTouched[links[link].b] = 1;
    const live = new Set(kept.filter((node) => !isTouched[node]));
    const forecast: Forecast = { loads: [], countBits: [], slots: 0 };
    this.begin();
    for (const [round, move] of moves.entries()) {
      for (const link of byMove[round]) {
        this.decide(link);
        for (const vertex of [links[link].a, links[link].b]) if (vertex !== move) live.add(vertex);
      }
      forecast.slots = Math.max(forecast.slots, live.size);
      if (retires(move)) live.delete(move);
      if (forecast.slots > MOST_SLOTS) continue;
      const load = this.load();
      forecast.loads.push(load);
      forecast.countBits.push(Math.max(0, (this.#logChoices - Math.log(1 + load.states)) / Math.LN2));
    }
    return forecast;
  }
}
