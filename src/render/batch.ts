// Many tours as the bytes that `formatTour` and `jsonLine` would give one by one, from a word for each vertex.

import { range } from "../base/lists.js";
import { printable } from "../base/text.js";
import type { Board } from "../board/board.js";
import type { LabelledGraph } from "../board/labelled-graph.js";
import { shortestCycleOf } from "../graph/graph.js";
import { gridText } from "./board.js";
import { jsonLine } from "./figures.js";
import { formatTour, type TourFormat } from "./tour.js";

type Writer = (tours: Uint16Array) => Uint8Array;

const encoded = (text: string): Uint8Array => new TextEncoder().encode(printable(text));

/** Each tour is `head`, its words with a separator between, and the tail that suits it. Words are copied four bytes at a time. */
function wordWriter(
  texts: string[],
  separator: string,
  head: string,
  tails: string[],
  tailOf: (first: number, last: number) => number,
): Writer {
  const order = texts.length;
  const words = [...texts.map((text) => text + separator), head, ...tails].map(encoded);
  const lengths = Int32Array.from(words, ({ length }) => length);
  const starts = new Int32Array(words.length + 1);
  for (const [index, length] of lengths.entries()) starts[index + 1] = starts[index] + 4 * Math.ceil(length / 4);
  const table = new DataView(new ArrayBuffer(starts[words.length]));
  for (const [index, word] of words.entries()) new Uint8Array(table.buffer).set(word, starts[index]);
  return (tours) => {
    const out = new DataView(new ArrayBuffer((tours.length / order) * starts[words.length] + 4));
    let end = 0;
    const put = (word: number): void => {
      for (let from = starts[word], to = end, last = starts[word + 1]; from < last; from += 4, to += 4)
        out.setInt32(to, table.getInt32(from, true), true);
      end += lengths[word];
    };
    for (let at = 0; at < tours.length; at += order) {
      put(order);
      for (let step = 0; step < order; step++) put(tours[at + step]);
      end -= separator.length;
      put(order + 1 + tailOf(tours[at], tours[at + order - 1]));
    }
    return new Uint8Array(out.buffer, 0, end);
  };
}

/** Writes each step's number over a copy of the empty grid. */
function gridWriter({ order }: LabelledGraph, board: Board): Writer {
  const width = String(order).length;
  const empty = new TextEncoder().encode(`${gridText(board, () => "@".padEnd(width), false)}\n\n`);
  const places = Int32Array.from(range(empty.length).filter((at) => empty[at] === "@".charCodeAt(0)));
  const digits = encoded(
    range(order)
      .map((step) => String(step + 1).padStart(width))
      .join(""),
  );
  return (tours) => {
    const out = new Uint8Array((tours.length / order) * empty.length);
    for (let at = 0, start = 0; at < tours.length; start += empty.length) {
      out.set(empty, start);
      for (let from = 0; from < digits.length; at++)
        for (let to = start + places[tours[at]], last = from + width; from < last; ) out[to++] = digits[from++];
    }
    return out;
  };
}

export function batchWriter(graph: LabelledGraph, format: Exclude<TourFormat, "svg"> | "json"): Writer {
  const { board, fields, placeOf, cellOf } = graph;
  const vertices = range(graph.order);
  if (format === "json") {
    const head = `${jsonLine(fields).slice(0, -1)},"tour":[`;
    const tails = [false, true].map((closed) => `],"closed":${closed}}\n`);
    const closers = vertices.map(
      (last) => new Set(graph.order < shortestCycleOf(graph) ? [] : (graph.successors ?? graph.neighbours)[last]),
    );
    return wordWriter(vertices.map(placeOf).map(jsonLine), ",", head, tails, (first, last) =>
      Number(closers[last].has(first)),
    );
  }
  if (board && format === "grid") return gridWriter(graph, board);
  const wordOf = (vertex: number): string =>
    board && format === "numbers"
      ? String(cellOf(vertex) + 1)
      : formatTour({ ...fields, tour: [placeOf(vertex)], closed: false }, format);
  return wordWriter(
    vertices.map(wordOf),
    format === "numbers" ? "," : " ",
    "",
    [format === "grid" ? "\n\n" : "\n"],
    () => 0,
  );
}
