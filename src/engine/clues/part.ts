// A count of a puzzle's solutions, as a part of a plan. A shard is a longer list of clues.

import type { Pausable } from "../../base/events.js";
import { range, sum } from "../../base/lists.js";
import { seededRandom, shuffled } from "../../base/random.js";
import type { Clue } from "../../graph/constraints.js";
import type { Host, Job, PartRunner } from "../host.js";
import { type Puzzle, Solver } from "./solver.js";

export interface CluesPart {
  engine: "clues";
  puzzle: Puzzle;
  shards: { clues: Clue[]; cost: number }[];
}

/** In microseconds, for each vertex at each node. */
const VERTEX_COST = 0.08;
/** A puzzle that takes more is cut into shards. */
const BRIEF_NODES = 3000;
const LEAST_SHARDS = 200;
const VERTICES_IN_ALL_DESCENTS = 4000;

/** Undefined if the limit came first. */
function countPaths(
  puzzle: Puzzle,
  clues: readonly Clue[],
  mostNodes: number,
): { count: bigint; nodes: number } | undefined {
  const solver = new Solver(puzzle);
  let count = 0n;
  for (const path of solver.paths(clues)) {
    if (path) count++;
    if (solver.nodes > mostNodes) return undefined;
  }
  return { count, nodes: solver.nodes };
}

/** Knuth's estimate of the nodes, from one random descent. */
function descend(solver: Solver, clues: Clue[], random: () => number): number {
  let [nodes, weight] = [1, 1];
  for (let branches = solver.branches(clues); branches?.length; ) {
    weight *= branches.length;
    nodes += weight;
    branches = solver.branches(branches[Math.floor(random() * branches.length)]);
  }
  return nodes;
}

export function* cluesPartOf(puzzle: Puzzle, clues: Clue[]): Pausable<CluesPart> {
  const order = puzzle.successors.length;
  const brief = countPaths(puzzle, clues, BRIEF_NODES);
  if (brief)
    return { engine: "clues", puzzle, shards: [{ clues, cost: Math.ceil(brief.nodes * order * VERTEX_COST) }] };
  const [solver, random] = [new Solver(puzzle), seededRandom(1)];
  const sizes: number[] = [];
  for (const _ of range(Math.ceil(VERTICES_IN_ALL_DESCENTS / order)))
    yield void sizes.push(descend(solver, clues, random));
  const cases = [clues];
  for (let splits = 0; cases.length < LEAST_SHARDS && cases.length > 0 && splits < 4 * LEAST_SHARDS; splits++) {
    const own = cases.shift() as Clue[];
    yield void cases.push(...(solver.branches(own) ?? [own]));
  }
  const cost = Math.ceil((Math.max(BRIEF_NODES, sum(sizes) / sizes.length) * order * VERTEX_COST) / cases.length);
  return { engine: "clues", puzzle, shards: cases.map((own) => ({ clues: own, cost })) };
}

export const CLUES_JOB: Job<{ puzzle: Puzzle; clues: Clue[] }, { count: bigint; nodes: number }> = {
  name: "clues",
  perform: ({ puzzle, clues }) => countPaths(puzzle, clues, Infinity) as { count: bigint; nodes: number },
  attempt: ({ puzzle, clues }) => countPaths(puzzle, clues, 2 * BRIEF_NODES),
};

export const cluesRunner = ({ puzzle, shards }: CluesPart, host: Host): PartRunner => ({
  preparationShare: 0,
  async prepare(): Promise<void> {},
  countEach(wanted, onCount): Promise<void> {
    const cost = sum(shards.map((shard) => shard.cost));
    return host.forEach(wanted, async (shard) => {
      const { count, nodes } = await host.run(CLUES_JOB, { puzzle, clues: shards[shard].clues }, cost);
      host.usage.nodes += nodes;
      onCount(shard, count);
    });
  },
  release(): void {},
});

const [FIRST_NODES, GROWTH] = [500, 1.3];

/** One solution, or undefined once a search has shown that there is none. It restarts with its choices shuffled. */
export function* someSolution(puzzle: Puzzle, clues: readonly Clue[]): Pausable<number[] | undefined> {
  const random = seededRandom(1);
  const solver = new Solver(puzzle);
  for (let allowance = FIRST_NODES; ; allowance *= GROWTH) {
    const limit = solver.nodes + allowance;
    for (const path of solver.paths(clues, (choices) => shuffled(choices, random))) {
      if (path) return path;
      if (solver.nodes > limit) break;
      yield;
    }
    if (solver.nodes <= limit) return undefined;
  }
}
