// Measures a table without building it. The same links are decided in another order, which settles the frontier's
// vertices early. States that differ in a settled degree never merge, so one degree is kept, by chance in proportion
// to its states, and weighted up. Like Knuth's estimate of a search tree, each run is unbiased, with a heavy tail.

import { range, sum } from "../../../base/lists.js";
import { seededRandom } from "../../../base/random.js";
import type { Term } from "../../../graph/term.js";
import type { Job } from "../../../host/host.js";
import type { KernelTask } from "../kernel/job.js";
import { withKernel } from "../kernel/job.js";
import type { FrontierKernel } from "../kernel/kernel.js";
import type { HalfSweep } from "../model/half.js";
import { settlingEarly } from "../model/half.js";
import type { Move } from "../model/hub-graph.js";
import { hubGraphOf } from "../model/hub-graph.js";
import { lowBit } from "../model/steps.js";
import type { Load } from "./load.js";
import { combined, loadOf } from "./load.js";

/** Plans must not depend on the machine, so a probe has what the least memory leaves room for. It ends where that runs out. */
const PROBE_BYTES = 2 ** 25;
/** The transitions that its first runs may always make. */
const LEAST_ALLOWANCE = 2 ** 20;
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

/** Adds the load that each run finds to `loads`. False if it had to give up. */
function probeRuns(
  kernel: FrontierKernel,
  { steps, keptVertices }: HalfSweep,
  transitions: number,
  loads: Load[],
): boolean {
  const addresses = steps.map((step) => kernel.pushStep(step));
  const settled = steps.map(({ undecided }) =>
    range(keptVertices).reduce((bits, slot) => (undecided[slot] === 0 ? bits + 3n * lowBit(slot) : bits), 0n),
  );
  const random = seededRandom(1);
  const table = kernel.top;
  const mostSpent = Math.max(MOST_OVERSPENDING * transitions, LEAST_ALLOWANCE);
  const spent = (): number => kernel.transitions + loads.length * steps.length * STEP_TRANSITIONS;
  while (loads.length < LEAST_RUNS || (loads.length < MOST_RUNS && spent() < transitions)) {
    kernel.drop(table);
    kernel.pushEmptyState();
    let [weight, thinnedOn] = [1, 0n];
    for (const [round, address] of addresses.entries()) {
      kernel.advance(table, address);
      const bytes = kernel.top - table;
      if (spent() > mostSpent) return false;
      if (bytes < LEAST_BYTES_TO_THIN || settled[round] === thinnedOn || round === steps.length - 1) continue;
      thinnedOn = settled[round];
      weight *= kernel.keepClass(table, thinnedOn, random());
    }
    const load = loadOf(kernel.census(table));
    loads.push(combined((field) => load[field] * weight));
    if (thinnedOn === 0n) break;
  }
  return true;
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
  isShortIfCramped: true,
  perform({ term, moves, transitions }, { workspace }) {
    const early = settlingEarly(hubGraphOf(term), moves);
    if (!early) return undefined;
    const task: KernelTask = { frame: early.frame, settings: { bytes: PROBE_BYTES, build: "shipped" } };
    const loads: Load[] = [];
    const { result } = withKernel(task, workspace, (kernel) => probeRuns(kernel, early, transitions, loads));
    return result || loads.length > 1 ? summaryOf(loads) : undefined;
  },
};
