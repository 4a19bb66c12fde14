// A worker that does one job at a time. A job that is no longer wanted is dropped with its worker, so it never replies.

import type { InputOf, JobName, Message, ReplyOf } from "../work/worker.js";
import { part } from "./dom.js";

const SCRIPT = URL.createObjectURL(new Blob([part("worker").textContent ?? ""], { type: "text/javascript" }));

export class Lane {
  #worker: Worker | undefined;
  #patience: ReturnType<typeof setTimeout> | undefined;
  isBusy = false;

  /** A job that is silent for `patienceMs` is dropped. */
  constructor(readonly patienceMs?: number) {}

  start<Name extends JobName>(
    name: Name,
    input: InputOf<Name>,
    onReply: (reply: ReplyOf<Name>) => void,
    onEnd: (fault: string | undefined) => void = () => {},
  ): void {
    this.stop();
    const worker = this.#worker ?? new Worker(SCRIPT);
    this.#worker = worker;
    this.isBusy = true;
    const wait = (): void => {
      clearTimeout(this.#patience);
      if (this.isBusy && this.patienceMs) this.#patience = setTimeout(() => this.stop(), this.patienceMs);
    };
    worker.onmessage = ({ data }: MessageEvent<Message<ReplyOf<Name>>>) => {
      this.isBusy = "reply" in data;
      wait();
      if ("reply" in data) onReply(data.reply);
      else onEnd(data.fault);
    };
    worker.onerror = ({ message }) => {
      this.stop();
      onEnd(message ?? "the browser would not start a worker");
    };
    worker.postMessage({ name, input });
    wait();
  }

  stop(): void {
    clearTimeout(this.#patience);
    if (!this.isBusy || !this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.isBusy = false;
  }
}
