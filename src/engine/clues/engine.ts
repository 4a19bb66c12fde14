// A search among the numberings of a graph's vertices, for tours with numbered squares.

import { overLimit } from "../../base/errors.js";
import { finish } from "../../base/events.js";
import { lazy } from "../../base/lists.js";
import { Pairs, shardsWith } from "../../base/shapes.js";
import type { Clue } from "../../graph/demands.js";
import type { Edge } from "../../graph/graph.js";
import type { Numbering, Term } from "../../graph/term.js";
import { pathWeigherOf } from "../../graph/weights.js";
import type { Job } from "../../host/host.js";
import { type Engine, runnerOfTasks } from "../engine.js";
import { pickerOfTasks, type SearchOutcome, type Wanted, Weighings } from "../one-by-one.js";
import { BRIEF_COST, type CluesPart, cluesPartOf, costOfSolving } from "./plan.js";
import { openDrawer } from "./solutions.js";
import { Solver } from "./solver.js";

/** In microseconds. */
const HOPELESS_COST = 1e12;

type Task = { term: Term; clues: readonly Clue[]; wanted?: Wanted };

/** Undefined if the limit came first. */
function countPaths({ term, clues, wanted }: Task, mostCost: number): SearchOutcome | undefined {
  const solver = new Solver(term);
  const weighings = term.weights && new Weighings(term.weights, 1n, wanted);
  const weigh = lazy(() => pathWeigherOf(term, (term.numbering as Numbering).isDirected));
  let count = 0n;
  for (const path of solver.paths(clues)) {
    if (path) count++;
    if (path) weighings?.add(weigh()(path), path);
    if (solver.nodes * solver.nodeCost > mostCost) return undefined;
  }
  return weighings?.outcome(solver.nodes) ?? { count, nodes: solver.nodes };
}

const tasksOf =
  ({ term, shards }: CluesPart) =>
  (shard: number): Task => ({ term, clues: shards[shard].clues });

const CLUES_JOB: Job<Task, SearchOutcome> = {
  name: "clues",
  perform: (task) => countPaths(task, Infinity) as SearchOutcome,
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
  weighs: true,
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

  open: (part, { host }) => runnerOfTasks(part, host, CLUES_JOB, tasksOf(part)),
  routes: {
    areAlike: (one, other) => String(one.term.edges) === String(other.term.edges),
    difference: "from the last step to the first",
  },
  drawing: { open: (part, _, drawing) => openDrawer(part.term, drawing) },
  picking: { open: (part, _, { host }) => pickerOfTasks(part, host, CLUES_JOB, tasksOf(part), (path) => path) },
};
