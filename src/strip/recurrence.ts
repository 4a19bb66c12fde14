// The generating function of a strip's counts. It is fitted modulo primes, and its integers are put together from those.
// A transfer matrix of S states allows no recurrence of an order above S, so one of order L that holds for S + L terms
// holds for ever: that is the proof, where it is affordable.

import { badInput, overLimit } from "../base/errors.js";
import type { Pausable } from "../base/events.js";
import { finish } from "../base/events.js";
import { grouped } from "../base/grouped.js";
import { bigSum, largest, lazy, omit, range } from "../base/lists.js";
import type { Optional, OptionsOf } from "../base/options.js";
import { option, refused } from "../base/options.js";
import { PROGRESS_OPTIONS, progressReporter } from "../base/progress.js";
import { BOARD_OPTIONS } from "../board/board.js";
import { fixesDirection } from "../graph/demands.js";
import type { Host } from "../host/host.js";
import { RESOURCE_OPTIONS } from "../host/local-host.js";
import { constraintOptions } from "../problem/constraints/list.js";
import type { ProblemFields } from "../problem/problem.js";
import { CONVENTION_OPTIONS, PROBLEM_OPTIONS, parseProblem } from "../problem/problem.js";
import { problemInWords } from "../problem/words.js";
import type { Runs } from "../run/run.js";
import { HEAD_LENGTH, namesAtAnyLength, shapeOf, stripOf } from "./shape.js";
import { inverse, isPrime, largePrimes, MOST_MODULUS } from "./transfer/modular.js";
import type { Residues, Series } from "./transfer/series.js";
import { fitModulo, logCountsOf, RESIDUE_JOB, workAColumn } from "./transfer/series.js";
import { coefficientAt } from "./transfer/term.js";
import { HUB, transferOf } from "./transfer/transfer.js";

type WholeInput = number | bigint | string;

/** In digits, if it is too large for a number. */
const wholeFrom = (least: number): Optional<WholeInput> =>
  option(
    `a whole number from ${least}`,
    (value) =>
      (typeof value === "number" ? Number.isSafeInteger(value) : /^\d{1,1000}$/.test(String(value))) &&
      BigInt(value as WholeInput) >= least,
  );

const BY_LENGTH = "it depends on the strip's length";

export const RECURRENCE_OPTIONS = {
  ...omit(BOARD_OPTIONS, "holes"),
  ...CONVENTION_OPTIONS,
  ...RESOURCE_OPTIONS,
  ...PROGRESS_OPTIONS,
  kind: PROBLEM_OPTIONS.kind,
  ...constraintOptions({ steps: BY_LENGTH, symmetry: BY_LENGTH }),
  distinct: refused("the symmetries of a strip depend on its length"),
  /** The length whose count is wanted. */
  term: wholeFrom(1),
  /** A prime below 2^31, which reaches wider strips; or with `term`, any whole number. */
  modulo: wholeFrom(1),
};

export type RecurrenceOptions = OptionsOf<typeof RECURRENCE_OPTIONS> & { board: string };

export interface RecurrenceResult extends ProblemFields {
  /** In z to the length, lowest first, and in lowest terms. The denominator starts with 1. */
  numerator: bigint[];
  denominator: bigint[];
  degree: number;
  /** The polynomials are modulo this only if it is a prime below 2^31. It is a bigint if no number holds it. */
  modulo?: number | bigint;
  /** The length that was asked for, and its count, modulo `modulo` if there is one. */
  term?: bigint;
  count?: bigint;
  /** The factor by which the counts grow with each column, in the long run. */
  growth: number;
  /** If false, it is only fitted, and checked on `checkedTerms` further terms. */
  proved: boolean;
  checkedTerms: number;
  /** Of the transfer matrix. */
  states: number;
  description: string;
  seconds: number;
}

const MOST_EXACT_ORDER = 2000;
const MOST_ORDER = 200_000;
/** In additions. */
const MOST_PROOF_WORK = 4e9;
const ADDITIONS_A_MICROSECOND = 2000;
const GROWTH_WORK = 1e8;
/** Counts may be zero at lengths that some period does not divide. */
const ANY_PERIOD = 12;

/** A count is about c n^k g^n. Lengths n, 2n and 4n take out c and k. */
function* growthOf(series: Series): Pausable<number> {
  const length = ANY_PERIOD * Math.max(10, Math.min(500, Math.floor(GROWTH_WORK / workAColumn(series) / ANY_PERIOD)));
  const logs = yield* logCountsOf(series, 4 * length + ANY_PERIOD);
  const [once, twice, fourfold] = [1, 2, 4].map((times) =>
    largest(logs.slice(times * length, times * length + ANY_PERIOD)),
  );
  return fourfold === -Infinity ? 0 : Number((2 ** ((fourfold - 2 * twice + once) / length)).toPrecision(6));
}

/** Integers from their residues, each the one nearest to 0. */
class Remainders {
  values: bigint[] = [];
  modulus = 1n;

  /** Returns whether the integers so far already had these residues. */
  add(residues: number[], prime: number): boolean {
    const [big, old] = [BigInt(prime), this.modulus];
    const factor = BigInt(inverse(Number(old % big), prime));
    let isSame = this.values.length > 0;
    this.values = residues.map((residue, index) => {
      const value = this.values[index] ?? 0n;
      const steps = ((((BigInt(residue) - value) % big) + big) * factor) % big;
      isSame &&= steps === 0n;
      return value + old * (2n * steps > big ? steps - big : steps);
    });
    this.modulus *= big;
    return isSame;
  }
}

type Fit = Pick<RecurrenceResult, "numerator" | "denominator" | "proved" | "checkedTerms">;

const tooLong = (most: number, advice: string): Error =>
  overLimit(`the recurrence has an order of over ${grouped(most)}${advice}`);

async function fitOnePrime(
  series: Series,
  prime: number,
  host: Host,
  report: (fraction: number) => void,
): Promise<Fit> {
  const bound = series.transfer.states + 2;
  const proved = 2 * bound * workAColumn(series) < MOST_PROOF_WORK;
  const task = { series, prime, leastTerms: proved ? bound : 0, mostOrder: MOST_ORDER };
  // The order is about a quarter to a half of the states.
  const fit = await finish(
    fitModulo(task, (terms) => report(Math.min(0.99, terms / bound / (proved ? 1.5 : 0.7)))),
    host.yieldToEvents,
  );
  if (!fit) throw tooLong(MOST_ORDER, ", which is the limit");
  return {
    numerator: fit.numerator.map(BigInt),
    denominator: fit.denominator.map(BigInt),
    proved,
    checkedTerms: fit.terms - 2 * fit.order,
  };
}

/** Integers that agree with the counts modulo enough primes agree with them outright. */
async function fitIntegers(
  series: Series,
  growth: () => Promise<number>,
  host: Host,
  report: (fraction: number) => void,
): Promise<Fit> {
  const primes = largePrimes();
  const fitNext = async (leastTerms: number, cost: number): Promise<Residues> => {
    const task = { series, prime: primes.next().value, leastTerms, mostOrder: MOST_EXACT_ORDER };
    const fit = await (cost > 0 ? host.run(RESIDUE_JOB, task, cost) : finish(fitModulo(task), host.yieldToEvents));
    if (!fit) throw tooLong(MOST_EXACT_ORDER, ", too long for exact integers: add `modulo: 1000000007`");
    return fit;
  };
  let { order } = await fitNext(0, 0);
  const bound = series.transfer.states + 2;
  const countBits = Math.log2((await growth()) + 2) * (bound + order);
  const proofWork = (countBits / 30) * (bound + order) * workAColumn(series);
  const proved = proofWork < MOST_PROOF_WORK;
  const largestLog = proved
    ? largest([0, ...(await finish(logCountsOf(series, bound + order + 1), host.yieldToEvents))])
    : 0;
  const cost = (proved ? proofWork : (order * order * workAColumn(series)) / 10) / ADDITIONS_A_MICROSECOND;

  let remainders = new Remainders();
  for (let isDone = false, checkedTerms = 0; ; ) {
    const fits = await Promise.all(range(host.threads).map(() => fitNext(proved ? bound : 0, cost)));
    for (const fit of fits) {
      // A prime that divides the wrong number makes the recurrence look shorter.
      if (fit.order > order) [order, remainders, isDone] = [fit.order, new Remainders(), false];
      if (fit.order < order || isDone) continue;
      const isSame = remainders.add([...fit.numerator, ...fit.denominator], fit.prime);
      const bitsOf = (value: bigint): number => value.toString(2).length;
      const neededBits =
        largestLog + bitsOf(bigSum(remainders.values.map((value) => (value < 0n ? -value : value)))) + 4;
      isDone = isSame && bitsOf(remainders.modulus) > neededBits;
      checkedTerms = fit.terms - 2 * order;
      report(Math.min(0.99, bitsOf(remainders.modulus) / Math.max(neededBits, order)));
    }
    if (isDone)
      return {
        numerator: remainders.values.slice(0, order),
        denominator: remainders.values.slice(order),
        proved,
        checkedTerms,
      };
  }
}

const trimmed = (coefficients: bigint[]): bigint[] =>
  coefficients.slice(0, coefficients.findLastIndex((value) => value !== 0n) + 1);

/** Whether a recurrence is fitted modulo this, and not in integers. */
const isFittingModulus = (modulo: number | bigint | undefined): modulo is number =>
  typeof modulo === "number" && modulo <= MOST_MODULUS && modulo > 1 && isPrime(modulo);

/** In bits, for all the coefficients that an exact term passes through. */
const MOST_TERM_BITS = 2e8;

export async function recurrenceOn(runtime: Runs, options: RecurrenceOptions): Promise<RecurrenceResult> {
  const start = performance.now();
  const strip = stripOf(options?.board);
  const sides = strip.sidesAt(1);
  const board = sides.map((side, axis) => (axis + 3 - sides.length === strip.axis ? "N" : side)).join("x");
  const problems = [HEAD_LENGTH, HEAD_LENGTH + 1].map((length) =>
    parseProblem({ ...options, board: strip.sidesAt(length).join("x") }),
  );
  const [{ demands }] = problems;
  const fields = { ...problems[0].fields, ...namesAtAnyLength(problems), board };
  const [term, modulus] = [options.term, options.modulo].map((own) => (own === undefined ? undefined : BigInt(own)));
  const modulo = modulus !== undefined && modulus <= Number.MAX_SAFE_INTEGER ? Number(modulus) : modulus;
  if (modulo !== undefined && term === undefined && !isFittingModulus(modulo))
    throw badInput(`\`modulo\` must be a prime below 2^31, unless there is a \`term\`, not ${modulo}`);
  const shape = shapeOf(strip, options, problems);
  const report = progressReporter(options.onProgress);

  return runtime.withHost(options, async (host) => {
    const transfer = await finish(transferOf(shape, host), host.yieldToEvents);
    const series = {
      transfer,
      directions: fields.convention === "directed" && !fixesDirection(demands) ? 2 : 1,
      hasLoneVertex:
        shape.isOpen &&
        shape.ahead.length === 1 &&
        (shape.head?.forced ?? []).every(([place, link]) => place === 0 && link === HUB),
    };
    const growthOnce = lazy(() => finish(growthOf(series), host.yieldToEvents));
    const fit = await (isFittingModulus(modulo)
      ? fitOnePrime(series, modulo, host, report)
      : fitIntegers(series, growthOnce, host, report));
    const growth = await growthOnce();
    const [numerator, denominator] = [trimmed(fit.numerator), trimmed(fit.denominator)];
    const termBits = Number(term) * Math.log2(Math.max(1, growth)) * Math.min(Number(term), denominator.length);
    if (modulus === undefined && termBits > MOST_TERM_BITS)
      throw overLimit(`term ${term} has too many digits to work out: add \`modulo\``);
    const count = term && (await finish(coefficientAt(numerator, denominator, term, modulus), host.yieldToEvents));
    report(1);
    return {
      ...fields,
      ...fit,
      numerator: numerator.length > 0 ? numerator : [0n],
      denominator,
      degree: denominator.length - 1,
      ...(modulo !== undefined && { modulo }),
      ...(term && { term, count }),
      growth,
      states: transfer.states,
      description: problemInWords(fields),
      seconds: (performance.now() - start) / 1000,
    };
  });
}
