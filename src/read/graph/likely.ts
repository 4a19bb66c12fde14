// Which format a text is likely to be in, when nothing says so and it is no picture of a board.

import { TourcountError } from "../../base/errors.js";
import { sum } from "../../base/lists.js";
import { mention } from "../../base/mentions.js";
import { looksLikeMatrix } from "./matrix.js";
import { asMetis } from "./metis.js";
import type { GraphFormat } from "./read.js";
import { readGraph } from "./read.js";

/** The start of a longer text says enough. */
const SAMPLE_LENGTH = 2 ** 16;

/** Whether the text makes a graph that might have a tour, or is refused only with a flag that would settle it. */
function readsAs(text: string, format: GraphFormat): boolean {
  try {
    const { names, neighbours } = readGraph(text, format);
    const areWords = names.every((name) => /[\p{L}\p{N}]/u.test(name));
    return areWords && names.length >= 3 && sum(neighbours.map(({ length }) => length)) >= 2 * (names.length - 1);
  } catch (error) {
    if (error instanceof TourcountError) return ["header", "arcs", "labels"].includes(error.option ?? "");
    throw error;
  }
}

/** Three rows of three numbers are more likely three edges. */
const isTableOfDistances = (text: string): boolean => text.trim().split("\n").length > 3 && readsAs(text, "matrix");

const WORDS: Partial<Record<GraphFormat, string>> = {
  metis: "a graph in METIS's format",
  matrix: "an adjacency matrix",
  graph6: "a graph in graph6",
  edges: "a list of edges",
  adjacency: "lists of neighbours",
};

function likelyFormatOf(text: string): GraphFormat | undefined {
  if (asMetis(text)) return "metis";
  if (looksLikeMatrix(text) || (text.length < SAMPLE_LENGTH && isTableOfDistances(text))) return "matrix";
  if (
    readsAs(text.trim().split(/\s/, 1)[0], "graph6") &&
    /^\s*(?:[:&]?[?-~]+[\r\n]\s*)+$/.test(`${text.slice(0, 999).trim()}\n`)
  )
    return "graph6";
  const isCut = text.length > SAMPLE_LENGTH;
  const sample = isCut ? text.slice(0, text.lastIndexOf("\n", SAMPLE_LENGTH) + 1) : text;
  const formats: GraphFormat[] =
    /^[^#%\n]*:/m.test(sample) && !/\{\s*'weight/.test(sample) ? ["adjacency", "edges"] : ["edges", "adjacency"];
  return formats.find((format) => readsAs(sample, format)) ?? (isCut ? "edges" : undefined);
}

/** Such as "a list of edges, add --graph edges". */
export function likelyFormatInWords(text: string): string | undefined {
  const format = likelyFormatOf(text);
  return format && `${WORDS[format]}, add ${mention("graph", format)}`;
}
