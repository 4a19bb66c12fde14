// Tours at random, each exactly as likely as any other, wherever their count is within reach.

import { overLimit, wholeNumber, withinLimits } from "../base/errors.js";
import { range, sum } from "../base/lists.js";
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
import { weightedSum } from "../count/result.js";
import type { Runs } from "../count/run.js";
import { runPlan } from "../count/run.js";
import { sumFor } from "../count/summands.js";
import { onwardMoves } from "../engine/backtrack/completions.js";
import { backtrackKernel, MOST_VERTICES } from "../engine/backtrack/kernel.js";
import { DEFAULT_RULES } from "../engine/backtrack/rules.js";
import type { Link } from "../engine/frontier/model/hub-graph.js";
import type { FrontierPart } from "../engine/frontier/plan/planner.js";
import { planFrontier } from "../engine/frontier/plan/planner.js";
import { TourDrawer } from "../engine/frontier/sample/draw.js";
import type { Host } from "../engine/host.js";
import { RESOURCE_OPTIONS } from "../engine/local-host.js";
import type { Constraints, Kind } from "../graph/constraints.js";
import type { Graph } from "../graph/graph.js";
import { adjacencyOf } from "../graph/graph.js";
import type { Summand, Term } from "../graph/term.js";
import { isListedOneWay, LIST_OPTIONS } from "./list.js";
import { endsFor } from "./solve.js";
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
/** Where the frontier is too wide, tours are counted by backtracking, for up to this many nodes at a time. */
const MOST_NODES = 2e8;
/** In microseconds: a week. */
const MOST_COST = 6e11;

/** Gives the numbered tours as paths, or none if there are none. */
type Drawer = (tours: number[], onProgress: (fraction: number) => void) => Promise<number[][]>;

/** A term's cycle or path, from its links. Its direction is either. */
function walk(links: Link[], { order, ends }: Term): number[] {
  const neighbours = adjacencyOf(
    order + 1,
    links.map(({ a, b }) => [a, b]),
  );
  const path = [ends.length === 0 ? 0 : neighbours[order][0]];
  while (path.length < order) {
    const before = path.at(-2) ?? order;
    path.push(neighbours[path[path.length - 1]].find((next) => next !== before) as number);
  }
  return path;
}

function sweepingDrawer(
  summand: Summand,
  drawer: TourDrawer,
  { prefix, to }: Constraints,
  order: number,
  seed: number,
): Drawer {
  // The term's vertices are those that are left when the prefix is taken away, all but its head.
  const behind = prefix.slice(0, -1);
  const isBehind = new Set(behind);
  const vertices = range(order).filter((vertex) => !isBehind.has(vertex));
  const head = prefix.at(-1) ?? to;
  return async (tours, onProgress) => {
    if (drawer.total === 0n) return [];
    return (await drawer.draw(tours, seed, onProgress)).map((links, index) => {
      // Of the tours that symmetries map to each other, the engine reaches only some.
      const image = new RandomStream(seed, tours[index], 4).pick(summand.symmetries);
      const path = walk(links, summand.term).map((vertex) => vertices[image[vertex]]);
      if (head !== undefined && (path[0] === head) === (prefix.length === 0)) path.reverse();
      return [...behind, ...path];
    });
  };
}

/** Picks each move in proportion to the tours that go on from it. */
function backtrackingDrawer({ graph }: Arena, constraints: Constraints, seed: number, host: Host): Drawer {
  const { neighbours, order } = graph;
  const counts = new Map<string, bigint>();
  const counted = (path: number[]): { path: number[]; count: bigint } => {
    if (!counts.has(String(path))) {
      const kernel = backtrackKernel(host.workspace, "shipped");
      kernel.enter({ neighbours, ends: endsFor(graph, constraints, path[0]) });
      const count = kernel.count(DEFAULT_RULES, path, MOST_NODES);
      if (count === undefined)
        throw overLimit(`the ${graph.words.whole} is out of reach of counting, and so of exact sampling`);
      counts.set(String(path), count);
    }
    return { path, count: counts.get(String(path)) as bigint };
  };
  const starts =
    constraints.prefix.length > 0
      ? [[...constraints.prefix]]
      : range(constraints.kind === "closed" ? 1 : order).map((start) => [start]);
  return async (tours, onProgress) => {
    const paths: number[][] = [];
    for (const tour of starts.some((start) => counted(start).count > 0n) ? tours : []) {
      const random = new RandomStream(seed, tour);
      let { path } = random.pickByCount(starts.map(counted));
      while (path.length < order) {
        await host.yieldToEvents();
        ({ path } = random.pickByCount(onwardMoves(neighbours, path).map((next) => counted([...path, next]))));
      }
      onProgress(paths.push(path) / tours.length);
    }
    return paths;
  };
}

/** `mostCost` bounds the count behind it, in microseconds. */
async function drawerFor(
  arena: Arena,
  constraints: Constraints,
  host: Host,
  seed: number,
  mostCost: number,
  onProgress: (fraction: number) => void,
): Promise<Drawer> {
  // A cycle that must end somewhere is a path to there, and a lone start only says where to cut a cycle.
  const isCut = constraints.kind === "closed" && constraints.to === undefined && constraints.prefix.length < 2;
  const asCounted: Constraints = isCut
    ? { ...constraints, prefix: [] }
    : constraints.to === undefined
      ? constraints
      : { ...constraints, kind: "open" };
  const problem = problemOf(arena, asCounted, { undirected: true });
  reserveForGraph(arena, host);
  const [summand, reentrant] = sumFor(problem, { symmetry: true, obstacles: true }).summands;
  if (!summand || obstacleTo(arena, constraints)) return async () => [];
  const isSmall = arena.graph.order <= MOST_VERTICES;
  const plan = (): Promise<FrontierPart> => planFrontier(summand, host);
  const part = summand.term.order < 3 ? undefined : await (isSmall ? withinLimits(plan) : plan());
  if (!part && isSmall) return backtrackingDrawer(arena, constraints, seed, host);
  if (!part) return async (tours) => tours.map(() => completedByForce(arena.graph, constraints));
  if (sum(part.shards.map(({ cost }) => cost)) > mostCost)
    throw overLimit("these tours would take too long to count, and so to draw exactly");
  const drawer = await TourDrawer.open(part, host, onProgress);
  const draw = sweepingDrawer(summand, drawer, asCounted, arena.graph.order, seed);
  if (!reentrant) return draw;
  // Paths that could close are thrown back, which would never end if all of them can.
  const cycles = await makePlan(problemOf(arena, { ...asCounted, kind: "closed", strict: false }, {}), {}, host);
  const { totals } = await runPlan({ plan: cycles, host }, everyShard(cycles), {});
  return drawer.total === weightedSum(cycles, totals) * BigInt(arena.graph.order) ? async () => [] : draw;
}

/** A prefix that leaves at most one vertex. */
const completedByForce = ({ order }: Graph, { prefix }: Constraints): number[] => [
  ...new Set([...prefix, ...range(order)]),
];

/** What a tour takes while it is drawn, and once it is a result: in itself, and for each vertex. */
const DRAWING_BYTES = { tour: 1500, vertex: 50 };
const RESULT_BYTES = { tour: 300, vertex: 16 };
const BATCH_SHARE = 0.2;

/** Uniform tours as paths, in batches that fit the memory. A tour whose direction is free goes either way at random. */
export async function* drawPaths(
  arena: Arena,
  constraints: Constraints,
  host: Host,
  wanted: { limit: number; seed: number; mostCost?: number },
  onProgress = (_: number): void => {},
): AsyncGenerator<number[][]> {
  const { limit, seed, mostCost = MOST_COST } = wanted;
  const { kind, prefix, to } = constraints;
  const tourBytes = DRAWING_BYTES.tour + DRAWING_BYTES.vertex * arena.graph.order;
  const mostABatch = Math.min(Math.max(limit, 1000), Math.ceil((host.workBytes * BATCH_SHARE) / tourBytes));
  const draw = await drawerFor(arena, constraints, host, seed, mostCost, (fraction) => onProgress(fraction / 3));
  // Under --strict some paths are thrown back, so each round draws more than the last.
  for (let [next, round, done] = [0, 0, 0]; done < limit; round++) {
    const tours = range(Math.min((limit - done) * 2 ** round, mostABatch)).map(() => next++);
    const drawn = await draw(tours, (fraction) => onProgress((1 + (2 * (done + fraction * tours.length)) / limit) / 3));
    if (drawn.length === 0) return;
    const paths = drawn.flatMap((path, index) => {
      const isFree = to === undefined && prefix.length < (kind === "closed" ? 2 : 1);
      if (isFree && new RandomStream(seed, tours[index], 5).word() & 1) path.reverse();
      const cut = isFree && kind === "closed" ? path.indexOf(prefix[0] ?? 0) : 0;
      const isThrownBack = constraints.strict && arena.graph.hasEdge(path[0], path[path.length - 1]);
      return isThrownBack ? [] : [[...path.slice(cut), ...path.slice(0, cut)]];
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
  const oneWay = isListedOneWay(constraints, options);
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
      { limit, seed },
      progressReporter(options.onProgress),
    ))
      await onTours(
        paths.map((path) =>
          verifiedTour(arena, constraints, oneWay ? inListedDirection(path, constraints.kind) : path),
        ),
      );
  });
  return batches.flat() as Tour<PlaceFor<Options>>[];
}

/** Of a tour's two directions, the one that `list` gives. */
function inListedDirection(path: number[], kind: Kind): number[] {
  const [start, rest] = kind === "closed" ? [path.slice(0, 1), path.slice(1)] : [[], path];
  return rest[0] > rest[rest.length - 1] ? [...start, ...rest.toReversed()] : path;
}
