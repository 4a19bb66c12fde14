// Cuts the numberings of a term into shards. A shard is a longer list of clues.

import type { Budget } from "../../base/budget.js";
import type { Pausable } from "../../base/events.js";
import { sum } from "../../base/lists.js";
import { pickFrom, seededRandom } from "../../base/random.js";
import type { Clue } from "../../graph/demands.js";
import type { Numbering, Term } from "../../graph/term.js";
import type { Solver } from "./solver.js";

export interface CluesPart {
  engine: "clues";
  term: Term;
  shards: { clues: readonly Clue[]; cost: number }[];
}

/** A term that takes more, in microseconds, is cut into shards. */
export const BRIEF_COST = 20_000;
const LEAST_SHARDS = 200;
const VERTICES_IN_ALL_DESCENTS = 4000;

/** Knuth's estimate of the nodes, from one random descent. */
function* descend(solver: Solver, clues: readonly Clue[], random: () => number, budget: Budget): Pausable<number> {
  let [nodes, weight] = [1, 1];
  for (let branches = solver.branches(clues); branches?.length && budget.affords(solver.startCost); yield) {
    weight *= branches.length;
    nodes += weight;
    branches = solver.branches(pickFrom(branches, random));
  }
  return nodes;
}

export function* costOfSolving(solver: Solver, budget: Budget): Pausable<number> {
  const { clues } = solver.term.numbering as Numbering;
  const search = solver.paths();
  for (; solver.nodes * solver.nodeCost < BRIEF_COST; yield)
    if (search.next().done) return solver.nodes * solver.nodeCost;
  const random = seededRandom(1);
  const sizes: number[] = [];
  do sizes.push(yield* descend(solver, clues, random, budget));
  while (sizes.length * solver.term.order < VERTICES_IN_ALL_DESCENTS && budget.left > 0);
  return Math.max(BRIEF_COST, (sum(sizes) / sizes.length) * solver.nodeCost);
}

export function* cluesPartOf(solver: Solver, cost: number, budget: Budget): Pausable<CluesPart> {
  const { term } = solver;
  const cases = [(term.numbering as Numbering).clues];
  const wanted = cost < BRIEF_COST ? 1 : LEAST_SHARDS;
  for (
    let splits = 0;
    cases.length < wanted && cases.length > 0 && splits < 4 * wanted && budget.affords(solver.startCost);
    splits++
  ) {
    const own = cases.shift() as Clue[];
    yield void cases.push(...(solver.branches(own) ?? [own]));
  }
  return { engine: "clues", term, shards: cases.map((clues) => ({ clues, cost: Math.ceil(cost / cases.length) })) };
}
