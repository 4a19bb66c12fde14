// A Host gives an engine its kernels, a way to run tasks, and a store for tables. None of it changes a plan or a count.

import { formatBytes } from "../base/bytes.js";
import { overLimit } from "../base/errors.js";
import type { Yielder } from "../base/events.js";
import type { Graph } from "../graph/graph.js";
import type { BufferStore } from "./buffer-store.js";
import type { StoreAddress, StoreRequest, StoreView, Subject, TableStore } from "./tables.js";
import type { Workspace } from "./workspace.js";

/** Threads repay their start on work of this cost, in microseconds. */
export const THREAD_START_COST = 300_000;

/** What a thread has for its tasks. */
export interface Tools {
  workspace: Workspace;
  openView(address: StoreAddress): StoreView;
}

/** Work that any thread can do. Its task and its outcome are plain data. */
export interface Job<Task, Outcome> {
  name: string;
  /** Whether each task is short, at least where memory is, so that the calling thread could do it and still be stopped. */
  isShortIfCramped?: true;
  perform(task: Task, tools: Tools): Outcome;
  /** For work that may be far more expensive than its forecast: the same, but undefined as soon as it proves long. */
  attempt?(task: Task, tools: Tools): Outcome | undefined;
}

/** What a run has taken so far. */
export interface Usage {
  nodes: number;
  transitions: number;
  /** Of the largest table that was stored. */
  peakStates: number;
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
  /** The most that `memory` could be here, and how to get more than that. */
  ceiling?: { bytes: number; advice: string };
}

export interface Host extends Readonly<Resources>, Tools {
  /** How many threads have had work. */
  readonly threadsUsed: number;
  /** Whether its tables go in a folder that other processes may use. */
  readonly sharesTables?: boolean;
  readonly usage: Usage;
  readonly yieldToEvents: Yielder;
  /** `cost` is the forecast, in microseconds, of all the work that the task is part of. The host picks the thread by it. */
  run<Task, Outcome>(job: Job<Task, Outcome>, task: Task, cost: number): Promise<Outcome>;
  /** Works through the items with enough in flight to keep every thread busy. Stops at the first failure. */
  forEach<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void>;
  /** Has no more than so many threads take any further task, and frees the others' memory. The result lifts that limit. */
  limitThreads(threads: number): () => void;
  /** Sets aside memory for something other than tables, or refuses. `what` needs it. */
  reserve(bytes: number, what: string): void;
  /** Stores are released when the host closes, if not before. */
  openBuffer(bytes: number): BufferStore;
  /** The user's folder if it is to hold these tables, or else a temporary one if it `isNeeded` and can be had. */
  openFolder(request: StoreRequest, isNeeded: boolean): Promise<TableStore | undefined>;
  /** Whether some process has begun these tables where this host can read them. */
  hasTables(subject: Subject | undefined): Promise<boolean>;
  /** The room where tables on disk would go. */
  freeDiskBytes(): Promise<number>;
  /** Says that work of this cost is coming, so that threads can start meanwhile. */
  expect(cost: number): void;
}

type Bounds = Pick<Resources, "memory" | "ceiling">;

/** What would give a run this much memory. */
export const wayToMemory = (needed: number, { ceiling }: Pick<Resources, "ceiling">): string =>
  ceiling && needed > ceiling.bytes ? ceiling.advice : "raise `memory`";

export const needsMemory = (what: string, needed: number, bounds: Bounds, alternative = ""): Error =>
  overLimit(
    `${what} needs about ${formatBytes(needed)} of memory, and has ${formatBytes(bounds.memory)}: ${wayToMemory(needed, bounds)}${alternative}`,
  );

/** What the graph, its layouts and their steps take, at their most. */
const BYTES_A_VERTEX = 5000;

export function reserveForGraph({ order, words }: Graph, host: Host): void {
  host.reserve(order * BYTES_A_VERTEX, `planning for ${order} ${words.vertices}`);
}
