// A tally is a sum that an engine keeps while it counts, which saves a count for each start or move.

import { chunks } from "../base/lists.js";
import { keepsMoves } from "../graph/reduce.js";
import { mapsOnto, type Reduction, type Tally } from "../graph/term.js";
import { type Request, type Unknown, ZERO } from "./formula.js";

/** The count of a reduction's tours, and each tally's sum. Each request takes so many tallies. */
export function tallied(given: Reduction, tallies: Tally[], mostTallies: number): [count: Unknown, sums: Unknown[]] {
  const moves = tallies.map(({ edges }) => edges.map((edge) => given.term.edges[edge]));
  const symmetries = given.symmetries.filter((image) =>
    tallies.every(({ ends }, index) => mapsOnto(image, ends, ends) && keepsMoves(image, moves[index], false)),
  );
  const reduction = { ...given, symmetries };
  const batches = chunks(
    tallies.filter(({ edges, ends }) => edges.length + ends.length > 0),
    mostTallies,
  );
  const requests = batches.map((batch): Request => ({ reduction, tallies: batch }));
  const sums = new Map(
    requests.flatMap((source, batch) => batches[batch].map((tally, index) => [tally, { source, place: 1 + index }])),
  );
  return [{ source: requests[0] ?? { reduction }, place: 0 }, tallies.map((tally) => sums.get(tally) ?? ZERO)];
}
