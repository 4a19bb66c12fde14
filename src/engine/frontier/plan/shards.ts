// Cuts a layout into shards. A shard fixes the lower half's degrees at the first few seam vertices.

import { product, range, sum } from "../../../base/lists.js";
import type { HubGraph } from "../model/hub-graph.js";
import { linksByMove } from "../model/hub-graph.js";
import type { Layout } from "../model/layout.js";
import type { Workload } from "./workload.js";

export interface FrontierShard {
  degrees: number[];
  cost: number;
  group?: number;
}

/**
 * Whether some symmetry is already known to map every profile that starts with these degrees to a lesser one.
 * It must compare as `stillTied` in the kernel does, which would give such a shard nothing to count.
 */
export function isNeverLeast({ compared, symmetries }: Layout, degrees: number[]): boolean {
  return symmetries.some(({ sources, swaps }) => {
    for (const [index, place] of compared.entries()) {
      if (Math.max(place, sources[index]) >= degrees.length) break;
      const image = swaps ? 2 - degrees[sources[index]] : degrees[sources[index]];
      if (image !== degrees[place]) return image < degrees[place];
    }
    return false;
  });
}

/** In the order of their degrees. Their costs include the trunk's. Those that agree in `groupDepth` degrees are a group. */
export function shardsFor(
  graph: HubGraph,
  layout: Layout,
  { depth, cost }: Workload,
  groupDepth = depth,
): FrontierShard[] {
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
  const groupOf = (degrees: number[]): number =>
    degrees.slice(0, groupDepth).reduce((group, degree) => 3 * group + degree, 0);
  return shards.map(({ degrees, weight }) => ({
    degrees,
    cost: Math.ceil(weight * unit),
    ...(groupDepth < depth && { group: groupOf(degrees) }),
  }));
}
