// Measures a table without building it. The same links are decided in another order, which settles the frontier's
// vertices early. States that differ in a settled degree never merge, so one degree is kept, by chance in proportion
// to its states, and weighted up. Like Knuth's estimate of a search tree, each run is unbiased, with a heavy tail.

import { withoutPausing } from "../../base/events.js";
import { largest, range, sum } from "../../base/lists.js";
import { seededRandom } from "../../base/random.js";
import { adjacencyOf } from "../../graph/graph.js";
import { narrowOrder, outskirts } from "../../graph/order.js";
import type { Term } from "../../graph/term.js";
import type { Job } from "../host.js";
import type { Load } from "./forecast.js";
import { combined, loadOf, MOST_SLOTS } from "./forecast.js";
import type { HubGraph, Move } from "./hub-graph.js";
import { countersOf, hubGraphOf, linksByMove, retires } from "./hub-graph.js";
import type { KernelTask } from "./kernel.js";
import { type FrontierKernel, withKernel } from "./kernel.js";
import { assignSlots } from "./slots.js";
import type { Step } from "./steps.js";
import { compileSteps, lowBit, vertexSlotsOf } from "./steps.js";

/** The beam's width, and the widest working frontier that is worth a try. */
const ORDER_WIDTH = 2;
const MOST_ORDER_SLOTS = 20;
/** A probe gives up on a table that is larger, since it would cost as much as a sweep. */
const MOST_TABLE_BYTES = 2 ** 24;
const PROBE_BYTES = 2 ** 30;
/** A small table is not thinned, which costs little and lowers the error. */
const LEAST_BYTES_TO_THIN = 2 ** 11;
const [LEAST_RUNS, MOST_RUNS] = [4, 4000];
const MOST_OVERSPENDING = 2;
/** What a step costs in itself, in transitions. */
const STEP_TRANSITIONS = 60;

export interface ProbeTask {
  term: Term;
  /** The moves that lead to the table. */
  moves: Move[];
  /** Runs go on until they have made about so many. */
  transitions: number;
}

export interface Probe {
  load: Load;
  /** Its standard error, relative. */
  error: number;
}

/** The same links as `moves` decide, and the nodes that are left on the frontier. */
function settlingEarly(graph: HubGraph, moves: readonly Move[]): { moves: Move[]; kept: number[] } | undefined {
  const { links, linksAt, term, vertexCount } = graph;
  const undecided = new Set(linksByMove(graph, moves).flat());
  const retiring = new Set(moves.filter(retires));
  const touched = new Set([...retiring, ...[...undecided].flatMap((link) => [links[link].a, links[link].b])]);
  const vertices = [...touched].filter((vertex) => vertex < term.order);
  const indexOf = new Map(vertices.map((vertex, index) => [vertex, index]));
  const edges = [...undecided]
    .filter((link) => links[link].b < term.order)
    .map((link) => [links[link].a, links[link].b].map((vertex) => indexOf.get(vertex)) as [number, number]);
  const neighbours = adjacencyOf(vertices.length, edges);
  const startsIn = (piece: number[]): number[] => {
    const remote = outskirts(neighbours, piece, piece.length);
    return [...remote.filter((index) => !retiring.has(vertices[index])), ...remote].slice(0, 2);
  };
  const order = withoutPausing(narrowOrder(neighbours, ORDER_WIDTH, MOST_ORDER_SLOTS, startsIn))?.map(
    (index) => vertices[index],
  );
  if (!order) return undefined;
  const reordered = order.flatMap((vertex) => {
    const own = linksAt[vertex].filter((link) => undecided.delete(link));
    return retiring.has(vertex) ? [vertex] : own.map((link) => ~link);
  });
  const kept = [...order.filter((vertex) => !retiring.has(vertex)), ...range(vertexCount).slice(term.order)];
  return { moves: reordered, kept };
}

/** Undefined if a table grew too large. */
function probeRuns(
  kernel: FrontierKernel,
  steps: Step[],
  keptVertices: number,
  transitions: number,
): Load[] | undefined {
  const addresses = steps.map((step) => kernel.pushStep(step));
  const settled = steps.map(({ undecided }) =>
    range(keptVertices).reduce((bits, slot) => (undecided[slot] === 0 ? bits + 3n * lowBit(slot) : bits), 0n),
  );
  const random = seededRandom(1);
  const table = kernel.top;
  const loads: Load[] = [];
  const mostSpent = Math.max(MOST_OVERSPENDING * transitions, (LEAST_RUNS * MOST_TABLE_BYTES) / 64);
  const spent = (): number => kernel.transitions + loads.length * steps.length * STEP_TRANSITIONS;
  while (loads.length < LEAST_RUNS || (loads.length < MOST_RUNS && spent() < transitions)) {
    kernel.drop(table);
    kernel.pushEmptyState();
    let [weight, thinnedOn] = [1, 0n];
    for (const [round, address] of addresses.entries()) {
      kernel.advance(table, address);
      const bytes = kernel.top - table;
      if (bytes > MOST_TABLE_BYTES || spent() > mostSpent) return loads.length > 1 ? loads : undefined;
      if (bytes < LEAST_BYTES_TO_THIN || settled[round] === thinnedOn || round === steps.length - 1) continue;
      thinnedOn = settled[round];
      weight *= kernel.keepClass(table, thinnedOn, random());
    }
    const { blocks, statesByPairs } = kernel.census(table);
    loads.push(
      loadOf(
        blocks * weight,
        statesByPairs.map((states) => states * weight),
      ),
    );
    if (thinnedOn === 0n) break;
  }
  return loads;
}

function summaryOf(loads: Load[]): Probe {
  const load = combined((field) => sum(loads.map((own) => own[field])) / loads.length);
  const variance = sum(loads.map(({ work }) => (work / load.work - 1) ** 2)) / loads.length;
  // A few runs seldom show the tail, so they are not trusted to be as alike as they look, unless they are exact.
  return { load, error: variance < 1e-9 ? 0 : Math.sqrt((2 + (variance || 0)) / loads.length) };
}

/** Undefined if the table cannot be probed cheaply. */
export const PROBE_JOB: Job<ProbeTask, Probe | undefined> = {
  name: "probe",
  perform({ term, moves, transitions }, { workspace }) {
    const graph = hubGraphOf(term);
    const early = settlingEarly(graph, moves);
    if (!early) return undefined;
    const counters = countersOf(graph);
    const kept = [...early.kept, ...counters];
    const slots = assignSlots(graph, early.moves, kept);
    if (largest([...slots.values()]) >= MOST_SLOTS) return undefined;
    const steps = compileSteps(graph, early.moves, kept, slots);
    const frame = { vertexSlots: vertexSlotsOf(early.kept.length, counters.length), digits: 8 };
    const task: KernelTask = { frame, settings: { bytes: PROBE_BYTES, build: "shipped" } };
    const { result } = withKernel(task, workspace, (kernel) =>
      probeRuns(kernel, steps, early.kept.length, transitions),
    );
    return result && summaryOf(result);
  },
};
