// A stream of graphs, a line each.

import { badInput, TourcountError } from "./errors.js";
import { LINE_BREAK } from "./text.js";

export interface GraphLine {
  text: string;
  /** Of the graph and of its line, from 1. */
  index: number;
  number: number;
}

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
  if (index === 0) throw badInput("the file holds no graph");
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
