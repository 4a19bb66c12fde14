// The file under a journal.

import {
  closeSync,
  existsSync,
  fdatasyncSync,
  openSync,
  readFileSync,
  realpathSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { badInput, fileFault, isDiskFull, overLimit, quote, systemCode, TourcountError } from "../../base/errors.js";
import { syncFolder } from "./files.js";
import { lockFile } from "./lock.js";

const MOST_JOURNAL_BYTES = 2 ** 28;

/** A file of lines that only grows. It is locked from the start, and created by its first line. */
export class JournalFile {
  readonly name: string;
  /** What it held when it was opened. */
  readonly lines: string[] = [];
  #intactBytes = 0;
  #descriptor: number | undefined;
  #isClosed = false;
  #unlock = (): void => {};

  constructor(
    readonly path: string,
    format: string,
    readonly what: string,
  ) {
    const opening = `{"format":"${format}"`;
    this.name = quote(path);
    this.#attempt(() => {
      const status = statSync(path, { throwIfNoEntry: false });
      if (path === "" || (status && (!status.isFile() || status.size > MOST_JOURNAL_BYTES))) throw this.#notJournal();
      this.#unlock = lockFile(status ? realpathSync(path) : path, this.name);
      const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
      if (!opening.startsWith(bytes.toString("latin1", 0, opening.length))) throw this.#notJournal();
      // What follows the last newline was being written when the run died.
      this.#intactBytes = bytes.lastIndexOf("\n") + 1;
      for (const line of bytes.toString("utf8", 0, this.#intactBytes).split("\n").slice(0, -1)) this.lines.push(line);
    });
  }

  #notJournal(): Error {
    return badInput(
      `\`checkpoint\` ${this.name} is not a tourcount journal of ${this.what}, and is left as it is: name another file`,
    );
  }

  /** A failure closes the file, since nothing may follow a torn line. */
  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.close();
      if (error instanceof TourcountError || !systemCode(error)) throw error;
      const words = `cannot write the journal ${this.name}: ${fileFault(error)}`;
      throw isDiskFull(error) ? overLimit(`${words}; make room, and the same command goes on`) : badInput(words);
    }
  }

  #open(): number {
    // Windows cannot shorten a file that is open for appending.
    if (existsSync(this.path)) truncateSync(this.path, this.#intactBytes);
    const descriptor = openSync(this.path, "a");
    syncFolder(dirname(this.path));
    return descriptor;
  }

  append(line: string): void {
    if (this.#isClosed) return;
    this.#attempt(() => {
      this.#descriptor ??= this.#open();
      writeFileSync(this.#descriptor, `${line}\n`);
      fdatasyncSync(this.#descriptor);
    });
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#unlock();
  }
}
