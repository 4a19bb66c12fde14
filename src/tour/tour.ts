// A tour as results carry it.

import { mismatch } from "../base/errors.js";
import type { LabelledGraph, Place } from "../board/labelled-graph.js";
import type { BoardFields, Square } from "../board/notation.js";
import { closes, fixesDirection } from "../graph/demands.js";
import { firstFault } from "../graph/fault.js";
import { asDecimal, weightOfTour } from "../graph/weights.js";
import { breachOf, type Problem } from "../problem/problem.js";
import type { WeightFields } from "../problem/weighing.js";

export interface Tour<Vertex = Square> extends BoardFields, WeightFields {
  tour: Vertex[];
  /** Whether its last square is a move from its first. */
  closed: boolean;
  /** With `weight`: what it weighs. */
  tourWeight?: number;
}

/** In all the tours of one result. */
export const MOST_HELD_VERTICES = 2e7;

export function comparePaths(one: readonly number[], other: readonly number[]): number {
  const step = one.findIndex((vertex, index) => vertex !== other[index]);
  return step < 0 ? 0 : one[step] - other[step];
}

/** Whether a tour and its reverse are one. */
export const isListedOneWay = ({ graph, demands, fields }: Problem): boolean =>
  !graph.successors && !fixesDirection(demands) && fields.convention !== "directed";

/** How a sound tour was weighed, and what it weighs. */
export function weightFields(
  { weighing, demands }: Problem,
  path: readonly number[],
  kind = demands.kind,
): Pick<Tour, keyof WeightFields | "tourWeight"> {
  if (!weighing) return {};
  const { scale, fields } = weighing;
  return { ...fields, tourWeight: asDecimal(weightOfTour(scale, path, kind), scale.decimals) };
}

const tourOf = (graph: LabelledGraph, path: readonly number[]): Tour<Place> => ({
  ...graph.fields,
  tour: path.map(graph.placeOf),
  closed: closes(graph, path),
});

/** A path that is weighed without the move that would close it must not pass for a cycle of that weight. */
export function weighedTourOf(problem: Problem, path: readonly number[]): Tour<Place> {
  const tour = tourOf(problem.graph, path);
  return problem.weighing
    ? { ...tour, closed: problem.demands.kind === "closed", ...weightFields(problem, path) }
    : tour;
}

/** The tour that a search made, once it has passed its check. */
export function verifiedTour(problem: Problem, path: readonly number[]): Tour<Place> {
  const { graph } = problem;
  const fault =
    firstFault(graph, path, { vertex: graph.nameOf, step: (index) => graph.nameOf(path[index]) }) ??
    breachOf(problem, path);
  if (!fault) return weighedTourOf(problem, path);
  throw mismatch(`the tour that was found fails its check: ${fault.text}`);
}
