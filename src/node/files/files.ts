// Reads users' files.

import { closeSync, existsSync, fsyncSync, openSync, readSync } from "node:fs";
import { decode } from "../../base/decode.js";
import { badInput, fileFault, quote, systemCode } from "../../base/errors.js";
import { MOST_BYTES, tooLarge } from "../../base/text.js";
import { isLiteralBoard } from "../../board/board.js";
import type { ArenaOptions } from "../../board/parse-arena.js";
import { graphFormatOf } from "../../graph/formats/read.js";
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

/** The same options, with the text of the file that `board` names in its place. */
export function withBoardText<Options extends Pick<ArenaOptions, "board" | "graph">>(options: Options): Options {
  const board = options?.board;
  if (typeof board !== "string" || isLiteralBoard(board)) return options;
  if (board !== "-" && !existsSync(board)) {
    throw badInput(`${quote(board)} is neither a board size, such as 6x8, nor a file that exists`);
  }
  const text = `${readText(board, MOST_BYTES.graph)}\n`;
  return { ...options, board: text, graph: options.graph ?? graphFormatOf(text, board) };
}

export function withTourText({ file, ...options }: VerifyOptions): VerifyOptions {
  const rest = withBoardText(options);
  return file === undefined ? rest : { ...rest, tour: readText(file, MOST_BYTES.tours) };
}

/** A new file or name is durable only once its folder is synced. Windows cannot do that, and needs no such care. */
export function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export const isDiskFull = (error: unknown): boolean => ["ENOSPC", "EFBIG", "EDQUOT"].includes(systemCode(error) ?? "");
