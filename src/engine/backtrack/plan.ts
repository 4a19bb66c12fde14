// Splits searches by prefix until no shard is a large part of the whole. Sizes come from Knuth's random
// probes, with fixed seeds and rules, so that the plan depends on the problem alone.

import type { Budget } from "../../base/budget.js";
import type { Pausable } from "../../base/events.js";
import { lazy, sum } from "../../base/lists.js";
import type { Reduction, Term } from "../../graph/term.js";
import type { Workspace } from "../../host/workspace.js";
import { onwardMoves } from "./completions.js";
import { type BacktrackKernel, backtrackKernel } from "./kernel.js";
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
  searches: Search[];
  shards: BacktrackShard[];
}

const PROBE_RULES: Rule[] = ["degree", "forced", "parity"];
const PROBES = 48;
const MOST_SHARDS = 1024;
/** Roughly, with the memo's help. A cost is in microseconds. */
const NODES_A_MICROSECOND = 120;
/** Neighbouring shards share positions, which a memo finds only within one thread. */
const LEAST_SHARD_COST = 60_000;

/** Knuth's estimate for the paths that the checked kernel is in. */
export function probeCost(kernel: BacktrackKernel, path: number[], rules: readonly Rule[] = PROBE_RULES): number {
  kernel.takeStatistics();
  kernel.probe(rules, path, PROBES);
  return Math.ceil(sum(kernel.takeStatistics().nodesByRest) / PROBES / NODES_A_MICROSECOND) + 1;
}

/** In microseconds, for each edge of the term. */
const probingCostOf = ({ edges }: Term): number => 2 * edges.length;

/** One shard a search: enough to tell the cost. */
export function* draftBacktrack(reduction: Reduction, workspace: Workspace, budget: Budget): Pausable<BacktrackPart> {
  const { term } = reduction;
  const rooted = searchesFor(reduction);
  const shards: BacktrackShard[] = [];
  for (const [index, search] of rooted.entries()) {
    const kernel = backtrackKernel(workspace, "checked");
    kernel.enter(pathProblemOf(term, search));
    budget.spend(probingCostOf(term));
    yield void shards.push({ search: index, path: search.root, cost: probeCost(kernel, search.root) });
  }
  const searches = rooted.map(({ without, ends, weight }) => ({ without, ends, weight }));
  return { engine: "backtrack", term, searches, shards };
}

/** Level by level, so that a budget that runs out leaves shards of like sizes. Branches take their stem's place. */
export function* splitByPrefix(draft: BacktrackPart, workspace: Workspace, budget: Budget): Pausable<BacktrackPart> {
  const { term, searches } = draft;
  const mostCost = Math.max(LEAST_SHARD_COST, sum(draft.shards.map(({ cost }) => cost)) / MOST_SHARDS);
  const problems = searches.map((search) => lazy(() => pathProblemOf(term, search)));
  let { shards } = draft;
  for (let isSplit = true; isSplit; ) {
    const level: BacktrackShard[] = [];
    isSplit = false;
    for (const shard of shards) {
      const moves = shard.cost > mostCost && onwardMoves(problems[shard.search]().neighbours, shard.path);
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
