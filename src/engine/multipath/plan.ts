// A multi-path part, from what a race has found. A shard is the cycles that contain some edges.

import type { Pausable } from "../../base/events.js";
import { leastBy, sum } from "../../base/lists.js";
import type { Term } from "../../graph/term.js";
import { type Case, WHOLE } from "./cases.js";
import type { Race } from "./race.js";
import { TRIAL_SETTINGS } from "./root.js";

export type MultipathShard = Case & { cost: number };

export interface MultipathPart {
  engine: "multipath";
  term: Term;
  /** Of the term's cycle graph, as are all edges here. */
  order: number[];
  rivals: number;
  dead: number[];
  shards: MultipathShard[];
  /** If the race's winner reached its end: what it found, and in how many nodes. The one shard then costs nothing more. */
  finished?: { count: string; nodes: number };
}

/** In microseconds. Shards share positions, which a memo finds only within one thread, so they are not made small. */
const LEAST_SHARD_COST = 15_000;
const [LEAST_SHARDS, MOST_SHARDS] = [24, 2048];
const MOST_SPLITS_A_SHARD = 4;
const VERTICES_IN_DESCENTS = 1500;

/** Splits the largest case, again and again. Its branches take its place, so that neighbours stay together. */
function* split({ best, root, spare, cost, budget, nodeCost }: Race): Pausable<MultipathShard[]> {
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
    // A few shards are made whatever they cost, or threads would have nothing to share.
    const work = (branches?.length ?? 1) * descents * root.graph.order * nodeCost + cases.length / 10;
    if (!budget.affords(work) && cases.length >= LEAST_SHARDS) break;
    yield;
    if (branches)
      cases.splice(cases.indexOf(largest), 1, ...branches.map((edges) => sized({ edges, weight: largest.weight })));
    else largest.isLeaf = true;
  }
  const unit = cost / sum(cases.map(({ size }) => Math.sqrt(size)));
  return cases.map(({ edges, weight, size }) => ({ edges, weight, cost: Math.ceil(Math.sqrt(size) * unit) }));
}

export function* multipathPartOf(race: Race): Pausable<MultipathPart> {
  const { best, root, reduction } = race;
  const { order, rivals } = best.strategy;
  const part = {
    engine: "multipath" as const,
    term: reduction.term,
    order: Array.from(order),
    rivals,
    dead: root.dead,
  };
  if (!race.hasCounted) return { ...part, shards: yield* split(race) };
  return {
    ...part,
    shards: [{ ...WHOLE, cost: race.cost }],
    finished: { count: String(best.count), nodes: best.nodes },
  };
}
