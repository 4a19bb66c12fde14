// From the counts of a plan's shards to the result. Every result is built here.

import { VERSION } from "#embedded/version";
import { range } from "../base/lists.js";
import type { Counts } from "../engine/engine.js";
import { engineNamed } from "../engine/engines.js";
import { type Answer, answerOf } from "../measure/formula.js";
import type { ProblemFields } from "../problem/problem.js";
import { problemInWords } from "../problem/words.js";
import { type EngineUsed, engineOf, type Plan, shardsOf, widthOfPart } from "./plan.js";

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

/** Every part's numbers in turn, each summed over the shards that have counts. */
export function totalsOf(plan: Plan, counts: ReadonlyMap<number, Counts>): bigint[] {
  const totals = plan.parts.map((part) => range(widthOfPart(part)).map(() => 0n));
  for (const { number, part } of shardsOf(plan))
    for (const [place, count] of counts.get(number)?.entries() ?? []) totals[part][place] += count;
  return totals.flat();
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
  resultOf(plan.problem, answerOf(plan.formula, totals), engineOf(plan.parts), effort);
