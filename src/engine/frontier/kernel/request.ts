// What a kernel is asked to do, as plain data that can pass between threads.

import type { Fold } from "../../../host/tables.js";
import type { Build } from "../../../host/wasm.js";
import type { SeamSymmetry } from "../model/layout.js";
import type { SeamWeighing } from "../model/program.js";
import type { Forbidden, Step } from "../model/steps.js";

/** Just short of 4 GiB, so that no address wraps. */
export const MOST_KERNEL_BYTES = 2 ** 32 - 2 ** 24;

/** One of a power of two parts, into which a hash cuts any table's states. */
export type HashClass = readonly [residue: number, modulus: number];

/** What to take of a packed table: it is unfolded, turned, and then filtered. */
export interface Filter {
  unfold?: Fold;
  turnPairs: bigint;
  forbidden: Forbidden;
  hashClass: HashClass;
  /** The first so many classes are of whole blocks, by their degrees in both bits of these slots. Finer ones are of states. */
  blockHash: { slots: bigint; classes: number };
}

export const EVERYTHING: Filter = {
  turnPairs: 0n,
  forbidden: [0n, 0n, 0n],
  hashClass: [0, 1],
  blockHash: { slots: 0n, classes: 1 },
};

/** How a kernel is to run. With `plain`, it takes the simplest route through every merge and join, and folds no table. */
export interface KernelSwitches {
  build: Build;
  plain?: boolean;
  /** A bound below what the memory allows, so that tests can force every way of splitting. */
  mostKernelBytes?: number;
  /** How large a table may be swept in one chunk, so that tests can reach phases and folds on tiny boards. */
  mostSmallBytes?: number;
  /** For timing the start of a count, which goes as far as memory allows and writes no file. */
  isTrial?: boolean;
  /** Checked build: the allocation that is to fail, counted from 1. */
  failingAllocation?: number;
}

export interface KernelSettings extends KernelSwitches {
  /** At most `MOST_KERNEL_BYTES`. */
  bytes: number;
  /** A meeting that makes more ends as if memory had run out. */
  mostTransitions?: number;
}

export interface Meeting {
  needs: bigint;
  fixedSlots: bigint;
  fixedDegrees: bigint;
  rounds: { settled: bigint; steps: Step[] }[];
  compared: number[];
  symmetries: SeamSymmetry[];
  weighing?: SeamWeighing;
}
