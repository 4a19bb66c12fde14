// The searches that `find` takes turns with. Warnsdorff's rule with rotations is quickest where tours are many, the
// multi-path search where they are few or none, and a count where a graph is narrow and a search drags on.

import { Budget } from "../../base/budget.js";
import { withinLimits } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import type { LabelledGraph } from "../../board/labelled-graph.js";
import { obstacleTo } from "../../board/obstacle.js";
import { someSolution } from "../../engine/clues/solutions.js";
import { type CycleGraph, cycleGraphOf, forMultipath } from "../../engine/multipath/cycle-graph.js";
import { someCycle } from "../../engine/multipath/cycles.js";
import { MOST_MULTIPATH_VERTICES } from "../../engine/multipath/kernel.js";
import { areAboutEnds, type Demands, noDemands } from "../../graph/demands.js";
import { adjacencyOf, keyOfMove, movesAlong } from "../../graph/graph.js";
import { Lift } from "../../graph/lift.js";
import { isSimple, type Reduction } from "../../graph/term.js";
import type { Host } from "../../host/host.js";
import type { Workspace } from "../../host/workspace.js";
import { termsFor, wholeOf, withoutPlainClues } from "../../problem/reductions.js";
import { enginesThatDraw, planDrawer } from "../../run/drawers.js";
import { walk } from "./restarts.js";
import { type Search, scheduled } from "./scheduler.js";

export interface Means {
  workspace: Workspace;
  withHost<T>(work: (host: Host) => Promise<T>): Promise<T>;
}

/** In microseconds: to build a graph's terms, for each vertex, and no sooner than most walks have ended. */
const [TERM_COST, HEAD_START] = [30, 5000];
/** What planning a count may take. */
const PLANNING_COST = 300_000;
const MOST_VERTICES_TO_COUNT = 10_000;

/** Warnsdorff's rule on a term's own cycle graph, which must be simple. */
function* walked({ order, edges }: CycleGraph, reduction: Reduction): Search {
  const cycle = yield* walk({ order, neighbours: adjacencyOf(order, edges) }, noDemands("closed"));
  const numbers = new Map(edges.map((edge, index) => [keyOfMove(edge), index]));
  const links = cycle && movesAlong([...cycle, cycle[0]]).map((move) => numbers.get(keyOfMove(move)) as number);
  return links && new Lift(reduction).pathOf(links);
}

function* grown(graph: CycleGraph, reduction: Reduction, { workspace }: Means): Search {
  const links = yield* someCycle(graph, workspace);
  return links && new Lift(reduction).pathOf(links);
}

/** It begins only once the searches have done as much work as it will. */
async function* counted(reduction: Reduction, { withHost }: Means): Search {
  yield PLANNING_COST;
  const bidders = enginesThatDraw(reduction).filter(({ isSearch }) => !isSearch);
  if (bidders.length === 0 || reduction.term.order > MOST_VERTICES_TO_COUNT) return "withdrawn";
  const budget = new Budget(PLANNING_COST);
  const planned = await withinLimits(() => withHost((host) => planDrawer(reduction, bidders, { host, budget })));
  if (!planned) return "withdrawn";
  yield planned.cost;
  const tours = await withinLimits(() =>
    withHost(async (host) => {
      const drawer = await planned.open({ host, seed: 1, onProgress() {} });
      return drawer.count > 0n ? drawer.draw([0], () => {}) : [];
    }),
  );
  return tours ? tours[0] : "withdrawn";
}

function searchOfTerm(reduction: Reduction, mayWalk: boolean, means: Means): Search {
  if (reduction.term.numbering) return someSolution(reduction.term);
  const graph = cycleGraphOf(forMultipath(reduction).term);
  const [fits, isWalkable] = [graph.order <= MOST_MULTIPATH_VERTICES, isSimple(reduction.term)];
  return scheduled("rivals", [
    ...(fits || !isWalkable ? [grown(graph, reduction, means)] : []),
    ...(isWalkable && (mayWalk || !fits) ? [walked(graph, reduction)] : []),
    counted(reduction, means),
  ]);
}

/** A term knows of `strict` only if an end is fixed, so if a tour that is found could close, each start is tried. */
async function* searchOfTerms(graph: LabelledGraph, demands: Demands, mayWalk: boolean, means: Means): Search {
  yield HEAD_START + TERM_COST * graph.order;
  const whole = wholeOf(graph, demands);
  const searchWith = (own: Demands): Search =>
    scheduled(
      "parts",
      termsFor({ ...whole, demands: own }).map((reduction) => searchOfTerm(reduction, mayWalk, means)),
    );
  const path = yield* searchWith(demands);
  if (!Array.isArray(path) || !demands.strict || !graph.hasEdge(path[path.length - 1], path[0])) return path;
  for (const start of new Set([path[0], ...range(graph.order)])) {
    const own = { ...demands, prefix: [start] };
    yield TERM_COST * graph.order;
    const tour = !obstacleTo(graph, own) && (yield* searchWith(own));
    if (tour) return tour;
  }
  return undefined;
}

/** `draft` is a tour with the wrong end. */
export function searchFor(graph: LabelledGraph, given: Demands, means: Means, draft?: readonly number[]): Search {
  const demands = withoutPlainClues(graph, given);
  if (!areAboutEnds(demands) || graph.successors) return searchOfTerms(graph, demands, true, means);
  const others = graph.order + 3 > MOST_MULTIPATH_VERTICES ? [] : [searchOfTerms(graph, demands, false, means)];
  return scheduled("rivals", [walk(graph, demands, draft), ...others]);
}
