// A tour as results carry it, and the one test of whether a list of vertices is a tour.

import { mismatch } from "../base/errors.js";
import { inWords, range } from "../base/lists.js";
import type { Arena, Place } from "../board/arena.js";
import type { BoardFields, Square } from "../board/notation.js";
import type { Constraints } from "../graph/constraints.js";
import { breachOf, closes } from "../graph/constraints.js";
import type { Graph } from "../graph/graph.js";

export interface Tour<Vertex = Square> extends BoardFields {
  tour: Vertex[];
  /** Whether its last square is a move from its first. */
  closed: boolean;
}

export const tourOf = (arena: Arena, path: readonly number[]): Tour<Place> => ({
  ...arena.fields,
  tour: path.map(arena.placeOf),
  closed: closes(arena.graph, path),
});

export interface Fault {
  /** How many steps were sound. */
  step: number;
  text: string;
}

/** How a fault is to name a step of the tour, and a vertex that is not on it. */
export interface Names {
  step(index: number): string;
  vertex(vertex: number): string;
}

/** The first thing that keeps these steps from being a tour. A step that is no vertex says why, as in "is a hole". */
export function firstFault(graph: Graph, steps: readonly (number | string)[], names: Names): Fault | undefined {
  const isVisited = new Uint8Array(graph.order);
  for (const [step, vertex] of steps.entries()) {
    if (typeof vertex === "string") return { step, text: `${names.step(step)} ${vertex}` };
    if (step > 0 && !graph.hasEdge(steps[step - 1] as number, vertex)) {
      return { step, text: `${names.step(step - 1)} to ${names.step(step)} is not ${graph.words.anEdge}` };
    }
    if (isVisited[vertex]) return { step, text: `${names.step(step)} is visited twice` };
    isVisited[vertex] = 1;
  }
  if (steps.length === graph.order) return undefined;
  const missed = range(graph.order).filter((vertex) => !isVisited[vertex]);
  const named = inWords(missed.map((vertex, index) => (index < 8 ? names.vertex(vertex) : "")));
  return { step: steps.length, text: `${named} ${missed.length > 1 ? "are" : "is"} never visited` };
}

/** The tour that a search made, once it has passed its check. */
export function verifiedTour(arena: Arena, constraints: Constraints, path: readonly number[]): Tour<Place> {
  const { graph } = arena;
  const fault =
    firstFault(graph, path, { vertex: graph.nameOf, step: (index) => graph.nameOf(path[index]) }) ??
    breachOf(graph, constraints, path);
  if (!fault) return tourOf(arena, path);
  throw mismatch(`the tour that was found fails its check: ${fault.text}`);
}
