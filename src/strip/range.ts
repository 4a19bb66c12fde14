// Counts a range of boards, such as 3x4..30: in one sweep where each board is the start of the next.

import { badInput, withinLimits } from "../base/errors.js";
import type { OptionsOf } from "../base/options.js";
import { listener, refused, whole } from "../base/options.js";
import { progressReporter } from "../base/progress.js";
import { isPlainRectangle, makeBoard, numberingOf } from "../board/board.js";
import type { BoardGraph } from "../board/labelled-graph.js";
import { graphOfBoard } from "../board/labelled-graph.js";
import { obstacleTo, rectangleObstacle } from "../board/obstacle.js";
import { scansAlong } from "../board/scan.js";
import { isRange, MOST_CELLS, parseRange } from "../board/size.js";
import { planStrip, type Strip, stripPlan, sweepStrip } from "../engine/frontier/run/strip.js";
import { areAboutEnds, fixesDirection } from "../graph/demands.js";
import { withEndsByColour } from "../graph/term.js";
import type { Host } from "../host/host.js";
import { reserveForGraph } from "../host/host.js";
import { directionsOf } from "../measure/total.js";
import { type Problem, parseProblem } from "../problem/problem.js";
import { symmetriesForSpeed, termsWithEveryMove, wholeOf } from "../problem/reductions.js";
import { checked } from "../run/check.js";
import { COUNT_OPTIONS, type CountOptions, countOn } from "../run/count.js";
import { costOfAll, engineFor, makePlan } from "../run/plan.js";
import { type CountResult, resultOf } from "../run/result.js";
import type { RangeRuns, Runs, Runtime } from "../run/run.js";

export interface RangeResult extends CountResult {
  /** The length of the side that varies. */
  n: number;
}

const ONE_BOARD = refused("a range has a plan for each board, so give one board");

export const RANGE_OPTIONS = {
  ...COUNT_OPTIONS,
  plan: ONE_BOARD,
  unlike: ONE_BOARD,
  /** Every K-th length, from the first. Default: 1. */
  step: whole(1, MOST_CELLS),
  /** Called with each result as soon as it is known. */
  onResult: listener<RangeResult>(),
};

export type RangeOptions = Omit<OptionsOf<typeof RANGE_OPTIONS>, "plan" | "unlike">;

/** In microseconds. */
const CHEAP_COST = 500_000;
const MOST_SQUARES_TO_EXPLAIN = 200;

const squaresOf = (sides: readonly number[]): number => sides.reduce((squares, side) => squares * side);

/** Whether a range asks for all tours, or for those with ends that stay where a sweep starts as the boards grow. */
function suitsOneSweep(shortest: Problem, longest: Problem): boolean {
  const { demands, measure } = longest;
  const endsIn = ({ graph, demands: { prefix, to } }: Problem): string =>
    String([...prefix, ...(to === undefined ? [] : [to])].map((vertex) => graph.placeOf(vertex)));
  if (measure !== "total" || !areAboutEnds(demands)) return false;
  if (!endsIn(longest)) return !demands.strict;
  return demands.kind === "open" && demands.prefix.length < 2 && endsIn(shortest) === endsIn(longest);
}

/** Undefined if the boards are better counted one by one. `longest` is the last of them. */
async function stripFor(
  longest: Problem,
  axis: number,
  lengths: number,
  host: Host,
  options: CountOptions,
): Promise<Strip | undefined> {
  const { graph, demands } = longest;
  const maySweep = ["frontier", "auto"].includes(engineFor(options));
  const { board } = graph as BoardGraph;
  const boxAxis = board.isBox ? axis : axis + 1;
  const wraps = board.topology === "torus" || (board.topology === "cylinder" && boxAxis === 2);
  if (!maySweep || wraps) return undefined;

  reserveForGraph(graph, host);
  let [reduction] = termsWithEveryMove(wholeOf(graph, demands));
  if (!reduction) return undefined;
  // Only if slices are even do the ends have the same colours at every length.
  if ((graph.order / [board.layers, board.rows, board.cols][boxAxis]) % 2 === 0)
    reduction = withEndsByColour(reduction);
  const strip = planStrip(reduction.term, scansAlong(board, numberingOf(board), boxAxis), symmetriesForSpeed(graph));
  if (strip.cost < CHEAP_COST) return strip;
  // Meeting in the middle skips the largest tables, which pays on a wide strip that is not long.
  const plan = await makePlan(longest, { ...options, engine: "frontier" }, host, { ignoreObstacles: true });
  return strip.cost < (costOfAll(plan.parts) * Math.max(4, lengths)) / 2 ? strip : undefined;
}

function reasonForZero(sides: number[], { demands }: Problem, options: CountOptions): string | undefined {
  const board = makeBoard(sides, [], options);
  const graph = graphOfBoard(board);
  if (squaresOf(sides) <= MOST_SQUARES_TO_EXPLAIN) return obstacleTo(graph, demands)?.text;
  return isPlainRectangle(board) ? rectangleObstacle(graph, board, demands)?.text : undefined;
}

/** Each count is reported once, from the journal or as the sweep passes it. */
async function sweepAll(
  strip: Strip,
  sizes: number[][],
  longest: Problem,
  host: Host,
  runs: RangeRuns,
  options: CountOptions,
  onResult: (result: CountResult) => void,
): Promise<void> {
  const start = performance.now();
  const orders = sizes.map(squaresOf);
  // A journal names the scan that it was begun with, which need not be this one.
  const logs = [...new Set([strip.scan, ...strip.scans])].map((scan) =>
    runs.logFor(stripPlan({ ...strip, scan }, orders), orders.length),
  );
  const log = logs.find((own) => own?.counts.size) ?? logs[0];
  let [reported, passed] = [0, 0];
  const report = (undirected: bigint): void => {
    const sides = sizes[reported++];
    const own = fixesDirection(longest.demands) ? parseProblem({ ...options, board: sides.join("x") }) : longest;
    const fields = { ...own.fields, board: sides.join("x") };
    const count = undirected * directionsOf(own, own.demands);
    const reason = count === 0n && reasonForZero(sides, own, options);
    const effort = { threads: host.threadsUsed, seconds: (performance.now() - start) / 1000 };
    onResult(resultOf(fields, reason ? { count, reason } : { count }, "frontier", effort));
  };
  while (log?.counts.has(reported)) report(log.counts.get(reported)?.[0] as bigint);
  if (reported === sizes.length) return;
  await sweepStrip(strip, orders, host, {
    onProgress: progressReporter(options.onProgress),
    onCount(undirected) {
      if (passed++ < reported) return;
      log?.append(reported, [undirected]);
      report(undirected);
    },
  });
}

export async function countRangeOn(runtime: Runtime, options: RangeOptions): Promise<RangeResult[]> {
  if (!isRange(String(options?.board))) throw badInput('countRange needs a range of boards, such as "3x4..30"');
  const { axis, sizes } = parseRange(options.board as string, options.step);
  const optionsAt = (sides: number[]): CountOptions => ({ ...options, board: sides.join("x") });
  const longest = parseProblem(optionsAt(sizes[sizes.length - 1]));
  const results: RangeResult[] = [];
  const emit = (result: CountResult): void => {
    results.push({ ...result, n: sizes[results.length][axis ?? 0] });
    options.onResult?.(results[results.length - 1]);
  };

  const countAlone = async (runs: Runs, boards: number[][]): Promise<void> => {
    for (const sides of boards) emit(await countOn(runs, optionsAt(sides)));
  };
  const countInOneSweep = async (runs: RangeRuns, host: Host): Promise<void> => {
    const swept = sizes.filter((sides) => squaresOf(sides) >= 3);
    if (axis === undefined || options.queue || swept.length === 0) return;
    const shortest = parseProblem(optionsAt(swept[0]));
    // A sweep could not use the shards that a journal holds for single boards.
    if (!suitsOneSweep(shortest, longest) || runs.hasBegun(shortest)) return;
    const strip = await withinLimits(() => stripFor(longest, axis, sizes.length, host, options));
    if (!strip) return;
    await countAlone(runs, sizes.slice(0, -swept.length));
    const unchecked: CountResult[] = [];
    await sweepAll(strip, swept, longest, host, runs, options, (result) =>
      options.check ? unchecked.push(result) : emit(result),
    );
    for (const result of unchecked) {
      const problem = parseProblem({ ...options, board: result.board });
      emit(await checked(result, problem, await makePlan(problem, { engine: "frontier" }, host), host, options));
    }
  };
  const boards = {
    ...longest.fields,
    byStart: longest.measure === "byStart",
    byEdge: longest.measure === "byEdge" || undefined,
    first: sizes[0].join("x"),
    boards: sizes.length,
  };
  await runtime.withRange(boards, options, async (runs) => {
    await runs.withHost(options, (host) => countInOneSweep(runs, host));
    await countAlone(runs, sizes.slice(results.length));
  });
  return results;
}
