// TSPLIB's files: keywords, and then sections of numbers that end in -1.

import { badInput, oneOf, quote } from "../../base/errors.js";
import type { Line, NamedGraph } from "./named-graph.js";
import { faultAt, GraphBuilder, isWhole, numberedLines, numberedVertex } from "./named-graph.js";

export const HCP_HEADER = /^\s*(?:TYPE\s*:\s*(?:HCP|A?TSP)|EDGE_DATA_SECTION|DIMENSION\s*:)/im;

interface Word {
  text: string;
  line: Line;
}

export interface TsplibFile {
  keywords: Map<string, string>;
  sections: Map<string, Word[]>;
  /** Whether it says that it has ended. */
  hasEnd: boolean;
}

export function readTsplib(text: string): TsplibFile {
  const file: TsplibFile = { keywords: new Map(), sections: new Map(), hasEnd: false };
  let section: Word[] | undefined;
  for (const line of numberedLines(text).filter((own) => own.text)) {
    const [, keyword, value] = /^([a-z_]+)\s*(?::\s*(.*))?$/i.exec(line.text) ?? [];
    const name = keyword?.toUpperCase();
    file.hasEnd = name === "EOF";
    if (file.hasEnd) break;
    if (name?.endsWith("_SECTION") || name === "FIXED_EDGES") {
      section = [];
      file.sections.set(name, section);
    } else if (name && value !== undefined) file.keywords.set(name, value);
    else for (const word of line.text.split(/\s+/)) section?.push({ text: word, line });
  }
  return file;
}

export function readHcp(text: string): NamedGraph {
  const { keywords, sections, hasEnd } = readTsplib(text);
  const type = keywords.get("TYPE")?.toUpperCase() ?? "HCP";
  if (type !== "HCP") throw badInput(`the graph is a TSPLIB file of TYPE ${quote(type)}, and tourcount reads HCP`);
  const fixed = sections.get("FIXED_EDGES_SECTION") ?? sections.get("FIXED_EDGES");
  if (fixed?.some((word) => word.text !== "-1"))
    throw faultAt(fixed[0].line, "tourcount does not take FIXED_EDGES: remove them, or give one path as --prefix");
  const [dimension, words] = [keywords.get("DIMENSION") ?? "", sections.get("EDGE_DATA_SECTION")];
  if (!isWhole(dimension) || !words)
    throw badInput(`the graph's file has no ${words ? "DIMENSION" : "EDGE_DATA_SECTION"}`);
  const format = keywords.get("EDGE_DATA_FORMAT")?.toUpperCase() ?? "EDGE_LIST";
  oneOf("EDGE_DATA_FORMAT", format, ["EDGE_LIST", "ADJ_LIST"]);
  if (!hasEnd && words.at(-1)?.text !== "-1")
    throw badInput("the graph's edges end with neither -1 nor EOF: is the file whole?");

  const count = Number(dimension);
  const builder = new GraphBuilder(count, 1);
  let from: string | undefined;
  for (const [index, { text: word, line }] of words.entries()) {
    const isLast = index === words.length - 1;
    if (word === "-1" && (format === "ADJ_LIST" || (isLast && from === undefined))) from = undefined;
    else if (from === undefined) from = numberedVertex(word, count, line);
    else {
      builder.addEdge(from, numberedVertex(word, count, line));
      if (format === "EDGE_LIST") from = undefined;
    }
    if (isLast && from !== undefined && format === "EDGE_LIST") throw faultAt(line, "an edge needs two vertices");
  }
  return builder.build();
}
