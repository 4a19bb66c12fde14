// A graph in a file of TSPLIB: its edges if it is of TYPE HCP, or for TSP and ATSP the distances between all its vertices.

import { badInput, oneOf, quote } from "../../base/errors.js";
import { addDistances } from "./distances.js";
import { faultAt, isWhole } from "./lines.js";
import { numberedVertex } from "./named-graph.js";
import type { Reader } from "./settings.js";
import { readTsplib } from "./tsplib.js";

export const HCP_HEADER = /^\s*(?:TYPE\s*:\s*(?:HCP|A?TSP)|EDGE_DATA_SECTION|DIMENSION\s*:)/im;

export const readHcp: Reader = (text, builder) => {
  const file = readTsplib(text);
  const { keywords, sections, hasEnd } = file;
  const type = keywords.get("TYPE")?.toUpperCase().split(/\s/)[0] ?? (keywords.has("EDGE_WEIGHT_TYPE") ? "TSP" : "HCP");
  const hasDistances = type === "TSP" || type === "ATSP";
  if (type !== "HCP" && !(hasDistances && builder.keepsWeights))
    throw badInput(
      `the graph is a TSPLIB file of TYPE ${quote(type)}, and tourcount reads HCP, or TSP and ATSP with \`weight: "given"\``,
    );
  const fixed = sections.get("FIXED_EDGES_SECTION") ?? sections.get("FIXED_EDGES");
  if (fixed?.some((word) => word.text !== "-1"))
    throw faultAt(fixed[0].line, "tourcount does not take FIXED_EDGES: remove them, or give one path as `prefix`");
  const [dimension, words] = [keywords.get("DIMENSION") ?? "", sections.get("EDGE_DATA_SECTION")];
  if (isWhole(dimension) && hasDistances) return addDistances(file, Number(dimension), type === "ATSP", builder);
  if (!isWhole(dimension) || !words)
    throw badInput(`the graph's file has no ${isWhole(dimension) ? "EDGE_DATA_SECTION" : "DIMENSION"}`);
  const format = keywords.get("EDGE_DATA_FORMAT")?.toUpperCase() ?? "EDGE_LIST";
  oneOf("EDGE_DATA_FORMAT", format, ["EDGE_LIST", "ADJ_LIST"]);
  // Each list of neighbours ends in -1, and so do all of them together.
  const closing = format === "ADJ_LIST" ? 2 : 1;
  if (!hasEnd && (words.length === 0 || words.slice(-closing).some((word) => word.text !== "-1")))
    throw faultAt(
      words.at(-1)?.line ?? { number: 1 },
      "the edges end with neither a closing -1 nor EOF: is the file whole?",
    );
  for (const [name, { length }] of sections) if (name !== "EDGE_DATA_SECTION" && length > 1) builder.drop(name);

  const count = Number(dimension);
  builder.declare(count, 1);
  builder.direction = "edges";
  builder.listsBothWays = format === "ADJ_LIST";
  let from: string | undefined;
  for (const [index, { text: word, line }] of words.entries()) {
    const isLast = index === words.length - 1;
    if (word === "-1" && (from === undefined ? isLast : format === "ADJ_LIST")) from = undefined;
    else if (from === undefined) from = numberedVertex(word, count, line);
    else {
      builder.addEdge(from, numberedVertex(word, count, line));
      if (format === "EDGE_LIST") from = undefined;
    }
    if (isLast && from !== undefined && format === "EDGE_LIST") throw faultAt(line, "an edge needs two vertices");
  }
};
