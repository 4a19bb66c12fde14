// Looks for one tour of a graph: short searches with fresh ties first, then ever longer ones.

import type { Priced } from "../../base/events.js";
import { leastBy, range } from "../../base/lists.js";
import { seededRandom } from "../../base/random.js";
import type { Demands } from "../../graph/demands.js";
import { distancesFrom, type Graph, twoColouring } from "../../graph/graph.js";
import { search, type Target } from "./depth-first.js";
import { finishByRotation } from "./rotate.js";

type BareGraph = Pick<Graph, "order" | "neighbours">;

const GROWTH = 1.3;
/** In microseconds, for each vertex. */
const SETTING_OUT_COST = 0.5;

/** The vertices where a tour that begins at `first` may finish. */
export function endsFor({ neighbours, order }: BareGraph, demands: Demands, first: number): number[] {
  return range(order).filter((vertex) => {
    const closes = neighbours[first].includes(vertex);
    return (demands.to ?? vertex) === vertex && (demands.kind === "closed" ? closes : !(demands.strict && closes));
  });
}

function targetFor(graph: BareGraph, demands: Demands, prefix: number[], colours: Int32Array | undefined): Target {
  const { neighbours } = graph;
  const hasLastColour = (vertex: number): boolean =>
    !colours || (colours[vertex] + colours[prefix[0]] + neighbours.length) % 2 === 1;
  const ends = endsFor(graph, demands, prefix[0]).filter(hasLastColour);
  const mayEnd = new Uint8Array(neighbours.length);
  for (const end of ends) mayEnd[end] = 1;
  // A free end is best kept for the middle of the board.
  const goal = demands.kind === "closed" ? prefix[0] : (ends[ends.length >> 1] ?? 0);
  return { neighbours, prefix, mayEnd, distances: distancesFrom(neighbours, goal) };
}

/** Every prefix that a tour could need, the most awkward square first. */
function openings({ neighbours }: BareGraph, demands: Demands, colours: Int32Array | undefined): number[][] {
  if (demands.prefix.length > 0) return [[...demands.prefix]];
  const all = range(neighbours.length);
  const degree = (vertex: number): number => neighbours[vertex].length;
  if (demands.kind === "closed") return [[leastBy(all, degree)]];
  const sizes = [0, 1].map((colour) => all.filter((vertex) => colours?.[vertex] === colour).length);
  return all
    .filter((vertex) => !colours || sizes[colours[vertex]] * 2 >= all.length)
    .sort((a, b) => degree(a) - degree(b))
    .map((vertex) => [vertex]);
}

/** A tour, or undefined once every possibility is exhausted. `draft` is a tour with the wrong end. */
export function* walk(graph: BareGraph, demands: Demands, draft?: readonly number[]): Priced<number[] | undefined> {
  if (demands.to !== undefined && demands.prefix.length === 0) {
    return (yield* walk(graph, { ...demands, prefix: [demands.to], to: undefined }))?.reverse();
  }
  const { order } = graph;
  const colours = twoColouring(graph.neighbours);
  const random = seededRandom(1);
  yield SETTING_OUT_COST * order;
  const queue = openings(graph, demands, colours).map((prefix) => ({ prefix, effort: 1 }));
  for (const { prefix, effort } of queue) {
    yield SETTING_OUT_COST * order;
    const target = targetFor(graph, demands, prefix, colours);
    const { path, outcome } = draft
      ? { path: [...draft], outcome: "drafted" }
      : yield* search(target, 2 * order + 500 * effort, random);
    if (outcome === "exhausted") continue;
    const tour =
      outcome === "found" ? path : yield* finishByRotation(target, path, order + 300 * Math.sqrt(effort), random);
    if (tour) return tour;
    queue.push({ prefix, effort: effort * GROWTH });
  }
  return undefined;
}
