// Counts a multi-path part's shards. A thread keeps its memo from one shard to the next.

import { withoutPausing } from "../../base/events.js";
import type { Term, Weights } from "../../graph/term.js";
import { weigherOf } from "../../graph/weights.js";
import type { Host, Job, Tools } from "../../host/host.js";
import { type SearchOutcome, type Wanted, Weighings } from "../one-by-one.js";
import type { Case } from "./cases.js";
import { cycleGraphOf } from "./cycle-graph.js";
import { type MultipathSettings, type MultipathSwitches, withKernel } from "./kernel.js";
import type { MultipathPart } from "./plan.js";

const BRIEF_NODES = 200_000;
/** A memo is rebuilt in place as it grows, so most of a thread's share can go to it. */
const SHARE_OF_MEMORY = 0.8;

interface MultipathTask extends Omit<MultipathPart, "shards">, Case {
  /** Equal for tasks that may share a memo: those of one part in one run. */
  id: string;
  settings: MultipathSettings;
  wanted?: Wanted;
}

/** Has each batch of listed cycles weighed. */
function listenerFor({ weights }: Term, order: number, weighings: Weighings): (cycles: Uint32Array) => void {
  const weigh = weigherOf(weights as Weights);
  return (cycles) => {
    for (let at = 0; at < cycles.length; at += order) {
      const cycle = cycles.subarray(at, at + order);
      weighings.add(weigh(cycle), cycle);
    }
  };
}

/** Undefined if the limit came first. */
const countCase = (task: MultipathTask, { workspace }: Tools, mostNodes: number): SearchOutcome | undefined =>
  withoutPausing(
    withKernel(workspace, function* (kernel) {
      if (kernel.id !== task.id) {
        kernel.load(cycleGraphOf(task.term), task.dead);
        kernel.arrange(task, task.settings);
        kernel.id = task.id;
      }
      const before = kernel.nodes;
      const { term, wanted } = task;
      const weighings = term.weights && new Weighings(term.weights, BigInt(task.weight), wanted);
      const onListed = weighings && listenerFor(term, cycleGraphOf(term).order, weighings);
      kernel.begin(task.edges, Boolean(onListed));
      for (;;) {
        const isDone = kernel.run(mostNodes) === "done";
        const nodes = kernel.nodes - before;
        onListed?.(kernel.takeListed());
        if (isDone) return weighings?.outcome(nodes) ?? { count: kernel.total * BigInt(task.weight), nodes };
        if (nodes >= mostNodes) return undefined;
        yield;
      }
    }),
  );

export const MULTIPATH_JOB: Job<MultipathTask, SearchOutcome> = {
  name: "multipath",
  perform: (task, tools) => countCase(task, tools, Infinity) as SearchOutcome,
  attempt: (task, tools) => countCase(task, tools, BRIEF_NODES),
};

export const bytesAThread = ({ workBytes, threads }: Host): number => (SHARE_OF_MEMORY * workBytes) / threads;

/** The task of each shard. */
export function tasksOf(
  part: MultipathPart,
  host: Host,
  switches: MultipathSwitches = {},
): (shard: number) => MultipathTask {
  const { shards, finished: _, ...strategy } = part;
  const common = { ...strategy, id: Math.random().toString(36), settings: { bytes: bytesAThread(host), ...switches } };
  return (shard) => ({ ...common, ...shards[shard] });
}
