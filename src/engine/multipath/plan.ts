// A multi-path part, from what a scout has found. A shard is the cycles that contain some edges.

import { leastBy, sum } from "../../base/lists.js";
import type { Term } from "../../graph/term.js";
import type { Case } from "./cases.js";
import { TRIAL_SETTINGS } from "./root.js";
import type { Scout } from "./scout.js";

export type MultipathShard = Case & { cost: number };

export interface MultipathPart {
  engine: "multipath";
  term: Term;
  /** Of the term's cycle graph, as are all edges here. */
  order: number[];
  rivals: number;
  dead: number[];
  shards: MultipathShard[];
}

/** In microseconds. Shards share positions, which a memo finds only within one thread, so they are not made small. */
const LEAST_SHARD_COST = 15_000;
const [LEAST_SHARDS, MOST_SHARDS] = [24, 2048];
const MOST_SPLITS_A_SHARD = 4;
const VERTICES_IN_DESCENTS = 1500;

/** The counts that a scout finished on its way, by their parts' shards. */
export const scoutedCounts = new WeakMap<object, { count: bigint; nodes: number }>();

/** Splits the largest case, again and again. Its branches take its place, so that neighbours stay together. */
function split({ best, root, spare, cost }: Scout): MultipathShard[] {
  spare.load(root.graph, root.dead);
  spare.arrange(best.strategy, TRIAL_SETTINGS);
  const descents = Math.ceil(VERTICES_IN_DESCENTS / root.graph.order);
  const sized = (own: Case): Case & { size: number; isLeaf?: true } => ({
    ...own,
    size: 1 + spare.probe(own.edges, descents),
  });
  const cases = best.cases.map(sized);
  const wanted = Math.min(MOST_SHARDS, Math.max(LEAST_SHARDS, Math.sqrt(cost / LEAST_SHARD_COST) * 8));
  for (let splits = 0; cases.length > 0 && cases.length < wanted && splits < MOST_SPLITS_A_SHARD * wanted; splits++) {
    // Probes mostly fall far short, so a case that has few edges yet is taken to be large.
    const largest = leastBy(cases, ({ size, edges, isLeaf }) =>
      isLeaf ? Infinity : edges.length / 2 - Math.log(size),
    );
    const branches = spare.branches(largest.edges);
    if (branches)
      cases.splice(cases.indexOf(largest), 1, ...branches.map((edges) => sized({ edges, weight: largest.weight })));
    else largest.isLeaf = true;
  }
  const unit = cost / sum(cases.map(({ size }) => Math.sqrt(size)));
  return cases.map(({ edges, weight, size }) => ({ edges, weight, cost: Math.ceil(Math.sqrt(size) * unit) }));
}

export function multipathPartOf(scout: Scout): MultipathPart {
  const { best, root, instance } = scout;
  const shards = best.isDone ? [{ edges: [], weight: 1, cost: scout.cost }] : split(scout);
  if (best.isDone) scoutedCounts.set(shards, { count: best.count, nodes: best.nodes });
  const { order, rivals } = best.strategy;
  return { engine: "multipath", term: instance.term, order: Array.from(order), rivals, dead: root.dead, shards };
}
