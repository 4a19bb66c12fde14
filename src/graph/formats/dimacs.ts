// DIMACS ("p edge N M", then "e U V") and PACE ("p tw N M", then "U V").

import { badInput, quote } from "../../base/errors.js";
import type { NamedGraph } from "./named-graph.js";
import { faultAt, GraphBuilder, isWhole, numberedLines, numberedVertex } from "./named-graph.js";

export const DIMACS_HEADER = /^\s*p\s+[a-z]+\s+\d+\s+\d+/im;

export function readDimacs(text: string): NamedGraph {
  const [header, ...lines] = numberedLines(text).filter(
    (line) => line.text && !/^(?:[#%]|c(?![a-z0-9]))/i.test(line.text),
  );
  if (!header) throw badInput('the graph has no line such as "p edge 5 7"');
  if (!DIMACS_HEADER.test(header.text)) throw faultAt(header, 'a line such as "p edge 5 7" must come first');
  const [, problem, ...sizes] = header.text.split(/\s+/);
  if (/^(?:cnf|wcnf|sat)$/i.test(problem)) throw faultAt(header, "this is a formula, not a graph");
  const [count, declared] = sizes.map((size) => Number.parseInt(size, 10));
  const [builder, arcs] = [new GraphBuilder(count, 1), new GraphBuilder()];
  let edges = 0;
  for (const line of lines) {
    const words = line.text.split(/\s+/);
    const kind = isWhole(words[0]) ? "e" : words.shift()?.toLowerCase();
    // These give a vertex a weight or a place.
    if (kind === "n" || kind === "v") continue;
    if (kind !== "e" && kind !== "a") throw faultAt(line, `${quote(line.text)} is not an edge, such as "e 1 2"`);
    const [from, to] = [0, 1].map((index) => numberedVertex(words[index], count, line));
    builder.addEdge(from, to);
    if (kind === "a") arcs.addEdge(from, to);
    edges++;
  }
  arcs.requireMutual();
  // Some well-known files count each edge from both its ends.
  if (edges < declared && 2 * edges !== declared)
    throw faultAt(header, `it promises ${declared} edges, but ${edges} follow: is the file whole?`);
  return builder.build();
}
