// How many paths start at each vertex. The starts of an orbit under the symmetries have equal counts.

import type { Pausable } from "../base/events.js";
import { chunks, groupBy, range } from "../base/lists.js";
import { obstacleTo } from "../board/obstacle.js";
import { orbitsOf } from "../graph/symmetry.js";
import { termsWithEnds } from "../problem/reductions.js";
import { type Answer, sumOf, toursOf, type Unknown, ZERO } from "./formula.js";
import { tallied } from "./tallies.js";
import { type Counting, isAboutMoves, keptSymmetries, mayTally, totalOf } from "./total.js";

/** The total, and the paths from all the starts of each orbit. */
type ByOrbit = [count: Unknown, pooled: Unknown[]];

function byTallies({ problem, whole, mostTallies }: Counting, orbits: number[][]): ByOrbit {
  const { to } = problem.demands;
  const starts = range(problem.graph.order).filter((vertex) => vertex !== to);
  const [reduction] = termsWithEnds(whole(), to === undefined ? [starts] : [starts, [to]]);
  if (!reduction) return [ZERO, orbits.map(() => ZERO)];
  const { term, origin } = reduction;
  const firstsAt = groupBy(term.ends[0], (vertex) => origin[vertex]);
  const tallies = orbits.map((orbit) => ({ edges: [], ends: orbit.flatMap((vertex) => firstsAt.get(vertex) ?? []) }));
  const [count, pooled] = tallied(reduction, tallies, mostTallies);
  // With one set of ends, either is a start.
  return [sumOf([[count, term.ends.length === 1 ? 2n : 1n]]), pooled];
}

function pathsFrom(counting: Counting, orbit: number[]): Unknown {
  const { graph, demands } = counting.problem;
  const fromHere = { ...demands, prefix: [orbit[0]] };
  // One start breaks the board's symmetry, and a whole orbit of starts keeps it.
  if (orbit.length === 1 || demands.strict || demands.to !== undefined || !isAboutMoves(demands))
    return sumOf([[totalOf(counting, fromHere), BigInt(orbit.length)]]);
  if (counting.usesObstacles && obstacleTo(graph, fromHere)) return ZERO;
  return toursOf(termsWithEnds(counting.whole(), [orbit, range(graph.order)]));
}

function* byCounts(counting: Counting, orbits: number[][]): Pausable<ByOrbit> {
  const pooled: Unknown[] = [];
  for (const orbit of orbits) yield void pooled.push(pathsFrom(counting, orbit));
  return [sumOf(pooled.map((own) => [own, 1n])), pooled];
}

export function* byStart(counting: Counting): Pausable<Answer<Unknown>> {
  const { grid, cellOf } = counting.problem.graph;
  const orbits = counting.isImpossible ? [] : orbitsOf(keptSymmetries(counting));
  const [count, pooled] = mayTally(counting) ? byTallies(counting, orbits) : yield* byCounts(counting, orbits);
  const cells = range(grid[0] * grid[1]).map((): Unknown => ZERO);
  for (const [index, orbit] of orbits.entries()) {
    const each = sumOf([[pooled[index], 1n]], BigInt(orbit.length));
    for (const vertex of orbit) cells[cellOf(vertex)] = each;
  }
  return { count, byStart: chunks(cells, grid[1]) };
}
