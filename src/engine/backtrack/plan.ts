// Splits searches by prefix until no shard is a large part of the whole. Sizes come from Knuth's random
// probes, with fixed seeds and rules, so that the plan depends on the problem alone.

import type { Budget } from "../../base/budget.js";
import type { Pausable } from "../../base/events.js";
import { lazy, leastBy, sum } from "../../base/lists.js";
import type { Reduction, Term } from "../../graph/term.js";
import type { Workspace } from "../../host/workspace.js";
import { costOf } from "../engine.js";
import { allowedMoves } from "./completions.js";
import { type BacktrackKernel, backtrackKernel, type Steps } from "./kernel.js";
import { numberedSearches } from "./numbered.js";
import type { Rule } from "./rules.js";
import { pathProblemOf, type Search, searchesFor } from "./searches.js";

export interface BacktrackShard {
  search: number;
  path: number[];
  cost: number;
}

export interface BacktrackPart {
  engine: "backtrack";
  term: Term;
  steps?: Steps;
  searches: Search[];
  shards: BacktrackShard[];
}

const PROBE_RULES: Rule[] = ["degree", "forced", "parity"];
const [PROBES, NUMBERED_PROBES] = [48, 2000];
const MOST_SHARDS = 1024;
/** Roughly, with the memo's help. A cost is in microseconds. */
const NODES_A_MICROSECOND = 120;
/** Neighbouring shards share positions, which a memo finds only within one thread. */
const LEAST_SHARD_COST = 60_000;

/** Knuth's estimate for the paths that the checked kernel is in. */
export function probeCost(
  kernel: BacktrackKernel,
  path: number[],
  rules: readonly Rule[] = PROBE_RULES,
  probes = PROBES,
): number {
  kernel.takeStatistics();
  kernel.probe(rules, path, probes);
  return Math.ceil(sum(kernel.takeStatistics().nodesByRest) / probes / NODES_A_MICROSECOND) + 1;
}

/** In microseconds, for each edge of the term. */
const probingCostOf = ({ edges }: Term): number => 2 * edges.length;

export const startAlike = (one: BacktrackPart, other: BacktrackPart): boolean =>
  JSON.stringify([one.steps, one.searches]) === JSON.stringify([other.steps, other.searches]);

/** One shard a search: enough to tell the cost. */
export function* draftBacktrack(
  reduction: Reduction,
  workspace: Workspace,
  budget: Budget,
  unlike: readonly BacktrackPart[] = [],
): Pausable<BacktrackPart> {
  const { term } = reduction;
  const drafts: BacktrackPart[] = [];
  for (const { steps, searches: rooted } of term.numbering
    ? numberedSearches(term)
    : [{ steps: undefined, searches: searchesFor(reduction) }]) {
    const shards: BacktrackShard[] = [];
    for (const [index, search] of rooted.entries()) {
      const kernel = backtrackKernel(workspace, "checked");
      kernel.enter(pathProblemOf({ term, steps }, search));
      budget.spend(probingCostOf(term));
      // Most probes end at the first clue that they miss, so a numbered search needs many more.
      const probes = steps ? Math.ceil(NUMBERED_PROBES / rooted.length) : PROBES;
      yield void shards.push({
        search: index,
        path: search.root,
        cost: probeCost(kernel, search.root, PROBE_RULES, probes),
      });
    }
    const searches = rooted.map(({ without, ends, weight }) => ({ without, ends, weight }));
    drafts.push({ engine: "backtrack", term, steps, searches, shards });
  }
  const fresh = drafts.filter((draft) => !unlike.some((used) => startAlike(draft, used)));
  return leastBy(fresh.length > 0 ? fresh : drafts, costOf);
}

/** Level by level, so that a budget that runs out leaves shards of like sizes. Branches take their stem's place. */
export function* splitByPrefix(draft: BacktrackPart, workspace: Workspace, budget: Budget): Pausable<BacktrackPart> {
  const { term, searches } = draft;
  const mostCost = Math.max(LEAST_SHARD_COST, sum(draft.shards.map(({ cost }) => cost)) / MOST_SHARDS);
  const problems = searches.map((search) => lazy(() => pathProblemOf(draft, search)));
  let { shards } = draft;
  for (let isSplit = true; isSplit; ) {
    const level: BacktrackShard[] = [];
    isSplit = false;
    for (const shard of shards) {
      const moves = shard.cost > mostCost && allowedMoves(problems[shard.search](), shard.path);
      if (!moves || !budget.affords(moves.length * probingCostOf(term))) {
        level.push(shard);
        continue;
      }
      const kernel = backtrackKernel(workspace, "checked");
      kernel.enter(problems[shard.search]());
      for (const path of moves.map((vertex) => [...shard.path, vertex]))
        level.push({ ...shard, path, cost: probeCost(kernel, path) });
      isSplit = true;
      yield;
    }
    shards = level;
  }
  return { ...draft, shards };
}
