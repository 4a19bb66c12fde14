// The plain guess weighs each vertex by its own degree, as if its neighbours were untouched. One more round of belief
// propagation corrects that: each frontier vertex says how much it wants each link, given its degree. By Bethe's formula
// the guess then changes as the ways to finish every vertex that hears this, over the ways to agree on every such link.

import { sum } from "../base/lists.js";
import type { HubGraph } from "../engine/frontier/model/hub-graph.js";
import { across } from "../engine/frontier/model/hub-graph.js";

const [LEAST_ODDS, MOST_ODDS] = [1e-4, 1e4];
const DEGREES = [0, 1, 2];
const IN_LOW_WORD = 2 ** 52;

/** A sweep, between two steps. */
export interface Moment {
  graph: HubGraph;
  odds: Float64Array;
  /** The slot of each vertex on the frontier, but for the hub, and one that is always empty. */
  frontier: ReadonlyMap<number, number>;
  emptySlot: number;
  undecidedAt(vertex: number): number[];
}

/** By a vertex's degree: the odds of the ways to finish it with links of these odds. */
function waysWith(odds: number[]): number[] {
  let [singles, pairs] = [0, 0];
  for (const own of odds) [singles, pairs] = [singles + own, pairs + singles * own];
  return [pairs, singles, 1];
}

/** As assembly/approximate/lookahead.ts reads it. */
export function lookaheadAt({ graph, odds, frontier, emptySlot, undecidedAt }: Moment): number[] {
  const heard = (vertex: number, link: number): number => odds[2 * link + Number(graph.links[link].a !== vertex)];
  const waysBy = (vertex: number, links: number[]): number[] => waysWith(links.map((link) => heard(vertex, link)));
  const farEnd = (vertex: number, link: number): number => across(graph.links[link], vertex);
  const wanted = (vertex: number, link: number): number[] => {
    if (!frontier.has(vertex)) return DEGREES.map(() => heard(farEnd(vertex, link), link));
    const ways = waysBy(
      vertex,
      undecidedAt(vertex).filter((other) => other !== link),
    );
    return DEGREES.map((degree) => Math.min(MOST_ODDS, Math.max(LEAST_ODDS, ways[degree + 1] / ways[degree] || 0)));
  };
  const hearers = new Set([...frontier.keys()].flatMap((from) => undecidedAt(from).map((link) => farEnd(from, link))));
  hearers.delete(graph.term.order);

  return [...hearers].flatMap((hearer) => {
    const links = undecidedAt(hearer);
    const sent = links.filter((link) => frontier.has(farEnd(hearer, link)));
    const [pairs, singles] = waysBy(
      hearer,
      links.filter((link) => !sent.includes(link)),
    );
    const scales = waysBy(hearer, links).map((ways) => 1 / (ways || 1));
    // A link between two frontier vertices is heard at both, and each takes half of its factor.
    const power = frontier.has(hearer) ? 0.5 : 1;
    const senders = sent.flatMap((link) => {
      const sender = farEnd(hearer, link);
      const [theirs, own] = [wanted(sender, link), wanted(hearer, link)];
      const plain = 1 + odds[2 * link] * odds[2 * link + 1];
      const factors = own.flatMap((one) => theirs.map((other) => (plain / (1 + one * other)) ** power));
      return [IN_LOW_WORD + (frontier.get(sender) as number), ...theirs, ...factors];
    });
    return [
      IN_LOW_WORD + (frontier.get(hearer) ?? emptySlot),
      IN_LOW_WORD + sent.length,
      singles,
      pairs,
      ...scales,
      ...senders,
    ];
  });
}

/** How many links a lookahead would weigh, which is what it costs. */
export const linksWeighedAt = ({ frontier, undecidedAt }: Moment): number =>
  sum([...frontier.keys()].map((vertex) => undecidedAt(vertex).length));
