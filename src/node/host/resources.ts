// How many threads and how much memory a run may use on this machine.

import { availableParallelism, freemem, totalmem } from "node:os";
import { formatBytes, parseBytes } from "../../base/bytes.js";
import { leastBy } from "../../base/lists.js";
import type { Resources } from "../../host/host.js";
import { needsMemory } from "../../host/host.js";
import type { ResourceOptions } from "../../host/local-host.js";
import { ownGroupLimits, slurmLimits } from "./limits.js";

const MB = 2 ** 20;
/** What Node and the calling thread take, and what each further thread takes, before any table. */
const PROCESS_BYTES = 104 * MB;
const THREAD_BYTES = 26 * MB;
/** Threads with less than the second would spend their time on cutting their work smaller. */
const [LEAST_TABLE_BYTES_A_THREAD, USEFUL_TABLE_BYTES_A_THREAD] = [20 * MB, 40 * MB];
const SAFE_SHARE = 0.75;

/** So little will do since large tables then stay in the calling thread. */
const LEAST_BYTES = 128 * MB;
/** A bound above what the machine has would get the process killed, not stopped. */
const MOST_SHARE = 0.95;

/** The tightest limit from outside, and how to lift it. */
function outerLimit(): { bytes: number; advice: string } {
  const { bytes, tasks } = slurmLimits(process.env);
  const group = Math.min(process.constrainedMemory() || Infinity, ownGroupLimits().bytes);
  const limits = [
    { bytes, advice: tasks > 1 ? `ask Slurm for more, since ${tasks} tasks share $` : "ask Slurm for more than $" },
    { bytes: totalmem(), advice: "use a machine with more than $" },
    { bytes: group, advice: "lift the limit of $ on its container or control group" },
  ];
  const least = leastBy(limits, (limit) => limit.bytes);
  return { bytes: least.bytes, advice: least.advice.replace("$", formatBytes(least.bytes)) };
}

function memoryFor(asked: ResourceOptions["memory"]): Pick<Resources, "memory" | "ceiling"> {
  const limit = outerLimit();
  const { tasks } = slurmLimits(process.env);
  const ceiling = { ...limit, bytes: (limit.bytes * MOST_SHARE) / tasks };
  if (asked !== undefined) return { memory: Math.min(parseBytes("memory", asked), limit.bytes * MOST_SHARE), ceiling };
  // macOS counts its cache as used, so there half of the memory is taken to be free.
  const free = Math.max(freemem() + process.memoryUsage.rss(), process.platform === "darwin" ? totalmem() / 2 : 0);
  const safe = (Math.min(free, limit.bytes) * SAFE_SHARE) / tasks;
  return { memory: Math.max(safe, Math.min(LEAST_BYTES, ceiling.bytes, free / tasks)), ceiling };
}

export function resourcesFor(options: ResourceOptions): Resources {
  const wanted =
    options.threads ?? Math.min(availableParallelism(), ownGroupLimits().cores, slurmLimits(process.env).cores);
  const bounds = memoryFor(options.memory);
  const { memory } = bounds;
  if (memory < LEAST_BYTES) throw needsMemory("the smallest count", LEAST_BYTES, bounds);
  const fitting = Math.floor((memory - PROCESS_BYTES) / (THREAD_BYTES + USEFUL_TABLE_BYTES_A_THREAD));
  const threads = Math.max(1, Math.min(wanted, fitting));
  const workBytes = Math.max(LEAST_TABLE_BYTES_A_THREAD, memory - PROCESS_BYTES - threads * THREAD_BYTES);
  return { ...bounds, threads, workBytes };
}

/** Whether a thread with large tables of its own would break the bound. */
export const isCramped = ({ memory }: Resources): boolean =>
  memory < PROCESS_BYTES + THREAD_BYTES + 2 * LEAST_TABLE_BYTES_A_THREAD;
