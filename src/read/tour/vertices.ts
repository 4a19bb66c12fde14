// Reads tours of a graph: lists of its vertices, or a TSPLIB tour.

import { badInput } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import type { Graph } from "../../graph/graph.js";
import { verticesByName } from "../graph/labelled.js";
import { isWhole, uncommentedLines } from "../graph/lines.js";
import { commaNames, wordsOf } from "../graph/names.js";
import { readTsplib } from "../graph/tsplib.js";
import { areEdges, repeatsWithin } from "./edges.js";

export interface VertexList {
  line: number;
  lastLine: number;
  names: string[];
  words: string;
}

/** The tours of a TSPLIB file, each of which ends in -1. Undefined for any other text. */
export function tsplibTours(text: string): VertexList[] | undefined {
  if (!/^\s*TOUR_SECTION/im.test(text)) return undefined;
  const tours: VertexList[] = [];
  let isOpen = false;
  for (const { text: word, line } of readTsplib(text).sections.get("TOUR_SECTION") ?? []) {
    if (!isOpen && word !== "-1")
      tours.push({ line: line.number, lastLine: line.number, names: [], words: "a TSPLIB tour" });
    isOpen = word !== "-1";
    if (!isOpen) continue;
    tours[tours.length - 1].names.push(word);
    tours[tours.length - 1].lastLine = line.number;
  }
  return tours;
}

/** A tour a line if every line is most of one, and otherwise one tour in all. */
export function vertexLists(text: string, { order, nameOf }: Graph): VertexList[] {
  const known = verticesByName(range(order).map(nameOf));
  const namesIn = (line: string): string[] => {
    if (line.startsWith('{"board":')) return (JSON.parse(line).tour ?? []).map(String);
    const bare = line.replace(/^[[{]|[\]}]$/g, "").replace(/\s*(?:-+>|→)\s*|\s+-+\s+/g, ",");
    const readings = [
      wordsOf(line),
      wordsOf(bare),
      commaNames(bare).filter(Boolean),
      [bare],
      wordsOf(bare.replace(/^[^:]*:|[-()]/g, " ")),
      wordsOf(line.replace(/[[\]{}]|<?-+>?|[–→↔]/g, " ")),
      wordsOf(line.replace(/[[\](){}]|<?-+>?|[–→↔]/g, " ")),
    ];
    return readings.find((names) => names.every((name) => known.has(name))) ?? readings[1];
  };
  const lines = uncommentedLines(text).flatMap(({ text: line, number }) => {
    try {
      const names = namesIn(line);
      // A title has no vertex in it, or ends in a colon.
      const isTitle = !line || line.endsWith(":") || !names.some((name) => known.has(name) || isWhole(name));
      return isTitle ? [] : [{ line: number, lastLine: number, names, words: "a list of vertices" }];
    } catch {
      throw badInput(`line ${number} is not whole JSON`);
    }
  });
  if (lines.length === 0) throw badInput("there is no path in the text: list the graph's vertices in their order");
  const stray = lines.find(
    ({ names }) =>
      names.some((name) => !known.has(name) && !isWhole(name)) &&
      names.filter((name) => known.has(name)).length * 2 <= names.length,
  );
  if (stray)
    throw badInput(`line ${stray.line} mixes the graph's vertices with other words: remove it, or start it with #`);
  const all = lines.flatMap(({ names }) => names);
  const isOfEdges =
    all.length <= 2 * order &&
    areEdges(all) &&
    lines.some(({ names }) => repeatsWithin(names) || (names.length === 2 && order > 2));
  const isLinewise =
    !isOfEdges && lines.filter(({ names }) => names.length * 2 > order).length > 1 && all.length > order + 1;
  return isLinewise ? lines : [{ ...lines[0], lastLine: lines[lines.length - 1].line, names: all }];
}
