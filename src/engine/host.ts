// A Host gives an engine its kernels, a way to run tasks, and a store for tables. None of it changes a plan or a count.

import { formatBytes } from "../base/bytes.js";
import { overLimit } from "../base/errors.js";
import type { Yielder } from "../base/events.js";
import type { Shelf, ShelfAddress, StoreRequest, Subject, TableStore } from "./tables.js";
import type { Workspace } from "./workspace.js";

/** What a thread has for its tasks. */
export interface Tools {
  workspace: Workspace;
  openShelf(address: ShelfAddress): Shelf;
}

/** Work that any thread can do. Its task and its outcome are plain data. */
export interface Job<Task, Outcome> {
  name: string;
  perform(task: Task, tools: Tools): Outcome;
}

/** What a run has taken so far. */
export interface Usage {
  nodes: number;
  transitions: number;
  /** The largest that one kernel and the store have been, and the finished trunks in all. */
  kernelBytes: number;
  storeBytes: number;
  trunkBytes: number;
}

export interface Resources {
  threads: number;
  /** The bound on the whole process, and the part of it that is left for graphs and tables. */
  memory: number;
  workBytes: number;
}

export interface Host extends Readonly<Resources>, Tools {
  /** How many threads have had work. */
  readonly threadsUsed: number;
  readonly usage: Usage;
  readonly yieldToEvents: Yielder;
  /** A task that is not large stays in the calling thread. */
  run<Task, Outcome>(job: Job<Task, Outcome>, task: Task, isLarge: boolean): Promise<Outcome>;
  /** Works through the items with enough in flight to keep every thread busy. Stops at the first failure. */
  forEach<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void>;
  /** Sets aside memory for something other than tables, or refuses. `what` needs it. */
  reserve(bytes: number, what: string): void;
  /** The store is released when the host closes, if not before. */
  openStore(request: StoreRequest): Promise<TableStore>;
  /** Whether some process has begun these tables where this host can read them. */
  hasTables(subject: Subject | undefined): Promise<boolean>;
  /** The room where tables on disk would go. */
  freeDiskBytes(): Promise<number>;
  /** Says that large tasks are coming, so that threads can start meanwhile. */
  expectLargeTasks(): void;
}

/** One engine's way of counting the shards of one part of a plan. */
export interface PartRunner {
  /** How much of the part's work is in `prepare`, as a guess. */
  readonly preparationShare: number;
  prepare(onProgress: (fraction: number) => void): Promise<void>;
  count(shard: number): Promise<bigint>;
  /** Keeps every thread busy, in whatever order shares the most work. */
  countEach(shards: readonly number[], onCount: (shard: number, count: bigint) => void): Promise<void>;
  /** Only once none of its tasks can still be running. */
  release(): void;
}

/** The wall time and the memory for tables that one part would take. */
export interface PartEstimate {
  seconds: number;
  /** Set where no shard could be timed. */
  isForecast?: true;
  /** Set where shards outlasted the sample, so that the time is a lower bound. */
  isCutOff?: true;
  tableBytes: number;
  /** The least such memory that it can do with. */
  leastBytes: number;
  /** With its tables on disk: the disk, and the memory. */
  diskBytes: number;
  diskTableBytes: number;
}

export const needsMemory = (
  what: string,
  needed: number,
  { memory }: Pick<Resources, "memory">,
  alternative = "",
): Error =>
  overLimit(
    `${what} needs about ${formatBytes(needed)} of memory, and has ${formatBytes(memory)}: raise --memory${alternative}`,
  );
