// What nauty's showg prints: "Graph 1, order 6.", and then lists of neighbours, the sizes and pairs, or a matrix.
// It prints a digraph in the same forms, and does not say which it was.

import { badInput } from "../../base/errors.js";
import type { Line } from "./lines.js";
import { faultAt, numberedLines, numbersOn } from "./lines.js";
import { readMatrix } from "./matrix.js";
import type { GraphBuilder } from "./named-graph.js";
import { numberedVertex, requirePromised } from "./named-graph.js";
import type { Reader } from "./settings.js";

export const SHOWG_HEADER = /^[ \t]*Graph \d+, order (\d+)\.[ \t]*\r?$/m;

type Word = { text: string; line: Line };

/** Returns the pairs of words that are edges. */
function pairsIn(words: Word[], header: Line, order: number): Word[][] {
  const sizes = words[0]?.line ?? header;
  const [vertices, edges] = numbersOn(sizes, 2, 'the sizes, such as "6 13"').map(Number);
  requirePromised(header, order, vertices, "vertices");
  if (words.length % 2 === 1) throw faultAt(words[words.length - 1].line, "an edge needs two vertices");
  requirePromised(sizes, edges, words.length / 2 - 1, "edges");
  return words.flatMap((word, at) => (at >= 2 && at % 2 === 0 ? [[word, words[at + 1]]] : []));
}

function pairsInLists(words: Word[], header: Line, order: number): Word[][] {
  const pairs: Word[][] = [];
  let lists = 0;
  for (let at = 0; at < words.length; at++, lists++) {
    const from = words[at++];
    if (words[at]?.text !== ":") throw faultAt(from.line, 'write a vertex and then its neighbours, as in "1 : 2 5;"');
    while (words[++at] && words[at].text !== ";") pairs.push([from, words[at]]);
    if (!words[at]) throw faultAt(words[at - 1].line, "its list has no semicolon: is the file whole?");
  }
  requirePromised(header, order, lists, "lists");
  return pairs;
}

/** Returns whether every pair has its lesser vertex first. */
function addPairs(builder: GraphBuilder, pairs: Word[][], order: number, origin: number): boolean {
  builder.declare(order, origin);
  const numbered = pairs.map((pair) => pair.map(({ text, line }) => numberedVertex(text, order, line, origin)));
  for (const [from, to] of numbered) builder.addEdge(from, to);
  return numbered.every(([from, to]) => Number(from) <= Number(to));
}

export const readShowg: Reader = (text, builder, options) => {
  const [header, ...lines] = numberedLines(text).filter((line) => line.text);
  const stray = [header, ...lines].find((line) => (line === header) !== SHOWG_HEADER.test(line.text));
  if (stray) throw faultAt(stray, "it is no part of the one graph that is needed here");
  const order = Number(SHOWG_HEADER.exec(header.text)?.[1]);
  const words = lines.flatMap((line) => (line.text.match(/[:;]|[^\s:;]+/g) ?? []).map((own) => ({ text: own, line })));
  if (/^[01 ]+$/.test(lines[0]?.text) && lines[0].text.replaceAll(" ", "").length === order && lines.length === order)
    return readMatrix(text.replace(SHOWG_HEADER, ""), builder, options);
  builder.listsBothWays = true;
  if (words[1]?.text !== ":") {
    const pairs = pairsIn(words, header, order);
    const origin = pairs.flat().some((word) => Number(word.text) === order) ? 1 : 0;
    // Of a graph, showg -e gives each edge once, from its lesser end.
    builder.direction = addPairs(builder, pairs, order, origin) ? "edges" : "digraph";
    return;
  }
  const pairs = pairsInLists(words, header, order);
  builder.direction = "arcs";
  if (addPairs(builder, pairs, order, Number(words[0].text === "1")) && pairs.length > 0 && options.arcs === undefined)
    throw badInput(
      "the graph is ambiguous, as each vertex lists only later ones: add `arcs: false` if showg -t printed it, or `arcs` if it is a digraph",
    );
};
