// A board or a graph as plain data, for programs that draw it.

import { range } from "../base/lists.js";
import { checkedOptions } from "../base/options.js";
import { requireAtMost } from "./arena.js";
import type { BoardFields, Square } from "./notation.js";
import type { ArenaOptions, PlaceFor } from "./parse-arena.js";
import { ARENA_OPTIONS, parseArena } from "./parse-arena.js";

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

export function moveGraph<Options extends ArenaOptions>(options: Options): MoveGraph<PlaceFor<Options>> {
  const arena = parseArena(checkedOptions("moveGraph", ARENA_OPTIONS, options));
  requireAtMost(arena, MOST_VERTICES, "moveGraph");
  const { order, nameOf, neighbours, successors } = arena.graph;
  return {
    ...arena.fields,
    names: range(order).map(nameOf),
    places: range(order).map(arena.placeOf) as PlaceFor<Options>[],
    neighbours,
    ...(successors && { successors }),
    symmetries: arena.graph.symmetries().map(({ image }) => image),
  };
}
