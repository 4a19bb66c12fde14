// Counts one backtracking shard, in whichever thread it is given to.

import { bigSum, greatestDivisor, groupBy, range } from "../../base/lists.js";
import { keyOfMove, movesAlong } from "../../graph/graph.js";
import { isSimple, type Term } from "../../graph/term.js";
import type { Job, Tools } from "../../host/host.js";
import type { Build } from "../../host/wasm.js";
import type { Workspace } from "../../host/workspace.js";
import { completions } from "./completions.js";
import { backtrackKernel, type Steps } from "./kernel.js";
import type { Rule } from "./rules.js";
import { pathProblemOf, type Search } from "./searches.js";

const BRIEF_NODES = 4_000_000;

export interface BacktrackTask {
  /** Equal for tasks that may share a memo: those of one search in one run. */
  searchId: string;
  term: Term;
  steps?: Steps;
  search: Search;
  path: number[];
  rules: Rule[];
  build: Build;
}

export interface BacktrackOutcome {
  count: bigint;
  nodes: number;
}

export const isListed = (term: Term): boolean => !term.numbering && !isSimple(term);

/**
 * Quotient graphs have parallel edges and climbs, which a bitboard cannot hold. They are half a board or less, so their
 * tours are few: list them, and work out the ways to choose edges along each, by their climb.
 */
function countByListing({ term, search, path, rules }: BacktrackTask, workspace: Workspace): bigint {
  const twisted = new Set(term.twisted);
  const { period, climbs } = term.voltages ?? {
    period: term.twisted ? 2 : 1,
    climbs: term.edges.map((_, index) => Number(twisted.has(index))),
  };
  const bundles = groupBy(range(term.edges.length), (index) => keyOfMove(term.edges[index]));
  let total = 0n;
  for (const tour of completions(workspace, pathProblemOf({ term }, search), path, rules)) {
    let ways = range(period).map((climb) => BigInt(climb === 0));
    for (const move of movesAlong(term.ends.length === 0 ? [...tour, tour[0]] : tour)) {
      const own = (bundles.get(keyOfMove(move)) ?? []).map((edge) =>
        term.edges[edge][0] === move[0] ? period - climbs[edge] : climbs[edge],
      );
      ways = ways.map((_, climb, before) => bigSum(own.map((back) => before[(climb + back) % period])));
    }
    total += bigSum(ways.filter((_, climb) => greatestDivisor(climb, period) === 1));
  }
  return total;
}

/** Undefined if the node limit came first. */
function countCompletions(task: BacktrackTask, { workspace }: Tools, nodeLimit: number): BacktrackOutcome | undefined {
  const weight = BigInt(task.search.weight);
  if (isListed(task.term)) return { count: weight * countByListing(task, workspace), nodes: 0 };
  const kernel = backtrackKernel(workspace, task.build);
  if (kernel.problemId !== task.searchId) kernel.enter(pathProblemOf(task, task.search), task.searchId);
  const count = kernel.count(task.rules, task.path, nodeLimit);
  return count === undefined ? undefined : { count: weight * count, nodes: kernel.nodes };
}

export const BACKTRACK_JOB: Job<BacktrackTask, BacktrackOutcome> = {
  name: "backtrack",
  perform: (task, tools) => countCompletions(task, tools, Infinity) as BacktrackOutcome,
  attempt: (task, tools) => countCompletions(task, tools, BRIEF_NODES),
};
