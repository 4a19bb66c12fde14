// Cuts a layout into shards. A shard fixes the lower half's degrees at the first few seam vertices.

import { groupBy, product, range, sum } from "../../../base/lists.js";
import type { HubGraph } from "../model/hub-graph.js";
import { linksByMove } from "../model/hub-graph.js";
import type { Layout } from "../model/layout.js";
import type { SharingPrice, Workload } from "./cost.js";
import { DEGREE_SHARES } from "./prices.js";

export interface FrontierShard {
  degrees: number[];
  cost: number;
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

/** The dearest first. Their costs include the trunk's. */
export function shardsFor(graph: HubGraph, layout: Layout, { depth, cost }: Workload): FrontierShard[] {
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
  const unit = cost / sum(shards.map(({ weight }) => weight));
  return shards
    .map(({ degrees, weight }) => ({ degrees, cost: Math.ceil(weight * unit) }))
    .sort((a, b) => b.cost - a.cost);
}

/** One half is held while the other is swept, which takes two tables. */
const TABLES_HELD = 3;

/**
 * The slices that are worth sweeping on in the store, for the wanted shards within them, and that fit in `bytes`:
 * their degrees, the round to go up to, and what their depth saves times their shards' cost. None is within another.
 */
export function slicesToShare(
  shards: readonly FrontierShard[],
  wanted: ReadonlySet<FrontierShard>,
  prices: readonly SharingPrice[],
  bytes: number,
  degrees: number[] = [],
): { degrees: number[]; rounds: number; saving: number }[] {
  const depth = degrees.length;
  const costOf = (some: readonly FrontierShard[]): number => sum(some.map(({ cost }) => cost));
  const wantedShare = costOf(shards.filter((shard) => wanted.has(shard))) / costOf(shards);
  if (depth === prices.length || !wantedShare) return [];
  const [saving, deeperSaving = 0] = prices
    .slice(depth)
    .map(({ cost, replacedCost }) => wantedShare * replacedCost - cost);
  const size = degrees.reduce((all, degree) => all * DEGREE_SHARES[degree], TABLES_HELD * prices[depth].tableBytes);
  // Shards that no slice can hold would not fit a kernel either, so one that stops early is still the better way.
  const fits = size <= bytes || depth === prices.length - 1;
  if (fits && saving > Math.max(0, deeperSaving))
    return [{ degrees, rounds: prices[depth].rounds, saving: saving * costOf(shards) }];
  return [...groupBy(shards, (shard) => shard.degrees[depth])].flatMap(([degree, some]) =>
    slicesToShare(some, wanted, prices, bytes, [...degrees, degree]),
  );
}
