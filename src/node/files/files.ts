// Reads users' files.

import { closeSync, fsyncSync, openSync, readSync } from "node:fs";
import { decode } from "../../base/decode.js";
import { badInput, fileFault, quote, systemCode } from "../../base/errors.js";
import { MOST_BYTES, tooLarge } from "../../base/text.js";
import { graphFormatOf } from "../../read/graph/read.js";
import type { GraphOptions } from "../../read/input.js";
import type { VerifyOptions } from "../../tour/verify/verify.js";

export const fileInWords = (path: string): string => (path === "-" ? "standard input" : quote(path));

/** Stops at the limit, since a pipe or a device may never end. */
function readUpTo(descriptor: number, mostBytes: number): Buffer | undefined {
  const pieces: Buffer[] = [];
  for (let total = 0; total <= mostBytes; ) {
    const piece = Buffer.allocUnsafe(1 << 16);
    const length = readSync(descriptor, piece);
    if (length === 0) return Buffer.concat(pieces);
    pieces.push(Buffer.from(piece.subarray(0, length)));
    total += length;
  }
  return undefined;
}

/** The text of a file, or of standard input for "-". */
export function readText(path: string, mostBytes: number): string {
  let descriptor = 0;
  let bytes: Buffer | undefined;
  try {
    if (path !== "-") descriptor = openSync(path, "r");
    bytes = readUpTo(descriptor, mostBytes);
  } catch (error) {
    throw badInput(`cannot read ${fileInWords(path)}: ${fileFault(error)}`);
  } finally {
    if (descriptor) closeSync(descriptor);
  }
  if (!bytes) throw tooLarge(fileInWords(path), mostBytes);
  return decode(bytes);
}

/** The same options, with the text of their `file` as the `board`. */
export function withBoardText<Options extends Pick<GraphOptions, "file" | "board" | "graph">>(
  options: Options,
): Options {
  if (typeof options?.file !== "string") return options;
  const { file, board, graph } = options;
  if (board !== undefined || typeof graph === "object")
    throw badInput("give a file or a board or a graph, not two of them");
  const text = `${readText(file, MOST_BYTES.graph)}\n`;
  return { ...options, file: undefined, board: text, graph: graph ?? graphFormatOf(text, file) };
}

export function withTourText(options: VerifyOptions): VerifyOptions {
  const { file, tour } = options;
  if (file === undefined || tour !== undefined) return withBoardText(options);
  return { ...options, file: undefined, tour: readText(file, MOST_BYTES.tours) };
}

/** How file systems say that they cannot sync a folder, or let it be opened for that. Windows is one. */
const CANNOT_SYNC = ["EINVAL", "ENOTSUP", "ENOSYS", "EISDIR", "EPERM", "EACCES", "EBADF"];

/** A new file or name is durable only once its folder is synced, where that can be done. */
export function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, "r");
    fsyncSync(descriptor);
  } catch (error) {
    if (!CANNOT_SYNC.includes(systemCode(error) ?? "")) throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** On NFS, a file that another machine has removed is stale, not missing. */
const isGone = (error: unknown): boolean => ["ENOENT", "ESTALE"].includes(systemCode(error) ?? "");

/** Undefined if another process removes the file first. */
export function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isGone(error)) return undefined;
    throw error;
  }
}
