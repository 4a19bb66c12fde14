// From the counts of a plan's shards to the result. Every result is built here.

import { VERSION } from "#embedded/version";
import { bigSum, groupBy } from "../base/lists.js";
import type { Counts } from "../engine/engine.js";
import { engineNamed } from "../engine/engines.js";
import { Distribution, rowsIn, sumOfCounts } from "../graph/distribution.js";
import { asDecimal } from "../graph/weights.js";
import { type Answer, answerOf, dividedAsCount, factorsOf, subtotalOf } from "../measure/formula.js";
import type { ProblemFields } from "../problem/problem.js";
import { extremeIn } from "../problem/weighing.js";
import { problemInWords } from "../problem/words.js";
import { type EngineUsed, engineOf, type Plan, shardsOf } from "./plan.js";

/** What a run took. */
export interface Effort {
  threads: number;
  seconds: number;
  /** The positions that a search visited in this run. */
  nodes?: number;
}

export interface CountResult extends ProblemFields, Answer, Effort {
  /** What was counted, in words that follow the number. */
  description: string;
  /** The engine that did most of the counting. */
  engine: EngineUsed;
  /** Of the tourcount that counted. */
  version: string;
  /** With `check`: the second route, in words. */
  checkedBy?: string;
}

/**
 * Every part's numbers in turn, each summed over the shards that have counts.
 * A count by weight has one distribution instead, in which each part is taken as many times as the formula says.
 */
export function totalsOf(plan: Plan, counts: ReadonlyMap<number, Counts>): bigint[] {
  const byPart = groupBy(shardsOf(plan), ({ part }) => part);
  const totals = plan.parts.map(({ term }, part) =>
    sumOfCounts(
      term,
      (byPart.get(part) ?? []).map(({ number }) => counts.get(number) ?? []),
    ),
  );
  if (plan.measure !== "byWeight") return totals.flat();
  const factors = factorsOf(plan.formula, totals.length);
  return totals.reduce((all, own, part) => all.addCounts(own, factors[part]), distributionFor(plan)).counts;
}

const distributionFor = ({ problem }: Plan): Distribution => new Distribution(extremeIn(problem));

/** Adds up the totals of sets of shards that have none in common. */
export const sumOfTotals = (plan: Plan, lists: readonly bigint[][]): bigint[] =>
  plan.measure === "byWeight"
    ? lists.reduce((all, own) => all.addCounts(own), distributionFor(plan)).counts
    : lists[0].map((_, place) => bigSum(lists.map((own) => own[place])));

/** The count that some totals come to, before its division. */
export const subtotalIn = (plan: Plan, totals: readonly bigint[]): bigint =>
  plan.measure === "byWeight" ? totals[0] : subtotalOf(plan.formula, totals);

function answerByWeight({ formula, decimals = 0 }: Plan, totals: readonly bigint[]): Answer {
  const { reason } = formula.answer;
  const byWeight = rowsIn(totals).map(([weight, count]) => ({
    weight: asDecimal(weight, decimals),
    count: dividedAsCount(formula, count),
  }));
  return { count: dividedAsCount(formula, totals[0]), ...(reason && { reason }), byWeight };
}

/** Whether a plan's result says how many positions it visited. */
export const isSearch = ({ parts }: Plan): boolean =>
  parts.length > 0 && Boolean(engineNamed(engineOf(parts)).isSearch);

/** `Object.assign` is many times quicker than spreading, which a stream of small graphs notices. */
export function resultOf(problem: ProblemFields, answer: Answer, engine: EngineUsed, effort: Effort): CountResult {
  const { count } = answer;
  const summary = { count, description: problemInWords(problem, count), engine };
  return Object.assign(Object.assign({}, problem, summary), effort, { version: VERSION }, answer);
}

export const resultOfPlan = (plan: Plan, totals: readonly bigint[], effort: Effort): CountResult =>
  resultOf(
    plan.problem,
    plan.measure === "byWeight" ? answerByWeight(plan, totals) : answerOf(plan.formula, totals),
    engineOf(plan.parts),
    effort,
  );
