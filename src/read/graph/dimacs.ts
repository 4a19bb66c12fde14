// DIMACS ("p edge N M", then "e U V") and PACE ("p tw N M", then "U V").

import { badInput, quote } from "../../base/errors.js";
import type { Line } from "./lines.js";
import { faultAt, isNumeric, isWhole, numberedLines } from "./lines.js";
import { numberedVertex, requirePromised } from "./named-graph.js";
import type { Reader } from "./settings.js";
import { onLineOf } from "./weights.js";

export const DIMACS_HEADER = /^\s*p\s+[a-z]+\s+\d+\s+\d+/im;

export const readDimacs: Reader = (text, builder) => {
  const [header, ...lines] = numberedLines(text).filter(
    (line) => line.text && !/^(?:[#%]|c(?![a-z0-9]))/i.test(line.text),
  );
  if (!header) throw badInput('the graph has no line such as "p edge 5 7"');
  if (!DIMACS_HEADER.test(header.text)) throw faultAt(header, 'a line such as "p edge 5 7" must come first');
  const [, problem, ...sizes] = header.text.split(/\s+/);
  if (/^(?:cnf|wcnf|sat)$/i.test(problem)) throw faultAt(header, "this is a formula, not a graph");
  const [count, declared] = sizes.map((size) => Number.parseInt(size, 10));
  builder.declare(count, 1);
  const isArc = ({ text: own }: Line): boolean => /^a\b/i.test(own);
  builder.listsBothWays = lines.some(isArc);
  builder.direction = builder.listsBothWays ? "arcs" : "edges";
  let edges = 0;
  for (const line of lines) {
    const words = line.text.split(/\s+/);
    const kind = isWhole(words[0]) ? "e" : words.shift()?.toLowerCase();
    const isOfVertex = kind === "n" || kind === "v";
    if (isOfVertex) builder.drop(builder.keepsWeights ? "the weights of vertices" : "weights");
    if (isOfVertex) continue;
    if ((kind !== "e" && kind !== "a") || words.length > 3 || !words.slice(2).every(isNumeric))
      throw faultAt(line, `${quote(line.text)} is not an edge, such as "e 1 2"`);
    const [from, to] = [0, 1].map((index) => numberedVertex(words[index], count, line));
    builder.addEdge(from, to, onLineOf(line, words[2]));
    if (kind === "e" && builder.listsBothWays) builder.addEdge(to, from, onLineOf(line, words[2]));
    edges++;
  }
  // Some well-known files count each edge from both its ends, and others list it so.
  if (2 * edges === declared) builder.drop(`the promise of ${declared} edges, twice those that follow`);
  else if (edges !== 2 * declared || builder.examples().oneWay) requirePromised(header, declared, edges, "edges");
};
