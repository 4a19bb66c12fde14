// What a run may use: threads, memory and pruning. None of it changes a plan or a count.

import { availableParallelism, freemem } from "node:os";
import { formatBytes, parseBytes } from "../bytes.js";
import { type Pruning, parsePruning, type Rule } from "../count/backtrack/rules.js";
import type { Store } from "../count/frontier/store.js";
import type { Build } from "../count/wasm.js";
import { overLimit, wholeNumber } from "../errors.js";
import { Crew } from "./crew.js";

const MB = 2 ** 20;
const MOST_THREADS = 1024;
/** What Node and the calling thread take, and what each further thread takes, before any table. */
export const PROCESS_BYTES = 88 * MB;
export const THREAD_BYTES = 20 * MB;
const LEAST_TABLE_BYTES_A_THREAD = 20 * MB;
const SAFE_SHARE = 0.75;

export interface Progress {
  /** From 0 to 1. */
  fraction: number;
  seconds: number;
  /** Undefined until there is something to judge by. */
  secondsLeft: number | undefined;
}

export interface ResourceOptions {
  /** Default: every core. Fewer are used if the memory would not hold them. */
  threads?: number;
  /** A bound on the whole process, such as "8G" or a number of bytes. Default: three quarters of what is free. */
  memory?: string | number;
  signal?: AbortSignal;
}

export interface Usage {
  nodes: number;
  transitions: number;
  /** The largest that one kernel, the store and a finished trunk have been. */
  kernelBytes: number;
  storeBytes: number;
  trunkBytes: number;
}

export interface RunContext {
  crew: Crew;
  memory: number;
  /** The memory that is left for tables. */
  tableBytes: number;
  rules: Rule[];
  build: Build;
  /** Turns the frontier kernel's fast paths off, so that tests can check them. */
  plainKernel?: boolean;
  usage: Usage;
  /** What the run took last. It is released once the threads have stopped, however the run ends. */
  held: { store?: Store };
}

/** One engine's way of counting the shards of one part of a plan. */
export interface PartRunner {
  /** How much of the part's work is in `prepare`, as a guess. */
  readonly preparationShare: number;
  prepare(onProgress: (fraction: number) => void): Promise<void>;
  count(shard: number): Promise<bigint>;
  /** Only once none of its tasks can still be running. */
  release(): void;
}

function freeMemory(): number {
  const limit = process.constrainedMemory?.() || Infinity;
  return Math.min(freemem() + process.memoryUsage.rss(), limit);
}

export function resourcesFor(options: ResourceOptions): { threads: number; memory: number } {
  const wanted = wholeNumber("--threads", options.threads ?? availableParallelism(), 1, MOST_THREADS);
  const free = freeMemory();
  // A bound above what the machine has would get the process killed, not stopped.
  const memory =
    options.memory === undefined ? free * SAFE_SHARE : Math.min(parseBytes("--memory", options.memory), free * 0.95);
  const bytesAThread = THREAD_BYTES + LEAST_TABLE_BYTES_A_THREAD;
  const threads = Math.min(wanted, Math.floor((memory - PROCESS_BYTES) / bytesAThread));
  if (threads < 1) {
    throw overLimit(
      `a count needs at least ${formatBytes(PROCESS_BYTES + bytesAThread)} of memory, and has ${formatBytes(memory)}: raise --memory`,
    );
  }
  return { threads, memory };
}

/** Runs `work` with threads that do not outlive it. */
export async function withContext<T>(
  options: ResourceOptions & { pruning?: Pruning },
  work: (context: RunContext) => Promise<T>,
): Promise<T> {
  const { threads, memory } = resourcesFor(options);
  const rules = parsePruning(options.pruning);
  options.signal?.throwIfAborted();
  const crew = new Crew(threads, options.signal);
  const tableBytes = memory - PROCESS_BYTES - threads * THREAD_BYTES;
  const usage = { nodes: 0, transitions: 0, kernelBytes: 0, storeBytes: 0, trunkBytes: 0 };
  const held: RunContext["held"] = {};
  try {
    return await work({ crew, memory, tableBytes, rules, build: "shipped", usage, held });
  } finally {
    await crew.close();
    held.store?.release();
  }
}

/** Turns fractions done into progress reports. `head` is the fraction that was done before this run. */
export function progressReporter(
  onProgress: ((progress: Progress) => void) | undefined,
  head = 0,
): (fraction: number) => void {
  const start = performance.now();
  let most = 0;
  return (fraction) => {
    most = Math.min(1, Math.max(most, fraction));
    const seconds = (performance.now() - start) / 1000;
    const secondsLeft = most > 0 ? (seconds * (1 - most)) / most : undefined;
    onProgress?.({ fraction: head + (1 - head) * most, seconds, secondsLeft });
  };
}
