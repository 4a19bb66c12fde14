// The entry of every Piscina thread.

import { VERSION } from "#embedded/version";
import { fault, TourcountError } from "../../base/errors.js";
import { SMALL_GRAPHS_JOB } from "../../count/small-graphs.js";
import { RANDOM_SWEEP_JOB } from "../../engine/approximate/kernel.js";
import { SUBSETS_JOB } from "../../engine/backtrack/subsets.js";
import { BACKTRACK_JOB } from "../../engine/backtrack/task.js";
import { bufferView } from "../../engine/buffer-store.js";
import { CLUES_JOB } from "../../engine/clues/part.js";
import { ANNEAL_JOB } from "../../engine/frontier/plan/anneal.js";
import { PROBE_JOB } from "../../engine/frontier/plan/probe.js";
import { MEET_JOB, SWEEP_JOB } from "../../engine/frontier/run/tasks.js";
import { DRAW_JOB } from "../../engine/frontier/sample/draw.js";
import { TRACE_JOB } from "../../engine/frontier/sample/trace.js";
import type { Job, Tools } from "../../engine/host.js";
import { MULTIPATH_JOB } from "../../engine/multipath/runner.js";
import { RESIDUE_JOB } from "../../engine/recurrence/series.js";
import { Workspace } from "../../engine/workspace.js";
import { diskView } from "../files/disk-view.js";
import type { Reply } from "./reply.js";
import { replyFor } from "./reply.js";

export interface Request {
  version: string;
  name: string;
  task: unknown;
}

const JOBS: Job<never, unknown>[] = [
  BACKTRACK_JOB,
  SUBSETS_JOB,
  CLUES_JOB,
  MULTIPATH_JOB,
  SMALL_GRAPHS_JOB,
  SWEEP_JOB,
  MEET_JOB,
  PROBE_JOB,
  ANNEAL_JOB,
  DRAW_JOB,
  TRACE_JOB,
  RANDOM_SWEEP_JOB,
  RESIDUE_JOB,
];

const tools: Tools = {
  workspace: new Workspace(),
  openView: (address) => (address.kind === "buffer" ? bufferView : diskView)(address),
};

export default function perform({ version, name, task }: Request): Reply<unknown> {
  try {
    if (version !== VERSION)
      throw fault(`this program bundles tourcount ${version}, but ${VERSION} is installed: bundle it again`);
    const job = JOBS.find((known) => known.name === name) as Job<unknown, unknown>;
    return { outcome: job.perform(task, tools) };
  } catch (error) {
    if (!(error instanceof TourcountError)) throw error;
    return replyFor(error);
  }
}
