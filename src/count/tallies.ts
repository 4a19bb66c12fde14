// Counts by start and by move as the tallies of one term, which the frontier engine sums while it counts.
// The plain route, in summands.ts, is a count for each start or move.

import { groupBy, range } from "../base/lists.js";
import type { Constraints } from "../graph/constraints.js";
import type { Edge, Graph } from "../graph/graph.js";
import { keyOfMove } from "../graph/graph.js";
import { keepsMoves, movesByLink } from "../graph/reduce.js";
import type { Instance, Summand, Tally, TallyWeighting } from "../graph/term.js";
import { mapsOnto } from "../graph/term.js";
import { termsWithEnds, termsWithEveryMove } from "./terms.js";

/** Its symmetries keep every tally. */
export interface TalliedTerm extends Summand {
  tallies: (Tally & TallyWeighting)[];
}

function tallied(instance: Instance, times: number, tallies: TalliedTerm["tallies"]): TalliedTerm {
  const moves = tallies.map(({ edges }) => edges.map((edge) => instance.term.edges[edge]));
  const symmetries = instance.symmetries.filter((image) =>
    tallies.every(({ ends }, index) => mapsOnto(image, ends, ends) && keepsMoves(image, moves[index], false)),
  );
  return { ...instance, symmetries, times: BigInt(times), labels: [], tallies };
}

/** The starts of an orbit have equal counts. Undefined if there is plainly no tour. */
export function talliesByStart(
  graph: Graph,
  whole: Instance,
  constraints: Constraints,
  orbits: number[][],
  labelOf: (vertex: number) => string,
): TalliedTerm | undefined {
  const { to } = constraints;
  const starts = range(graph.order).filter((vertex) => vertex !== to);
  const [instance] = termsWithEnds(graph, whole, constraints, to === undefined ? [starts] : [starts, [to]]);
  if (!instance) return undefined;
  const { term, origin } = instance;
  const firstsAt = groupBy(term.ends[0], (vertex) => origin[vertex]);
  const tallies = orbits.map((orbit) => ({
    edges: [],
    ends: orbit.flatMap((vertex) => firstsAt.get(vertex) ?? []),
    labels: orbit.map(labelOf),
    pool: orbit.length,
    times: 1,
  }));
  // With one set of ends, either is a start.
  return tallied(instance, term.ends.length === 1 ? 2 : 1, tallies);
}

/** The moves of a class have equal counts, and its number is their label. */
export function talliesByMove(
  graph: Graph,
  whole: Instance,
  constraints: Constraints,
  classes: ReadonlyMap<number, Edge[]>,
  times: number,
): TalliedTerm | undefined {
  const [instance] = termsWithEveryMove(graph, whole, constraints);
  if (!instance) return undefined;
  const keyOf = (move: Edge): number => keyOfMove(move, Boolean(graph.successors));
  const moves = movesByLink(instance);
  const edgesFor = groupBy(range(moves.length), (edge) => moves[edge].map(keyOf)[0]);
  const tallies = [...classes].map(([kind, members]) => ({
    edges: members.flatMap((move) => edgesFor.get(keyOf(move)) ?? []),
    ends: [],
    labels: [String(kind)],
    pool: members.length,
    times,
  }));
  return tallied(instance, times, tallies);
}
