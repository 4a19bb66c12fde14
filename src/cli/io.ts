// Answers go to stdout; notes, errors and the progress bar to stderr.

import { once } from "node:events";
import { accessSync, constants, existsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Progress, TourcountError } from "../index.js";
import { duration } from "../render/figures.js";

export const EXIT = { no: 1, badInput: 2, limit: 3, interrupted: 130 };

const BAR_WIDTH = 24;
const BAR_AFTER_SECONDS = 1;
const REDRAW_MS = 200;

let bar: { progress: Progress; at: number; timer: NodeJS.Timeout; isDrawn: boolean } | undefined;

function drawBar(): void {
  if (!bar) return;
  const { fraction, seconds, secondsLeft } = bar.progress;
  const since = (performance.now() - bar.at) / 1000;
  if (seconds + since < BAR_AFTER_SECONDS) return;
  const filled = "█".repeat(Math.floor(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  const left =
    secondsLeft === undefined ? "" : `, about ${duration(Math.max(1, Math.round(secondsLeft - since)))} left`;
  process.stderr.write(`\r${filled} ${Math.floor(fraction * 100)}%${left}\x1b[K`);
  bar.isDrawn = true;
}

function clearBar(): void {
  if (bar?.isDrawn) process.stderr.write("\r\x1b[K");
  clearInterval(bar?.timer);
  bar = undefined;
}

/** The bar runs on a timer, since one shard may take minutes. */
export function showProgress(progress: Progress): void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
  const timer = bar?.timer ?? setInterval(drawBar, REDRAW_MS).unref();
  bar = { progress, at: performance.now(), timer, isDrawn: bar?.isDrawn ?? false };
}

/** Returns false when the reader is behind. */
export function print(text: string): boolean {
  clearBar();
  return process.stdout.write(`${text}\n`);
}

/** Waits for a reader that is behind. */
export async function drained(): Promise<void> {
  if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
}

export function note(text: string): void {
  clearBar();
  process.stderr.write(`${text}\n`);
}

export const usageError = (message: string): TourcountError => new TourcountError("bad-input", message);

/** Checks now that the file can be written, so that no long run is wasted, and returns the writer. */
export function fileWriter(flag: string, path: string): (text: string) => void {
  const attempt = (action: () => void): void => {
    try {
      action();
    } catch (error) {
      throw usageError(
        `${flag}: cannot write ${JSON.stringify(path)} (${(error as NodeJS.ErrnoException).code ?? "it is a folder"})`,
      );
    }
  };
  attempt(() => {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error();
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
  });
  return (text) => attempt(() => writeFileSync(path, `${text}\n`));
}

/**
 * A signal for work that has something to put away, such as a journal's lock or a connection.
 * Other commands leave Ctrl-C to end the process at once.
 */
export function interruption(message: string): AbortSignal {
  const controller = new AbortController();
  for (const [name, status] of [
    ["SIGINT", EXIT.interrupted],
    ["SIGTERM", 143],
  ] as const) {
    process.once(name, () => controller.abort(new Interruption(message, status)));
  }
  return controller.signal;
}

export class Interruption extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}
