// Looks for one tour of a graph: short searches with fresh ties first, then ever longer ones.

import type { Pausable } from "../base/events.js";
import { leastBy, range } from "../base/lists.js";
import { seededRandom } from "../base/random.js";
import type { Constraints } from "../graph/constraints.js";
import { distancesFrom, type Graph, twoColouring } from "../graph/graph.js";
import { finishByRotation } from "./rotate.js";
import { type Quest, search } from "./search.js";

type BareGraph = Pick<Graph, "order" | "neighbours">;

const GROWTH = 1.3;

/** The vertices where a tour that begins at `first` may finish. */
export function endsFor({ neighbours, order }: BareGraph, constraints: Constraints, first: number): number[] {
  return range(order).filter((vertex) => {
    const closes = neighbours[first].includes(vertex);
    return (
      (constraints.to ?? vertex) === vertex &&
      (constraints.kind === "closed" ? closes : !(constraints.strict && closes))
    );
  });
}

function questFor(
  graph: BareGraph,
  constraints: Constraints,
  prefix: number[],
  colours: Int32Array | undefined,
): Quest {
  const { neighbours } = graph;
  const hasLastColour = (vertex: number): boolean =>
    !colours || (colours[vertex] + colours[prefix[0]] + neighbours.length) % 2 === 1;
  const ends = endsFor(graph, constraints, prefix[0]).filter(hasLastColour);
  const mayEnd = new Uint8Array(neighbours.length);
  for (const end of ends) mayEnd[end] = 1;
  // A free end is best kept for the middle of the board.
  const goal = constraints.kind === "closed" ? prefix[0] : (ends[ends.length >> 1] ?? 0);
  return { neighbours, prefix, mayEnd, distances: distancesFrom(neighbours, goal) };
}

/** Every prefix that a tour could need, the most awkward square first. */
function openings({ neighbours }: BareGraph, constraints: Constraints, colours: Int32Array | undefined): number[][] {
  if (constraints.prefix.length > 0) return [[...constraints.prefix]];
  const all = range(neighbours.length);
  const degree = (vertex: number): number => neighbours[vertex].length;
  if (constraints.kind === "closed") return [[leastBy(all, degree)]];
  const sizes = [0, 1].map((colour) => all.filter((vertex) => colours?.[vertex] === colour).length);
  return all
    .filter((vertex) => !colours || sizes[colours[vertex]] * 2 >= all.length)
    .sort((a, b) => degree(a) - degree(b))
    .map((vertex) => [vertex]);
}

/** A tour, or undefined once every possibility is exhausted. `draft` is a tour with the wrong end. */
export function* solve(
  graph: BareGraph,
  constraints: Constraints,
  draft?: readonly number[],
): Pausable<number[] | undefined> {
  if (constraints.to !== undefined && constraints.prefix.length === 0) {
    return (yield* solve(graph, { ...constraints, prefix: [constraints.to], to: undefined }))?.reverse();
  }
  const { order } = graph;
  const colours = twoColouring(graph.neighbours);
  const random = seededRandom(1);
  yield;
  const queue = openings(graph, constraints, colours).map((prefix) => ({ prefix, effort: 1 }));
  for (const { prefix, effort } of queue) {
    yield;
    const quest = questFor(graph, constraints, prefix, colours);
    yield;
    const { path, outcome } = draft
      ? { path: [...draft], outcome: "drafted" }
      : yield* search(quest, 2 * order + 500 * effort, random);
    yield;
    if (outcome === "exhausted") continue;
    const tour =
      outcome === "found" ? path : yield* finishByRotation(quest, path, order + 300 * Math.sqrt(effort), random);
    if (tour) return tour;
    queue.push({ prefix, effort: effort * GROWTH });
  }
  return undefined;
}
