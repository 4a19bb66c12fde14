// Counts a range of boards, such as 3x4..30: in one sweep where each board is the start of the next.

import { isPlainRectangle, makeBoard } from "../board/board.js";
import { graphOf } from "../board/graph.js";
import { obstacleTo, rectangleObstacle } from "../board/obstacle.js";
import { scansAlong } from "../board/scan.js";
import { isRange, parseRange } from "../board/size.js";
import { badInput, withinLimits } from "../errors.js";
import { leastBy, range } from "../lists.js";
import { progressReporter, withContext } from "../run/context.js";
import { planFor } from "../run/job.js";
import { type CountOptions, checked, countTours } from "./count.js";
import { planStrip, type Strip, sweepStrip } from "./frontier/strip.js";
import { costOf } from "./plan.js";
import { type Problem, parseProblem, problemInWords } from "./problem.js";
import type { CountResult } from "./result.js";
import { sketchOf } from "./summands.js";
import { withEnds, withEndsByColour } from "./term.js";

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
function stripFor(longest: Problem, axis: number, lengths: number, options: CountOptions): Strip | undefined {
  const { graph, route, fields, byStart } = longest;
  const isPlain = !(
    byStart ||
    route.strict ||
    fields.from ||
    fields.to ||
    fields.prefix ||
    fields.convention === "distinct"
  );
  const maySweep = options.engine === "frontier" || (options.engine !== "backtrack" && options.pruning === undefined);
  const { board } = graph;
  const boxAxis = board.isBox ? axis : axis + 1;
  const wraps = board.topology === "torus" || (board.topology === "cylinder" && boxAxis === 2);
  if (!isPlain || !maySweep || wraps) return undefined;

  let sketch = sketchOf(graph, []);
  if (route.kind === "open") sketch = withEnds(sketch, [range(graph.cells.length)]);
  // Only if slices are even do the ends have the same colours at every length.
  if ((graph.cells.length / [board.layers, board.rows, board.cols][boxAxis]) % 2 === 0)
    sketch = withEndsByColour(sketch);
  const strips = scansAlong(graph, boxAxis).map((scan) => planStrip(sketch.term, scan));
  const strip = leastBy(strips, ({ cost }) => cost);
  if (strip.cost < CHEAP_COST) return strip;
  // Meeting in the middle skips the largest tables, which pays on a wide strip that is not long.
  const plan = planFor(longest, { ...options, engine: "frontier" }, { ignoreObstacles: true });
  return strip.cost < (costOf(plan.parts) * Math.max(4, lengths)) / 2 ? strip : undefined;
}

function reasonForZero(sides: number[], { route }: Problem, options: CountOptions): string | undefined {
  const board = makeBoard(sides, [], options);
  if (squaresOf(sides) <= MOST_SQUARES_TO_EXPLAIN) return obstacleTo(graphOf(board), route);
  return isPlainRectangle(board) ? rectangleObstacle(board, route) : undefined;
}

function sweepAll(
  strip: Strip,
  sizes: number[][],
  longest: Problem,
  options: CountOptions,
  onResult: (result: CountResult) => void,
): Promise<void> {
  const start = performance.now();
  let next = 0;
  return withContext(options, (context) =>
    sweepStrip(strip, sizes.map(squaresOf), context, {
      onProgress: progressReporter(options.onProgress),
      onCount(undirected) {
        const sides = sizes[next++];
        const fields = { ...longest.fields, board: sides.join("x") };
        const count = undirected * (fields.convention === "directed" ? 2n : 1n);
        const reason = count === 0n && reasonForZero(sides, longest, options);
        const effort = { threads: context.crew.threadsUsed, seconds: (performance.now() - start) / 1000 };
        const description = problemInWords(fields, count);
        onResult({ ...fields, count, description, engine: "frontier", ...effort, ...(reason && { reason }) });
      },
    }),
  );
}

export async function countRange(options: RangeOptions): Promise<RangeResult[]> {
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

  const strip =
    axis === undefined || options.queue
      ? undefined
      : withinLimits(() => stripFor(longest, axis, sizes.length, options));
  const alone = strip ? sizes.filter((sides) => squaresOf(sides) < 3) : sizes;
  for (const sides of alone) emit(await countTours(optionsAt(sides)));
  if (!strip || alone.length === sizes.length) return results;

  const unchecked: CountResult[] = [];
  await sweepAll(strip, sizes.slice(alone.length), longest, options, (result) =>
    options.check ? unchecked.push(result) : emit(result),
  );
  for (const result of unchecked) {
    const problem = parseProblem({ ...options, board: result.board });
    emit(await checked(result, problem, planFor(problem, { engine: "frontier" }), options));
  }
  return results;
}
