// What nauty's showg prints: "Graph 1, order 6.", and then lists of neighbours, or with -e the sizes and pairs.

import { faultAt, numberedLines, numbersOn } from "./lines.js";
import { numberedVertex, requirePromised } from "./named-graph.js";
import type { Reader } from "./settings.js";
import { refuseReadingOptions } from "./settings.js";

export const SHOWG_HEADER = /^\s*Graph \d+, order (\d+)\.\s*$/m;

export const readShowg: Reader = (text, builder, options) => {
  refuseReadingOptions(options, "what showg prints", "arcs");
  const [header, ...lines] = numberedLines(text).filter((line) => line.text);
  const order = Number(SHOWG_HEADER.exec(header.text)?.[1]);
  const stray = [header, ...lines].find((line) => (line === header) !== SHOWG_HEADER.test(line.text));
  if (stray) throw faultAt(stray, "showg's text may hold one graph and nothing else: for many, give their graph6");
  builder.declare(order, 0);
  const words = lines.flatMap((line) => (line.text.match(/[:;]|[^\s:;]+/g) ?? []).map((word) => ({ word, line })));
  const vertexAt = (at: number): string => numberedVertex(words[at]?.word, order, (words[at] ?? words.at(-1)).line, 0);
  if (words[1]?.word !== ":") {
    const [vertices, edges] = numbersOn(lines[0] ?? header, 2, 'the sizes, such as "6 13"').map(Number);
    requirePromised(header, order, vertices, "vertices");
    for (let at = 2; at < words.length; at += 2) builder.addEdge(vertexAt(at), vertexAt(at + 1));
    return requirePromised(lines[0], edges, words.length / 2 - 1, "edges");
  }
  builder.listsBothWays = true;
  builder.direction = "arcs";
  let lists = 0;
  for (let at = 0; at < words.length; at++, lists++) {
    const from = vertexAt(at++);
    if (words[at]?.word !== ":")
      throw faultAt(words[at - 1].line, 'write a vertex and then its neighbours, as in "1 : 2 5;"');
    while (words[++at]?.word !== ";") builder.addEdge(from, vertexAt(at));
  }
  requirePromised(header, order, lists, "lists");
};
