// Chooses how many seam vertices a layout's shards fix. Deeper shards are shorter and more, but repeat more of each other's work.

import { range } from "../../../base/lists.js";
import type { Layout } from "../model/layout.js";
import { BOUNDLESS, type Course, LEAST_COST_TO_NEST, type Room } from "./nesting.js";
import { SETTLED, SLICE_SHARES } from "./prices.js";

export interface Workload {
  /** The seam vertices that a shard fixes, and the rounds that come before any cut. */
  depth: number;
  trunkRounds: number;
  /** All of it, and the trunk's part. It is infinite if the slots are too many. */
  cost: number;
  trunkCost: number;
  /** The most that the trunk's store holds at once. */
  storeBytes: number;
}

export type Trunk = Pick<Workload, "trunkRounds" | "trunkCost" | "storeBytes">;

/** What these choices need of the model of cost. */
interface Costs {
  layout: Layout;
  workloadAt(depth: number): Workload;
  courseOf(slice: [depth: number, round: number], shardDepth: number, room: Room): Course;
}

/** Past each of these costs beyond the trunk, a shard should fix one more vertex, if that adds no more than a share. */
const COSTS_FOR_DEEPER_SHARDS = [1e4, 3e4, 1e5, 2e5, 4e5, 7e5];
const [SHARD_ALLOWANCE, GROUP_ALLOWANCE] = [0.08, 0.15];
/** Whatever it adds, a shard should be short enough that a stop loses little. */
const [MOST_SHARD_COST, MOST_DEPTH] = [30e6, 9];
/** What shards for many machines may add, by the estimated cost of counting each alone. */
const DEEPENING_MARGIN = 1.55;

/** With shards as deep as the count's size asks for, unless they would repeat too much. */
export function suitedWorkload(costs: Costs): Workload {
  const seam = costs.layout.seam.length;
  let suited = costs.workloadAt(0);
  let leastCost = suited.cost;
  const wanted = COSTS_FOR_DEEPER_SHARDS.filter((cost) => suited.cost - suited.trunkCost > cost).length;
  for (let depth = 1; depth <= Math.min(wanted, seam); depth++) {
    const deeper = costs.workloadAt(depth);
    leastCost = Math.min(leastCost, deeper.cost);
    if (depth <= 2 || deeper.cost <= leastCost * (1 + SHARD_ALLOWANCE)) suited = deeper;
  }
  const isTooLarge = ({ depth, cost, trunkCost }: Workload): boolean =>
    (cost - trunkCost) * SLICE_SHARES[SETTLED] ** (depth - 1) > MOST_SHARD_COST;
  while (isTooLarge(suited) && suited.depth < Math.min(MOST_DEPTH, seam)) suited = costs.workloadAt(suited.depth + 1);
  return suited;
}

/** With shards that fix more vertices, so that many machines have enough of them, as far as slices can share their work. */
export function deepened(costs: Costs, suited: Workload): Workload {
  if (suited.cost <= LEAST_COST_TO_NEST) return suited;
  const depths = range(Math.min(COSTS_FOR_DEEPER_SHARDS.length, costs.layout.seam.length) + 1).slice(suited.depth + 1);
  const deeper = depths.map((depth) => costs.workloadAt(depth));
  return deeper.findLast(({ cost }) => cost <= suited.cost * DEEPENING_MARGIN) ?? suited;
}

/** The deepest slices that can each start from the trunk, and repeat little of each other's work. */
export function groupDepthOf(costs: Costs, { depth, trunkRounds, cost }: Workload): number {
  if (cost < LEAST_COST_TO_NEST) return depth;
  const costFrom = (own: number): number => costs.courseOf([own, trunkRounds], depth, BOUNDLESS).cost;
  return range(depth + 1).findLast((own) => costFrom(own) <= (1 + GROUP_ALLOWANCE) * costFrom(0)) as number;
}
