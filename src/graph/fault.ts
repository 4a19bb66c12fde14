// The one test of whether a list of vertices is a tour.

import { inWords, range } from "../base/lists.js";
import type { Graph } from "./graph.js";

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
