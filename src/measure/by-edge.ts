// How many tours make each move. It is the same for a whole class of moves under the symmetries.
// A cycle has two moves at each vertex, so one class at a vertex follows from the others there.

import type { Pausable } from "../base/events.js";
import { groupBy, range } from "../base/lists.js";
import { distancesFrom, type Edge, keyOfMove, movesOfGraph } from "../graph/graph.js";
import { movesByLink } from "../graph/reduce.js";
import { termsWithEveryMove } from "../problem/reductions.js";
import { type Answer, sumOf, type Unknown, ZERO } from "./formula.js";
import { tallied } from "./tallies.js";
import { type Counting, directionsOf, keptSymmetries, mayTally, totalOf } from "./total.js";

/** Moves that the symmetries take to each other. */
type Class = Edge[];

/** The total, and the tours that make a move of each class. */
type ByClass = [count: Unknown, each: Unknown[]];

function* classesOf(counting: Counting, moves: Edge[]): Pausable<Map<Edge, Class>> {
  const keyOf = (move: Edge): number => keyOfMove(move, Boolean(counting.problem.graph.successors));
  const group = counting.isImpossible ? [] : keptSymmetries(counting);
  const byKey = new Map(moves.map((move) => [keyOf(move), move]));
  const classOf = new Map<Edge, Class>();
  for (const move of moves) {
    if (classOf.has(move)) continue;
    const images = group.map((image) => byKey.get(keyOf([image[move[0]], image[move[1]]])) as Edge);
    const members = [...new Set([move, ...images])];
    for (const member of members) classOf.set(member, members);
    yield;
  }
  return classOf;
}

/** Classes that need no count, each with the class of every move at a vertex where no later one of them comes. */
function inferable({ problem: { graph, demands } }: Counting, classOf: Map<Edge, Class>): Map<Class, Class[]> {
  const inferred = new Map<Class, Class[]>();
  if (demands.kind === "open") return inferred;
  const classesAt = range(graph.order).map((): Class[] => []);
  for (const [move, own] of classOf) for (const vertex of move) classesAt[vertex].push(own);
  const met = new Set<Class>();
  // From the farthest vertex inwards, each has a move that has not been met.
  const distances = distancesFrom(graph.neighbours, 0);
  for (const vertex of range(graph.order).sort((a, b) => distances[b] - distances[a])) {
    const fresh = classesAt[vertex].find((own) => !met.has(own));
    if (fresh) inferred.set(fresh, classesAt[vertex]);
    for (const own of classesAt[vertex]) met.add(own);
  }
  return inferred;
}

/** The tours that make a move of one class, from the total and the other classes at a vertex. */
export function inferredCount<From extends object>(
  total: Unknown<From>,
  others: Unknown<From>[],
  moves: number,
): Unknown<From> {
  return sumOf([[total, 2n], ...others.map((other) => [other, -1n] as const)], BigInt(moves));
}

export function byTallies({ problem, whole, mostTallies }: Counting, classes: Class[]): ByClass {
  const [reduction] = termsWithEveryMove(whole());
  if (!reduction) return [ZERO, classes.map(() => ZERO)];
  const keyOf = (move: Edge): number => keyOfMove(move, Boolean(problem.graph.successors));
  const moves = movesByLink(reduction);
  const edgesFor = groupBy(range(moves.length), (edge) => moves[edge].map(keyOf)[0]);
  const tallies = classes.map((members) => ({
    edges: members.flatMap((move) => edgesFor.get(keyOf(move)) ?? []),
    ends: [],
  }));
  const [count, sums] = tallied(reduction, tallies, mostTallies);
  const directions = directionsOf(problem, problem.demands);
  return [
    sumOf([[count, directions]]),
    sums.map((own, index) => sumOf([[own, directions]], BigInt(classes[index].length))),
  ];
}

function* byCounts(counting: Counting, classes: Class[]): Pausable<ByClass> {
  const { demands } = counting.problem;
  const each: Unknown[] = [];
  for (const [move] of classes)
    yield void each.push(totalOf(counting, { ...demands, forced: [...demands.forced, move] }));
  return [totalOf(counting), each];
}

export function* byEdge(counting: Counting): Pausable<Answer<Unknown>> {
  const { graph } = counting.problem;
  const moves = movesOfGraph(graph).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const classOf = yield* classesOf(counting, moves);
  const inferred = inferable(counting, classOf);
  const counted = [...new Set(classOf.values())].filter((own) => !inferred.has(own));
  const [count, each] = mayTally(counting) ? byTallies(counting, counted) : yield* byCounts(counting, counted);
  const counts = new Map(counted.map((own, index) => [own, each[index]]));
  for (const [own, beside] of inferred) {
    const others = beside.filter((other) => other !== own).map((other) => counts.get(other) as Unknown);
    counts.set(own, inferredCount(count, others, beside.length - others.length));
  }
  return {
    count,
    byEdge: moves.map((move) => ({
      from: graph.nameOf(move[0]),
      to: graph.nameOf(move[1]),
      count: counts.get(classOf.get(move) as Class) as Unknown,
    })),
  };
}
