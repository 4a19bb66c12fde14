// The one typed boundary to the kernel of `approximate`, and the job that runs it.

import type { Job } from "../host/host.js";
import type { Build } from "../host/wasm.js";
import { growTo, instantiate, newMemory } from "../host/wasm.js";
import type { RandomProgram } from "./program.js";

interface Exports {
  memory: WebAssembly.Memory;
  freeAddress(): number;
  run(
    program: number,
    programEnd: number,
    room: number,
    stateBytes: number,
    most: number,
    links: number,
    seed: number,
    index: number,
  ): number;
}

const CHILD_BYTES = 16;

export const bytesAState = ({ stateBytes, mostChildren }: RandomProgram): number =>
  2 * stateBytes + mostChildren * CHILD_BYTES;

export interface RandomTask {
  program: RandomProgram;
  /** About how many states a run keeps. */
  states: number;
  seed: number;
  /** A run's number is all that sets it apart from others of its seed. */
  runs: number[];
  build: Build;
}

/** The natural logarithm of each run's estimate. A run leaves nothing behind, so the kernel can always be used again. */
export const RANDOM_SWEEP_JOB: Job<RandomTask, number[]> = {
  name: "random sweep",
  perform({ program, states, seed, runs, build }, { workspace }) {
    const name = `approximate ${build}`;
    const wasm = workspace.take<Exports>(name) ?? instantiate<Exports>("approximate", build, newMemory());
    const start = wasm.freeAddress();
    const room = start + Math.ceil(program.words.byteLength / 16) * 16;
    growTo(wasm.memory, room + (states + 3) * bytesAState(program));
    new Float64Array(wasm.memory.buffer, start, program.words.length).set(program.words);
    const end = start + program.words.byteLength;
    const logs = runs.map(
      (run) => program.logGuess + wasm.run(start, end, room, program.stateBytes, states, program.tourLinks, seed, run),
    );
    workspace.keep(name, wasm);
    return logs;
  },
};
