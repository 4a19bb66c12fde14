// A guess at table sizes, made without building a table. It sorts out the layouts that are worth a probe,
// and fills in between probes; no count depends on it.
//
// A table is no larger than its frontier allows, nor than the number of ways to choose its links.
// The second is Bethe's estimate; the guess is a soft minimum of the two.

import { range, sum } from "../../../base/lists.js";
import type { HubGraph, Move } from "../model/hub-graph.js";
import { linksByMove, retires } from "../model/hub-graph.js";
import { needOf, oddsOf, ownerOf } from "../model/odds.js";
import { degreeBounds, MOST_SLOTS } from "../model/steps.js";
import { BLOCK, FILL, SOFTNESS, STATE_BYTES, STATE_JOIN, STATE_WORK } from "./prices.js";

const ODDS_ROUNDS = 12;

/** A table's size, and what it costs. */
export interface Load {
  states: number;
  /** Packed. */
  bytes: number;
  /** In microseconds: to build it, and to join it to its like. */
  work: number;
  join: number;
}

export const combined = (figureFor: (field: keyof Load) => number): Load => ({
  states: figureFor("states"),
  bytes: figureFor("bytes"),
  work: figureFor("work"),
  join: figureFor("join"),
});

const priceAt = (prices: number[], pairs: number): number =>
  prices[pairs] ??
  prices[prices.length - 1] * (prices[prices.length - 1] / prices[prices.length - 2]) ** (pairs - prices.length + 1);

/** The load of so many blocks, with so many states for each number of pairs of ends. */
export function loadOf(blocks: number, statesByPairs: readonly number[]): Load {
  const priced = (prices: number[]): number =>
    sum(statesByPairs.map((states, pairs) => states && states * priceAt(prices, pairs)));
  const states = sum(statesByPairs);
  return {
    states,
    bytes: blocks * BLOCK.bytes + states * STATE_BYTES,
    work: (blocks * BLOCK.work + priced(STATE_WORK)) / 1000,
    join: (blocks * BLOCK.join + priced(STATE_JOIN)) / 1000,
  };
}

/** What longer counts add. Both halves of a join have them. */
export function withLimbs({ states, bytes, work, join }: Load, countBits: number): Load {
  const limbs = 1 + Math.floor(countBits / 31);
  return {
    states,
    bytes: bytes + (states * countBits) / 8,
    work: limbs === 1 ? work : work + (states * (3 + limbs)) / 1000,
    join: join * (countBits < 24 ? 1 : 2 * limbs ** 2),
  };
}

/** How many profiles a frontier allows, by their number of ends. */
function profilesByEnds(bounds: [number, number][]): number[] {
  const byEnds = [1];
  for (const [least, most] of bounds) {
    const asEnd = Number(least <= 1 && most >= 1);
    const otherwise = Math.max(0, most - least + 1 - asEnd);
    byEnds.push(0);
    for (let ends = byEnds.length - 1; ends > 0; ends--)
      byEnds[ends] = byEnds[ends] * otherwise + byEnds[ends - 1] * asEnd;
    byEnds[0] *= otherwise;
  }
  return byEnds;
}

const softMinimum = (logOne: number, logOther: number): number =>
  (Math.exp(-SOFTNESS * logOne) + Math.exp(-SOFTNESS * logOther)) ** (-1 / SOFTNESS);

/** Where choices are few, a block holds about as many states whatever its ends, so wide pairings are rare. */
function guessLoad(bounds: [number, number][], logChoices: number): Load {
  const profiles = profilesByEnds(bounds)
    .filter((_, ends) => ends % 2 === 0)
    .map((count) => count * FILL);
  const logChoicesAProfile = logChoices - Math.log(1 + sum(profiles));
  let logPairings = 0;
  const states = profiles.map((count, pairs) => {
    logPairings += Math.log(Math.max(1, 2 * pairs - 1));
    return count * softMinimum(logPairings, logChoicesAProfile);
  });
  return loadOf(1 + Math.min(sum(states), sum(profiles) * softMinimum(0, logChoicesAProfile)), states);
}

export interface Forecast {
  /** After each move, as if counts were short, and how long they are. They stop where the frontier is too wide. */
  loads: Load[];
  countBits: number[];
  slots: number;
}

/** Forecasts sweeps of one graph. */
export class Forecaster {
  readonly #odds: Float64Array;
  /** A long board's frontier repeats itself. */
  readonly #saturated = new Map<string, Load>();

  constructor(readonly graph: HubGraph) {
    this.#odds = oddsOf(graph, ODDS_ROUNDS);
  }

  #loadFor(bounds: [number, number][], logChoices: number): Load {
    if (logChoices < 100) return guessLoad(bounds, logChoices);
    const key = String(bounds.map(([least, most]) => 3 * least + most).sort());
    if (!this.#saturated.has(key)) this.#saturated.set(key, guessLoad(bounds, 100));
    return this.#saturated.get(key) as Load;
  }

  /** `kept` are the vertices and counters that hold a slot at the end. */
  forecast(moves: readonly Move[], kept: readonly number[]): Forecast {
    const { graph } = this;
    const { linksAt, links, vertexCount } = graph;
    const [taken, singles, pairs] = range(3).map(() => new Float64Array(linksAt.length));
    const boundsAt = (node: number): [number, number] =>
      degreeBounds(taken[node], linksAt[node].length, needOf(graph, node));
    const logWays = (node: number): number => {
      const [least, most] = boundsAt(node);
      return Math.log(1e-9 + sum([1, singles[node], pairs[node]].slice(least, most + 1)));
    };
    const byMove = linksByMove(graph, moves);
    const isTouched = new Uint8Array(linksAt.length);
    for (const own of byMove) for (const link of own) isTouched[links[link].a] = isTouched[links[link].b] = 1;
    const live = new Set(kept.filter((node) => !isTouched[node]));
    const forecast: Forecast = { loads: [], countBits: [], slots: 0 };
    let logChoices = 0;
    for (const [round, move] of moves.entries()) {
      for (const link of byMove[round]) {
        logChoices -= Math.log(1 + this.#odds[2 * link] * this.#odds[2 * link + 1]);
        for (const side of [0, 1]) {
          const node = ownerOf(links[link], side);
          logChoices -= logWays(node);
          taken[node]++;
          pairs[node] += singles[node] * this.#odds[2 * link + side];
          singles[node] += this.#odds[2 * link + side];
          logChoices += logWays(node);
        }
        if (links[link].counter !== undefined) taken[links[link].b]++;
        for (const vertex of [links[link].a, links[link].b]) if (vertex !== move) live.add(vertex);
      }
      forecast.slots = Math.max(forecast.slots, live.size);
      if (retires(move)) live.delete(move);
      if (forecast.slots > MOST_SLOTS) continue;
      const load = this.#loadFor([...live].filter((node) => node < vertexCount).map(boundsAt), Math.max(0, logChoices));
      forecast.loads.push(load);
      forecast.countBits.push(Math.max(0, (logChoices - Math.log(1 + load.states)) / Math.LN2));
    }
    return forecast;
  }
}
