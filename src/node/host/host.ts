// The Node Host: the calling thread for small tasks, and a pool, started on demand, for large ones.

import { badInput, isOverLimit, quote } from "../../base/errors.js";
import type { Host, Job } from "../../host/host.js";
import { THREAD_START_COST } from "../../host/host.js";
import type { ResourceOptions } from "../../host/local-host.js";
import { LocalHost } from "../../host/local-host.js";
import type { BufferKind } from "../../host/segments.js";
import type { StoreAddress, StoreRequest, StoreView, Subject, TableStore } from "../../host/tables.js";
import type { RunOptions } from "../../run/run.js";
import { isCramped, resourcesFor } from "./resources.js";
import { ThreadPool } from "./thread-pool.js";

/** Work that may be lost for want of a checkpoint, in microseconds. */
const LEAST_COST_TO_KEEP = 500_000;

/** Threads that have started take any work of this cost. */
const LEAST_COST_TO_SEND = 60_000;
/** Whatever the forecasts, the calling thread works no longer than this before threads take over. */
const MOST_LOCAL_MS = 400;

export interface HostOptions extends ResourceOptions, Pick<RunOptions, "tables" | "checkpoint" | "onNote"> {}

/** Where a journal's tables are, unless the user has said. */
export const tablesBeside = (checkpoint: string): string => `${checkpoint}.tables`;

export class NodeHost extends LocalHost {
  #pool: Promise<ThreadPool | undefined> | undefined;
  #hasThreads = false;
  #localMs = 0;
  #hasSpilled = false;
  #limits: number[] = [];

  #diskView: ((address: StoreAddress) => StoreView) | undefined;

  constructor(readonly options: HostOptions) {
    super(resourcesFor(options), options);
    if (options.tables === "") throw badInput("`tables` needs a folder");
  }

  get #root(): string | undefined {
    const { tables, checkpoint } = this.options;
    return tables ?? (checkpoint && tablesBeside(checkpoint));
  }

  get sharesTables(): boolean {
    return this.options.tables !== undefined;
  }

  override get threadsUsed(): number {
    return this.#hasThreads ? this.threads : 1;
  }

  get #activeThreads(): number {
    return Math.min(this.threads, ...this.#limits);
  }

  #startThreads(): Promise<ThreadPool | undefined> {
    this.#pool ??= ThreadPool.start(this.#activeThreads, (error) => this.fail(error));
    return this.#pool;
  }

  #setLimits(limits: number[]): void {
    const before = this.#activeThreads;
    this.#limits = limits;
    const threads = this.#activeThreads;
    if (threads !== before) void this.#pool?.then((pool) => pool?.restartWith(threads));
  }

  override limitThreads(threads: number): () => void {
    this.#setLimits([...this.#limits, threads]);
    this.options.onNote?.(
      `Some tables need more memory, so the count takes them on ${threads} of its ${this.threads} threads.`,
    );
    return () => this.#setLimits(this.#limits.toSpliced(this.#limits.indexOf(threads), 1));
  }

  override expect(cost: number): void {
    if (cost > THREAD_START_COST && !isCramped(this)) void this.#startThreads();
  }

  /** The one place that chooses between the calling thread and the pool. Work that costs nothing always stays. */
  override async run<Task, Outcome>(job: Job<Task, Outcome>, task: Task, cost: number): Promise<Outcome> {
    await this.yieldToEvents();
    if (cost === 0 || (job.isShortIfCramped && isCramped(this))) return job.perform(task, this);
    const isWorthSending = cost > (this.#pool ? LEAST_COST_TO_SEND : THREAD_START_COST);
    if (!isWorthSending && this.#localMs < MOST_LOCAL_MS) {
      const start = performance.now();
      const outcome = (job.attempt ?? job.perform)(task, this);
      if (outcome === undefined && job.attempt) this.#localMs = Infinity;
      else {
        this.#localMs += performance.now() - start;
        return outcome as Outcome;
      }
    }
    const pool = await this.#startThreads();
    if (!pool) return job.perform(task, this);
    this.#hasThreads = true;
    return pool.run(job, task);
  }

  protected override get bufferKind(): BufferKind {
    return SharedArrayBuffer;
  }

  override openView(address: StoreAddress): StoreView {
    return address.kind !== "buffer" && this.#diskView ? this.#diskView(address) : super.openView(address);
  }

  override async hasTables(subject: Subject | undefined): Promise<boolean> {
    const root = this.#root;
    return Boolean(root && subject && (await import("../files/folder-store.js")).hasTablesIn(root, subject));
  }

  override async freeDiskBytes(): Promise<number> {
    return this.#root ? (await import("../files/folder-store.js")).freeBytesIn(this.#root) : 0;
  }

  override async openFolder(request: StoreRequest, isNeeded: boolean): Promise<TableStore | undefined> {
    const { subject, bytes, cost } = request;
    const root = this.#root;
    const isAsked = this.options.tables !== undefined;
    const isKept =
      root && subject && (isAsked || isNeeded || cost > LEAST_COST_TO_KEEP || (await this.hasTables(subject)));
    if (!isKept && !isNeeded) return undefined;
    this.#diskView = (await import("../files/disk-view.js")).diskView;
    const settings = { giveWay: this.yieldToEvents, onNote: this.options.onNote };
    try {
      if (isKept)
        return new (await import("../files/folder-store.js")).FolderStore(subject, bytes, { ...settings, root });
    } catch (error) {
      if (isAsked || !isOverLimit(error)) throw error;
      settings.onNote?.(`The journal will keep no tables: ${error.message}.`);
    }
    if (!isNeeded) return undefined;
    const store = (await import("../files/temporary-store.js")).temporaryStore(request, (folder) => {
      if (!this.#hasSpilled)
        settings.onNote?.(`The tables outgrow the memory, so they go in ${quote(folder)} until the count ends.`);
      this.#hasSpilled = true;
    });
    if (store) this.stores.push(store);
    return store;
  }

  protected override async stopThreads(): Promise<void> {
    await (await this.#pool)?.stop();
  }
}

export const withNodeHost = async <T>(options: HostOptions, work: (host: Host) => Promise<T>): Promise<T> =>
  new NodeHost(options).serve(work);
