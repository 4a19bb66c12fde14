// Finishes a nearly complete path by Pósa's rotations: link the head to an earlier square, and run the part
// after that square backwards, which gives a new head. Backtracking cannot mend a mistake made thousands
// of moves ago, and this can; but it never proves that there is no tour.

import type { Priced } from "../../base/events.js";
import { leastBy } from "../../base/lists.js";
import { distancesFrom } from "../../graph/graph.js";
import type { Target } from "./depth-first.js";

/** How far, in moves, chance may outweigh the pull of the goal. */
const WANDER = 5;
/** A turn may go over every vertex. */
const VERTICES_A_PAUSE = 2 ** 16;
/** In microseconds: a turn, and more for each vertex. */
const [TURN_COST, VERTEX_COST] = [1, 0.005];

export function* finishByRotation(
  target: Target,
  start: readonly number[],
  turns: number,
  random: () => number,
): Priced<number[] | undefined> {
  const { neighbours, prefix, mayEnd } = target;
  const path = [...start];
  const places = new Int32Array(neighbours.length).fill(-1);
  path.forEach((vertex, place) => {
    places[vertex] = place;
  });
  const freeAround = (vertex: number): number[] => neighbours[vertex].filter((other) => places[other] < 0);
  const isOnEdge = (vertex: number): boolean =>
    places[vertex] < 0 && freeAround(vertex).length < neighbours[vertex].length;
  let toGoal: Int32Array | undefined;

  const turnsAPause = Math.ceil(Math.min(turns, VERTICES_A_PAUSE / neighbours.length));
  for (let turn = 0; turn < turns; turn++) {
    if (turn % turnsAPause === 0) yield turnsAPause * (TURN_COST + VERTEX_COST * neighbours.length);
    let head = path[path.length - 1];
    for (let free = freeAround(head); free.length > 0; free = freeAround(head)) {
      head = leastBy(free, (vertex) => freeAround(vertex).length + random());
      places[head] = path.push(head) - 1;
      toGoal = undefined;
    }
    const isWhole = path.length === neighbours.length;
    if (isWhole && mayEnd[head]) return path;

    toGoal ??= isWhole
      ? target.distances
      : distancesFrom(
          neighbours,
          places.findIndex((_, vertex) => isOnEdge(vertex)),
        );
    const distances = toGoal;
    const pivots = neighbours[head]
      .map((other) => places[other])
      .filter((place) => place >= prefix.length - 1 && place < path.length - 2);
    if (pivots.length === 0) return undefined;
    const pivot = leastBy(pivots, (place) => distances[path[place + 1]] + WANDER * random());
    for (let low = pivot + 1, high = path.length - 1; low < high; low++, high--) {
      const vertex = path[low];
      path[low] = path[high];
      path[high] = vertex;
      places[path[low]] = low;
      places[vertex] = high;
    }
  }
  return undefined;
}
