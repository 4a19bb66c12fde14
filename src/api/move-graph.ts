// A board or a graph as plain data, for programs that draw it.

import { range } from "../base/lists.js";
import { checkedOptions } from "../base/options.js";
import { requireAtMost } from "../board/labelled-graph.js";
import type { BoardFields, Square } from "../board/notation.js";
import type { GraphOptions, PlaceFor } from "../read/input.js";
import { GRAPH_OPTIONS, parseGraph } from "../read/input.js";

/** Its lists go by vertex, and a board's squares are numbered in reading order. */
export interface MoveGraph<Vertex = Square> extends BoardFields {
  names: string[];
  places: Vertex[];
  neighbours: readonly (readonly number[])[];
  /** Of a directed graph: where its arcs lead. */
  successors?: readonly (readonly number[])[];
  /** The image of each vertex under each symmetry, the identity first. */
  symmetries: (readonly number[])[];
}

const MOST_VERTICES = 1_000_000;

export function moveGraph<Options extends GraphOptions>(options: Options): MoveGraph<PlaceFor<Options>> {
  const graph = parseGraph(checkedOptions("moveGraph", GRAPH_OPTIONS, options));
  requireAtMost(graph, MOST_VERTICES, "moveGraph");
  const { order, nameOf, neighbours, successors } = graph;
  return {
    ...graph.fields,
    names: range(order).map(nameOf),
    places: range(order).map(graph.placeOf) as PlaceFor<Options>[],
    neighbours,
    ...(successors && { successors }),
    symmetries: graph.symmetries().map(({ image }) => image),
  };
}
