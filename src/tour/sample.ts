// Tours at random, each exactly as likely as any other, wherever their count is within reach.

import { wholeNumber } from "../base/errors.js";
import { groupBy, range } from "../base/lists.js";
import { listener, type OptionsOf, refused, SEED } from "../base/options.js";
import { PROGRESS_OPTIONS, progressReporter } from "../base/progress.js";
import { RandomStream } from "../base/random.js";
import type { Place } from "../board/labelled-graph.js";
import { obstacleTo } from "../board/obstacle.js";
import type { Drawer, Drawing } from "../engine/engine.js";
import { fixesDirection } from "../graph/demands.js";
import { backwards } from "../graph/lift.js";
import type { Host } from "../host/host.js";
import { reserveForGraph } from "../host/host.js";
import { RESOURCE_OPTIONS } from "../host/local-host.js";
import { subtotalOf } from "../measure/formula.js";
import { MOST_SQUARES, type Problem, parseTourProblem } from "../problem/problem.js";
import { symmetriesForSpeed, termsFor, wholeOf, withoutPlainClues } from "../problem/reductions.js";
import type { PlaceFor } from "../read/input.js";
import { enginesThatDraw, planDrawer } from "../run/drawers.js";
import { everyShard, makePlan, planningBudget } from "../run/plan.js";
import { type Runs, runPlan } from "../run/run.js";
import { MOST_COST_TO_DRAW } from "./best.js";
import { LIST_OPTIONS } from "./list.js";
import { openBest } from "./list-best.js";
import { isListedOneWay, MOST_HELD_VERTICES, type Tour, verifiedTour } from "./tour.js";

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

/** Those that have tours. Under `strict` they may also draw paths that could close. */
async function drawersFor(problem: Problem, drawing: Drawing): Promise<Drawer[]> {
  const { graph } = problem;
  const { host } = drawing;
  const demands = withoutPlainClues(graph, problem.demands);
  if (obstacleTo(graph, demands)) return [];
  reserveForGraph(graph, host);
  const drawers: Drawer[] = [];
  const rules = { host, budget: planningBudget(), mostCost: MOST_COST_TO_DRAW };
  for (const reduction of termsFor(wholeOf(graph, demands, symmetriesForSpeed(graph))))
    drawers.push(await (await planDrawer(reduction, enginesThatDraw(reduction), rules)).open(drawing));
  if (demands.strict && !fixesDirection(demands)) {
    // Paths that could close are thrown back, which would never end if all of them can.
    const plan = await makePlan(problem, {}, host);
    const { totals } = await runPlan({ plan, host }, everyShard(plan), {});
    if (subtotalOf(plan.formula, totals) === 0n) return [];
  }
  return drawers.filter(({ count }) => count > 0n);
}

/** What a tour takes while it is drawn, and once it is a result: in itself, and for each vertex. */
const DRAWING_BYTES = { tour: 1500, vertex: 50 };
const RESULT_BYTES = { tour: 300, vertex: 16 };
const BATCH_SHARE = 0.2;

/** Uniform tours as paths, in batches that fit the memory. A tour that counts in both directions goes either way at random. */
async function* drawPaths(
  problem: Problem,
  host: Host,
  { limit, seed }: { limit: number; seed: number },
  onProgress: (fraction: number) => void,
): AsyncGenerator<number[][]> {
  const { graph, demands } = problem;
  const isFree = !isListedOneWay(problem) && !graph.successors && !fixesDirection(withoutPlainClues(graph, demands));
  const tourBytes = DRAWING_BYTES.tour + DRAWING_BYTES.vertex * graph.order;
  const mostABatch = Math.min(Math.max(limit, 1000), Math.ceil((host.workBytes * BATCH_SHARE) / tourBytes));
  const drawers = await drawersFor(problem, {
    host,
    seed,
    onProgress: (fraction) => onProgress(fraction / 3),
  });
  // Under `strict` some paths are thrown back, so each round draws more than the last.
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
      if (demands.strict && graph.hasEdge(path[path.length - 1], path[0])) return [];
      return [isFree && new RandomStream(seed, tour, 5).word() & 1 ? backwards(path, demands.kind) : path];
    });
    if (paths.length > 0) yield paths.slice(0, limit - done);
    done += paths.length;
  }
}

export async function sampleOn<Options extends SampleOptions>(
  runtime: Runs,
  options: Options,
): Promise<Tour<PlaceFor<Options>>[]> {
  const problem = parseTourProblem(options, { job: "sample", vertices: MOST_SQUARES });
  const { order } = problem.graph;
  const limit = wholeNumber("limit", options.limit ?? 1, 0, Math.floor(MOST_HELD_VERTICES / order));
  const seed = options.seed ?? Math.floor(Math.random() * 2 ** 32);
  const batches: Tour<Place>[][] = [];
  const { onTours = (tours: Tour<Place>[]) => batches.push(tours) } = options;
  if (limit === 0) return [];
  await runtime.withHost(options, async (host) => {
    if (!options.onTours)
      host.reserve(limit * (RESULT_BYTES.tour + RESULT_BYTES.vertex * order), `holding ${limit} tours`);
    if (problem.weighing)
      return void (await onTours(await (await openBest(problem, host, options)).sample(limit, seed)));
    for await (const paths of drawPaths(problem, host, { limit, seed }, progressReporter(options.onProgress)))
      await onTours(paths.map((path) => verifiedTour(problem, path)));
  });
  return batches.flat() as Tour<PlaceFor<Options>>[];
}
