// Splits searches by prefix until no shard is a large part of the whole. Sizes come from Knuth's random
// probes, with fixed seeds and rules, so that the plan depends on the problem alone.

import { sum } from "../../lists.js";
import type { Sketch, Term } from "../term.js";
import { onwardMoves } from "./completions.js";
import { backtrackKernel, type Maze } from "./kernel.js";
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
export function probeCost(path: number[], rules: readonly Rule[] = PROBE_RULES): number {
  const kernel = backtrackKernel("checked");
  kernel.takeStatistics();
  kernel.probe(rules, path, PROBES);
  return Math.ceil(sum(kernel.takeStatistics().nodesByRest) / PROBES / NODES_A_MICROSECOND) + 1;
}

function split(maze: Maze, shard: BacktrackShard, mostCost: number): BacktrackShard[] {
  if (shard.cost <= mostCost) return [shard];
  return onwardMoves(maze.neighbours, shard.path).flatMap((vertex) => {
    const path = [...shard.path, vertex];
    return split(maze, { ...shard, path, cost: probeCost(path) }, mostCost);
  });
}

/** One shard a search: enough to tell the cost. */
export function draftBacktrack(sketch: Sketch): BacktrackPart {
  const rooted = searchesFor(sketch);
  const shards = rooted.map((search, index) => {
    backtrackKernel("checked").enter(mazeOf(sketch.term, search));
    return { search: index, path: search.root, cost: probeCost(search.root) };
  });
  const searches = rooted.map(({ without, ends, weight }) => ({ without, ends, weight }));
  return { engine: "backtrack", term: sketch.term, searches, shards };
}

export function splitByPrefix(draft: BacktrackPart): BacktrackPart {
  const mostCost = Math.max(LEAST_SHARD_COST, sum(draft.shards.map(({ cost }) => cost)) / MOST_SHARDS);
  const shards = draft.shards.flatMap((shard) => {
    if (shard.cost <= mostCost) return [shard];
    const maze = mazeOf(draft.term, draft.searches[shard.search]);
    backtrackKernel("checked").enter(maze);
    return split(maze, shard, mostCost);
  });
  return { ...draft, shards };
}
