// Ways to draw the tours of one term, or of a puzzle, each as likely as any other.

import { overLimit, withinLimits } from "../base/errors.js";
import type { Pausable } from "../base/events.js";
import { finish } from "../base/events.js";
import { RandomStream } from "../base/random.js";
import { costOfPart, partFor } from "../count/choose.js";
import type { CluedPuzzle } from "../count/puzzle.js";
import { cluesPartOf } from "../engine/clues/part.js";
import { Solver } from "../engine/clues/solver.js";
import { extended, hubGraphOf, linkImage } from "../engine/frontier/model/hub-graph.js";
import type { FrontierPart } from "../engine/frontier/plan/planner.js";
import { planFrontier } from "../engine/frontier/plan/planner.js";
import { TourDrawer } from "../engine/frontier/sample/draw.js";
import type { Host } from "../engine/host.js";
import { cycleGraphOf, forMultipath } from "../engine/multipath/cycle-graph.js";
import { CycleDrawer } from "../engine/multipath/cycles.js";
import type { Instance, Term } from "../graph/term.js";
import { hasParallelEdges, withEndsByColour } from "../graph/term.js";
import type { Lift } from "./lift.js";

export interface Drawer {
  count: bigint;
  /** The numbered tours, as paths. There must be some. */
  draw(tours: number[], onProgress: (fraction: number) => void): Promise<number[][]>;
}

export interface Drawing {
  host: Host;
  seed: number;
  /** In microseconds, for the count behind it. */
  mostCost: number;
  onProgress(fraction: number): void;
}

/** In microseconds. */
const CHEAP_COST = 5000;
const MEMO_SHARE = 0.6;

function requireAffordable(cost: number, { mostCost }: Drawing): void {
  if (cost > mostCost) throw overLimit("these tours would take too long to count, and so to draw exactly");
}

async function sweepingDrawer(part: FrontierPart, instance: Instance, lift: Lift, drawing: Drawing): Promise<Drawer> {
  const drawer = await TourDrawer.open(part, drawing.host, drawing.onProgress);
  const graph = hubGraphOf(part.term);
  const { symmetries } = withEndsByColour(instance);
  return {
    count: drawer.total,
    draw: async (tours, onProgress) =>
      (await drawer.draw(tours, drawing.seed, onProgress)).map((links, index) => {
        // Of the tours that symmetries map to each other, the engine reaches only some.
        const image = new RandomStream(drawing.seed, tours[index], 4).pick(symmetries);
        const turn = extended(graph, image);
        const moves = links.map((link) => (image === symmetries[0] ? link : linkImage(graph, turn, link)));
        return lift.pathOf(moves.map((link) => asLinkOf(instance.term, part.term, link)));
      }),
  };
}

/** A sweep's term has fewer ends than its instance's, where colours rule some out, and so numbers their links otherwise. */
function asLinkOf({ edges, ends }: Term, swept: Term, link: number): number {
  if (link < edges.length) return link;
  const side = Number(link - edges.length >= swept.ends[0].length);
  const vertex = swept.ends[side][link - edges.length - side * swept.ends[0].length];
  return (
    edges.length + (side && ends.length === 2 ? ends[0].length + ends[1].indexOf(vertex) : ends[0].indexOf(vertex))
  );
}

export async function termDrawer(instance: Instance, lift: Lift, drawing: Drawing): Promise<Drawer> {
  const { host, seed } = drawing;
  const unlike = { layouts: [], orders: [] };
  // A sweep cannot be traced back over a quotient's edges.
  const engine = instance.term.twisted || hasParallelEdges(instance.term) ? "multipath" : "auto";
  const best = instance.term.order < 3 ? undefined : await partFor(instance, engine, host, unlike);
  if (best) requireAffordable(costOfPart(best), drawing);
  // Tours are drawn by one of two engines, and where backtracking would count them, a sweep is mostly the next best.
  const isSwept = best && best.engine !== "multipath" && (best.engine === "frontier" || costOfPart(best) > CHEAP_COST);
  const swept = isSwept && (best.engine === "frontier" ? best : await withinLimits(() => planFrontier(instance, host)));
  if (swept && costOfPart(swept) <= drawing.mostCost) return sweepingDrawer(swept, instance, lift, drawing);

  const graph = cycleGraphOf(forMultipath(instance).term);
  const strategy = best?.engine === "multipath" ? best : undefined;
  const drawer = await finish(CycleDrawer.open(graph, strategy, MEMO_SHARE * host.workBytes), host.yieldToEvents);
  return {
    count: drawer.total,
    async draw(tours, onProgress) {
      const paths: number[][] = [];
      for (const tour of tours) {
        const links = await finish(drawer.draw(new RandomStream(seed, tour)), host.yieldToEvents);
        onProgress(paths.push(lift.pathOf(links)) / tours.length);
        await host.yieldToEvents();
      }
      return paths;
    },
  };
}

/** Goes through the solutions once to count them, and again for each batch. */
export async function puzzleDrawer({ puzzle, clues }: CluedPuzzle, drawing: Drawing): Promise<Drawer> {
  const { host, seed } = drawing;
  requireAffordable(costOfPart(await finish(cluesPartOf(puzzle, clues), host.yieldToEvents)), drawing);
  function* eachSolution(onPath: (path: number[], index: number) => void): Pausable<number> {
    let count = 0;
    for (const path of new Solver(puzzle).paths(clues)) yield path && onPath(path, count++);
    return count;
  }
  const count = BigInt(
    await finish(
      eachSolution(() => {}),
      host.yieldToEvents,
    ),
  );
  return {
    count,
    async draw(tours) {
      const indices = tours.map((tour) => Number(new RandomStream(seed, tour).below(count)));
      const wanted = new Map(indices.map((index): [number, number[]] => [index, []]));
      await finish(
        eachSolution((path, index) => wanted.get(index)?.push(...path)),
        host.yieldToEvents,
      );
      return indices.map((index) => wanted.get(index) as number[]);
    },
  };
}
