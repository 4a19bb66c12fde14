// A guess at table sizes, made without building a table. It ranks sweep orders, sizes shards, weights
// progress and spots hopeless boards; no count depends on it.
//
// A table is no larger than its frontier allows, nor than the number of ways to choose its edges.
// The second is a mean-field estimate; the guess is a soft minimum of the two.

import { type HubGraph, linksByMove, type Move, nodesOf, retires } from "./hub-graph.js";

/** Profiles have 32 slots, and one marks a finished cycle. */
export const MOST_SLOTS = 31;

/** Turns forecast states into a cost, which is in microseconds. */
export const STATES_A_MICROSECOND = 40;

export const BYTES_A_STATE = 16;

const ODDS = 0.6;
const SOFTNESS = 0.25;
/** Colours must balance across the frontier, and most pairings cannot be reached. */
const FILL = 1 / 4;

/** The degrees that a vertex may have with `taken` of its `degree` links decided. */
export const degreeBounds = (taken: number, degree: number, need = 2): [number, number] => [
  Math.max(0, need - (degree - taken)),
  Math.min(need, taken),
];

function logWays(taken: number, degree: number): number {
  const [least, most] = degreeBounds(taken, degree);
  const ways = [1, taken * ODDS, ((taken * (taken - 1)) / 2) * ODDS ** 2].slice(least, most + 1);
  return Math.log(ways.reduce((total, term) => total + term, 1e-9));
}

function frontierCapacity(bounds: [number, number][]): number {
  const byEnds = [1];
  for (const [least, most] of bounds) {
    const asEnd = Number(least <= 1 && most >= 1);
    const otherwise = Math.max(0, most - least + 1 - asEnd);
    byEnds.push(0);
    for (let ends = byEnds.length - 1; ends >= 0; ends--)
      byEnds[ends] = byEnds[ends] * otherwise + (ends ? byEnds[ends - 1] * asEnd : 0);
  }
  let states = 0;
  for (let ends = 0, pairings = 1; ends < byEnds.length; pairings *= ends + 1, ends += 2)
    states += byEnds[ends] * pairings;
  return states * FILL;
}

export interface Forecast {
  /** After each move. Empty if the frontier is too wide. */
  states: number[];
  slots: number;
}

/** `kept` are the vertices and counters that hold a slot at the end. */
export function forecast(graph: HubGraph, moves: readonly Move[], kept: readonly number[]): Forecast {
  const { linksAt, links, vertexCount } = graph;
  const taken = linksAt.map(() => 0);
  const touched = new Set(linksByMove(graph, moves).flatMap((own) => own.flatMap((link) => nodesOf(links[link]))));
  const live = new Set(kept.filter((node) => node >= vertexCount || !touched.has(node)));
  let logChoices = 0;
  let slots = 0;
  const states = linksByMove(graph, moves).map((own, round) => {
    const move = moves[round];
    for (const link of own) {
      logChoices -= Math.log(1 + ODDS ** 2);
      for (const vertex of [links[link].a, links[link].b]) {
        logChoices +=
          logWays(taken[vertex] + 1, linksAt[vertex].length) - logWays(taken[vertex], linksAt[vertex].length);
        taken[vertex]++;
        if (vertex !== move) live.add(vertex);
      }
    }
    slots = Math.max(slots, live.size);
    if (retires(move)) live.delete(move);
    if (slots > MOST_SLOTS) return Infinity;
    const capacity = frontierCapacity([...live].map((vertex) => degreeBounds(taken[vertex], linksAt[vertex].length)));
    return 1 + (capacity ** -SOFTNESS + Math.exp(-SOFTNESS * logChoices)) ** (-1 / SOFTNESS);
  });
  return { states, slots };
}
