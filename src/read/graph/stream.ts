// Many graphs in one file: lines of graph6, matrices, or what showg prints of a stream.

import { TourcountError } from "../../base/errors.js";
import { LINE_BREAK } from "../../base/text.js";
import { matrixStarts } from "./matrix.js";
import type { GraphFormat } from "./read.js";
import { SHOWG_HEADER } from "./showg.js";

export interface GraphLine {
  text: string;
  /** Of the graph and of its line, from 1. */
  index: number;
  number: number;
}

/** A generator may well find no graph of the kind that it was asked for. */
export const EMPTY_STREAM = "The stream holds no graph.";

/** The graphs of each item in turn. graph6 is ASCII, so whatever an encoding adds to it can simply go. */
export async function* graph6Lines(items: Iterable<string> | AsyncIterable<string>): AsyncGenerator<GraphLine[]> {
  let [number, index] = [0, 0];
  for await (const item of items) {
    const lines = item
      .replace(/[\0\ufeff\ufffd]|>>(?:graph|sparse|digraph)6<</g, "")
      .replace(/\r*\n$/, "")
      .split(LINE_BREAK);
    yield lines.flatMap((line) => {
      number++;
      return line.trim() ? [{ text: line.trim(), index: ++index, number }] : [];
    });
  }
}

/** The graphs of a text that is not in graph6. Most formats hold one. */
export function graphsIn(text: string, format: GraphFormat): GraphLine[] {
  const isShowg = SHOWG_HEADER.test(text);
  if (!isShowg && format !== "matrix") return [{ text, index: 1, number: 1 }];
  const lines = text.split(LINE_BREAK);
  const starts = isShowg
    ? [1, ...lines.flatMap((line, index) => (SHOWG_HEADER.test(line) ? [index + 1] : [])).slice(1)]
    : matrixStarts(text);
  return starts.map((number, index) => ({
    text: `${lines.slice(number - 1, (starts[index + 1] ?? Infinity) - 1).join("\n")}\n`,
    index: index + 1,
    number,
  }));
}

/** Has a foreseen error name its line. */
export async function onLine<T>(number: number, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof TourcountError)) throw error;
    throw new TourcountError(error.code, `line ${number}: ${error.message}`, error.isFault);
  }
}
