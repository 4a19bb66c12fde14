// A Piscina pool that runs jobs, with errors that keep their codes on the way back.

import type { Piscina } from "piscina";
import { VERSION } from "#embedded/version";
import { fault, messageOf } from "../../base/errors.js";
import type { Job } from "../../host/host.js";
import { importPackage, locate } from "./packages.js";
import { outcomeOf } from "./reply.js";
import type { Request } from "./worker.js";

const threadFault = (error: unknown): Error =>
  fault(`a worker thread failed, so there is no count: ${messageOf(error)}`);

export class ThreadPool {
  #piscina: Piscina;
  /** Settles when a restart is over. */
  #ready: Promise<void> = Promise.resolve();
  readonly #running = new Set<Promise<unknown>>();
  #isStopped = false;

  private constructor(
    readonly open: (threads: number) => Piscina,
    threads: number,
  ) {
    this.#piscina = open(threads);
  }

  /** Undefined beside a bundle that was moved away from the packages that it was made from. */
  static async start(threads: number, onFault: (error: Error) => void): Promise<ThreadPool | undefined> {
    const filename = locate("tourcount/worker");
    const library = filename && (await importPackage<typeof import("piscina")>("piscina"));
    if (!library) return undefined;
    const open = (own: number): Piscina =>
      new library.Piscina({
        filename,
        minThreads: own,
        maxThreads: own,
        // Options such as --input-type belong to the caller's script, and would break a worker's.
        execArgv: [],
        // Tasks are short-lived garbage, and a small nursery keeps each thread's footprint small.
        resourceLimits: { maxYoungGenerationSizeMb: 4 },
        recordTiming: false,
      }).on("error", (error) => onFault(threadFault(error)));
    return new ThreadPool(open, threads);
  }

  async run<Task, Outcome>({ name }: Job<Task, Outcome>, task: Task): Promise<Outcome> {
    const request: Request = { version: VERSION, name, task };
    const reply = this.#ready.then(() => (this.#isStopped ? Promise.reject("stopped") : this.#piscina.run(request)));
    this.#running.add(reply);
    try {
      return outcomeOf(await reply.catch((error) => Promise.reject(threadFault(error))));
    } finally {
      this.#running.delete(reply);
    }
  }

  /** Later tasks wait until the earlier ones are done. A kernel gives back its memory only when its thread ends. */
  restartWith(threads: number): void {
    this.#ready = Promise.allSettled([this.#ready, ...this.#running]).then(async () => {
      await this.#piscina.destroy();
      if (!this.#isStopped) this.#piscina = this.open(threads);
    });
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all([this.#piscina.destroy(), this.#ready]);
  }
}
