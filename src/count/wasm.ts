import { readFileSync } from "node:fs";
import { messageOf, overLimit } from "../errors.js";
import { packageFile } from "../files.js";

/** The checked build of a kernel asserts, and for backtracking also gathers statistics and lists tours. */
export type Build = "shipped" | "checked";

const modules = new Map<string, WebAssembly.Module>();

export function newMemory(): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 1 });
  } catch (error) {
    throw overLimit(`WebAssembly needs 10 GB of address space a thread: lift ulimit -v (${messageOf(error)})`);
  }
}

/** `memory` must be all zero. */
export function instantiate<Exports>(
  kernel: "backtrack" | "frontier",
  build: Build,
  memory: WebAssembly.Memory,
): Exports {
  const file = `${kernel}${build === "checked" ? "-checked" : ""}.wasm`;
  const module = modules.get(file) ?? new WebAssembly.Module(readFileSync(packageFile(`dist/kernels/${file}`)));
  modules.set(file, module);
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
}
