// A tour as results carry it.

import { mismatch } from "../base/errors.js";
import type { LabelledGraph, Place } from "../board/labelled-graph.js";
import type { BoardFields, Square } from "../board/notation.js";
import { closes } from "../graph/demands.js";
import { firstFault } from "../graph/fault.js";
import { breachOf, type Problem } from "../problem/problem.js";

export interface Tour<Vertex = Square> extends BoardFields {
  tour: Vertex[];
  /** Whether its last square is a move from its first. */
  closed: boolean;
}

export const tourOf = (graph: LabelledGraph, path: readonly number[]): Tour<Place> => ({
  ...graph.fields,
  tour: path.map(graph.placeOf),
  closed: closes(graph, path),
});

/** The tour that a search made, once it has passed its check. */
export function verifiedTour(problem: Problem, path: readonly number[]): Tour<Place> {
  const { graph } = problem;
  const fault =
    firstFault(graph, path, { vertex: graph.nameOf, step: (index) => graph.nameOf(path[index]) }) ??
    breachOf(problem, path);
  if (!fault) return tourOf(graph, path);
  throw mismatch(`the tour that was found fails its check: ${fault.text}`);
}
