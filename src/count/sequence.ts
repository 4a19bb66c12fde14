// Counts a range of boards, such as 3x4..30: in one sweep where each board is the start of the next.

import { badInput, withinLimits } from "../base/errors.js";
import { range } from "../base/lists.js";
import { progressReporter } from "../base/progress.js";
import type { BoardArena } from "../board/arena.js";
import { arenaOf } from "../board/arena.js";
import { isPlainRectangle, makeBoard, numberingOf } from "../board/board.js";
import { obstacleTo, rectangleObstacle } from "../board/obstacle.js";
import { scansAlong } from "../board/scan.js";
import { isRange, parseRange } from "../board/size.js";
import { planStrip, type Strip, sweepStrip } from "../engine/frontier/strip.js";
import type { Host } from "../engine/host.js";
import { withEnds, withEndsByColour } from "../graph/term.js";
import { checked } from "./check.js";
import { type CountOptions, countOn } from "./count.js";
import { costOf, makePlan, reserveForGraph } from "./plan.js";
import { type Problem, parseProblem, problemInWords } from "./problem.js";
import type { CountResult } from "./result.js";
import type { Runtime } from "./run.js";
import { instanceOf } from "./summands.js";

export interface RangeResult extends CountResult {
  /** The length of the side that varies. */
  n: number;
}

export interface RangeOptions extends CountOptions {
  /** Called with each result as soon as it is known. */
  onResult?(result: RangeResult): void;
}

/** In microseconds. */
const CHEAP_COST = 500_000;
const MOST_SQUARES_TO_EXPLAIN = 200;

const squaresOf = (sides: readonly number[]): number => sides.reduce((squares, side) => squares * side);

/** Undefined if the boards are better counted one by one. `longest` is the last of them. */
async function stripFor(
  longest: Problem,
  axis: number,
  lengths: number,
  host: Host,
  options: CountOptions,
): Promise<Strip | undefined> {
  const { arena, constraints, fields, byStart } = longest;
  const isPlain = !(
    byStart ||
    constraints.strict ||
    fields.from ||
    fields.to ||
    fields.prefix ||
    fields.convention === "distinct"
  );
  const maySweep = options.engine === "frontier" || (options.engine !== "backtrack" && options.pruning === undefined);
  const { graph, board } = arena as BoardArena;
  const boxAxis = board.isBox ? axis : axis + 1;
  const wraps = board.topology === "torus" || (board.topology === "cylinder" && boxAxis === 2);
  if (!isPlain || !maySweep || wraps) return undefined;

  reserveForGraph(arena, host);
  let instance = instanceOf(graph, []);
  if (constraints.kind === "open") instance = withEnds(instance, [range(graph.order)]);
  // Only if slices are even do the ends have the same colours at every length.
  if ((graph.order / [board.layers, board.rows, board.cols][boxAxis]) % 2 === 0) instance = withEndsByColour(instance);
  const strip = planStrip(instance.term, scansAlong(board, numberingOf(board), boxAxis));
  if (strip.cost < CHEAP_COST) return strip;
  // Meeting in the middle skips the largest tables, which pays on a wide strip that is not long.
  const plan = await makePlan(longest, { ...options, engine: "frontier" }, host, { ignoreObstacles: true });
  return strip.cost < (costOf(plan.parts) * Math.max(4, lengths)) / 2 ? strip : undefined;
}

function reasonForZero(sides: number[], { constraints }: Problem, options: CountOptions): string | undefined {
  const board = makeBoard(sides, [], options);
  const arena = arenaOf(board);
  if (squaresOf(sides) <= MOST_SQUARES_TO_EXPLAIN) return obstacleTo(arena, constraints)?.text;
  return isPlainRectangle(board) ? rectangleObstacle(arena.graph, board, constraints)?.text : undefined;
}

function sweepAll(
  strip: Strip,
  sizes: number[][],
  longest: Problem,
  host: Host,
  options: CountOptions,
  onResult: (result: CountResult) => void,
): Promise<void> {
  const start = performance.now();
  let next = 0;
  return sweepStrip(strip, sizes.map(squaresOf), host, {
    onProgress: progressReporter(options.onProgress),
    onCount(undirected) {
      const sides = sizes[next++];
      const fields = { ...longest.fields, board: sides.join("x") };
      const count = undirected * (fields.convention === "directed" ? 2n : 1n);
      const reason = count === 0n && reasonForZero(sides, longest, options);
      const effort = { threads: host.threadsUsed, seconds: (performance.now() - start) / 1000 };
      const description = problemInWords(fields, count);
      onResult({ ...fields, count, description, engine: "frontier", ...effort, ...(reason && { reason }) });
    },
  });
}

export async function countRangeOn(runtime: Runtime, options: RangeOptions): Promise<RangeResult[]> {
  if (!isRange(String(options?.board))) throw badInput('countRange needs a range of boards, such as "3x4..30"');
  for (const flag of ["checkpoint", "plan"] as const) {
    if (options[flag] !== undefined) throw badInput(`--${flag} cannot be used with a range of boards: give one board`);
  }
  const { axis, sizes } = parseRange(options.board);
  const optionsAt = (sides: number[]): CountOptions => ({ ...options, board: sides.join("x") });
  const longest = parseProblem(optionsAt(sizes[sizes.length - 1]));
  const results: RangeResult[] = [];
  const emit = (result: CountResult): void => {
    results.push({ ...result, n: sizes[results.length][axis ?? 0] });
    options.onResult?.(results[results.length - 1]);
  };

  const countAlone = async (boards: number[][]): Promise<void> => {
    for (const sides of boards) emit(await countOn(runtime, optionsAt(sides)));
  };
  const swept = sizes.filter((sides) => squaresOf(sides) >= 3);
  await runtime.withHost(options, async (host) => {
    const maySweep = axis !== undefined && !options.queue && swept.length > 0;
    const strip = maySweep && (await withinLimits(() => stripFor(longest, axis, sizes.length, host, options)));
    if (!strip) return;
    await countAlone(sizes.slice(0, -swept.length));
    const unchecked: CountResult[] = [];
    await sweepAll(strip, swept, longest, host, options, (result) =>
      options.check ? unchecked.push(result) : emit(result),
    );
    for (const result of unchecked) {
      const problem = parseProblem({ ...options, board: result.board });
      emit(await checked(result, problem, await makePlan(problem, { engine: "frontier" }, host), host, options));
    }
  });
  await countAlone(sizes.slice(results.length));
  return results;
}
