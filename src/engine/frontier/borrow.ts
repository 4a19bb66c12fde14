// Lends a thread's kernel to one task at a time.

import type { Build } from "../wasm.js";
import type { Workspace } from "../workspace.js";
import type { KernelSettings } from "./kernel.js";
import { FrontierKernel } from "./kernel.js";
import type { Frame } from "./steps.js";

/** Takes a thread's kernel, with the lookup tables that it has built, or a new one if that is taken. */
export const borrowKernel = (workspace: Workspace, build: Build): FrontierKernel =>
  workspace.take<FrontierKernel>(`frontier ${build}`) ?? new FrontierKernel(build);

export function returnKernel(workspace: Workspace, kernel: FrontierKernel): void {
  workspace.keep(`frontier ${kernel.build}`, kernel);
}

/** What a task took. */
export interface KernelUsage {
  transitions: number;
  /** The size of the kernel's memory. */
  bytes: number;
}

/** `result` is undefined if the kernel ran out of memory. */
export type Outcome<Result> = KernelUsage & { result: Result | undefined };

export interface KernelTask {
  frame: Frame;
  settings: KernelSettings;
}

export function withKernel<Result>(
  { frame, settings }: KernelTask,
  workspace: Workspace,
  work: (kernel: FrontierKernel) => Result | undefined,
): Outcome<Result> {
  const kernel = borrowKernel(workspace, settings.build);
  let result: Result | undefined;
  try {
    kernel.begin(frame, settings);
    result = work(kernel);
  } catch (error) {
    kernel.recoverFrom(error);
  }
  returnKernel(workspace, kernel);
  return { result, transitions: kernel.transitions, bytes: kernel.memoryBytes };
}
