// Counts a multi-path part's shards. A thread keeps its memo from one shard to the next.

import { withoutPausing } from "../../base/events.js";
import { sum } from "../../base/lists.js";
import type { Host, Job, PartRunner, Tools } from "../host.js";
import type { Case } from "./cases.js";
import { cycleGraphOf } from "./cycle-graph.js";
import { type MultipathSettings, type MultipathSwitches, withKernel } from "./kernel.js";
import { type MultipathPart, scoutedCounts } from "./plan.js";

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

export class MultipathRunner implements PartRunner {
  readonly preparationShare = 0;
  readonly #id = Math.random().toString(36);

  constructor(
    readonly part: MultipathPart,
    readonly host: Host,
    readonly switches: MultipathSwitches,
  ) {}

  async prepare(): Promise<void> {}

  countEach(wanted: readonly number[], onCount: (shard: number, count: bigint) => void): Promise<void> {
    const { host } = this;
    const { shards, ...part } = this.part;
    const { memoBytes, takesForced } = this.switches;
    const scouted = (memoBytes ?? takesForced) === undefined ? scoutedCounts.get(shards) : undefined;
    const settings = { bytes: bytesAThread(host), memoBytes, takesForced };
    const cost = sum(shards.map((shard) => shard.cost));
    return host.forEach(wanted, async (shard) => {
      const { count, nodes } =
        scouted ?? (await host.run(MULTIPATH_JOB, { ...part, ...shards[shard], id: this.#id, settings }, cost));
      host.usage.nodes += nodes;
      onCount(shard, count);
    });
  }

  release(): void {}
}
