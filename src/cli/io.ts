// Answers go to stdout; notes, errors and the progress bar to stderr.

import { once } from "node:events";
import { accessSync, constants, existsSync, fstatSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { fileFault, isDiskFull, quote } from "../base/errors.js";
import { printable } from "../base/text.js";
import { type Progress, TourcountError } from "../index.js";
import { duration } from "../render/figures.js";
import { withFlags } from "./spelling.js";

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

function eraseBar(): void {
  if (!bar?.isDrawn) return;
  process.stderr.write("\r\x1b[K");
  bar.isDrawn = false;
}

function endBar(): void {
  eraseBar();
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
  endBar();
  return process.stdout.write(`${printable(text)}\n`);
}

/** Waits for a reader that is behind. */
export async function drained(): Promise<void> {
  if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
}

function writeNote(text: string): void {
  eraseBar();
  process.stderr.write(`${printable(withFlags(text))}\n`);
}

export function note(text: string): void {
  endBar();
  writeNote(text);
}

const noted = new Set<string>();

/** For a remark while the work goes on, and the bar with it. A file is read anew for each kind of tour, so each is said once. */
export function noteOnce(text: string): void {
  if (!noted.has(text)) writeNote(text);
  noted.add(text);
}

export const usageError = (message: string): TourcountError => new TourcountError("bad-input", message);

/** The same for every name of a file, even of one that is yet to be made. */
function identityOf(path: string): string {
  const status = statSync(path, { throwIfNoEntry: false, bigint: true });
  if (status) return status.isFile() ? `${status.dev} ${status.ino}` : "";
  return existsSync(dirname(path)) ? resolve(realpathSync(dirname(path)), basename(path)) : resolve(path);
}

/** Checks now that the file can be written, and is none of the command's `others`, and returns the writer. */
export function fileWriter(flag: string, path: string, others: (string | undefined)[]): (text: string) => void {
  const attempt = (action: () => void): void => {
    try {
      action();
    } catch (error) {
      throw new TourcountError(
        isDiskFull(error) ? "limit" : "bad-input",
        `${flag}: cannot write ${quote(path)}: ${fileFault(error)}`,
      );
    }
  };
  attempt(() => {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error("it is a folder");
    const own = identityOf(path);
    // Standard input may be the file too.
    const input = fstatSync(0, { bigint: true });
    const identities = others.map((other) =>
      other === "-" ? `${input.dev} ${input.ino}` : other && identityOf(other),
    );
    if (own && identities.includes(own)) throw new Error("this command needs that file as it is; name another");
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
    ["SIGHUP", 129],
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
