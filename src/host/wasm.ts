import { fromBase64 } from "@exodus/bytes/base64.js";
import { KERNELS } from "#embedded/kernels";
import { messageOf, overLimit } from "../base/errors.js";

/** The checked build of a kernel asserts, and for backtracking also gathers statistics and lists tours. */
export type Build = "shipped" | "checked";

/** Compiled code holds no state, so the whole thread shares it. */
const modules = new Map<string, WebAssembly.Module>();

export function newMemory(): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 1 });
  } catch (error) {
    throw overLimit(`WebAssembly needs 10 GB of address space a thread: lift ulimit -v (${messageOf(error)})`);
  }
}

const PAGE_BYTES = 2 ** 16;

export function growTo(memory: WebAssembly.Memory, bytes: number): void {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
}

/** `memory` must be all zero. */
export function instantiate<Exports>(
  kernel: "backtrack" | "frontier" | "planner" | "multipath" | "subsets" | "approximate" | "recurrence",
  build: Build,
  memory: WebAssembly.Memory,
  callbacks: WebAssembly.ModuleImports = {},
): Exports {
  const name = `${kernel}-${build}`;
  const module = modules.get(name) ?? new WebAssembly.Module(fromBase64(KERNELS[name]));
  modules.set(name, module);
  return new WebAssembly.Instance(module, { env: { memory }, draw: callbacks }).exports as Exports;
}
