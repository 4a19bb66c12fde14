// Looks for one tour of a graph: short searches with fresh ties first, then ever longer ones.

import { distancesFrom, type Graph, twoColouring } from "../board/graph.js";
import type { Route } from "../board/route.js";
import { leastBy, range } from "../lists.js";
import { seededRandom } from "../random.js";
import { finishByRotation } from "./rotate.js";
import { type Pausable, type Quest, search } from "./search.js";

const GROWTH = 1.3;

/** The vertices where a tour that begins at `first` may finish. */
export function endsFor({ neighbours, cells }: Graph, route: Route, first: number): number[] {
  return range(cells.length).filter((vertex) => {
    const closes = neighbours[first].includes(vertex);
    return (
      (route.to ?? cells[vertex]) === cells[vertex] && (route.kind === "closed" ? closes : !(route.strict && closes))
    );
  });
}

function questFor(graph: Graph, route: Route, prefix: number[], colours: Int32Array | undefined): Quest {
  const { neighbours } = graph;
  const hasLastColour = (vertex: number): boolean =>
    !colours || (colours[vertex] + colours[prefix[0]] + neighbours.length) % 2 === 1;
  const ends = endsFor(graph, route, prefix[0]).filter(hasLastColour);
  const mayEnd = new Uint8Array(neighbours.length);
  for (const end of ends) mayEnd[end] = 1;
  // A free end is best kept for the middle of the board.
  const goal = route.kind === "closed" ? prefix[0] : (ends[ends.length >> 1] ?? 0);
  return { neighbours, prefix, mayEnd, distances: distancesFrom(neighbours, goal) };
}

/** Every prefix that a tour could need, the most awkward square first. */
function openings({ neighbours, vertices }: Graph, route: Route, colours: Int32Array | undefined): number[][] {
  if (route.prefix.length > 0) return [route.prefix.map((cell) => vertices[cell])];
  const all = range(neighbours.length);
  const degree = (vertex: number): number => neighbours[vertex].length;
  if (route.kind === "closed") return [[leastBy(all, degree)]];
  const sizes = [0, 1].map((colour) => all.filter((vertex) => colours?.[vertex] === colour).length);
  return all
    .filter((vertex) => !colours || sizes[colours[vertex]] * 2 >= all.length)
    .sort((a, b) => degree(a) - degree(b))
    .map((vertex) => [vertex]);
}

/** The cells of a tour, or undefined once every possibility is exhausted. `draft` is a tour with the wrong end. */
export function* solve(graph: Graph, route: Route, draft?: readonly number[]): Pausable<number[] | undefined> {
  if (route.to !== undefined && route.prefix.length === 0) {
    return (yield* solve(graph, { ...route, prefix: [route.to], to: undefined }))?.reverse();
  }
  const order = graph.cells.length;
  const colours = twoColouring(graph.neighbours);
  const random = seededRandom(1);
  const queue = openings(graph, route, colours).map((prefix) => ({ prefix, effort: 1 }));
  for (const { prefix, effort } of queue) {
    const quest = questFor(graph, route, prefix, colours);
    const { path, outcome } = draft
      ? { path: draft.map((cell) => graph.vertices[cell]), outcome: "drafted" }
      : yield* search(quest, 2 * order + 500 * effort, random);
    yield;
    if (outcome === "exhausted") continue;
    const tour =
      outcome === "found" ? path : yield* finishByRotation(quest, path, order + 300 * Math.sqrt(effort), random);
    if (tour) return tour.map((vertex) => graph.cells[vertex]);
    queue.push({ prefix, effort: effort * GROWTH });
  }
  return undefined;
}
