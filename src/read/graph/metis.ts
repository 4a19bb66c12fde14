// METIS: "N M [FORMAT [WEIGHTS]]", and then line i has the neighbours of vertex i, among any sizes and weights.

import { TourcountError } from "../../base/errors.js";
import { faultAt, numberedLines, numbersOn } from "./lines.js";
import type { NamedGraph } from "./named-graph.js";
import { GraphBuilder, numberedVertex, requirePromised } from "./named-graph.js";
import type { Reader } from "./settings.js";
import { onLineOf } from "./weights.js";

export const readMetis: Reader = (text, builder) => {
  const all = numberedLines(text).filter((line) => !line.text.startsWith("%"));
  const [header, ...lines] = all.slice(
    Math.max(
      0,
      all.findIndex((line) => line.text),
    ),
  );
  const [count, edges, format = 0, weights = 1, extra] = numbersOn(
    header ?? { text: "", number: 1 },
    2,
    'the sizes, such as "6 7"',
  ).map(Number);
  if (extra !== undefined || !/^[01]{1,3}$/.test(String(format)))
    throw faultAt(header, 'METIS starts with "N M", and then at most a format such as 011 and a number of weights');
  const [hasSizes, hasVertexWeights, hasEdgeWeights] = [...String(format).padStart(3, "0")].map(Number);
  if (format > 1) builder.drop(builder.keepsWeights ? "the weights of vertices" : "weights");
  builder.declare(count, 1);
  builder.direction = "only edges";
  builder.listsBothWays = true;
  const stray = lines.slice(count).find((line) => line.text);
  if (stray) throw faultAt(stray, `it follows the last of ${count} vertices`);
  let ends = 0;
  lines.slice(0, count).forEach((line, index) => {
    const skipped = hasSizes + hasVertexWeights * Math.max(1, weights);
    const words = numbersOn(line, skipped, "a list of numbers").slice(skipped);
    if (hasEdgeWeights && words.length % 2 === 1) throw faultAt(line, "each neighbour needs a weight");
    for (let at = 0; at < words.length; at += 1 + hasEdgeWeights, ends++)
      builder.addEdge(
        String(index + 1),
        numberedVertex(words[at], count, line),
        onLineOf(line, hasEdgeWeights ? words[at + 1] : undefined),
      );
  });
  requirePromised(header, edges, ends / 2, "edges");
};

/** METIS has no signature, but other text seldom keeps all its promises. Undefined if this text does not. */
export function asMetis(text: string): NamedGraph | undefined {
  const [, count] = /^\s*(?:%.*\s+)*(\d+)[ \t]+\d+(?:[ \t]+\d+){0,2}[ \t]*\r?\n/.exec(text) ?? [];
  if (!count || (text.match(/^[ \t]*\d/gm) ?? []).length !== Number(count) + 1) return undefined;
  try {
    const builder = new GraphBuilder();
    readMetis(text, builder, {});
    const graph = builder.build();
    return graph.dropped.every((what) => what === "weights") ? graph : undefined;
  } catch (error) {
    if (error instanceof TourcountError) return undefined;
    throw error;
  }
}
