// Tours at random, each exactly as likely as any other, wherever their count is within reach.

import { wholeNumber } from "../base/errors.js";
import { groupBy, range } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { listener, refused, SEED } from "../base/options.js";
import { PROGRESS_OPTIONS, progressReporter } from "../base/progress.js";
import { RandomStream } from "../base/random.js";
import type { Arena, Place } from "../board/arena.js";
import { parseTourConstraints } from "../board/constraints.js";
import { obstacleTo } from "../board/obstacle.js";
import type { PlaceFor } from "../board/parse-arena.js";
import { parseArena } from "../board/parse-arena.js";
import { everyShard, makePlan, reserveForGraph } from "../count/plan.js";
import { MOST_SQUARES, problemOf, refuseConflicts } from "../count/problem.js";
import { puzzleOf, withoutPlainClues } from "../count/puzzle.js";
import { weightedSum } from "../count/result.js";
import type { Runs } from "../count/run.js";
import { runPlan } from "../count/run.js";
import { wholeOf } from "../count/summands.js";
import { isAnchored, termsFor } from "../count/terms.js";
import type { Host } from "../engine/host.js";
import { RESOURCE_OPTIONS } from "../engine/local-host.js";
import type { Constraints } from "../graph/constraints.js";
import type { Drawer, Drawing } from "./drawers.js";
import { puzzleDrawer, termDrawer } from "./drawers.js";
import { backwards, Lift } from "./lift.js";
import { isListedOneWay, LIST_OPTIONS } from "./list.js";
import type { Tour } from "./tour.js";
import { verifiedTour } from "./tour.js";

export const SAMPLE_OPTIONS = {
  ...LIST_OPTIONS,
  ...RESOURCE_OPTIONS,
  ...PROGRESS_OPTIONS,
  distinct: refused("classes of tours differ in size, so it draws tours"),
  /** Default: a random one. */
  seed: SEED,
  /** Takes the tours a batch at a time, so that they need not all fit in memory. The result is then empty. */
  onTours: listener<Tour<Place>[]>(),
};

export type SampleOptions = OptionsOf<typeof SAMPLE_OPTIONS>;

const MOST_SAMPLED_VERTICES = 2e7;
/** In microseconds: a week. */
const MOST_COST = 6e11;

/** Those that have tours. Under --strict they may also draw paths that could close. */
async function drawersFor(arena: Arena, constraints: Constraints, drawing: Drawing): Promise<Drawer[]> {
  const { graph } = arena;
  const { host } = drawing;
  if (obstacleTo(arena, constraints)) return [];
  reserveForGraph(arena, host);
  const drawers: Drawer[] = [];
  if (constraints.clues.length > 0) drawers.push(await puzzleDrawer(puzzleOf(graph, constraints), drawing));
  else {
    for (const instance of termsFor(graph, wholeOf(arena, true), constraints))
      drawers.push(await termDrawer(instance, new Lift(graph, constraints, instance), drawing));
  }
  if (constraints.strict && constraints.clues.length === 0 && !isAnchored(constraints)) {
    // Paths that could close are thrown back, which would never end if all of them can.
    const plan = await makePlan(problemOf(arena, constraints, {}), {}, host);
    const { totals } = await runPlan({ plan, host }, everyShard(plan), {});
    if (weightedSum(plan, totals) === 0n) return [];
  }
  return drawers.filter(({ count }) => count > 0n);
}

/** What a tour takes while it is drawn, and once it is a result: in itself, and for each vertex. */
const DRAWING_BYTES = { tour: 1500, vertex: 50 };
const RESULT_BYTES = { tour: 300, vertex: 16 };
const BATCH_SHARE = 0.2;

/**
 * Uniform tours as paths, in batches that fit the memory. A tour whose direction is free goes either way at random,
 * unless it is wanted `oneWay`.
 */
export async function* drawPaths(
  arena: Arena,
  given: Constraints,
  host: Host,
  wanted: { limit: number; seed: number; oneWay?: boolean; mostCost?: number },
  onProgress = (_: number): void => {},
): AsyncGenerator<number[][]> {
  const { graph } = arena;
  const { limit, seed, oneWay, mostCost = MOST_COST } = wanted;
  const constraints = withoutPlainClues(graph, given);
  const isFree = !oneWay && !graph.successors && !isAnchored(constraints) && constraints.clues.length === 0;
  const tourBytes = DRAWING_BYTES.tour + DRAWING_BYTES.vertex * graph.order;
  const mostABatch = Math.min(Math.max(limit, 1000), Math.ceil((host.workBytes * BATCH_SHARE) / tourBytes));
  const drawers = await drawersFor(arena, constraints, {
    host,
    seed,
    mostCost,
    onProgress: (fraction) => onProgress(fraction / 3),
  });
  // Under --strict some paths are thrown back, so each round draws more than the last.
  for (let [next, round, done] = [0, 0, 0]; done < limit && drawers.length > 0; round++) {
    const tours = range(Math.min((limit - done) * 2 ** round, mostABatch)).map(() => next++);
    const drawn = new Map<number, number[]>();
    for (const [drawer, own] of groupBy(tours, (tour) => new RandomStream(seed, tour, 6).pickByCount(drawers))) {
      const report = (fraction: number): void =>
        onProgress((1 + (2 * (done + drawn.size + fraction * own.length)) / limit) / 3);
      for (const [index, path] of (await drawer.draw(own, report)).entries()) drawn.set(own[index], path);
    }
    const paths = tours.flatMap((tour) => {
      const path = drawn.get(tour) as number[];
      if (constraints.strict && graph.hasEdge(path[path.length - 1], path[0])) return [];
      return [isFree && new RandomStream(seed, tour, 5).word() & 1 ? backwards(path, constraints.kind) : path];
    });
    if (paths.length > 0) yield paths.slice(0, limit - done);
    done += paths.length;
  }
}

export async function sampleOn<Options extends SampleOptions>(
  runtime: Runs,
  options: Options,
): Promise<Tour<PlaceFor<Options>>[]> {
  const arena = parseArena(options, { job: "sample", vertices: MOST_SQUARES });
  const { order } = arena.graph;
  refuseConflicts(arena, { ...options, kind: "open" });
  const constraints = parseTourConstraints(arena, options);
  const limit = wholeNumber("--limit", options.limit ?? 1, 0, Math.floor(MOST_SAMPLED_VERTICES / order));
  const seed = options.seed ?? Math.floor(Math.random() * 2 ** 32);
  const oneWay = isListedOneWay(arena, constraints, options);
  const batches: Tour<Place>[][] = [];
  const { onTours = (tours: Tour<Place>[]) => batches.push(tours) } = options;
  if (limit === 0) return [];
  await runtime.withHost(options, async (host) => {
    if (!options.onTours)
      host.reserve(limit * (RESULT_BYTES.tour + RESULT_BYTES.vertex * order), `holding ${limit} tours`);
    for await (const paths of drawPaths(
      arena,
      constraints,
      host,
      { limit, seed, oneWay },
      progressReporter(options.onProgress),
    ))
      await onTours(paths.map((path) => verifiedTour(arena, constraints, path)));
  });
  return batches.flat() as Tour<PlaceFor<Options>>[];
}
