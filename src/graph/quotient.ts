// The cycles that a symmetry turns are cycles of the quotient graph, which has a vertex for each orbit. Every orbit must
// be full, and is numbered from its least vertex by sheets. The quotient's cycle must not close until it has passed
// through every sheet. Where the period is a power of two, that is when it climbs an odd number, so one parity is enough.

import { greatestDivisor, pairsOf, range } from "../base/lists.js";
import { adjacencyOf, type Edge } from "./graph.js";
import { closedUnder } from "./reduce.js";
import type { Permutation } from "./symmetry.js";
import { identity, type Reduction, type Term } from "./term.js";

/** The base's edges as moves of the user's graph. One within a vertex that was split is none. */
export const asMoves = ({ origin }: Reduction, edges: readonly Edge[]): Edge[] =>
  edges.map(([a, b]): Edge => [origin[a], origin[b]]).filter(([a, b]) => a !== b);

/** A term with a vertex for each orbit of the base. */
export function quotientOf(base: Reduction, orbitOf: readonly number[], term: Term, covers: () => Edge[][]): Reduction {
  const origin: number[] = [];
  for (const [vertex, orbit] of orbitOf.entries()) origin[orbit] ??= base.origin[vertex];
  const scans = base.scans.map((scan) => [...new Set(scan.map((vertex) => orbitOf[vertex]))]);
  return { ...base, term, symmetries: identity(term.order), scans, origin, covers };
}

/** A term that has one tour, which makes these moves. */
const singleTour = (base: Reduction, given: Edge[]): Reduction => ({
  ...base,
  term: { order: 1, edges: [], ends: [[0]] },
  symmetries: identity(1),
  scans: [],
  given,
  covers: () => [],
});

/** An edge of the quotient, with an edge that it stands for. */
interface Climb {
  edge: Edge;
  lifted: Edge;
  sheets: number;
}

/** Terms for the cycles of `base` that `image` turns. */
export function turnedCycles(base: Reduction, image: Permutation): Reduction[] {
  const [leaders, orbitOf, sheetOf]: number[][] = [[], [], []];
  let period = 0;
  for (const leader of range(image.length)) {
    if (orbitOf[leader] !== undefined) continue;
    let sheet = 0;
    for (let vertex = leader; orbitOf[vertex] === undefined; vertex = image[vertex])
      [orbitOf[vertex], sheetOf[vertex]] = [leaders.length, sheet++];
    period ||= sheet;
    if (sheet !== period) return [];
    leaders.push(leader);
  }
  const neighbours = adjacencyOf(image.length, base.term.edges);
  const climbs = leaders.flatMap((leader, orbit) =>
    neighbours[leader]
      .filter((other) => orbitOf[other] > orbit || leaders.length === 1)
      .map((other): Climb => ({ edge: [orbit, orbitOf[other]], lifted: [leader, other], sheets: sheetOf[other] })),
  );
  const movesOf = (some: Climb[]): Edge[] =>
    asMoves(
      base,
      closedUnder(
        image,
        some.map(({ lifted }) => lifted),
      ),
    );
  const passesAll = (sheets: number): boolean => greatestDivisor(Math.abs(sheets), period) === 1;
  if (leaders.length < 3) {
    // Too few orbits for an engine's cycle: it is a loop, or two edges side by side.
    const cycles =
      leaders.length === 1
        ? climbs.filter(({ sheets }) => passesAll(sheets) && 2 * sheets < period).map((loop) => [loop])
        : pairsOf(climbs).filter(([one, other]) => passesAll(one.sheets - other.sheets));
    return cycles.map((cycle) => singleTour(base, movesOf(cycle)));
  }
  const sheets = climbs.map((climb) => climb.sheets);
  const condition =
    (period & (period - 1)) === 0
      ? { twisted: range(sheets.length).filter((edge) => sheets[edge] % 2 === 1) }
      : { voltages: { period, climbs: sheets } };
  const term = { order: leaders.length, edges: climbs.map(({ edge }) => edge), ends: [], ...condition };
  return [quotientOf(base, orbitOf, term, () => climbs.map((climb) => movesOf([climb])))];
}
