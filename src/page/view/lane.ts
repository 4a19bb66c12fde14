// A worker that does one job at a time. A job that is no longer wanted is dropped with its worker, so it never replies.

import { faultInWords } from "../fault.js";
import type { InputOf, JobName, Message, ReplyOf } from "../work/worker.js";
import { part, say } from "./dom.js";

const SCRIPT = URL.createObjectURL(new Blob([part("worker").textContent ?? ""], { type: "text/javascript" }));

/** What each lane that is at work is doing, in words. */
const activities = new Map<Lane, string>();

export class Lane {
  #worker: Worker | undefined;

  /** `activity` follows "Now". */
  constructor(readonly activity: string) {}

  get isBusy(): boolean {
    return activities.has(this);
  }

  #setBusy(isBusy: boolean): void {
    if (isBusy) activities.set(this, this.activity);
    else activities.delete(this);
    say("activity", activities.size > 0 ? `Now ${[...new Set(activities.values())].join(", and ")}…` : "");
  }

  start<Name extends JobName>(
    name: Name,
    input: InputOf<Name>,
    onReply: (reply: ReplyOf<Name>) => void,
    onEnd = (): void => {},
  ): void {
    this.stop();
    this.#setBusy(true);
    const fail = (why: string, isLimit = false): void => {
      this.stop();
      say(
        "failure",
        isLimit
          ? `The page stopped ${this.activity}, since this board has too many moves for that.`
          : `The page's worker failed while ${this.activity}: ${why}. Your game is safe in the address, so a reload may help.`,
      );
      onEnd();
    };
    try {
      this.#worker ??= new Worker(SCRIPT);
    } catch (error) {
      fail(faultInWords(error));
      return;
    }
    this.#worker.onmessage = ({ data }: MessageEvent<Message<ReplyOf<Name>>>) => {
      this.#setBusy("reply" in data);
      if ("reply" in data) onReply(data.reply);
      else if (data.fault === undefined) onEnd();
      else fail(data.fault, data.isLimit);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? "the browser would not start it");
    };
    this.#worker.postMessage({ name, input });
  }

  stop(): void {
    if (!this.isBusy) return;
    this.#setBusy(false);
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
