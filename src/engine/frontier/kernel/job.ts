// Jobs on a thread's kernel, which keeps the lookup tables that it has built from one to the next.

import type { Host, Job, Tools } from "../../../host/host.js";
import type { Workspace } from "../../../host/workspace.js";
import type { Frame } from "../model/steps.js";
import { FrontierKernel } from "./kernel.js";
import type { KernelSettings } from "./request.js";

/** How far a task may go in the calling thread. */
const BRIEF = { bytes: 2 ** 26, mostTransitions: 2e7 };

export interface KernelTask {
  frame: Frame;
  settings: KernelSettings;
}

/** `result` is undefined if the kernel ran out of memory. */
export interface Outcome<Result> {
  result: Result | undefined;
  transitions: number;
  bytes: number;
}

export type KernelJob<Task, Result> = Job<Task, Outcome<Result>>;

export function withKernel<Result>(
  { frame, settings }: KernelTask,
  workspace: Workspace,
  work: (kernel: FrontierKernel) => Result | undefined,
): Outcome<Result> {
  const name = `frontier ${settings.build}`;
  const kernel = workspace.take<FrontierKernel>(name) ?? new FrontierKernel(settings.build);
  let result: Result | undefined;
  try {
    kernel.begin(frame, settings);
    result = work(kernel);
  } catch (error) {
    kernel.recoverFrom(error);
  }
  workspace.keep(name, kernel);
  return { result, transitions: kernel.transitions, bytes: kernel.memoryBytes };
}

export function kernelJob<Task extends KernelTask, Result>(
  name: string,
  work: (kernel: FrontierKernel, task: Task, tools: Tools) => Result,
): KernelJob<Task, Result> {
  const perform = (task: Task, tools: Tools): Outcome<Result> =>
    withKernel(task, tools.workspace, (kernel) => work(kernel, task, tools));
  return {
    name,
    isShortIfCramped: true,
    perform,
    attempt(task, tools) {
      const settings = { ...task.settings, ...BRIEF, bytes: Math.min(task.settings.bytes, BRIEF.bytes) };
      const outcome = perform({ ...task, settings }, tools);
      return outcome.result === undefined ? undefined : outcome;
    },
  };
}

/** A task's result, once its work is added to the host's usage. */
export async function resultOn<Task, Result>(
  host: Host,
  job: KernelJob<Task, Result>,
  task: Task,
  cost: number,
): Promise<Result | undefined> {
  const { result, transitions, bytes } = await host.run(job, task, cost);
  host.usage.transitions += transitions;
  host.usage.kernelBytes = Math.max(host.usage.kernelBytes, bytes);
  return result;
}
