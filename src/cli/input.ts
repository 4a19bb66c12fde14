// Reads what a command is given. Files are read as streams: a pipe may be non-blocking, or may never end.

import { createReadStream, existsSync } from "node:fs";
import { decode } from "../base/decode.js";
import { fileFault, quote } from "../base/errors.js";
import { MOST_BYTES, tooLarge } from "../base/text.js";
import type { GraphOptions } from "../index.js";
import { graphFormatOf } from "../index.js";
import type { GraphLine } from "../read/graph/stream.js";
import { EMPTY_STREAM, graph6Lines, graphsIn, onLine } from "../read/graph/stream.js";
import { drained, note, noteOnce, usageError } from "./io.js";

const nameOf = (path: string): string => (path === "-" ? "standard input" : quote(path));

async function* piecesOf(path: string): AsyncGenerator<Buffer> {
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

export type Given = Pick<GraphOptions, "holes" | "graph" | "onNote"> & { board: string };

/** Whole lines, as many as have arrived. */
async function* linesOf(path: string): AsyncGenerator<string> {
  let rest = "";
  for await (const piece of piecesOf(path)) {
    const text = rest + piece.toString();
    const end = text.lastIndexOf("\n") + 1;
    rest = text.slice(end);
    if (rest.length > MOST_BYTES.graph) throw tooLarge(`a line of ${nameOf(path)}`, MOST_BYTES.graph);
    if (end > 0) yield text.slice(0, end);
  }
  if (rest) yield rest;
}

/** Lines of graph6 as they arrive, or the whole text of a board or of some graphs. */
export type Input = { graphs: AsyncIterable<string> | string[] } | { whole: Given; pieces: GraphLine[] };

/** Reads a file once, which matters for standard input. */
export async function inputOf(board: string, { holes, graph }: Pick<GraphOptions, "holes" | "graph">): Promise<Input> {
  const isFile = board === "-" || (existsSync(board) && !/^[\d.x]*\d[\d.x]*$/i.test(board));
  if (!isFile && !/[\r\n]|^\[|^(?!\/)[-+\d.,x×*#/ ]+$/i.test(board))
    throw usageError(`${quote(board)} is neither a board size, such as 6x8, nor a file that exists`);
  if (isFile && (graph ?? graphFormatOf("", board)) === "graph6") return { graphs: linesOf(board) };
  const text = isFile ? `${await textOf(board, MOST_BYTES.graph)}\n` : board;
  const format = graph ?? (isFile ? graphFormatOf(text, board) : undefined);
  if (isFile && format === "graph6") return { graphs: [text] };
  return {
    whole: { board: text, holes, graph: format, onNote: noteOnce },
    pieces: typeof format === "string" ? graphsIn(text, format) : [],
  };
}

/** Has `work` done for each board or graph of the input. */
export async function forEachIn(input: Input, work: (given: Given) => unknown): Promise<void> {
  if ("whole" in input && input.pieces.length <= 1) return void (await work(input.whole));
  const common: Omit<Given, "board"> = "whole" in input ? input.whole : { graph: "graph6", onNote: noteOnce };
  let count = 0;
  for await (const graphs of "whole" in input ? [input.pieces] : graph6Lines(input.graphs)) {
    for (const { text, number } of graphs) {
      await onLine(number, () => work({ ...common, board: `${text}\n` }));
      await drained();
      count++;
    }
  }
  if (count === 0) note(EMPTY_STREAM);
}

export const forEachBoard = async (
  board: string,
  flags: Pick<GraphOptions, "holes" | "graph">,
  work: (given: Given) => unknown,
): Promise<void> => forEachIn(await inputOf(board, flags), work);
