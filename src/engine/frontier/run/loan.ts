// The memory that one shard's kernels borrow from other threads, which rest until it is given back.

import { type KernelSettings, MOST_KERNEL_BYTES } from "../kernel/request.js";
import type { Memory } from "./memory.js";

export class Loan {
  #threads: number;
  readonly #liftings: (() => void)[] = [];

  constructor(readonly memory: Memory) {
    this.#threads = memory.host.threads;
  }

  get settings(): KernelSettings {
    return this.memory.settingsFor(this.#threads);
  }

  /** Whether its kernels are larger than so many bytes, once half of the threads rest if need be. */
  enlarge(triedBytes: number): boolean {
    if (this.settings.bytes <= triedBytes && triedBytes < MOST_KERNEL_BYTES && this.#threads > 1) {
      this.#threads = Math.floor(this.#threads / 2);
      this.#liftings.push(this.memory.host.limitThreads(this.#threads));
    }
    return this.settings.bytes > triedBytes;
  }

  /** Only once none of its tasks can still be running. */
  giveBack(): void {
    for (const lift of this.#liftings) lift();
  }
}
