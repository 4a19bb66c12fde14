// Splits searches by prefix until no shard is a large part of the whole. Sizes come from Knuth's random
// probes, with fixed seeds and rules, so that the plan depends on the problem alone.

import { sum } from "../../base/lists.js";
import type { Instance, Term } from "../../graph/term.js";
import type { Workspace } from "../workspace.js";
import { onwardMoves } from "./completions.js";
import { type BacktrackKernel, backtrackKernel, type Maze } from "./kernel.js";
import type { Rule } from "./rules.js";
import { mazeOf, type Search, searchesFor } from "./searches.js";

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

/** Knuth's estimate for the maze that the checked kernel is in. */
export function probeCost(kernel: BacktrackKernel, path: number[], rules: readonly Rule[] = PROBE_RULES): number {
  kernel.takeStatistics();
  kernel.probe(rules, path, PROBES);
  return Math.ceil(sum(kernel.takeStatistics().nodesByRest) / PROBES / NODES_A_MICROSECOND) + 1;
}

function split(kernel: BacktrackKernel, maze: Maze, shard: BacktrackShard, mostCost: number): BacktrackShard[] {
  if (shard.cost <= mostCost) return [shard];
  return onwardMoves(maze.neighbours, shard.path).flatMap((vertex) => {
    const path = [...shard.path, vertex];
    return split(kernel, maze, { ...shard, path, cost: probeCost(kernel, path) }, mostCost);
  });
}

/** One shard a search: enough to tell the cost. */
export function draftBacktrack(instance: Instance, workspace: Workspace): BacktrackPart {
  const kernel = backtrackKernel(workspace, "checked");
  const rooted = searchesFor(instance);
  const shards = rooted.map((search, index) => {
    kernel.enter(mazeOf(instance.term, search));
    return { search: index, path: search.root, cost: probeCost(kernel, search.root) };
  });
  const searches = rooted.map(({ without, ends, weight }) => ({ without, ends, weight }));
  return { engine: "backtrack", term: instance.term, searches, shards };
}

export function splitByPrefix(draft: BacktrackPart, workspace: Workspace): BacktrackPart {
  const kernel = backtrackKernel(workspace, "checked");
  const mostCost = Math.max(LEAST_SHARD_COST, sum(draft.shards.map(({ cost }) => cost)) / MOST_SHARDS);
  const shards = draft.shards.flatMap((shard) => {
    if (shard.cost <= mostCost) return [shard];
    const maze = mazeOf(draft.term, draft.searches[shard.search]);
    kernel.enter(maze);
    return split(kernel, maze, shard, mostCost);
  });
  return { ...draft, shards };
}
