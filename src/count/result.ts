// From the counts of a plan's shards to the answer.

import { VERSION } from "#embedded/version";
import { mismatch } from "../base/errors.js";
import { bigSum, chunks, omit, range } from "../base/lists.js";
import { constraintsIn } from "../board/constraints.js";
import type { Weighting } from "../graph/term.js";
import type { EdgeCount } from "./by-edge.js";
import { edgeCounts } from "./by-edge.js";
import type { Engine } from "./choose.js";
import { distinctBySymmetry } from "./classes.js";
import { type Plan, shardsOf } from "./plan.js";
import { type ProblemFields, problemInWords } from "./problem.js";

/** What a run took. */
export interface Effort {
  threads: number;
  seconds: number;
  /** The positions that a search visited in this run. */
  nodes?: number;
}

export interface CountResult extends ProblemFields, Effort {
  count: bigint;
  /** What was counted, in words that follow the number. */
  description: string;
  engine: Engine;
  /** Why the count is zero, where that is known. */
  reason?: string;
  /** Rows from the top, a box's layers one after another. A hole has 0. */
  byStart?: bigint[][];
  /** For each move, the tours that make it: either way, unless the graph is directed. */
  byEdge?: EdgeCount[];
  /** With `distinct`, on anything but a flat board: how many symmetries there are. */
  symmetries?: number;
  /** With `distinct`: how many undirected tours each of the board's symmetries maps to themselves. */
  fixedBy?: Record<string, bigint>;
  /** With `distinct`: how many of the distinct tours have each kind of symmetry, and no more. */
  bySymmetry?: Record<string, bigint>;
  /** Of the tourcount that counted. */
  version: string;
  /** With `check`: the second route, in words. */
  checkedBy?: string;
}

/** The total of each part, over the shards that have a count. */
export function partTotals(plan: Plan, counts: ReadonlyMap<number, bigint>): bigint[] {
  const totals = plan.parts.map(() => 0n);
  for (const { number, part } of shardsOf(plan)) totals[part] += counts.get(number) ?? 0n;
  return totals;
}

/** As much of a plan as its result needs. */
export type Outline = Omit<Plan, "parts" | "symmetry"> & { parts: readonly Weighting<number | string | bigint>[] };

/** One of the numbers in a part's total. The first is its count. */
const laneOf = (total: bigint, { lanes }: Pick<Weighting, "lanes">, lane: number): bigint =>
  lanes ? BigInt.asUintN(lanes.bits, total >> BigInt(lane * lanes.bits)) : total;

/** The count, times the plan's divisor. */
export const weightedSum = (plan: Outline, totals: readonly bigint[]): bigint =>
  bigSum(
    plan.parts.map((part, index) =>
      part.isAside
        ? 0n
        : laneOf(totals[index], part, 0) *
          BigInt(part.times) *
          BigInt(part.isPooled ? 1 : Math.max(1, part.labels.length)),
    ),
  );

function exactShare(total: bigint, divisor: number): bigint {
  if (total >= 0n && total % BigInt(divisor) === 0n) return total / BigInt(divisor);
  throw mismatch(`the shards add up to ${total}/${divisor}, which is no count: count again with --check`);
}

export function resultOf(plan: Outline, totals: readonly bigint[], effort: Effort): CountResult {
  const total = weightedSum(plan, totals);
  // 2.0.0 rounded large factors, by less than half of the divisor in all.
  const isRounded = plan.parts.some(({ times }) => typeof times === "number" && !Number.isSafeInteger(times));
  const count = isRounded ? (total + BigInt(plan.divisor / 2)) / BigInt(plan.divisor) : exactShare(total, plan.divisor);
  const { problem, engine, reason, group, startGrid, symmetries, moveTable } = plan;
  const result: CountResult = {
    ...problem,
    count,
    description: problemInWords(problem, count),
    engine,
    ...effort,
    version: VERSION,
  };
  if (reason) result.reason = reason;

  const byLabel = new Map<string, bigint>();
  plan.parts.forEach((part, index) => {
    const own = { ...part, pool: part.isPooled ? part.labels.length : 1 };
    [own, ...(part.lanes?.tallies ?? [])].forEach(({ labels, pool, times }, lane) => {
      const each = exactShare(laneOf(totals[index], part, lane), pool) * BigInt(times);
      for (const label of labels) byLabel.set(label, (byLabel.get(label) ?? 0n) + each);
    });
  });
  const labelled = (label: string | number): bigint => byLabel.get(String(label)) ?? 0n;
  if (group) result.fixedBy = Object.fromEntries(group.map((name) => [name, labelled(name)]));
  const bySymmetry =
    result.fixedBy &&
    count > 0n &&
    Object.keys(omit(constraintsIn(problem), "strict")).length === 0 &&
    distinctBySymmetry(problem, result.fixedBy);
  if (bySymmetry) result.bySymmetry = bySymmetry;
  if (startGrid) result.byStart = chunks(range(startGrid[0] * startGrid[1]).map(labelled), startGrid[1]);
  if (symmetries) result.symmetries = symmetries;
  if (moveTable) result.byEdge = edgeCounts(moveTable, count, labelled);
  return result;
}
