// One half as a sweep by itself: in its own order, or in one that settles its frontier early.

import { withoutPausing } from "../../../base/events.js";
import { largest, range } from "../../../base/lists.js";
import type { Adjacency } from "../../../graph/graph.js";
import { adjacencyOf } from "../../../graph/graph.js";
import { narrowOrder, outskirts } from "../../../graph/order.js";
import type { HubGraph, Move } from "./hub-graph.js";
import { countersOf, linksByMove, retires } from "./hub-graph.js";
import type { Slots } from "./slots.js";
import { assignSlots } from "./slots.js";
import type { Frame, Step } from "./steps.js";
import { compileSteps, MOST_SLOTS, vertexSlotsOf } from "./steps.js";

/** The beam's width, and the widest working frontier that is worth a try. */
const ORDER_WIDTH = 2;
const MOST_ORDER_SLOTS = 20;

export interface HalfSweep {
  moves: Move[];
  /** The nodes that end in the lowest slots: the first `keptVertices` are vertices, and the rest counters. */
  kept: number[];
  keptVertices: number;
  slots: Slots;
  steps: Step[];
  frame: Frame;
}

/** Undefined if it needs too many slots. */
export function halfSweep(graph: HubGraph, moves: Move[], frontier: number[]): HalfSweep | undefined {
  const counters = countersOf(graph);
  const kept = [...frontier, ...counters];
  const slots = assignSlots(graph, moves, kept);
  if (largest([...slots.values()]) >= MOST_SLOTS) return undefined;
  const frame = {
    vertexSlots: vertexSlotsOf(frontier.length, counters.length),
    isDirected: graph.term.isDirected,
    digits: 8,
  };
  return { moves, kept, keptVertices: frontier.length, slots, steps: compileSteps(graph, moves, kept, slots), frame };
}

/** Decides the same links as `moves`, and so makes the same table. Undefined if no such order is narrow enough. */
export function settlingEarly(graph: HubGraph, moves: readonly Move[]): HalfSweep | undefined {
  const { links, linksAt, term, vertexCount } = graph;
  const undecided = new Set(linksByMove(graph, moves).flat());
  const retiring = new Set(moves.filter(retires));
  const touched = new Set([...retiring, ...[...undecided].flatMap((link) => [links[link].a, links[link].b])]);
  const vertices = [...touched].filter((vertex) => vertex < term.order);
  const indexOf = new Map(vertices.map((vertex, index) => [vertex, index]));
  const edges = [...undecided]
    .filter((link) => links[link].b < term.order)
    .map((link) => [links[link].a, links[link].b].map((vertex) => indexOf.get(vertex)) as [number, number]);
  const neighbours = adjacencyOf(vertices.length, edges);
  const startsIn = (own: Adjacency, piece: number[]): number[] => {
    const remote = outskirts(own, piece, piece.length);
    return [...remote.filter((index) => !retiring.has(vertices[index])), ...remote].slice(0, 2);
  };
  const order = withoutPausing(narrowOrder(neighbours, ORDER_WIDTH, MOST_ORDER_SLOTS, startsIn))?.map(
    (index) => vertices[index],
  );
  if (!order) return undefined;
  const reordered = order.flatMap((vertex) => {
    const own = linksAt[vertex].filter((link) => undecided.delete(link));
    return retiring.has(vertex) ? [vertex] : own.map((link) => ~link);
  });
  const kept = [...order.filter((vertex) => !retiring.has(vertex)), ...range(vertexCount).slice(term.order)];
  return halfSweep(graph, reordered, kept);
}
