// An answer is made of sums of counts. Measures write it with the terms that are still to be counted; a plan keeps it as
// a formula, which is plain data; and once shards have given the counts, the formula gives the answer's numbers.

import { mismatch } from "../base/errors.js";
import { bigSum, range } from "../base/lists.js";
import type { Reduction, Tally } from "../graph/term.js";

export interface WeightCount {
  weight: number;
  count: bigint;
}

/** Every result's numbers, as they are or as something that stands for each. */
export interface Answer<Num = bigint> {
  count: Num;
  /** Why the count is zero, where that is known. */
  reason?: string;
  /** With `distinct`: how many undirected tours each of the board's symmetries maps to themselves. */
  fixedBy?: Record<string, Num>;
  /** With `distinct`: how many of the distinct tours have each kind of symmetry, and no more. */
  bySymmetry?: Record<string, Num>;
  /** Rows from the top, a box's layers one after another. A hole has 0. */
  byStart?: Num[][];
  /** With `distinct`, on anything but a flat board: how many symmetries there are. */
  symmetries?: number;
  /** For each move, the tours that make it: either way, unless the graph is directed. */
  byEdge?: { from: string; to: string; count: Num }[];
  /** For each weight that some tour has, in rising order, how many do. Which those are, only the count shows. */
  byWeight?: WeightCount[];
}

function mapAnswer<From, To>(answer: Answer<From>, change: (number: From) => To): Answer<To> {
  const { count, reason, fixedBy, bySymmetry, byStart, symmetries, byEdge } = answer;
  const named = (record: Record<string, From>): Record<string, To> =>
    Object.fromEntries(Object.entries(record).map(([name, own]) => [name, change(own)]));
  return {
    count: change(count),
    ...(reason && { reason }),
    ...(fixedBy && { fixedBy: named(fixedBy) }),
    ...(bySymmetry && { bySymmetry: named(bySymmetry) }),
    ...(byStart && { byStart: byStart.map((row) => row.map(change)) }),
    ...(symmetries && { symmetries }),
    ...(byEdge && { byEdge: byEdge.map((edge) => ({ ...edge, count: change(edge.count) })) }),
  };
}

/** What an engine is asked for: the count of a reduction's tours, and then each tally's sum over them. */
export interface Request {
  reduction: Reduction;
  tallies?: Tally[];
}

/** A number that is not known yet: one of a source's, or a sum of others with a constant, over a divisor. */
export type Unknown<From extends object = Request> =
  | { source: From; place: number }
  | { addends: (readonly [Unknown<From>, bigint])[]; divisor: bigint; constant?: bigint; isRounded?: true };

export const sumOf = <From extends object = Request>(
  addends: (readonly [Unknown<From>, bigint])[],
  divisor = 1n,
): Unknown<From> => ({ addends, divisor });

export const ZERO: Unknown<never> = sumOf<never>([]);

export const countOf = (reduction: Reduction): Unknown => ({ source: { reduction }, place: 0 });

/** The tours of all these reductions, each so many times. */
export const toursOf = (reductions: readonly Reduction[], times = 1n): Unknown =>
  sumOf(reductions.map((reduction) => [countOf(reduction), times]));

/**
 * Numbers are named by their places in one list: first each part's count and tallies, and then each of the `sums`.
 * A sum adds up earlier numbers, each times a factor. All its figures are in digits.
 */
export interface Formula {
  sums: { addends: [place: number, factor: string][]; divisor: string; constant?: string; isRounded?: true }[];
  answer: Answer<number>;
}

/** The formula, and the sources that it takes its first numbers from, which start with those that are `given`. */
export function formulaOf<From extends { tallies?: readonly unknown[] }>(
  answer: Answer<Unknown<From>>,
  given: From[] = [],
): [Formula, From[]] {
  const sources = new Set(given);
  const sums = new Set<Unknown<From>>();
  // Without recursion, since one move's count may follow from thousands of others in a chain.
  const visit = (root: Unknown<From>): void => {
    for (const stack = [{ unknown: root, next: 0 }]; stack.length > 0; ) {
      const top = stack[stack.length - 1];
      const { unknown } = top;
      const addend = "source" in unknown || sums.has(unknown) ? undefined : unknown.addends[top.next++];
      if (addend) stack.push({ unknown: addend[0], next: 0 });
      else if (stack.pop() && "source" in unknown) sources.add(unknown.source);
      else sums.add(unknown);
    }
  };
  const whole = "source" in answer.count ? { ...answer, count: sumOf([[answer.count, 1n]]) } : answer;
  mapAnswer(whole, visit);
  const places = new Map<From | Unknown<From>, number>();
  let next = 0;
  for (const source of sources) {
    places.set(source, next);
    next += 1 + (source.tallies?.length ?? 0);
  }
  for (const sum of sums) places.set(sum, next++);
  const placeOf = (unknown: Unknown<From>): number =>
    "source" in unknown ? (places.get(unknown.source) as number) + unknown.place : (places.get(unknown) as number);
  const stored = [...sums].flatMap((sum): Formula["sums"] => {
    if ("source" in sum) return [];
    const addends = sum.addends.map(([addend, factor]): [number, string] => [placeOf(addend), String(factor)]);
    return [{ addends, divisor: String(sum.divisor), constant: sum.constant?.toString(), isRounded: sum.isRounded }];
  });
  return [{ sums: stored, answer: mapAnswer(whole, placeOf) }, [...sources]];
}

/** Each sum before its division, and then all the numbers. */
function evaluate({ sums }: Formula, counts: readonly bigint[]): [dividends: bigint[], numbers: bigint[]] {
  const numbers = [...counts];
  const dividends = sums.map(({ addends, divisor, constant = "0", isRounded }) => {
    const dividend = BigInt(constant) + bigSum(addends.map(([place, factor]) => numbers[place] * BigInt(factor)));
    numbers.push((dividend + (isRounded ? BigInt(divisor) / 2n : 0n)) / BigInt(divisor));
    return dividend;
  });
  return [dividends, numbers];
}

/** How many times each of the first `numbers` goes into the count, before its division. */
export const factorsOf = (formula: Formula, numbers: number): bigint[] =>
  range(numbers).map((place) =>
    subtotalOf(
      formula,
      range(numbers).map((other) => BigInt(other === place)),
    ),
  );

/** The count before its division. This is linear, so it serves the counts of only some shards too. */
export const subtotalOf = (formula: Formula, counts: readonly bigint[]): bigint =>
  evaluate(formula, counts)[0][formula.answer.count - counts.length];

const noCount = (figure: string): Error =>
  mismatch(`the shards add up to ${figure}, which is no count: count again with \`check\``);

/** For a formula whose count is its last sum. */
export function dividedAsCount({ sums }: Formula, subtotal: bigint): bigint {
  const divisor = BigInt(sums[sums.length - 1].divisor);
  if (subtotal % divisor !== 0n || subtotal < 0n) throw noCount(`${subtotal}/${divisor}`);
  return subtotal / divisor;
}

export function answerOf(formula: Formula, counts: readonly bigint[]): Answer {
  const [dividends, numbers] = evaluate(formula, counts);
  for (const [index, { divisor, isRounded }] of formula.sums.entries())
    if (!isRounded && dividends[index] % BigInt(divisor) !== 0n) throw noCount(`${dividends[index]}/${divisor}`);
  const { bySymmetry, ...answer } = mapAnswer(formula.answer, (place) => {
    if (numbers[place] < 0n) throw noCount(String(numbers[place]));
    return numbers[place];
  });
  return bySymmetry && answer.count > 0n ? { ...answer, bySymmetry } : answer;
}
