// What control groups and Slurm allow this process. Node 20 sees only its own group's memory, and no CPU quota.

import { readFileSync } from "node:fs";
import { lazy, range, smallest } from "../../base/lists.js";

export interface Limits {
  bytes: number;
  cores: number;
}

function wordsIn(path: string): string[] {
  try {
    return readFileSync(path, "latin1").trim().split(/\s+/);
  } catch {
    // Other systems have no such files, and a group need not have every controller.
    return [];
  }
}

/** "max" and -1 mean no limit. */
const limitIn = (word: string | undefined): number => (Number(word) > 0 ? Number(word) : Infinity);

/** A limit on any group above binds too. Version 2 has one tree, and version 1 a tree for each controller. */
export function groupLimits(membership = "/proc/self/cgroup", mount = "/sys/fs/cgroup"): Limits {
  const limits = wordsIn(membership).flatMap((line) => {
    const [, controllers, path = ""] = /^\d+:((?:[\w,]*\b(?:memory|cpu)\b[\w,]*)?):(.*)$/.exec(line) ?? [];
    const names = path.split("/").filter(Boolean);
    return range(controllers === undefined ? 0 : names.length + 1).map((depth): Limits => {
      const read = (file: string): string[] => wordsIn([mount, controllers, ...names.slice(0, depth), file].join("/"));
      const [bytes] = read(controllers ? "memory.limit_in_bytes" : "memory.max");
      const [quota, period] = controllers
        ? ["quota", "period"].flatMap((part) => read(`cpu.cfs_${part}_us`))
        : read("cpu.max");
      return { bytes: limitIn(bytes), cores: Math.ceil(limitIn(quota) / (Number(period) || 1)) };
    });
  });
  return { bytes: smallest(limits.map(({ bytes }) => bytes)), cores: smallest(limits.map(({ cores }) => cores)) };
}

export const ownGroupLimits = lazy(() => groupLimits());

/** Only srun starts several tasks: a batch script is one, however many it asks for. "2(x3),1" is two on each of three nodes, and one on a fourth. */
function tasksOnNode(env: NodeJS.ProcessEnv): number {
  const list = env.SLURM_STEP_TASKS_PER_NODE;
  const byNode = [...(list ?? "").matchAll(/(\d+)(?:\(x(\d+)\))?/g)].flatMap(([, tasks, nodes = 1]) =>
    range(Number(nodes)).map(() => Number(tasks)),
  );
  return byNode[Number(env.SLURM_NODEID ?? 0)] || byNode[0] || 1;
}

/** Slurm gives a job's megabytes on this node, or 0 for all of them. The node's tasks share those. */
export function slurmLimits(env: NodeJS.ProcessEnv): Limits & { tasks: number } {
  const byCores = Number(env.SLURM_MEM_PER_CPU) * Number(env.SLURM_CPUS_ON_NODE ?? 1);
  const bytes = (Number(env.SLURM_MEM_PER_NODE) || byCores || Infinity) * 2 ** 20;
  return { bytes, cores: limitIn(env.SLURM_CPUS_PER_TASK), tasks: tasksOnNode(env) };
}
