// The distances of a TSPLIB file: listed in a matrix, or worked out from places, and rounded as TSPLIB's own manual says.

import { badInput, oneOf, overLimit, quote } from "../../base/errors.js";
import { grouped } from "../../base/grouped.js";
import { chunks, pairsOf, range, sum } from "../../base/lists.js";
import { faultAt, isNumeric } from "./lines.js";
import { type GraphBuilder, numberedVertex, requirePromised } from "./named-graph.js";
import type { TsplibFile, Word } from "./tsplib.js";
import { onLineOf } from "./weights.js";

/** A complete graph of more is far out of any engine's reach, but a tour of it can be weighed. */
const MOST_VERTICES = 1000;

/** Which cells a matrix lists, by rows. A triangle by columns is the other triangle by rows. */
const LAYOUTS: Record<string, (row: number, column: number) => boolean> = {
  FULL_MATRIX: () => true,
  UPPER_ROW: (row, column) => column > row,
  LOWER_ROW: (row, column) => column < row,
  UPPER_DIAG_ROW: (row, column) => column >= row,
  LOWER_DIAG_ROW: (row, column) => column <= row,
  UPPER_COL: (row, column) => column < row,
  LOWER_COL: (row, column) => column > row,
  UPPER_DIAG_COL: (row, column) => column <= row,
  LOWER_DIAG_COL: (row, column) => column >= row,
};

type Metric = (one: number[], other: number[]) => number;

const byGaps =
  (of: (gaps: number[]) => number): Metric =>
  (one, other) =>
    of(one.map((own, axis) => Math.abs(own - other[axis])));

const squared = (gaps: number[]): number => sum(gaps.map((gap) => gap * gap));

/** Places are degrees and minutes, as DDD.MM. The published optima rest on this value of pi, and on this radius. */
const onEarth: Metric = (...places) => {
  const [[latitude, longitude], [otherLatitude, otherLongitude]] = places.map((place) =>
    // biome-ignore lint/suspicious/noApproximativeNumericConstant: the format prescribes it
    place.map((own) => (3.141592 * (Math.trunc(own) + (5 * (own - Math.trunc(own))) / 3)) / 180),
  );
  const across = Math.cos(longitude - otherLongitude);
  const cosine =
    ((1 + across) * Math.cos(latitude - otherLatitude) - (1 - across) * Math.cos(latitude + otherLatitude)) / 2;
  return Math.trunc(6378.388 * Math.acos(Math.min(1, cosine)) + 1);
};

const METRICS: Record<string, Metric> = {
  EUC: byGaps((gaps) => Math.round(Math.sqrt(squared(gaps)))),
  CEIL: byGaps((gaps) => Math.ceil(Math.sqrt(squared(gaps)))),
  MAN: byGaps((gaps) => Math.round(sum(gaps))),
  MAX: byGaps((gaps) => Math.round(Math.max(...gaps))),
  ATT: byGaps((gaps) => Math.ceil(Math.sqrt(squared(gaps) / 10))),
  GEO: onEarth,
};
const TYPES = ["EXPLICIT", "EUC_2D", "EUC_3D", "CEIL_2D", "MAN_2D", "MAN_3D", "MAX_2D", "MAX_3D", "ATT", "GEO"];

function numbersIn({ sections }: TsplibFile, name: string, promised: number): Word[] {
  const words = sections.get(name);
  if (!words?.length) throw badInput(`the graph's file has no ${name}`);
  const odd = words.find(({ text }) => !isNumeric(text));
  if (odd) throw faultAt(odd.line, `${quote(odd.text)} is not a number`);
  requirePromised(words[0].line, promised, words.length, `numbers in its ${name}`);
  return words;
}

export function addDistances(file: TsplibFile, count: number, isDirected: boolean, builder: GraphBuilder): void {
  const { keywords, sections } = file;
  if (count > MOST_VERTICES) throw overLimit(`a file of distances may have ${grouped(MOST_VERTICES)} vertices at most`);
  if (sections.has("EDGE_DATA_SECTION"))
    throw badInput("the file has both distances and an EDGE_DATA_SECTION: give a list of edges with weights");
  const type = oneOf("EDGE_WEIGHT_TYPE", keywords.get("EDGE_WEIGHT_TYPE")?.toUpperCase(), TYPES);
  builder.declare(count, 1);
  builder.direction = isDirected ? "digraph" : "edges";
  builder.listsBothWays = true;
  if (type === "EXPLICIT") {
    const layouts = Object.keys(LAYOUTS).slice(0, isDirected ? 1 : undefined);
    const lists = LAYOUTS[oneOf("EDGE_WEIGHT_FORMAT", keywords.get("EDGE_WEIGHT_FORMAT")?.toUpperCase(), layouts)];
    const cells = range(count).flatMap((row) =>
      range(count).flatMap((column) => (lists(row, column) ? [[row, column]] : [])),
    );
    for (const [index, { text, line }] of numbersIn(file, "EDGE_WEIGHT_SECTION", cells.length).entries()) {
      const [row, column] = cells[index];
      if (row !== column) builder.addEdge(String(row + 1), String(column + 1), onLineOf(line, text));
    }
    return;
  }
  const width = type.endsWith("3D") ? 4 : 3;
  const places = chunks(numbersIn(file, "NODE_COORD_SECTION", width * count), width).map(
    ([{ text, line }, ...rest]) => ({
      name: numberedVertex(text, count, line),
      line,
      place: rest.map((word) => Number(word.text.replace(",", "."))),
    }),
  );
  for (const [one, other] of pairsOf(places)) {
    if (one.name === other.name) throw faultAt(other.line, `vertex ${one.name} has two places`);
    const distance = onLineOf(other.line, String(METRICS[type.split("_")[0]](one.place, other.place)));
    builder.addEdge(one.name, other.name, distance);
    if (isDirected) builder.addEdge(other.name, one.name, distance);
  }
}
