// How often Warnsdorff's rule makes an open tour, from each square or from one position.

import { badInput, oneOf, wholeNumber } from "../base/errors.js";
import { yieldToEvents } from "../base/events.js";
import { chunks, leastBy, range, sum } from "../base/lists.js";
import type { Progress } from "../base/progress.js";
import { seededRandom } from "../base/random.js";
import type { Arena } from "../board/arena.js";
import { fieldsWithNames, requireAtMost } from "../board/arena.js";
import { placeOf } from "../board/board.js";
import { parsePrefix } from "../board/constraints.js";
import type { BoardFields, PathInput } from "../board/notation.js";
import type { ArenaOptions } from "../board/parse-arena.js";
import { parseArena } from "../board/parse-arena.js";
import { orbitsOf } from "../graph/symmetry.js";
import { Walker } from "./walker.js";

const TIES = ["random", "first", "outermost"] as const;

export interface WarnsdorffOptions extends ArenaOptions {
  /** "random" (the default), the "first" move in reading order, or the "outermost" square (and of those the first). */
  ties?: (typeof TIES)[number];
  /** For the sample, where there is one. Default: 1. */
  seed?: number;
  prefix?: PathInput;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface WarnsdorffResult extends BoardFields {
  ties: (typeof TIES)[number];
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
const [LEAST_WALKS, MOST_WALKS] = [8, 20_000];

type Pick = (ties: Int32Array, count: number) => number;

/** A position, and the start squares that it speaks for. */
interface Start {
  prefix: number[];
  alike: number[];
}

interface Rates {
  rates: number[];
  /** For each start; absent if the rates are exact. */
  walks?: number;
}

function remotenessOf({ board, graph, cellOf }: Arena): number[] {
  if (!board) throw badInput("--ties outermost needs a board, since a graph has no centre");
  const sides = [board.layers, board.rows, board.cols];
  return range(graph.order).map((vertex) =>
    sum(placeOf(board, cellOf(vertex)).map((at, axis) => (2 * at + 1 - sides[axis]) ** 2)),
  );
}

function fixedPick(arena: Arena, ties: "first" | "outermost"): Pick {
  const remoteness = ties === "outermost" ? remotenessOf(arena) : [];
  const rank = (vertex: number): number => vertex - (remoteness[vertex] ?? 0) * arena.graph.order;
  return (tied, count) => leastBy([...tied.subarray(0, count)], rank);
}

async function forEachStart(
  starts: Start[],
  signal: AbortSignal | undefined,
  measure: (prefix: number[]) => number,
): Promise<number[]> {
  const values: number[] = [];
  for (const { prefix } of starts) {
    await yieldToEvents();
    signal?.throwIfAborted();
    values.push(measure(prefix));
  }
  return values;
}

async function randomRates(walker: Walker, starts: Start[], seed: number, signal?: AbortSignal): Promise<Rates> {
  const order = walker.neighbours.length;
  const pickBy =
    (random: () => number): Pick =>
    (tied, count) =>
      tied[Math.floor(random() * count)];
  const meanOf = (walks: number, pick: Pick, field: "isTour" | "treeSize"): Promise<number[]> =>
    forEachStart(
      starts,
      signal,
      (prefix) => sum(range(walks).map(() => Number(walker.walk(prefix, pick)[field]))) / walks,
    );

  // These probes have a seed of their own, so that the user's does not decide whether the answer is exact.
  if (
    order <= MOST_SQUARES_FOR_EXACT &&
    sum(await meanOf(LEAST_WALKS, pickBy(seededRandom(0)), "treeSize")) < MOST_TREE_NODES
  ) {
    const budget = { nodes: MOST_TREE_NODES };
    const rates = await forEachStart(starts, signal, (prefix) => walker.chanceFrom(walker.begin(prefix), budget));
    if (budget.nodes >= 0) return { rates };
  }
  const walks = Math.max(LEAST_WALKS, Math.min(MOST_WALKS, Math.floor(SAMPLE_STEPS / order / starts.length)));
  return { rates: await meanOf(walks, pickBy(seededRandom(seed)), "isTour"), walks };
}

export async function warnsdorff(options: WarnsdorffOptions): Promise<WarnsdorffResult> {
  const arena = parseArena(options);
  const ties = oneOf("--ties", options.ties ?? "random", TIES);
  const seed = wholeNumber("--seed", options.seed ?? 1, 0, 2 ** 32 - 1);
  requireAtMost(arena, MOST_SQUARES, "warnsdorff");
  const { graph } = arena;
  const walker = new Walker(graph.neighbours);
  const prefix = options.prefix === undefined ? undefined : parsePrefix(arena, options.prefix);
  // Only random ties treat mirror images alike.
  const group = graph.symmetries().slice(0, ties === "random" ? undefined : 1);
  const starts = prefix
    ? [{ prefix, alike: [prefix[0]] }]
    : orbitsOf(group.map(({ image }) => image)).map((alike) => ({ prefix: [alike[0]], alike }));

  const pick = ties === "random" ? undefined : fixedPick(arena, ties);
  const { rates, walks }: Rates = pick
    ? { rates: await forEachStart(starts, options.signal, (path) => Number(walker.walk(path, pick).isTour)) }
    : await randomRates(walker, starts, seed, options.signal);
  const weights = starts.map(({ alike }) => alike.length);
  const successRate = sum(rates.map((rate, index) => rate * weights[index])) / sum(weights);
  const result: WarnsdorffResult = { ...arena.fields, ties, successRate, exact: walks === undefined };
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
    starts.flatMap(({ alike }, index) => alike.map((vertex) => [arena.cellOf(vertex), rates[index]])),
  );
  const [rows, cols] = arena.grid;
  return {
    ...result,
    ...fieldsWithNames(arena),
    byStart: chunks(
      range(rows * cols).map((cell) => rateAt.get(cell) ?? null),
      cols,
    ),
  };
}
