// How many threads and how much memory a run may use on this machine.

import { availableParallelism, freemem, totalmem } from "node:os";
import { formatBytes, parseBytes } from "../../base/bytes.js";
import { overLimit } from "../../base/errors.js";
import type { Resources } from "../../engine/host.js";
import type { ResourceOptions } from "../../engine/local-host.js";
import { ownGroupLimits, slurmLimits } from "./limits.js";

const MB = 2 ** 20;
/** What Node and the calling thread take, and what each further thread takes, before any table. */
const PROCESS_BYTES = 88 * MB;
const THREAD_BYTES = 20 * MB;
const LEAST_TABLE_BYTES_A_THREAD = 20 * MB;
const SAFE_SHARE = 0.75;

function memoryFor(asked: ResourceOptions["memory"]): number {
  const slurm = slurmLimits(process.env);
  const limit = Math.min(totalmem(), process.constrainedMemory() || Infinity, ownGroupLimits().bytes, slurm.bytes);
  // A bound above what the machine has would get the process killed, not stopped.
  if (asked !== undefined) return Math.min(parseBytes("--memory", asked), limit * 0.95);
  // macOS counts its cache as used, so there half of the memory is taken to be free.
  const free = Math.max(freemem() + process.memoryUsage.rss(), process.platform === "darwin" ? totalmem() / 2 : 0);
  return (Math.min(free, limit) * SAFE_SHARE) / slurm.tasks;
}

export function resourcesFor(options: ResourceOptions): Resources {
  const wanted =
    options.threads ?? Math.min(availableParallelism(), ownGroupLimits().cores, slurmLimits(process.env).cores);
  const memory = memoryFor(options.memory);
  const bytesAThread = THREAD_BYTES + LEAST_TABLE_BYTES_A_THREAD;
  const threads = Math.min(wanted, Math.floor((memory - PROCESS_BYTES) / bytesAThread));
  if (threads < 1) {
    const least = formatBytes(PROCESS_BYTES + bytesAThread);
    throw overLimit(`a count needs at least ${least} of memory, and has ${formatBytes(memory)}: raise --memory`);
  }
  return { threads, memory, workBytes: memory - PROCESS_BYTES - threads * THREAD_BYTES };
}
