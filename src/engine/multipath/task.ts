// Counts a multi-path part's shards. A thread keeps its memo from one shard to the next.

import { withoutPausing } from "../../base/events.js";
import type { Host, Job, Tools } from "../../host/host.js";
import type { Case } from "./cases.js";
import { cycleGraphOf } from "./cycle-graph.js";
import { type MultipathSettings, withKernel } from "./kernel.js";
import type { MultipathPart } from "./plan.js";

const BRIEF_NODES = 200_000;
/** A memo is rebuilt in place as it grows, so most of a thread's share can go to it. */
const SHARE_OF_MEMORY = 0.8;

interface MultipathTask extends Omit<MultipathPart, "shards">, Case {
  /** Equal for tasks that may share a memo: those of one part in one run. */
  id: string;
  settings: MultipathSettings;
}

type Outcome = { count: bigint; nodes: number };

/** Undefined if the limit came first. */
const countCase = (task: MultipathTask, { workspace }: Tools, mostNodes: number): Outcome | undefined =>
  withoutPausing(
    withKernel(workspace, function* (kernel) {
      if (kernel.id !== task.id) {
        kernel.load(cycleGraphOf(task.term), task.dead);
        kernel.arrange(task, task.settings);
        kernel.id = task.id;
      }
      const before = kernel.nodes;
      kernel.begin(task.edges);
      while (kernel.run(mostNodes) !== "done") {
        if (kernel.nodes - before >= mostNodes) return undefined;
        yield;
      }
      return { count: kernel.total * BigInt(task.weight), nodes: kernel.nodes - before };
    }),
  );

export const MULTIPATH_JOB: Job<MultipathTask, Outcome> = {
  name: "multipath",
  perform: (task, tools) => countCase(task, tools, Infinity) as Outcome,
  attempt: (task, tools) => countCase(task, tools, BRIEF_NODES),
};

export const bytesAThread = ({ workBytes, threads }: Host): number => (SHARE_OF_MEMORY * workBytes) / threads;
