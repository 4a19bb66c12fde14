// The calling thread with plain memory: a Host that runs anywhere, and the base of those that have more.

import { parseBytes } from "../base/bytes.js";
import type { Yielder } from "../base/events.js";
import { abortRace, yielderFor } from "../base/events.js";
import { range } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { isText, option, SIGNAL, whole } from "../base/options.js";
import { BufferStore, bufferView } from "./buffer-store.js";
import type { Host, Job, Resources, Usage } from "./host.js";
import { needsMemory } from "./host.js";
import type { BufferKind } from "./segments.js";
import type { StoreAddress, StoreRequest, StoreView, Subject, TableStore } from "./tables.js";
import { WORKSPACE_OPTIONS, type Workspace, workspaceFor } from "./workspace.js";

export const MOST_THREADS = 1024;

export const RESOURCE_OPTIONS = {
  ...WORKSPACE_OPTIONS,
  /** At most this many. Default: every core. Fewer are used if the memory would not hold them. */
  threads: whole(1, MOST_THREADS),
  /** A bound on the whole process, such as "8G" or a number of bytes. Default: three quarters of what is free. */
  memory: option<string | number>("a size such as 512M or 8G", (value) => isText(value) || typeof value === "number"),
  signal: SIGNAL,
};

export type ResourceOptions = OptionsOf<typeof RESOURCE_OPTIONS>;

export class LocalHost implements Host {
  readonly threads: number;
  readonly memory: number;
  readonly ceiling: Resources["ceiling"];
  readonly workspace: Workspace;
  readonly usage: Usage = { nodes: 0, transitions: 0, peakStates: 0, kernelBytes: 0, storeBytes: 0, trunkBytes: 0 };
  readonly yieldToEvents: Yielder;
  readonly #resources: Resources;
  #reserved = 0;
  protected readonly stores: Pick<TableStore, "release">[] = [];
  readonly #ending = new AbortController();
  readonly #unlessEnded = abortRace(this.#ending.signal);
  readonly #signal: AbortSignal | undefined;
  readonly #onAbort = (): void => this.fail(this.#signal?.reason);

  constructor(resources: Resources, options: ResourceOptions) {
    options.signal?.throwIfAborted();
    this.#resources = resources;
    this.threads = resources.threads;
    this.memory = resources.memory;
    this.ceiling = resources.ceiling;
    this.workspace = workspaceFor(options);
    this.yieldToEvents = yielderFor(this.#ending.signal);
    this.#signal = options.signal;
    this.#signal?.addEventListener("abort", this.#onAbort);
  }

  get threadsUsed(): number {
    return 1;
  }

  get workBytes(): number {
    return this.#resources.workBytes - this.#reserved;
  }

  /** Ends the run: whatever waits on this host rejects with the reason. */
  protected fail(reason: unknown): void {
    this.#ending.abort(reason);
  }

  async run<Task, Outcome>(job: Job<Task, Outcome>, task: Task, _cost: number): Promise<Outcome> {
    await this.yieldToEvents();
    return job.perform(task, this);
  }

  async forEach<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
    let next = 0;
    const lane = async (): Promise<void> => {
      while (next < items.length) await work(items[next++]);
    };
    try {
      await this.#unlessEnded(Promise.all(range(this.threads + 1).map(lane)));
    } finally {
      next = items.length;
    }
  }

  limitThreads(_threads: number): () => void {
    return () => {};
  }

  reserve(bytes: number, what: string): void {
    const shortfall = bytes + LEAST_TABLE_BYTES - this.#resources.workBytes;
    if (shortfall > 0) throw needsMemory(what, this.memory + shortfall * 1.1, this);
    this.#reserved = Math.max(this.#reserved, bytes);
  }

  openView(address: StoreAddress): StoreView {
    return bufferView(address);
  }

  protected get bufferKind(): BufferKind {
    return ArrayBuffer;
  }

  openBuffer(bytes: number): BufferStore {
    const buffer = new BufferStore(bytes, this.workspace, this.bufferKind, bytes && this.workBytes);
    this.stores.push(buffer);
    return buffer;
  }

  async openFolder(_request: StoreRequest, _isNeeded: boolean): Promise<TableStore | undefined> {
    return undefined;
  }

  async hasTables(_subject: Subject | undefined): Promise<boolean> {
    return false;
  }

  async freeDiskBytes(): Promise<number> {
    return 0;
  }

  expect(_cost: number): void {}

  /** Stops whatever else runs this host's tasks. */
  protected async stopThreads(): Promise<void> {}

  /** Runs `work`, and then closes the host, so that no thread outlives the call. */
  async serve<T>(work: (host: Host) => Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      this.#signal?.removeEventListener("abort", this.#onAbort);
      this.fail(HAS_ENDED);
      await this.stopThreads();
      for (const store of this.stores) store.release();
    }
  }
}

const HAS_ENDED = new Error("the run has ended");
const LEAST_TABLE_BYTES = 16 * 2 ** 20;

/** With no way to ask the machine, this much is taken to be safe. */
const DEFAULT_MEMORY = "1G";

export function withLocalHost<T>(options: ResourceOptions, work: (host: Host) => Promise<T>): Promise<T> {
  const memory = parseBytes("memory", options.memory ?? DEFAULT_MEMORY);
  return new LocalHost({ threads: 1, memory, workBytes: memory }, options).serve(work);
}

/** Where hosts come from: Node's have threads and files, and others do not. */
export interface Hosts<Options = ResourceOptions> {
  withHost<T>(options: Options, work: (host: Host) => Promise<T>): Promise<T>;
}
