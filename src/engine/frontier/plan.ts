// Picks the scan, the turn and the shards for the frontier engine. A shard fixes the lower half's
// degrees at the first few seam vertices.

import { overLimit } from "../../base/errors.js";
import { largest, leastBy, product, range, sum, uniqueBy } from "../../base/lists.js";
import { adjacencyOf } from "../../graph/graph.js";
import { greedyScan } from "../../graph/order.js";
import { isInvolution } from "../../graph/symmetry.js";
import { type Instance, type Term, withEndsByColour } from "../../graph/term.js";
import { forecast, MOST_SLOTS, STATES_A_MICROSECOND } from "./forecast.js";
import type { Move } from "./hub-graph.js";
import { countersOf, type HubGraph, hubGraphOf, linksByMove, retires } from "./hub-graph.js";
import { type Layout, layOut, settlingRounds } from "./layout.js";
import { turnedSlotsClash } from "./slots.js";

export interface FrontierShard {
  degrees: number[];
  cost: number;
}

export interface FrontierPart extends Layout {
  engine: "frontier";
  term: Term;
  shards: FrontierShard[];
}

const HOPELESS_STATES = 1e14;
const MOST_VERTICES_FOR_GREEDY = 200;
/** The join, in steps of the sweep's last size. */
const JOIN_STEPS = 2;
/** Past each of these sizes at the seam, a shard fixes two more vertices. */
const STATES_FOR_DEEPER_SHARDS = [2e4, 3e5, 5e6, 1e10];
/** A count of days is worth some repeated work, to have shards of minutes. */
const STATES_FOR_LATE_SHARDS = 1e10;
/** Of the ways to deal the seam's links on boards seven and eight wide, this one and the plain one measure best. */
const FLIPS = 2;

interface Candidate {
  layout: Layout;
  scan: number[];
  slots: number;
  peak: number;
  /** States at the seam, and in all. */
  last: number;
  work: number;
}

function assess(graph: HubGraph, scan: number[], layout: Layout): Candidate {
  const halves = layout.halves.map((moves) => forecast(graph, moves, [...layout.seam, ...countersOf(graph)]));
  const last = sum(halves.map(({ states }) => states[states.length - 1]));
  const work = sum(halves.flatMap(({ states }) => states)) + JOIN_STEPS * last;
  return {
    layout,
    scan,
    slots: largest(halves.map(({ slots }) => slots)),
    peak: largest(halves.flatMap(({ states }) => states)),
    last,
    work: work / (layout.turn ? 2 : 1) / Math.sqrt(Math.max(1, (layout.symmetries.length + 1) / 2)),
  };
}

/** The widest that a scan's frontier gets. */
function widthOf(neighbours: number[][], scan: number[]): number {
  const met = new Set<number>();
  return largest(
    scan.map((vertex, retired) => {
      for (const other of [vertex, ...neighbours[vertex]]) met.add(other);
      return met.size - retired - 1;
    }),
  );
}

const tooWide = (width: number): Error =>
  overLimit(`the board is too wide to count: its frontier has ${width} squares, and the limit is ${MOST_SLOTS}`);

function candidatesFor(graph: HubGraph, { term, symmetries, scans }: Instance): Candidate[] {
  const neighbours = adjacencyOf(term.order, term.edges);
  const greedy = term.order > MOST_VERTICES_FOR_GREEDY ? [] : [greedyScan(neighbours, scans[0][0])];
  const all = uniqueBy([...scans, ...greedy], String);
  const widths = all.map((scan) => widthOf(neighbours, scan));
  const narrowest = Math.min(...widths);
  if (narrowest > 2 * MOST_SLOTS) throw tooWide(narrowest);
  return all
    .filter((_, index) => widths[index] <= narrowest * 1.5 + 2)
    .flatMap((scan) => {
      // A turn must take the start of the scan far away.
      const turns = symmetries.filter(
        (image) => scan.indexOf(image[scan[0]]) >= scan.length / 2 && isInvolution(image),
      );
      const layouts = [...turns.slice(0, 8), undefined].map((turn) => layOut(graph, scan, symmetries, turn, 0));
      return layouts
        .filter(({ halves }) => halves[0].length > 0 && halves[1].some((move) => move !== null && move >= 0))
        .filter((layout) => !turnedSlotsClash(graph, layout))
        .map((layout) => assess(graph, scan, layout));
    });
}

/**
 * Whether some symmetry is already known to map every profile that starts with these degrees to a lesser one.
 * It must compare as `stillTied` in the kernel does, which would give such a shard nothing to count.
 */
function isNeverLeast({ compared, symmetries }: Layout, degrees: number[]): boolean {
  return symmetries.some(({ sources, swaps }) => {
    for (const [index, place] of compared.entries()) {
      if (Math.max(place, sources[index]) >= degrees.length) break;
      const image = swaps ? 2 - degrees[sources[index]] : degrees[sources[index]];
      if (image !== degrees[place]) return image < degrees[place];
    }
    return false;
  });
}

/** Shards repeat each other's work until their vertices have settled, so they fix only those that settle early. */
function shardDepth(graph: HubGraph, { layout, last }: Candidate): number {
  const rounds = settlingRounds(graph, layout.halves);
  const halfway = (rounds[layout.seam[0]] + layout.halves[0].length - 1) / 2;
  const early = Math.max(
    2,
    layout.seam.findIndex((vertex) => rounds[vertex] >= halfway),
  );
  const wanted = 2 * STATES_FOR_DEEPER_SHARDS.filter((states) => last > states).length;
  return Math.min(wanted, early + (last > STATES_FOR_LATE_SHARDS ? 2 : 0));
}

function shardsFor(graph: HubGraph, candidate: Candidate): FrontierShard[] {
  const { layout, work } = candidate;
  const depth = shardDepth(graph, candidate);
  const lowerLinks = new Set(linksByMove(graph, layout.halves[0]).flat());
  // A degree is likelier the more ways there are to choose it, and a path end makes for larger blocks.
  const options = layout.seam.slice(0, depth).map((vertex) => {
    const lower = graph.linksAt[vertex].filter((link) => lowerLinks.has(link)).length;
    const upper = graph.linksAt[vertex].length - lower;
    const ways = [(upper * (upper - 1)) / 2, lower * upper, (lower * (lower - 1)) / 2];
    return range(3)
      .filter((degree) => ways[degree] > 0)
      .map((degree) => ({ degree, weight: Math.sqrt(ways[degree]) * (degree === 1 ? 1.6 : 1) }));
  });
  const shards = product(options)
    .map((choices) => ({
      degrees: choices.map(({ degree }) => degree),
      weight: choices.reduce((weight, choice) => weight * choice.weight, 1),
    }))
    .filter(({ degrees }) => !isNeverLeast(layout, degrees));
  const unit = work / STATES_A_MICROSECOND / sum(shards.map(({ weight }) => weight));
  return shards
    .map(({ degrees, weight }) => ({ degrees, cost: Math.ceil(weight * unit) }))
    .sort((a, b) => b.cost - a.cost);
}

const retirementsOf = (moves: readonly Move[]): string => String(moves.filter(retires));

/** Whether two layouts retire the same vertices in the same order, in either half. */
export const shareAnOrder = (one: Layout, other: Layout): boolean =>
  one.halves.some((moves) => moves.some(retires) && other.halves.map(retirementsOf).includes(retirementsOf(moves)));

/** For an independent check, the plan avoids the orders of the layouts in `unlike`, if it can. */
export function planFrontier(original: Instance, unlike: readonly Layout[] = []): FrontierPart {
  const instance = withEndsByColour(original);
  const graph = hubGraphOf(instance.term);
  const candidates = candidatesFor(graph, instance);
  let best = leastBy(candidates, ({ work }) => work);
  if (best.slots > MOST_SLOTS) throw tooWide(Math.min(...candidates.map(({ slots }) => slots)));
  const others = candidates.filter(
    ({ layout, slots }) => slots <= MOST_SLOTS && !unlike.some((used) => shareAnOrder(used, layout)),
  );
  if (others.length > 0) best = leastBy(others, ({ work }) => work);
  const { scan, layout } = best;
  const flipped = assess(
    graph,
    scan,
    layOut(graph, scan, instance.symmetries, layout.turn?.slice(0, instance.term.order), FLIPS),
  );
  if (flipped.work < best.work && !turnedSlotsClash(graph, flipped.layout)) best = flipped;
  if (best.peak > HOPELESS_STATES) {
    const states = `10^${Math.round(Math.log10(best.peak))}`;
    throw overLimit(
      `the board is out of reach: a frontier of ${best.slots} squares means tables of about ${states} states`,
    );
  }
  return { engine: "frontier", term: instance.term, ...best.layout, shards: shardsFor(graph, best) };
}
