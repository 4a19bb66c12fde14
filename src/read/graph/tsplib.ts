// TSPLIB's files: keywords, and then sections of numbers that end in -1.

import { badInput, oneOf, quote } from "../../base/errors.js";
import type { Line } from "./lines.js";
import { faultAt, isWhole, numberedLines } from "./lines.js";
import { numberedVertex } from "./named-graph.js";
import type { Reader } from "./settings.js";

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
  for (const line of numberedLines(text).filter((own) => own.text && !own.text.startsWith("#"))) {
    const [, keyword, value] = /^([a-z_]+)\s*(?::\s*(.*))?$/i.exec(line.text) ?? [];
    const name = keyword?.toUpperCase();
    const isRepeat = name !== "COMMENT" && (file.keywords.has(name) || file.sections.has(name));
    if (isRepeat || (file.hasEnd && name !== "EOF"))
      throw badInput(
        `line ${line.number} of the TSPLIB file ${file.hasEnd ? "follows its EOF" : `repeats ${name}`}: give each graph or tour a file`,
      );
    if (name === "EOF") file.hasEnd = true;
    else if (name?.endsWith("_SECTION") || name === "FIXED_EDGES") {
      section = [];
      file.sections.set(name, section);
    } else if (name && value !== undefined) file.keywords.set(name, value);
    else if (!section) throw badInput(`line ${line.number} of the TSPLIB file is neither a keyword nor in a section`);
    else for (const word of line.text.split(/\s+/)) section.push({ text: word, line });
  }
  return file;
}

export const readHcp: Reader = (text, builder) => {
  const { keywords, sections, hasEnd } = readTsplib(text);
  const type = keywords.get("TYPE")?.toUpperCase() ?? "HCP";
  if (type !== "HCP") throw badInput(`the graph is a TSPLIB file of TYPE ${quote(type)}, and tourcount reads HCP`);
  const fixed = sections.get("FIXED_EDGES_SECTION") ?? sections.get("FIXED_EDGES");
  if (fixed?.some((word) => word.text !== "-1"))
    throw faultAt(fixed[0].line, "tourcount does not take FIXED_EDGES: remove them, or give one path as `prefix`");
  const [dimension, words] = [keywords.get("DIMENSION") ?? "", sections.get("EDGE_DATA_SECTION")];
  if (!isWhole(dimension) || !words)
    throw badInput(`the graph's file has no ${words ? "DIMENSION" : "EDGE_DATA_SECTION"}`);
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
