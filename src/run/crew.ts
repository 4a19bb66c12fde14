// The threads of one run: the calling thread for small tasks, and a Piscina pool, started on demand, for large ones.

import { setImmediate } from "node:timers/promises";
import type { Piscina } from "piscina";
import { messageOf, overLimit, TourcountError } from "../errors.js";
import { packageFile } from "../files.js";
import { range } from "../lists.js";
import perform, { type Outcomes, type Task } from "./worker.js";

/** The calling thread gives way to signals and timers this often. */
const BREATH_MS = 20;

export class Crew {
  #pool: Promise<Piscina> | undefined;
  #lastBreath = performance.now();
  #isClosed = false;
  /** Rejects when the run is aborted or a thread dies. */
  readonly #failure: Promise<never>;
  #fail: (reason: unknown) => void = () => {};
  readonly #onAbort = (): void => this.#fail(this.signal?.reason);

  constructor(
    readonly threads: number,
    readonly signal?: AbortSignal,
  ) {
    this.#failure = new Promise((_, reject) => {
      this.#fail = reject;
    });
    this.#failure.catch(() => {});
    signal?.addEventListener("abort", this.#onAbort);
  }

  /** How many threads have had work. */
  get threadsUsed(): number {
    return this.#pool ? this.threads : 1;
  }

  async #startPool(): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    const pool = new Piscina({
      filename: packageFile("dist/worker.js").href,
      minThreads: this.threads,
      maxThreads: this.threads,
      // Options such as --input-type belong to the caller's script, and would break a worker's.
      execArgv: [],
      // Tasks are short-lived garbage, and a small nursery keeps each thread's footprint small.
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
      recordTiming: false,
    });
    pool.on("error", (error) => this.#fail(workerFault(error)));
    return pool;
  }

  async breathe(): Promise<void> {
    if (performance.now() - this.#lastBreath > BREATH_MS) {
      await setImmediate();
      this.#lastBreath = performance.now();
    }
    this.signal?.throwIfAborted();
    if (this.#isClosed) throw new Error("the run has ended");
  }

  async run<T extends Task>(task: T, isLarge: boolean): Promise<Outcomes[T["job"]]> {
    await this.breathe();
    if (!isLarge) return perform(task) as Outcomes[T["job"]];
    this.#pool ??= this.#startPool();
    return (await this.#pool).run(task).catch((error) => Promise.reject(workerFault(error)));
  }

  /** Works through the items with enough in flight to keep every thread busy. Stops at the first failure. */
  async forEach<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
    let next = 0;
    const lane = async (): Promise<void> => {
      while (next < items.length) await work(items[next++]);
    };
    try {
      await Promise.race([Promise.all(range(this.threads + 1).map(lane)), this.#failure]);
    } finally {
      next = items.length;
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.signal?.removeEventListener("abort", this.#onAbort);
    await (await this.#pool)?.destroy();
  }
}

/** Errors lose their class on the way from a thread. A thread raises no TourcountError but limits. */
function workerFault(error: unknown): TourcountError {
  const message = messageOf(error);
  return overLimit(
    error instanceof TourcountError || /\bengine\b|ulimit/.test(message)
      ? message
      : `a worker thread failed, so there is no count: ${message}`,
  );
}
