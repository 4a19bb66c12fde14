// How often Warnsdorff's rule makes an open tour, from each square or from one position.

import { badInput } from "../../base/errors.js";
import { yielderFor } from "../../base/events.js";
import { chunks, range, sum } from "../../base/lists.js";
import type { OptionsOf } from "../../base/options.js";
import { choice, isText, listOf, option, SEED, SIGNAL } from "../../base/options.js";
import { PROGRESS_OPTIONS, progressReporter } from "../../base/progress.js";
import { seededRandom } from "../../base/random.js";
import { fieldsWithNames, requireUndirected } from "../../board/labelled-graph.js";
import type { BoardFields } from "../../board/notation.js";
import { orbitsOf } from "../../graph/symmetry.js";
import { readRun, SQUARES } from "../../problem/constraints/squares.js";
import { GRAPH_OPTIONS, parseGraph } from "../../read/input.js";
import { rankedNeighbours } from "./ties.js";
import type { TieBreak } from "./walker.js";
import { Walker } from "./walker.js";

const TIES = ["random", "first", "outermost"] as const;

export const WARNSDORFF_OPTIONS = {
  ...GRAPH_OPTIONS,
  ...PROGRESS_OPTIONS,
  /** "random" (the default), the "first" move in reading order, or the "outermost" square (and of those the first). */
  ties: choice(TIES),
  /** In place of `ties`: the (row, column) steps in the order that breaks ties, as in "1,2 2,1 -1,2 ...". */
  moveOrder: option<string | readonly (readonly number[])[]>(
    "a list of steps",
    (value) => isText(value) || listOf(listOf(Number.isInteger))(value),
  ),
  /** For the sample, where there is one. Default: 1. */
  seed: SEED,
  prefix: SQUARES,
  signal: SIGNAL,
};

export type WarnsdorffOptions = OptionsOf<typeof WARNSDORFF_OPTIONS>;

export interface WarnsdorffResult extends BoardFields {
  ties: (typeof TIES)[number] | "ordered";
  /** From 0 to 1: the mean over all start squares, or the chance from the prefix. */
  successRate: number;
  /** If false, the rates are from `samples` walks, and `standardError` is that of `successRate`. */
  exact: boolean;
  samples?: number;
  standardError?: number;
  /** Rows from the top, with null for a hole. Absent with a prefix. */
  byStart?: (number | null)[][];
  /** With a prefix: each move from its end, and how many moves lead on from there. */
  moves?: { square: string; onward: number }[];
}

const MOST_SQUARES = 40_000;
/** The exact chance is worked out by recursion, a level a square. */
const MOST_SQUARES_FOR_EXACT = 2000;
const MOST_TREE_NODES = 1e8;
const SAMPLE_STEPS = 2e7;
const [PROBE_WALKS, MOST_WALKS] = [8, 20_000];
/** Each start gets a few walks, or on the largest boards one. */
const FEW_WALKS = 8;
const MOST_STEPS = 2e8;

/** A position, and the start squares that it speaks for. */
interface Start {
  prefix: number[];
  alike: number[];
}

type Watch = Pick<WarnsdorffOptions, "signal" | "onProgress">;

interface Rates {
  rates: number[];
  /** For each start; absent if the rates are exact. */
  walks?: number;
}

async function forEachStart(
  starts: Start[],
  { signal, onProgress }: Watch,
  measure: (prefix: number[]) => number,
): Promise<number[]> {
  const values: number[] = [];
  const [giveWay, report] = [yielderFor(signal), progressReporter(onProgress)];
  for (const { prefix } of starts) {
    await giveWay();
    report(values.push(measure(prefix)) / starts.length);
  }
  return values;
}

async function randomRates(walker: Walker, starts: Start[], seed: number, watch: Watch): Promise<Rates> {
  const order = walker.neighbours.length;
  const pickBy =
    (random: () => number): TieBreak =>
    (tied, count) =>
      tied[Math.floor(random() * count)];
  const meanOf = (walks: number, pick: TieBreak, field: "isTour" | "treeSize"): Promise<number[]> =>
    forEachStart(
      starts,
      watch,
      (prefix) => sum(range(walks).map(() => Number(walker.walk(prefix, pick)[field]))) / walks,
    );

  // These probes have a seed of their own, so that the user's does not decide whether the answer is exact.
  if (
    order <= MOST_SQUARES_FOR_EXACT &&
    sum(await meanOf(PROBE_WALKS, pickBy(seededRandom(0)), "treeSize")) < MOST_TREE_NODES
  ) {
    const budget = { nodes: MOST_TREE_NODES };
    const rates = await forEachStart(starts, watch, (prefix) => walker.chanceFrom(walker.begin(prefix), budget));
    if (budget.nodes >= 0) return { rates };
  }
  const walksIn = (steps: number): number => Math.floor(steps / order / starts.length);
  const walks = Math.max(1, Math.min(FEW_WALKS, walksIn(MOST_STEPS)), Math.min(MOST_WALKS, walksIn(SAMPLE_STEPS)));
  return { rates: await meanOf(walks, pickBy(seededRandom(seed)), "isTour"), walks };
}

export async function warnsdorff(options: WarnsdorffOptions): Promise<WarnsdorffResult> {
  const graph = parseGraph(options, { job: "warnsdorff", vertices: MOST_SQUARES });
  requireUndirected(graph, "warnsdorff");
  if (options.ties !== undefined && options.moveOrder !== undefined)
    throw badInput("`moveOrder` cannot be used with `ties`: it breaks the ties itself");
  const ties = options.moveOrder === undefined ? (options.ties ?? "random") : "ordered";
  const seed = options.seed ?? 1;
  const walker = new Walker(graph.neighbours);
  const prefix = options.prefix === undefined ? undefined : readRun(graph, options.prefix, "prefix");
  // Only random ties treat mirror images alike.
  const group = graph.symmetries().slice(0, ties === "random" ? undefined : 1);
  const starts = prefix
    ? [{ prefix, alike: [prefix[0]] }]
    : orbitsOf(group.map(({ image }) => image)).map((alike) => ({ prefix: [alike[0]], alike }));

  const ranked = ties === "random" ? undefined : new Walker(rankedNeighbours(graph, ties, options.moveOrder));
  const { rates, walks }: Rates = ranked
    ? { rates: await forEachStart(starts, options, (path) => Number(ranked.walk(path, (tied) => tied[0]).isTour)) }
    : await randomRates(walker, starts, seed, options);
  const weights = starts.map(({ alike }) => alike.length);
  const successRate = sum(rates.map((rate, index) => rate * weights[index])) / sum(weights);
  const result: WarnsdorffResult = { ...graph.fields, ties, successRate, exact: walks === undefined };
  if (walks !== undefined) {
    // One success and one failure are added, so that a unanimous sample still shows an error.
    const smoothed = rates.map((rate) => (rate * walks + 1) / (walks + 2));
    result.samples = walks * starts.length;
    result.standardError =
      Math.sqrt(sum(smoothed.map((rate, index) => weights[index] ** 2 * rate * (1 - rate))) / walks) / sum(weights);
  }
  if (prefix) {
    const moves = walker.movesFrom(walker.begin(prefix)).sort((a, b) => a[1] - b[1]);
    return {
      ...result,
      moves: moves.map(([vertex, onward]) => ({ square: graph.nameOf(vertex), onward })),
    };
  }
  const rateAt = new Map(
    starts.flatMap(({ alike }, index) => alike.map((vertex) => [graph.cellOf(vertex), rates[index]])),
  );
  const [rows, cols] = graph.grid;
  return {
    ...result,
    ...fieldsWithNames(graph),
    byStart: chunks(
      range(rows * cols).map((cell) => rateAt.get(cell) ?? null),
      cols,
    ),
  };
}
