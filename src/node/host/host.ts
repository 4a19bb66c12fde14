// The Node Host: the calling thread for small tasks, and a pool, started on demand, for large ones.

import { BufferStore } from "../../engine/buffer-store.js";
import type { Host, Job } from "../../engine/host.js";
import type { ResourceOptions } from "../../engine/local-host.js";
import { LocalHost } from "../../engine/local-host.js";
import type { StoreRequest, TableStore } from "../../engine/tables.js";
import { resourcesFor } from "./resources.js";
import { ThreadPool } from "./thread-pool.js";

class NodeHost extends LocalHost {
  #pool: Promise<ThreadPool | undefined> | undefined;
  #hasThreads = false;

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

  protected override async newStore({ memoryBytes }: StoreRequest): Promise<TableStore> {
    return new BufferStore(memoryBytes, this.workspace, SharedArrayBuffer);
  }

  protected override async stopThreads(): Promise<void> {
    await (await this.#pool)?.stop();
  }
}

export const withNodeHost = async <T>(options: ResourceOptions, work: (host: Host) => Promise<T>): Promise<T> =>
  new NodeHost(resourcesFor(options), options).serve(work);
