// The one typed boundary to the frontier kernel: pointers, stale views, signed results and traps stay in here.
// A table is named by its address, and runs to the top of the kernel's stack.

import { type Build, instantiate, newMemory } from "../wasm.js";
import type { Workspace } from "../workspace.js";
import type { SeamSymmetry } from "./layout.js";
import type { Frame } from "./program.js";
import type { Forbidden, Step } from "./steps.js";

/** Just short of 4 GiB, so that no address wraps. */
export const MOST_KERNEL_BYTES = 2 ** 32 - 2 ** 24;

interface Exports {
  memory: WebAssembly.Memory;
  reset(bytes: number): void;
  isExhausted(): number;
  failAllocation(countdown: number): void;
  allocate(bytes: number): number;
  stackTop(): number;
  popTo(address: number): void;
  setVertexSlots(lowBits: bigint): void;
  allowDense(allowed: boolean): void;
  allowContraction(allowed: boolean): void;
  openTotal(digits: number): number;
  pushEmptyState(): void;
  advance(table: number, step: number): void;
  harvest(table: number, profile: bigint): void;
  pushParcel(table: number, slots: bigint, keys: number): number;
  turnAndFilter(table: number, pairs: bigint, not0: bigint, not1: bigint, not2: bigint): void;
  meet(meeting: number, lower: number, upper: number): void;
  transitionCount(): number;
}

/** How a kernel is to run. With `plain`, it takes the simplest route through every merge and join. */
export interface KernelSwitches {
  build: Build;
  plain?: boolean;
  /** Checked build: the allocation that is to fail, counted from 1. */
  failingAllocation?: number;
}

export interface KernelSettings extends KernelSwitches {
  bytes: number;
}

export interface Meeting {
  needs: bigint;
  fixedSlots: bigint;
  fixedDegrees: bigint;
  rounds: { settled: bigint; steps: Step[] }[];
  compared: number[];
  symmetries: SeamSymmetry[];
}

const halves = (low: number, high: number): bigint => BigInt(low) | (BigInt(high) << 32n);

export class FrontierKernel {
  #wasm: Exports;
  #total = 0;
  #digits = 0;
  #transitionsBefore = 0;

  constructor(readonly build: Build) {
    this.#wasm = instantiate<Exports>("frontier", build, newMemory());
  }

  /** Forgets every table. */
  begin(frame: Frame, settings: KernelSettings): void {
    this.#wasm.reset(Math.min(settings.bytes, MOST_KERNEL_BYTES));
    this.#transitionsBefore = this.#wasm.transitionCount();
    this.#wasm.failAllocation(settings.failingAllocation ?? 0);
    this.#wasm.allowDense(!settings.plain);
    this.#wasm.allowContraction(!settings.plain);
    this.#wasm.setVertexSlots(frame.vertexSlots);
    this.#digits = frame.digits;
    this.#total = this.#wasm.openTotal(frame.digits) >>> 0;
  }

  /**
   * Answers an error that was thrown while the kernel was in use: it is thrown again, unless memory ran out.
   * A trap leaves globals and tables half written, so a new instance takes over, on the same memory wiped.
   */
  recoverFrom(error: unknown): void {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    const { memory, isExhausted } = this.#wasm;
    const wasExhausted = isExhausted();
    this.#transitionsBefore = -this.transitions;
    new Uint8Array(memory.buffer).fill(0);
    this.#wasm = instantiate<Exports>("frontier", this.build, memory);
    if (!wasExhausted) throw error;
  }

  get transitions(): number {
    return this.#wasm.transitionCount() - this.#transitionsBefore;
  }

  get memoryBytes(): number {
    return this.#wasm.memory.buffer.byteLength;
  }

  /** Where the next table will start. */
  get top(): number {
    return this.#wasm.stackTop() >>> 0;
  }

  #view(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#wasm.memory.buffer, address, length);
  }

  /** Copies in pieces of a table, or anything else, and returns the address. */
  push(...pieces: Uint8Array[]): number {
    const length = pieces.reduce((total, piece) => total + piece.length, 0);
    const address = this.#wasm.allocate(length) >>> 0;
    const view = this.#view(address, length);
    let offset = 0;
    for (const piece of pieces) {
      view.set(piece, offset);
      offset += piece.length;
    }
    return address;
  }

  #pushWords(words: bigint[]): number {
    return this.push(new Uint8Array(BigUint64Array.from(words).buffer));
  }

  /** As the class Step in assembly/frontier/route.ts. */
  pushStep({ forbidden, retired, closed, choices }: Step): number {
    const offsets = [56];
    for (const list of choices) offsets.push(offsets[offsets.length - 1] + list.length * 24);
    const words = choices.flat().flatMap(({ added, toggled, tied }) => [added, toggled, tied]);
    return this.#pushWords([
      ...forbidden,
      retired,
      closed,
      halves(offsets[0], offsets[1]),
      halves(offsets[2], offsets[3]),
      ...words,
    ]);
  }

  /** As the class Meeting in assembly/frontier/meet.ts. */
  pushMeeting({ needs, fixedSlots, fixedDegrees, rounds, compared, symmetries }: Meeting): number {
    const words = rounds.flatMap(({ settled, steps }) => [
      settled,
      halves(this.pushStep(steps[0]), this.pushStep(steps[1])),
    ]);
    const roundsAt = this.#pushWords(words);
    const records = symmetries.flatMap(({ sources, swaps }) =>
      compared.flatMap((slot, index) => [2 * slot, 2 * sources[index], Number(swaps), 0]),
    );
    const symmetriesAt = this.push(Uint8Array.from(records));
    const pointers = [halves(roundsAt, roundsAt + words.length * 8), halves(symmetriesAt, symmetries.length)];
    return this.#pushWords([needs, fixedSlots, fixedDegrees, ...pointers, BigInt(compared.length)]);
  }

  /** Empties the stack but for one small table, and puts steps under it. Returns where the table and the steps are. */
  restart(table: number, steps: Step[]): [number, number[]] {
    const copy = this.#view(table, this.top - table).slice();
    this.#wasm.popTo(this.#total + this.#digits * 2);
    const addresses = steps.map((step) => this.pushStep(step));
    return [this.push(copy), addresses];
  }

  pushEmptyState(): void {
    this.#wasm.pushEmptyState();
  }

  advance(table: number, step: number): void {
    this.#wasm.advance(table, step);
  }

  turnAndFilter(table: number, pairs: bigint, forbidden: Forbidden): void {
    this.#wasm.turnAndFilter(table, pairs, ...forbidden);
  }

  /** The table sorted by key behind its directory. The view is good until the next call. */
  parcel(table: number, keySlots: bigint, keys: number): Uint8Array {
    const address = this.#wasm.pushParcel(table, keySlots, keys) >>> 0;
    return this.#view(address, this.top - address);
  }

  #takeTotal(): bigint {
    const bytes = this.#view(this.#total, this.#digits * 2);
    const total = BigInt(
      `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"))
        .reverse()
        .join("")}`,
    );
    bytes.fill(0);
    return total;
  }

  /** The count of the state with this profile. */
  harvest(table: number, profile: bigint): bigint {
    this.#wasm.harvest(table, profile);
    return this.#takeTotal();
  }

  meet(meeting: number, lower: number, upper: number): bigint {
    this.#wasm.meet(meeting, lower, upper);
    return this.#takeTotal();
  }
}

/** Takes a thread's kernel, with the lookup tables that it has built, or a new one if that is taken. */
export const borrowKernel = (workspace: Workspace, build: Build): FrontierKernel =>
  workspace.take<FrontierKernel>(`frontier ${build}`) ?? new FrontierKernel(build);

export function returnKernel(workspace: Workspace, kernel: FrontierKernel): void {
  workspace.keep(`frontier ${kernel.build}`, kernel);
}
