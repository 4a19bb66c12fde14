// Short reasons why moves, clues or a symmetry cannot be had together. Counts are zero without them too.

import { groupBy, inWords, range, uniqueBy } from "../base/lists.js";
import { areAboutEnds, type Demands } from "./demands.js";
import {
  adjacencyOf,
  distancesFrom,
  type Edge,
  type Graph,
  keyOfMove,
  movesAlong,
  movesOfGraph,
  twoColouring,
} from "./graph.js";
import { type Obstacle, obstacle } from "./obstacle.js";
import { piecesOf } from "./order.js";

const conflict = (text: string, blamed: readonly number[]): Obstacle => obstacle("constraints", text, [...blamed]);

function movesObstacle(graph: Graph, demands: Demands): Obstacle | undefined {
  const { kind, prefix, to } = demands;
  const { order, nameOf, words } = graph;
  const keyOf = (move: Edge): number => keyOfMove(move, Boolean(graph.successors));
  const forced = uniqueBy([...demands.forced, ...movesAlong(prefix)], (move) => String(keyOf(move)));
  const barred = new Set(demands.barred.map(keyOf));
  const both = forced.find((move) => barred.has(keyOf(move)));
  if (both) return conflict(`the ${words.edge} ${both.map(nameOf).join(" to ")} is both required and barred`, both);

  const ends = kind === "open" ? [prefix[0], to] : [];
  const byVertex = groupBy(forced.flat(), (vertex) => vertex);
  const [crowded, uses = []] =
    [...byVertex].find(([vertex, { length }]) => length > (ends.includes(vertex) ? 1 : 2)) ?? [];
  if (crowded !== undefined)
    return conflict(`${uses.length} required ${words.edge}s meet at ${nameOf(crowded)}, which is too many`, [crowded]);
  const isRing = (piece: number[]): boolean => piece.every((vertex) => byVertex.get(vertex)?.length === 2);
  const ring = piecesOf(adjacencyOf(order, forced)).find(isRing);
  if (ring && (ring.length < order || kind === "open"))
    return conflict(`the required ${words.edge}s close a cycle of ${ring.length} ${words.vertices}`, ring);

  const allowed = movesOfGraph(graph).filter((move) => !barred.has(keyOf(move)));
  const ways = groupBy(allowed.flat(), (vertex) => vertex);
  const poor = range(order).filter((vertex) => (ways.get(vertex)?.length ?? 0) < 2);
  if (poor.length <= (kind === "closed" ? 0 : 2)) return undefined;
  return conflict(`fewer than two ${words.edge}s are left at ${inWords(poor.map(nameOf))}`, poor);
}

function cluesObstacle({ neighbours, nameOf, words }: Graph, { clues }: Demands): Obstacle | undefined {
  const colours = clues.length > 1 && twoColouring(neighbours);
  for (const [index, [vertex, step]] of clues.slice(1).entries()) {
    const [before, stepBefore] = clues[index];
    const pair = `${nameOf(before)}=${stepBefore + 1} and ${nameOf(vertex)}=${step + 1}`;
    const distance = distancesFrom(neighbours, before)[vertex];
    const why =
      (step === stepBefore && "have the same number") ||
      (distance > step - stepBefore && `are ${distance} ${words.edge}s apart`) ||
      (colours &&
        (distance + step - stepBefore) % 2 === 1 &&
        `do not suit their colours, which every ${words.edge} changes`);
    if (why) return conflict(`the clues ${pair} ${why}`, [before, vertex]);
  }
  return undefined;
}

export function constraintObstacle(graph: Graph, demands: Demands): Obstacle | undefined {
  if (areAboutEnds(demands)) return undefined;
  return movesObstacle(graph, demands) ?? cluesObstacle(graph, demands);
}
