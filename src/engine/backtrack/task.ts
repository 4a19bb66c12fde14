// Counts one backtracking shard, in whichever thread it is given to.

import { groupBy, range } from "../../base/lists.js";
import { hasParallelEdges, type Term } from "../../graph/term.js";
import type { Job, Tools } from "../host.js";
import type { Build } from "../wasm.js";
import type { Workspace } from "../workspace.js";
import { completions } from "./completions.js";
import { backtrackKernel } from "./kernel.js";
import type { Rule } from "./rules.js";
import { mazeOf, type Search } from "./searches.js";

const BRIEF_NODES = 4_000_000;

export interface BacktrackTask {
  /** Equal for tasks that may share a memo: those of one search in one run. */
  searchId: string;
  term: Term;
  search: Search;
  path: number[];
  rules: Rule[];
  build: Build;
}

export interface BacktrackOutcome {
  count: bigint;
  nodes: number;
}

/**
 * Quotient graphs have parallel and twisted edges, which a bitboard cannot hold. They are half a board
 * or less, so their tours are few: list them, and work out the ways to choose edges along each.
 */
function countByListing({ term, search, path, rules }: BacktrackTask, workspace: Workspace): bigint {
  const twisted = new Set(term.twisted);
  const keyOf = (a: number, b: number): number => Math.min(a, b) * term.order + Math.max(a, b);
  const bundles = groupBy(range(term.edges.length), (index) => keyOf(...term.edges[index]));
  let total = 0n;
  for (const tour of completions(workspace, mazeOf(term, search), path, rules)) {
    if (term.ends.length === 0) tour.push(tour[0]);
    let [even, odd] = [1n, 0n];
    for (let step = 1; step < tour.length; step++) {
      const bundle = bundles.get(keyOf(tour[step - 1], tour[step])) ?? [];
      const twists = BigInt(bundle.filter((index) => twisted.has(index)).length);
      const plain = BigInt(bundle.length) - twists;
      [even, odd] = [even * plain + odd * twists, even * twists + odd * plain];
    }
    total += term.twisted ? odd : even;
  }
  return total;
}

/** Undefined if the node limit came first. */
function countCompletions(task: BacktrackTask, { workspace }: Tools, nodeLimit: number): BacktrackOutcome | undefined {
  const weight = BigInt(task.search.weight);
  if (task.term.twisted || hasParallelEdges(task.term))
    return { count: weight * countByListing(task, workspace), nodes: 0 };
  const kernel = backtrackKernel(workspace, task.build);
  if (kernel.mazeId !== task.searchId) kernel.enter(mazeOf(task.term, task.search), task.searchId);
  const count = kernel.count(task.rules, task.path, nodeLimit);
  return count === undefined ? undefined : { count: weight * count, nodes: kernel.nodes };
}

export const BACKTRACK_JOB: Job<BacktrackTask, BacktrackOutcome> = {
  name: "backtrack",
  perform: (task, tools) => countCompletions(task, tools, Infinity) as BacktrackOutcome,
  attempt: (task, tools) => countCompletions(task, tools, BRIEF_NODES),
};
