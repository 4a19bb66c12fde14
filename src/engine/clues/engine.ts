// A search among the numberings of a graph's vertices, for tours with numbered squares.

import { overLimit } from "../../base/errors.js";
import { finish } from "../../base/events.js";
import { Pairs, shardsWith } from "../../base/shapes.js";
import type { Clue } from "../../graph/demands.js";
import type { Edge } from "../../graph/graph.js";
import type { Numbering, Term } from "../../graph/term.js";
import type { Job } from "../../host/host.js";
import { type Engine, runnerOfTasks } from "../engine.js";
import { BRIEF_COST, type CluesPart, cluesPartOf, costOfSolving } from "./plan.js";
import { openDrawer } from "./solutions.js";
import { Solver } from "./solver.js";

/** In microseconds. */
const HOPELESS_COST = 1e12;

type Task = { term: Term; clues: readonly Clue[] };
type Outcome = { count: bigint; nodes: number };

/** Undefined if the limit came first. */
function countPaths({ term, clues }: Task, mostCost: number): Outcome | undefined {
  const solver = new Solver(term);
  let count = 0n;
  for (const path of solver.paths(clues)) {
    if (path) count++;
    if (solver.nodes * solver.nodeCost > mostCost) return undefined;
  }
  return { count, nodes: solver.nodes };
}

const CLUES_JOB: Job<Task, Outcome> = {
  name: "clues",
  perform: (task) => countPaths(task, Infinity) as Outcome,
  attempt: (task) => countPaths(task, 2 * BRIEF_COST),
};

/** The same numberings backwards, which the solver reaches by another tree. */
function reversed(term: Term): Term {
  const { clues, sequence, forced, closings, isDirected } = term.numbering as Numbering;
  const back = (moves: readonly Edge[]): Edge[] => moves.map(([a, b]) => [b, a]);
  const numbering = {
    clues: clues.map(([vertex, step]): Clue => [vertex, term.order - 1 - step]),
    sequence: sequence.toReversed(),
    forced: back(forced),
    closings: back(closings),
    isDirected,
  };
  return { ...term, edges: back(term.edges), numbering };
}

export const CLUES: Engine<CluesPart> = {
  name: "clues",
  isKindOf: "backtrack",
  isSearch: true,
  jobs: [CLUES_JOB],
  stored: () => ({ shards: shardsWith({ clues: Pairs }) }),
  objectionTo: (term) =>
    term.numbering ? undefined : "is for numbered squares that say more than how a tour begins and ends",

  async *bid({ term }, { host, budget, unlike, offer }) {
    yield BRIEF_COST;
    const solver = new Solver(unlike.length > 0 ? reversed(term) : term);
    const cost = await finish(costOfSolving(solver, budget), host.yieldToEvents);
    if (cost > HOPELESS_COST)
      throw overLimit("these clues leave too many tours to count one by one: add more clues, or use find");
    offer({ cost, doubt: 30, part: () => finish(cluesPartOf(solver, cost, budget), host.yieldToEvents) });
  },

  open: (part, { host }) =>
    runnerOfTasks(part, host, CLUES_JOB, (shard) => ({ term: part.term, clues: part.shards[shard].clues })),
  routes: {
    areAlike: (one, other) => String(one.term.edges) === String(other.term.edges),
    difference: "from the last step to the first",
  },
  drawing: { open: (part, _, drawing) => openDrawer(part.term, drawing) },
};
