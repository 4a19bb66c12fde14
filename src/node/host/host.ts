// The Node Host: the calling thread for small tasks, and a pool, started on demand, for large ones.

import { badInput, isOverLimit } from "../../base/errors.js";
import type { RunOptions } from "../../count/run.js";
import { BufferStore } from "../../engine/buffer-store.js";
import type { Host, Job } from "../../engine/host.js";
import type { ResourceOptions } from "../../engine/local-host.js";
import { LocalHost } from "../../engine/local-host.js";
import type { Shelf, ShelfAddress, StoreRequest, Subject, TableStore } from "../../engine/tables.js";
import type { FolderAddress } from "../files/parcel-file.js";
import { resourcesFor } from "./resources.js";
import { ThreadPool } from "./thread-pool.js";

/** Work that may be lost for want of a checkpoint, in microseconds. */
const LEAST_COST_TO_KEEP = 500_000;

export interface HostOptions extends ResourceOptions, Pick<RunOptions, "tables" | "checkpoint" | "onNote"> {}

/** Where a journal's tables are, unless the user has said. */
export const tablesBeside = (checkpoint: string): string => `${checkpoint}.tables`;

export class NodeHost extends LocalHost {
  #pool: Promise<ThreadPool | undefined> | undefined;
  #hasThreads = false;

  #openFolder: ((address: FolderAddress) => Shelf) | undefined;

  constructor(readonly options: HostOptions) {
    super(resourcesFor(options), options);
    if (options.tables === "") throw badInput("--tables needs a folder");
  }

  get #root(): string | undefined {
    const { tables, checkpoint } = this.options;
    return tables ?? (checkpoint && tablesBeside(checkpoint));
  }

  override get threadsUsed(): number {
    return this.#hasThreads ? this.threads : 1;
  }

  override expectLargeTasks(): void {
    this.#pool ??= ThreadPool.start(this.threads, (error) => this.fail(error));
  }

  override async run<Task, Outcome>(job: Job<Task, Outcome>, task: Task, isLarge: boolean): Promise<Outcome> {
    if (!isLarge) return super.run(job, task, isLarge);
    await this.yieldToEvents();
    this.expectLargeTasks();
    const pool = await this.#pool;
    if (!pool) return super.run(job, task, isLarge);
    this.#hasThreads = true;
    return pool.run(job, task);
  }

  override openShelf(address: ShelfAddress): Shelf {
    return address.kind === "folder" && this.#openFolder
      ? this.#openFolder(address as FolderAddress)
      : super.openShelf(address);
  }

  override async hasTables(subject: Subject | undefined): Promise<boolean> {
    const root = this.#root;
    return Boolean(root && subject && (await import("../files/folder-store.js")).hasTablesIn(root, subject));
  }

  override async freeDiskBytes(): Promise<number> {
    return this.#root ? (await import("../files/folder-store.js")).freeBytesIn(this.#root) : 0;
  }

  protected override async newStore({ subject, bytes, cost, memoryBytes }: StoreRequest): Promise<TableStore> {
    const root = this.#root;
    const isAsked = this.options.tables !== undefined;
    if (root && subject && (isAsked || cost > LEAST_COST_TO_KEEP || (await this.hasTables(subject)))) {
      const { FolderStore } = await import("../files/folder-store.js");
      this.#openFolder = (await import("../files/parcel-file.js")).folderShelf;
      const { onNote } = this.options;
      try {
        return new FolderStore(subject, bytes, { root, giveWay: this.yieldToEvents, onNote });
      } catch (error) {
        if (isAsked || !isOverLimit(error)) throw error;
        onNote?.(`The journal will keep no tables: ${error.message}.`);
      }
    }
    return new BufferStore(memoryBytes, this.workspace, SharedArrayBuffer);
  }

  protected override async stopThreads(): Promise<void> {
    await (await this.#pool)?.stop();
  }
}

export const withNodeHost = async <T>(options: HostOptions, work: (host: Host) => Promise<T>): Promise<T> =>
  new NodeHost(options).serve(work);
