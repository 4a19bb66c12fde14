// Adds up shard results, and only if they are all of one plan, each once, and whole.

import * as v from "valibot";
import { badInput } from "../base/errors.js";
import { groupBy, inWords, range, sum } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { checkedOptions, isText, listOf, option, TEXT } from "../base/options.js";
import { SignedDigits, Whole } from "../base/shapes.js";
import { MOST_BYTES } from "../base/text.js";
import { type Plan, shardsOf, widthOfPart } from "../run/plan.js";
import { type CountResult, isSearch, resultOfPlan, sumOfTotals } from "../run/result.js";
import { fileInWords, readText } from "./files/files.js";
import { countsOfPart } from "./files/old-plan.js";
import { areOfOneProblem, planInWords, unpackPlan } from "./files/plan-file.js";
import { canonicalJson, requireKnownVersion, unseal } from "./files/record.js";
import { shardRecordsIn } from "./files/shard-log.js";
import type { ShardResult } from "./share.js";

const MERGE_OPTIONS = {
  /** Paths of files that hold results, with anything else around them. "-" is standard input. */
  files: option<readonly string[]>("a list of paths", listOf(isText)),
  /** The text that "-" stands for, if the caller has read it already. */
  standardInput: TEXT,
  /** What `countShard` returned, or the text that `count --shard` printed. */
  shards: option<readonly (ShardResult | string)[]>("a list of results", Array.isArray),
};

export type MergeOptions = OptionsOf<typeof MERGE_OPTIONS>;

const ShardRecord = v.object({
  format: v.literal("tourcount-shard"),
  fingerprint: v.string(),
  shard: Whole,
  shards: Whole,
  threads: Whole,
  seconds: v.number(),
  nodes: v.optional(v.number()),
  covers: v.array(Whole),
  partTotals: v.array(SignedDigits),
  plan: v.string(),
});

type Share = v.InferOutput<typeof ShardRecord> & { place: string };

function sharesIn(text: string, name: string): Share[] {
  if (!text.trim()) throw badInput(`${name} is empty: count its share again`);
  const found = shardRecordsIn(text);
  if (found.length === 0) throw badInput(`${name} holds no shard result: merge what count \`shard\` prints`);
  return found.map(({ line, record }) => {
    const place = `${name} line ${line}`;
    if (record) requireKnownVersion(record, place);
    const share = unseal(ShardRecord, record);
    if (!share || share.shard >= share.shards) throw badInput(`${place} is a damaged record: count that share again`);
    return { ...share, place };
  });
}

const planOf = ({ plan, fingerprint, place }: Share): Plan => unpackPlan(plan, fingerprint, place);

function requireOnePlan(shares: Share[], plan: Plan): void {
  const [first] = shares;
  const stranger = shares.find(({ fingerprint }) => fingerprint !== first.fingerprint);
  if (stranger) {
    const other = planOf(stranger);
    if (!areOfOneProblem(plan, other)) {
      throw badInput(`${stranger.place} is of another problem than ${first.place}: ${planInWords(other)}`);
    }
    throw badInput(
      `${stranger.place} is of another plan than ${first.place}: count it again with \`plan: FILE\`, naming a good shard file`,
    );
  }
  const otherCut = shares.find(({ shards }) => shards !== first.shards);
  if (otherCut)
    throw badInput(
      `${otherCut.place} is one of ${otherCut.shards} shares, but ${first.place} is one of ${first.shards}`,
    );
}

/** Before version 3, a part had one total whatever its tallies. */
function totalsIn({ partTotals }: Share, plan: Plan): bigint[] {
  const totals = partTotals.map(BigInt);
  return totals.length === plan.parts.length && plan.measure !== "byWeight"
    ? totals.flatMap((total, part) => countsOfPart(plan, part, [total]) ?? [])
    : totals;
}

function requireEachOnce(shares: Share[], plan: Plan): void {
  const byIndex = groupBy(shares, ({ shard }) => shard);
  const named = (index: number): string => `${index}/${shares[0].shards}`;
  const repeats = [...byIndex].filter(([, same]) => same.length > 1);
  const missing = range(shares[0].shards).filter((index) => !byIndex.has(index));
  const places = (same: Share[]): string =>
    inWords(
      same.map(({ place }) => place),
      3,
    );
  const faults = [
    repeats.length > 0 &&
      `repeated shares: ${inWords(
        repeats.map(([index, same]) => `${named(index)} (${places(same)})`),
        3,
      )}`,
    missing.length > 0 && `missing shares: ${inWords(missing.map(named), 32)}`,
  ].filter(Boolean);
  if (faults.length > 0) throw badInput(`${faults.join("; ")}; merge needs the result of each --shard I/N once`);

  const covered = shares.flatMap(({ covers }) => covers).sort((a, b) => a - b);
  const isWhole = shares.every((share) => {
    const { length } = totalsIn(share, plan);
    return plan.measure === "byWeight" ? length % 2 === 1 : length === sum(plan.parts.map(widthOfPart));
  });
  if (!isWhole || String(covered) !== String(range(shardsOf(plan).length))) {
    throw badInput("these shares do not cover their plan exactly once: count them again with one version of tourcount");
  }
}

export function merge(options: MergeOptions): CountResult {
  const { files = [], shards = [], standardInput } = checkedOptions("mergeShards", MERGE_OPTIONS, options);
  if (standardInput !== undefined && !files.includes("-")) throw badInput('standardInput needs "-" among the files');
  const textOf = (path: string): string =>
    (path === "-" ? standardInput : undefined) ?? readText(path, MOST_BYTES.shards);
  const shares = [
    ...files.flatMap((path) => sharesIn(textOf(path), fileInWords(path))),
    ...shards.flatMap((shard, index) =>
      sharesIn(typeof shard === "string" ? shard : canonicalJson(shard), `shards[${index}]`),
    ),
  ];
  if (shares.length === 0) throw badInput("there are no shard results to merge");
  const plan = planOf(shares[0]);
  requireOnePlan(shares, plan);
  requireEachOnce(shares, plan);

  const totals = sumOfTotals(
    plan,
    shares.map((share) => totalsIn(share, plan)),
  );
  const total = (field: "threads" | "seconds" | "nodes"): number => sum(shares.map((share) => share[field] ?? 0));
  const nodes = isSearch(plan) ? { nodes: total("nodes") } : {};
  return resultOfPlan(plan, totals, { threads: total("threads"), seconds: total("seconds"), ...nodes });
}
