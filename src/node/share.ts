// One share of a count, for a job array. Every machine makes the same plan and deals it the same way.

import { badInput, quote } from "../base/errors.js";
import { leastBy, omit, range, sum } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { checkedOptions, TEXT } from "../base/options.js";
import { type ProblemFields, parseProblem } from "../problem/problem.js";
import { COUNT_OPTIONS } from "../run/count.js";
import { type EngineUsed, engineOf, type Plan, type ShardRef, shardsOf } from "../run/plan.js";
import { type Effort, subtotalIn } from "../run/result.js";
import { runPlan } from "../run/run.js";
import { withBoardText } from "./files/files.js";
import { NODE_RUNTIME } from "./runtime.js";

const MOST_SHARES = 100_000;

const SHARD_OPTIONS = {
  ...omit(COUNT_OPTIONS, "check"),
  /** "I/N": share I of N, with I from 0. */
  shard: TEXT.wrapped,
};

export type ShardOptions = OptionsOf<typeof SHARD_OPTIONS>;

/** docs/formats.md describes each field. */
export interface ShardResult extends Effort {
  format: "tourcount-shard";
  version: number;
  problem: ProblemFields;
  engine: EngineUsed;
  fingerprint: string;
  shard: number;
  shards: number;
  subtotal: bigint;
  covers: number[];
  partTotals: bigint[];
  plan: string;
  checksum: string;
}

function parseShare(text: string): [number, number] {
  const [, index, shares] = (/^(\d+)\/(\d+)$/.exec(String(text).trim()) ?? []).map(Number);
  if (index < shares && shares <= MOST_SHARES) return [index, shares];
  throw badInput(`\`shard\` must be I/N, with I from 0 to N-1 and N up to ${MOST_SHARES}, not ${quote(text)}`);
}

/** Shards that share work stay together: each share is a run of them, and a shard goes where the middle of its cost falls. */
function dealRuns(shards: ShardRef[], shares: number): number[][] {
  const hands = range(shares).map((): number[] => []);
  const total = sum(shards.map(({ cost }) => cost));
  let before = 0;
  for (const { number, cost } of shards) {
    hands[Math.min(shares - 1, Math.floor((shares * (before + cost / 2)) / total))].push(number);
    before += cost;
  }
  return hands;
}

/** Otherwise the most expensive shard goes first, each to the share with the least so far. These rules are part of the file format. */
function dealShares(plan: Plan, shares: number): number[][] {
  if (shardsOf(plan).some(({ group }) => group !== undefined)) return dealRuns(shardsOf(plan), shares);
  const shards = shardsOf(plan).sort((a, b) => b.cost - a.cost || a.number - b.number);
  const hands = range(shares).map(() => ({ cost: 0, shards: [] as number[] }));
  const inPlay = hands.slice(0, shards.length);
  for (const { number, cost } of shards) {
    const hand = leastBy(inPlay, (candidate) => candidate.cost);
    hand.cost += cost;
    hand.shards.push(number);
  }
  return hands.map((hand) => hand.shards.sort((a, b) => a - b));
}

export async function countShard(options: ShardOptions): Promise<ShardResult> {
  const [shard, shards] = parseShare(checkedOptions("countShard", SHARD_OPTIONS, options).shard);
  return NODE_RUNTIME.withRun(parseProblem(withBoardText(options)), options, async (run) => {
    const { plan } = run;
    const covers = dealShares(plan, shards)[shard];
    if (covers.length === 0)
      options.onNote?.("The plan leaves this share no shard to count, but merge needs its result.");
    const { totals, effort } = await runPlan(run, covers, options);
    const { FORMAT_VERSION, seal } = await import("./files/record.js");
    const { fingerprintOf, packPlan } = await import("./files/plan-file.js");
    return seal({
      format: "tourcount-shard" as const,
      version: FORMAT_VERSION,
      problem: plan.problem,
      engine: engineOf(plan.parts),
      fingerprint: fingerprintOf(plan),
      shard,
      shards,
      subtotal: subtotalIn(plan, totals),
      ...effort,
      covers,
      partTotals: totals,
      plan: packPlan(plan),
    });
  });
}
