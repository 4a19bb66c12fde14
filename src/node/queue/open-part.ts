// A worker keeps one part of one plan open, with its threads and its trunk, for all the jobs that need it.

import { isOverLimit } from "../../base/errors.js";
import { abortRace, eitherSignal, whenAborted } from "../../base/events.js";
import type { Host } from "../../host/host.js";
import type { NodeHost } from "../host/host.js";

/** Closing it stops whatever it is counting. */
class OpenPart<Opened> {
  readonly #opened: Promise<Opened>;
  readonly running = new Set<Promise<unknown>>();
  readonly #ending = new AbortController();
  readonly #signal: AbortSignal;
  readonly #unlessClosed: <T>(work: Promise<T>) => Promise<T>;
  #closed: Promise<unknown> = Promise.resolve();

  constructor(
    readonly key: string,
    readonly fingerprint: string,
    newHost: (signal: AbortSignal) => NodeHost,
    outer: AbortSignal,
    start: (host: Host) => Promise<Opened>,
  ) {
    const signal = eitherSignal(outer, this.#ending.signal);
    this.#signal = signal;
    this.#unlessClosed = abortRace(signal);
    this.#opened = new Promise((resolve, reject) => {
      const keepOpen = async (host: Host): Promise<void> => {
        resolve(await start(host));
        await whenAborted(signal);
      };
      this.#closed = newHost(signal).serve(keepOpen).catch(reject);
    });
  }

  get isOpen(): boolean {
    return !this.#signal.aborted;
  }

  use<T>(work: (opened: Opened) => Promise<T>): Promise<T> {
    const result = this.#unlessClosed(this.#opened.then(work));
    this.running.add(result);
    return result.finally(() => this.running.delete(result));
  }

  close(reason: unknown): Promise<unknown> {
    this.#ending.abort(reason);
    return this.#closed;
  }
}

/** Another part waits until the open one is idle. */
export class OpenParts<Opened> {
  #current: OpenPart<Opened> | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly newHost: (signal: AbortSignal) => NodeHost,
    readonly signal: AbortSignal,
  ) {}

  /** The fingerprint of the plan that is being counted, if any. */
  get busyWith(): string | undefined {
    return this.#current?.running.size ? this.#current.fingerprint : undefined;
  }

  async use<T>(
    fingerprint: string,
    name: string,
    start: (host: Host) => Promise<Opened>,
    work: (opened: Opened) => Promise<T>,
  ): Promise<T> {
    const key = `${fingerprint} ${name}`;
    const admission = this.#turn.then(async () => {
      if (this.#current?.key !== key || !this.#current.isOpen) {
        await Promise.allSettled(this.#current?.running ?? []);
        await this.close();
        this.#current = new OpenPart(key, fingerprint, this.newHost, this.signal, start);
      }
      return { part: this.#current, result: this.#current.use(work) };
    });
    this.#turn = admission;
    const { part, result } = await admission;
    return result.catch(async (error) => {
      // After a fault, its threads cannot be relied on.
      if (!isOverLimit(error)) await part.close(error);
      throw error;
    });
  }

  async close(reason?: unknown): Promise<void> {
    await this.#current?.close(reason);
  }
}
