// KONECT's lists of edges. The first line says what kind of graph it is, and a second may give its sizes.

import { faultAt, numberedLines, numbersOn } from "./lines.js";
import { numberedVertex, requirePromised } from "./named-graph.js";
import type { Reader } from "./settings.js";
import { onLineOf } from "./weights.js";

export const KONECT_HEADER = /^\s*%\s*(sym|asym|bip)\s+[a-z]+\s*\n/;

/** Each side of a bipartite graph is numbered from 1, so its vertices are named left1 and right1. */
export const readKonect: Reader = (text, builder) => {
  const [header, ...lines] = numberedLines(text).filter((line) => line.text);
  const kind = /sym|asym|bip/.exec(header.text)?.[0];
  const sides = kind === "bip" ? ["left", "right"] : ["", ""];
  const [edges, ...sizes] =
    /^%\s*(\d+)\s+(\d+)\s+(\d+)$/
      .exec(lines[0]?.text ?? "")
      ?.slice(1)
      .map(Number) ?? [];
  builder.direction = kind === "asym" ? "digraph" : "only edges";
  builder.listsBothWays = kind === "asym";
  for (const [side, size] of sizes.entries()) builder.declare(size, 1, sides[side]);
  const rows = lines.filter((line) => !line.text.startsWith("%"));
  if (rows.length < edges) requirePromised(lines[0], edges, rows.length, "edges");
  for (const row of rows) {
    const words = numbersOn(row, 2, 'an edge, such as "1 2"');
    if (words.length > 4) throw faultAt(row, "an edge has two ends, and then at most a weight and a time");
    const [from, to] = sides.map((side, end) => side + numberedVertex(words[end], sizes[end] ?? Infinity, row));
    builder.addEdge(from, to, builder.keepsWeights ? onLineOf(row, words[2]) : undefined);
    if (words.length > 2 && !builder.keepsWeights) builder.drop("weights or other columns");
    else if (words.length > 3) builder.drop("times");
  }
};
