// Compiles a term for the random sweep. A state's weight is its count times a guess at its completions: the product,
// over all vertices left, of the odds of the ways to finish each. Any guess keeps the estimate unbiased, so long as
// it is positive wherever a tour is possible, and 1 at the end. lookahead.ts corrects it every few steps.

import { overLimit } from "../base/errors.js";
import type { Yielder } from "../base/events.js";
import { finish } from "../base/events.js";
import { largest, leastBy, range, sum } from "../base/lists.js";
import { across, countersOf, hubGraphOf, linksByMove } from "../engine/frontier/model/hub-graph.js";
import { oddsOf, ownerOf } from "../engine/frontier/model/odds.js";
import { assignSlots } from "../engine/frontier/model/slots.js";
import { adjacencyOf } from "../graph/graph.js";
import { narrowOrder, widthOf } from "../graph/order.js";
import type { Reduction } from "../graph/term.js";
import { withEndsByColour } from "../graph/term.js";
import { linksWeighedAt, lookaheadAt } from "./lookahead.js";

/** A slot is named by a byte. */
const MOST_RANDOM_SLOTS = 250;
const ODDS_ROUNDS = 150;
const MOST_ODDS_WORK = 3e7;
const BEAM_WORK = 20_000;
/** A state's weight, its number of links and its correction come before its slots. */
const STATE_HEADER = 16;
/** How often to look ahead, by the links that it weighs. It pays most in the last few frontiers, where most states die. */
const EARLY_PACE = { leastSteps: 6, linksAStep: 15 };
const LATE_PACE = { leastSteps: 1, linksAStep: 100 };
const LAST_FRONTIERS = 3;
/** A larger graph's program would be too long. */
const MOST_VERTICES_TO_LOOK_AHEAD = 2500;

export interface RandomProgram {
  /** As assembly/approximate/index.ts reads it. */
  words: Float64Array;
  /** The logarithm of the first state's guess. */
  logGuess: number;
  tourLinks: number;
  slots: number;
  stateBytes: number;
  mostChildren: number;
}

async function orderFor({ term, scans, graph: { words } }: Reduction, giveWay: Yielder): Promise<number[]> {
  const neighbours = adjacencyOf(term.order, term.edges);
  const width = Math.max(1, Math.min(64, Math.floor(BEAM_WORK / term.order)));
  const isSearched = scans.length === 0 || term.order <= 100;
  const searched = isSearched
    ? await finish(narrowOrder(neighbours, scans.length > 0 ? 1 : width, MOST_RANDOM_SLOTS), giveWay)
    : undefined;
  const orders = [...scans, ...(searched ? [searched] : [])];
  // A board's own scans are regular, which is worth a little width.
  const best =
    orders.length > 0 && leastBy(orders, (order) => widthOf(neighbours, order) * (order === searched ? 1.3 : 1));
  if (best && widthOf(neighbours, best) <= MOST_RANDOM_SLOTS - 5) return best;
  throw overLimit(
    `the ${words.whole} is too wide to estimate: its frontier has over ${MOST_RANDOM_SLOTS - 5} ${words.vertices}`,
  );
}

export async function compileRandom(original: Reduction, giveWay: Yielder): Promise<RandomProgram> {
  const reduction = withEndsByColour(original);
  const order = await orderFor(reduction, giveWay);
  const graph = hubGraphOf(reduction.term);
  const { links, linksAt, vertexCount } = graph;
  const odds = oddsOf(graph, Math.min(ODDS_ROUNDS, Math.ceil(MOST_ODDS_WORK / (1 + links.length))));
  const kept = [...range(vertexCount).slice(reduction.term.order), ...countersOf(graph)];
  const slots = assignSlots(graph, order, kept);
  // A vertex that retires untouched needs a slot only for that step.
  const spareSlot = largest([-1, ...slots.values()]) + 1;

  // The ends of links that each node owns, the last to be decided first, and the sums of their odds by ones and twos.
  const byMove = linksByMove(graph, order);
  const sums = linksAt.map((): [number, number][] => [[0, 0]]);
  for (const link of byMove.flat().reverse()) {
    for (const side of [0, 1]) {
      const own = sums[ownerOf(links[link], side)];
      const [singles, pairs] = own[own.length - 1];
      own.push([singles + odds[2 * link + side], pairs + singles * odds[2 * link + side]]);
    }
  }
  /** By degree: the odds of the ways to finish a node with its undecided links. */
  const waysAt = (node: number): number[] => {
    const [singles, pairs] = sums[node][sums[node].length - 1];
    // Never quite 0, so that they can be divided by. A counter that is full has degree 2 in the kernel.
    return (node < vertexCount ? [pairs, singles, 1] : [singles, 1, 1]).map((ways) => ways || 1e-30);
  };
  const owners = range(linksAt.length).filter((node) => node !== reduction.term.order || kept.length < 3);
  const logGuess = sum(owners.map((node) => Math.log(waysAt(node)[0])));

  const isDecided = new Uint8Array(links.length);
  const frontier = new Map<number, number>();
  const undecidedAt = (vertex: number): number[] => linksAt[vertex].filter((link) => !isDecided[link]);
  const moment = { graph, odds, frontier, emptySlot: spareSlot, undecidedAt };
  let stepsSince = 0;
  const lookaheadAfter = (vertex: number, round: number): number[] => {
    if (order.length > MOST_VERTICES_TO_LOOK_AHEAD) return [];
    for (const link of byMove[round]) {
      const far = across(links[link], vertex);
      isDecided[link] = 1;
      if (far < order.length) frontier.set(far, slots.get(far) as number);
    }
    frontier.delete(vertex);
    const pace = order.length - round <= LAST_FRONTIERS * spareSlot ? LATE_PACE : EARLY_PACE;
    if (++stepsSince < Math.max(pace.leastSteps, linksWeighedAt(moment) / pace.linksAStep)) return [];
    stepsSince = 0;
    return lookaheadAt(moment);
  };

  const words = order.flatMap((vertex, round) => {
    const lookahead = lookaheadAfter(vertex, round);
    const sizes = [slots.get(vertex) ?? spareSlot, byMove[round].length, 8 * lookahead.length];
    return sizes.concat(
      waysAt(vertex).map((ways) => 1 / ways),
      byMove[round].flatMap((link) => {
        const owner = ownerOf(links[link], Number(links[link].a === vertex));
        const before = waysAt(owner);
        sums[owner].pop();
        const after = waysAt(owner);
        const without = after.map((ways, degree) => ways / before[degree]);
        const better = [after[1] / after[0], owner < vertexCount ? after[2] / after[1] : 0, 0];
        return [slots.get(across(links[link], vertex)) as number, slots.get(owner) as number, ...without, ...better];
      }),
      lookahead,
    );
  });
  const mostLinks = largest(byMove.map(({ length }) => length));
  return {
    words: Float64Array.from(words),
    logGuess,
    tourLinks: vertexCount,
    slots: spareSlot,
    stateBytes: Math.ceil((STATE_HEADER + spareSlot + 1) / 16) * 16,
    mostChildren: Math.max(1, mostLinks, (mostLinks * (mostLinks - 1)) / 2),
  };
}
