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
  private constructor(readonly piscina: Piscina) {}

  /** Undefined beside a bundle that was moved away from the packages that it was made from. */
  static async start(threads: number, onFault: (error: Error) => void): Promise<ThreadPool | undefined> {
    const filename = locate("tourcount/worker");
    const library = filename && (await importPackage<typeof import("piscina")>("piscina"));
    if (!library) return undefined;
    const piscina = new library.Piscina({
      filename,
      minThreads: threads,
      maxThreads: threads,
      // Options such as --input-type belong to the caller's script, and would break a worker's.
      execArgv: [],
      // Tasks are short-lived garbage, and a small nursery keeps each thread's footprint small.
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
      recordTiming: false,
    });
    piscina.on("error", (error) => onFault(threadFault(error)));
    return new ThreadPool(piscina);
  }

  async run<Task, Outcome>({ name }: Job<Task, Outcome>, task: Task): Promise<Outcome> {
    const request: Request = { version: VERSION, name, task };
    return outcomeOf(await this.piscina.run(request).catch((error) => Promise.reject(threadFault(error))));
  }

  stop(): Promise<void> {
    return this.piscina.destroy();
  }
}
