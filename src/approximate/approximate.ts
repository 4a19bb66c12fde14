// An unbiased estimate of a count, from independent random sweeps. Their spread gives its error.

import { overLimit } from "../base/errors.js";
import { finish } from "../base/events.js";
import { largest, range, smallest, sum } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { refused, SECONDS, SEED, whole } from "../base/options.js";
import { PROGRESS_OPTIONS, progressReporter } from "../base/progress.js";
import type { Term } from "../graph/term.js";
import type { Host } from "../host/host.js";
import { reserveForGraph } from "../host/host.js";
import type { Hosts } from "../host/local-host.js";
import { RESOURCE_OPTIONS } from "../host/local-host.js";
import { factorsOf, formulaOf } from "../measure/formula.js";
import { answerFor } from "../measure/measure.js";
import { constraintOptions } from "../problem/constraints/list.js";
import type { Problem, ProblemFields } from "../problem/problem.js";
import { PROBLEM_OPTIONS, parseProblem } from "../problem/problem.js";
import { problemInWords } from "../problem/words.js";
import { bytesAState, RANDOM_SWEEP_JOB } from "./kernel.js";
import type { RandomProgram } from "./program.js";
import { compileRandom } from "./program.js";

const [LEAST_STATES, USUAL_LEAST_STATES, MOST_STATES] = [256, 4096, 2 ** 22];
const MOST_RUNS = 1e6;

export const APPROXIMATE_OPTIONS = {
  ...PROBLEM_OPTIONS,
  ...RESOURCE_OPTIONS,
  ...PROGRESS_OPTIONS,
  byStart: refused("use `from`"),
  byEdge: refused("use `through`"),
  ...constraintOptions({
    symmetry: "count those, which is far quicker than counting all",
    steps: "a random sweep does not number a tour's steps",
  }),
  distinct: refused("divide by the number of symmetries"),
  /** Seconds. Default: 5, or no limit with `runs`. */
  timeLimit: SECONDS,
  runs: whole(1, MOST_RUNS),
  /** Default: 1. */
  seed: SEED,
  /** How many states each run keeps. Default: as many as suit the problem. */
  states: whole(2, MOST_STATES),
};

export type ApproximateOptions = OptionsOf<typeof APPROXIMATE_OPTIONS>;

export interface Approximation extends ProblemFields {
  /** Such as "1.07e26", with the digits that its error supports. Null if no tour was found, which proves nothing. */
  approximate: string | null;
  /** Null with no tour, and where the count is proved to be 0. */
  log10: number | null;
  /** One standard error, widened where the runs are few so that two of them still cover 19 cases in 20. Null where the runs are too few to show one. */
  relativeError: number | null;
  runs: number;
  seed: number;
  states: number;
  /** Why the estimate or its error is not to be trusted, if it is not. */
  warning?: string;
  /** Why the count is zero, where that is known. */
  reason?: string;
  description: string;
  threads: number;
  seconds: number;
}

const DEFAULT_TIME_LIMIT = 5;
/** In states taken through a step: the most for a run by default, and what makes a task worth sending to a thread. */
const MOST_RUN_WORK = 2e7;
const TASK_WORK = 5e5;
/** In microseconds, for a state taken through a step that gives it at most so many children. */
const [COST_A_STATE, USUAL_CHILDREN] = [0.02, 40];
const MOST_TABLE_BYTES = 2 ** 27;
/** A few heavy runs mean that heavier ones have been missed. */
const LEAST_EFFECTIVE_RUNS = 7;
const LEAST_EFFECTIVE_SHARE = 0.2;
const MOST_DIGITS = 6;

/** A run's estimate is the sum of `times` times e to the `log`, over the terms. */
type RunTerms = { times: number; log: number }[];

/** A term of one or two vertices, which no sweep can hold. */
function tinyCount({ order, edges, ends }: Term): number {
  const [first = [], last = first] = ends;
  if (order === 1) return Number(first.length > 0 && last.length > 0);
  const directions = [0, 1].filter((start) => first.includes(start) && last.includes(1 - start)).length;
  return (edges.length * directions) / (ends.length === 1 ? 2 : 1);
}

/** The error grows with a sweep's length and width, and so should its states. They depend on the problem alone. */
function suitedStates(programs: RandomProgram[]): number {
  const suited = programs.map((program) => {
    const affordable = Math.min(MOST_RUN_WORK / program.tourLinks, MOST_TABLE_BYTES / bytesAState(program));
    return Math.min(Math.max(USUAL_LEAST_STATES, (program.tourLinks * program.slots) / 2), affordable);
  });
  return Math.floor(Math.max(LEAST_STATES, smallest([MOST_STATES, ...suited])));
}

/** The last digit is as large as the error, or a little smaller. */
export function withSupportedDigits(log10: number, relativeError: number): string {
  const mantissa = 10 ** (log10 - Math.floor(log10));
  const decimals = Math.max(0, Math.min(MOST_DIGITS - 1, Math.floor(-Math.log10(mantissa * relativeError) + 0.7)));
  const [digits, carry] = mantissa.toExponential(decimals).split("e");
  return `${digits}e${Math.floor(log10) + Number(carry)}`;
}

/** Student's t over the normal's value, at two standard deviations, by the Cornish-Fisher series. */
export const studentFactor = (freedom: number): number =>
  1 + 1.25 / freedom + 1.531 / freedom ** 2 + 1.43 / freedom ** 3 + 1.775 / freedom ** 4.5;

function summaryOf(runs: RunTerms[]): Pick<Approximation, "approximate" | "log10" | "relativeError" | "warning"> {
  const top = largest(runs.flat().map(({ log }) => log));
  const values = runs.map((terms) => sum(terms.map(({ times, log }) => times * Math.exp(log - top))));
  const mean = sum(values) / values.length;
  if (!(mean > 1e-9)) {
    const warning = "no tour was found, which does not show that there is none: try more `states`, or find";
    return { approximate: null, log10: null, relativeError: null, warning };
  }
  const squares = sum(values.map((value) => (value / mean - 1) ** 2));
  const relativeError =
    values.length > 1
      ? studentFactor(values.length - 1) * Math.sqrt(squares / (values.length - 1) / values.length)
      : null;
  const effectiveRuns = values.length / (1 + squares / values.length);
  const log10 = (top + Math.log(mean)) / Math.LN10;
  const warning =
    (effectiveRuns < LEAST_EFFECTIVE_SHARE * values.length &&
      "a few runs make most of it, so it is probably too low, and its error too small: raise `states`") ||
    (effectiveRuns < LEAST_EFFECTIVE_RUNS && "there are too few runs to judge its error: raise `timeLimit` or `runs`");
  return {
    approximate: withSupportedDigits(log10, relativeError ?? 1),
    log10,
    relativeError,
    ...(warning && { warning }),
  };
}

export async function approximateWith(
  problem: Problem,
  host: Host,
  options: Omit<ApproximateOptions, "kind">,
): Promise<Approximation> {
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const { seed = 1, runs: mostRuns = MOST_RUNS } = options;
  const timeLimit = options.timeLimit ?? (options.runs === undefined ? DEFAULT_TIME_LIMIT : Infinity);
  reserveForGraph(problem.graph, host);
  const [formula, requests] = formulaOf(await finish(answerFor(problem, { obstacles: true }), host.yieldToEvents));
  const factors = factorsOf(formula, requests.length);
  const summands = requests.map(({ reduction }, place) => ({ ...reduction, times: factors[place] }));
  const swept = summands.filter(({ term }) => term.order >= 3);
  const tiny = summands
    .filter(({ term }) => term.order < 3)
    .map(({ term, times }) => ({ times: Number(times), log: Math.log(tinyCount(term)) }));
  const programs: RandomProgram[] = [];
  for (const summand of swept) programs.push(await compileRandom(summand, host.yieldToEvents));
  const states = options.states ?? suitedStates(programs);
  const bytes = states * largest([0, ...programs.map(bytesAState)]);
  if (bytes > 2 ** 31) throw overLimit(`\`states\` ${states} is too many for this frontier: use fewer`);
  host.reserve(bytes * host.threads, `keeping ${states} states a thread`);

  const runWork = states * sum([1, ...programs.map(({ tourLinks }) => tourLinks)]);
  const batchSize = Math.ceil(TASK_WORK / runWork);
  const stateCost = COST_A_STATE * largest([1, ...programs.map(({ mostChildren }) => mostChildren / USUAL_CHILDREN)]);
  const cost = Math.min(runWork * mostRuns * stateCost, (timeLimit * 1e6) / 3);
  const report = progressReporter(options.onProgress);
  const runs: RunTerms[] = [];
  let next = 0;
  /** Runs that all agree have kept every state, and more would tell nothing. */
  const isSettled = (): boolean =>
    options.runs === undefined &&
    runs.length >= 16 &&
    runs.every((terms) => terms.every(({ log }, term) => Number.isFinite(log) && log === runs[0]?.[term].log));
  // Every run that is begun is finished, so that those that count are always the first so many.
  const lane = async (): Promise<void> => {
    while (summands.length > 0 && next < mostRuns && (next < 2 || (elapsed() < timeLimit && !isSettled()))) {
      const numbers = range(Math.min(batchSize, mostRuns - next)).map(() => next++);
      const logs: number[][] = [];
      for (const program of programs)
        logs.push(await host.run(RANDOM_SWEEP_JOB, { program, states, seed, runs: numbers, build: "shipped" }, cost));
      for (const [index, run] of numbers.entries())
        runs[run] = [...tiny, ...swept.map(({ times }, term) => ({ times: Number(times), log: logs[term][index] }))];
      report(Math.max(next / mostRuns, elapsed() / timeLimit));
    }
  };
  await host.forEach(range(host.threads), lane);
  const figures =
    summands.length > 0
      ? summaryOf(runs)
      : { approximate: "0", log10: null, relativeError: 0, reason: formula.answer.reason ?? "no end is possible" };
  const effort = { threads: host.threadsUsed, seconds: elapsed() };
  return {
    ...problem.fields,
    ...figures,
    runs: runs.length,
    seed,
    states,
    description: problemInWords(problem.fields),
    ...effort,
  };
}

export async function approximateOn(runtime: Hosts, options: ApproximateOptions): Promise<Approximation> {
  const problem = parseProblem(options);
  return runtime.withHost(options, (host) => approximateWith(problem, host, options));
}
