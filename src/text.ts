// Reading users' files as text, however they were saved.

import { closeSync, openSync, readSync } from "node:fs";
import { badInput, fileFault, overLimit, quote, systemCode, TourcountError } from "./errors.js";

const MOST_BYTES = 500 * 2 ** 20;

function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function readAll(descriptor: number, name: string, mostBytes: number): Buffer {
  const pieces: Buffer[] = [];
  const piece = Buffer.allocUnsafe(1 << 16);
  for (let total = 0; total <= mostBytes; ) {
    try {
      const length = readSync(descriptor, piece);
      if (length === 0) return Buffer.concat(pieces);
      pieces.push(Buffer.from(piece.subarray(0, length)));
      total += length;
    } catch (error) {
      // Another process may have made a shared pipe non-blocking.
      if (systemCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
  throw overLimit(`${name} is larger than the limit of ${mostBytes / 2 ** 20} MB`);
}

/** The text of a file, or of standard input for "-". */
export function readText(path: string, mostBytes = MOST_BYTES): string {
  const name = path === "-" ? "standard input" : quote(path);
  let descriptor = 0;
  try {
    if (path !== "-") descriptor = openSync(path, "r");
    return decode(readAll(descriptor, name, mostBytes));
  } catch (error) {
    throw error instanceof TourcountError ? error : badInput(`cannot read ${name}: ${fileFault(error)}`);
  } finally {
    if (descriptor) closeSync(descriptor);
  }
}

/** Lines, without invisible characters or Markdown fences, and with odd spaces and full-width digits made plain. */
export const linesOf = (text: string): string[] =>
  text
    .normalize("NFKC")
    .replace(/[\ufeff\u200b\u200e\u200f]|^```\w*/gm, "")
    .split(/\r*\n|\r/);
