// How likely each link is to be in a tour, by belief propagation for "two links at every vertex"
// (Yedidia, Freeman and Weiss, 2003). It guides forecasts and random sweeps; no exact count depends on it.

import { range } from "../../../base/lists.js";
import type { HubGraph, Link } from "./hub-graph.js";

const [LEAST_ODDS, MOST_ODDS] = [1e-3, 1e3];

/** A link has two sides. The hub's side belongs to its counter, if it has one, which needs a single link. */
export const ownerOf = ({ a, b, counter }: Link, side: number): number => (side === 0 ? a : (counter ?? b));

/** At `2 * link + side`. */
export const ownersOf = ({ links }: HubGraph): Int32Array =>
  Int32Array.from(range(2 * links.length), (end) => ownerOf(links[end >> 1], end & 1));

export const leavesAt = ({ links }: HubGraph, end: number): boolean =>
  links[end >> 1].tail === ownerOf(links[end >> 1], end & 1);

/** At `2 * link + side`: how much the far side wants the link, as this side's owner hears it. */
export function oddsOf(graph: HubGraph, rounds: number): Float64Array {
  const { linksAt } = graph;
  // A vertex of a directed graph needs one arc out and one in, as two counters would.
  const { isDirected } = graph.term;
  const owners = ownersOf(graph).map((owner, end) => owner + (leavesAt(graph, end) ? linksAt.length : 0));
  const odds = new Float64Array(owners.length).fill(0.7);
  // The sums of each node's odds taken one and two at a time.
  const [singles, pairs] = range(2).map(() => new Float64Array(2 * linksAt.length));
  const heard = odds.slice();
  for (let round = 0; round < rounds; round++) {
    heard.set(odds);
    singles.fill(0);
    pairs.fill(0);
    for (let end = 0; end < owners.length; end++) {
      pairs[owners[end]] += singles[owners[end]] * heard[end];
      singles[owners[end]] += heard[end];
    }
    for (let end = 0; end < owners.length; end++) {
      const node = owners[end];
      const otherSingles = singles[node] - heard[end];
      const otherPairs = pairs[node] - heard[end] * otherSingles;
      const wanted =
        node < graph.vertexCount && !isDirected
          ? (otherSingles + 1e-6) / Math.max(otherPairs, 1e-12)
          : 1 / Math.max(otherSingles, 1e-12);
      // Halfway there, since whole steps swing back and forth.
      odds[end ^ 1] = Math.sqrt(heard[end ^ 1] * Math.min(MOST_ODDS, Math.max(LEAST_ODDS, wanted)));
    }
  }
  return odds;
}
