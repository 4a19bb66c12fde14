// The entry of every Piscina thread.

import { VERSION } from "#embedded/version";
import { RANDOM_SWEEP_JOB } from "../../approximate/kernel.js";
import { fault, TourcountError } from "../../base/errors.js";
import { ENGINES } from "../../engine/engines.js";
import { bufferView } from "../../host/buffer-store.js";
import type { Job, Tools } from "../../host/host.js";
import { Workspace } from "../../host/workspace.js";
import { SMALL_GRAPHS_JOB } from "../../run/small-graphs.js";
import { RESIDUE_JOB } from "../../strip/transfer/series.js";
import { diskView } from "../files/disk-view.js";
import type { Reply } from "./reply.js";
import { replyFor } from "./reply.js";

export interface Request {
  version: string;
  name: string;
  task: unknown;
}

const JOBS: Job<never, unknown>[] = [
  ...ENGINES.flatMap(({ jobs }) => jobs),
  SMALL_GRAPHS_JOB,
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
