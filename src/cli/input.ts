// Reads what a command is given. Files are read as streams: a pipe may be non-blocking, or may never end.

import { createReadStream, existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { decode } from "../base/decode.js";
import { fileFault, quote } from "../base/errors.js";
import { MOST_BYTES, tooLarge } from "../base/text.js";
import type { ArenaOptions } from "../index.js";
import { graphFormatOf, markedSquare, readPicture, TourcountError } from "../index.js";
import type { BoardFlags } from "./flags.js";
import { drained, note, usageError } from "./io.js";

const nameOf = (path: string): string => (path === "-" ? "standard input" : quote(path));

export async function* piecesOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path);
  } catch (error) {
    throw usageError(`cannot read ${nameOf(path)}: ${fileFault(error)}`);
  }
}

export async function textOf(path: string, mostBytes: number): Promise<string> {
  const pieces: Buffer[] = [];
  let total = 0;
  for await (const piece of piecesOf(path)) {
    pieces.push(piece);
    total += piece.length;
    if (total > mostBytes) throw tooLarge(nameOf(path), mostBytes);
  }
  return decode(Buffer.concat(pieces));
}

export type Given = Pick<ArenaOptions, "holes" | "graph"> & { board: string };

/** Has `work` done for each graph of a file. graph6 is ASCII, so whatever an encoding adds to it can simply go. */
async function forEachGraph(lines: AsyncIterable<string> | string[], work: (given: Given) => unknown): Promise<void> {
  let [number, graphs] = [0, 0];
  for await (const line of lines) {
    const text = line.replace(/[\0\ufeff\ufffd]|>>(?:graph|sparse)6<</g, "").trim();
    number++;
    if (!text) continue;
    graphs++;
    try {
      await work({ board: `${text}\n`, graph: "graph6" });
    } catch (error) {
      throw error instanceof TourcountError
        ? new TourcountError(error.code, `line ${number}: ${error.message}`, error.isFault)
        : error;
    }
    await drained();
  }
  if (graphs === 0) throw usageError("the file holds no graph");
}

/** Reads a file once, which matters for standard input. A board is shown as it was read, and a file may hold many graphs. */
export async function forEachBoard(
  board: string,
  { holes, graph }: BoardFlags,
  work: (given: Given) => unknown,
): Promise<void> {
  const isFile = board === "-" || (existsSync(board) && !/^[\d.x]*\d[\d.x]*$/i.test(board));
  if (isFile && (graph ?? graphFormatOf("", board)) === "graph6") {
    return forEachGraph(createInterface({ input: Readable.from(piecesOf(board)), crlfDelay: Infinity }), work);
  }
  const text = isFile ? `${await textOf(board, MOST_BYTES.graph)}\n` : board;
  const format = graph ?? (isFile ? graphFormatOf(text, board) : undefined);
  if (isFile && format === "graph6") return forEachGraph(text.split("\n"), work);
  const picture = format === undefined ? readPicture(text, holes) : undefined;
  if (picture !== undefined) note(`The board as read (. is a square, # a hole):\n${picture.trimEnd()}`);
  const marked = picture && markedSquare(text, holes);
  if (marked) note(`One square is marked, and is read as any other. To start there, add --from ${marked}.`);
  await work(picture === undefined ? { board: text, holes, graph: format } : { board: picture, holes: undefined });
}
