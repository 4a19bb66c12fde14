// From the board or the graph that a user gives to a labelled graph.

import { parseBytes } from "../base/bytes.js";
import { badInput, quote } from "../base/errors.js";
import { inWords } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import type { OptionsOf } from "../base/options.js";
import { option, TEXT } from "../base/options.js";
import { NOTE_OPTIONS } from "../base/progress.js";
import type { BoardOptions } from "../board/board.js";
import { BOARD_OPTIONS } from "../board/board.js";
import type { LabelledGraph } from "../board/labelled-graph.js";
import { graphOfBoard, requireAtMost } from "../board/labelled-graph.js";
import type { Square } from "../board/notation.js";
import { looksLikeSize } from "../board/size.js";
import { needsMemory } from "../host/host.js";
import type { ResourceOptions } from "../host/local-host.js";
import { parseBoard } from "./board.js";
import { labelledGraphOf } from "./graph/labelled.js";
import type { NamedGraph, SizeLimit } from "./graph/named-graph.js";
import type { GraphData, GraphFormat } from "./graph/read.js";
import { GRAPH_FORMATS, graphFormatOf, graphFromData, readGraph } from "./graph/read.js";
import { READING_OPTIONS, refuseReadingOptions } from "./graph/settings.js";
import type { GivenGrid } from "./numbered-squares.js";

export const GRAPH_OPTIONS = {
  ...BOARD_OPTIONS,
  ...READING_OPTIONS,
  ...NOTE_OPTIONS,
  /** In Node, in place of `board`: the path of a board or a graph, or "-" for standard input. */
  file: TEXT,
  /** A graph, in place of `board`. Or the format of the graph that `board` holds, where its header or name does not say. */
  graph: option<GraphData | GraphFormat>(
    `one of ${GRAPH_FORMATS.join(", ")}`,
    (value) => GRAPH_FORMATS.includes(value as GraphFormat) || (typeof value === "object" && value !== null),
  ),
};

export type GraphOptions = OptionsOf<typeof GRAPH_OPTIONS>;

/** The vertices of a tour are names if the options say that it is of a graph. */
export type PlaceFor<Options> = Options extends { graph: GraphData | GraphFormat } ? string : Square;

/** What reading takes for each character of a graph's text, garbage included, and what the process has in itself. */
const [BYTES_A_CHARACTER, BYTES_BEFORE] = [45, 64 * 2 ** 20];

type Options = GraphOptions & ResourceOptions & { weight?: string };

function namedGraphIn(options: Options, limit?: SizeLimit): NamedGraph | undefined {
  const { board, graph, memory } = options;
  const keepsWeights = options.weight?.trim().toLowerCase() === "given";
  if (typeof graph === "object") {
    if (board !== undefined) throw badInput("give a board or a graph, not both");
    refuseReadingOptions(options, "a graph that is given as data", "arcs");
    return graphFromData(graph, options, limit, keepsWeights);
  }
  const format = graph ?? (board === undefined ? undefined : graphFormatOf(board));
  if (format === undefined || board === undefined) return undefined;
  if (looksLikeSize(board))
    throw badInput(`\`graph\` names the format of a file, and ${quote(board)} is a board's size`);
  const needed = BYTES_BEFORE + board.length * BYTES_A_CHARACTER;
  const bound = memory === undefined ? Infinity : parseBytes("memory", memory);
  if (needed > Math.max(bound, 2 * BYTES_BEFORE)) throw needsMemory("reading the graph", needed, { memory: bound });
  return readGraph(board, format, options, limit, keepsWeights);
}

export function parseGraph(options: Options, limit?: SizeLimit, numbers?: GivenGrid): LabelledGraph {
  if (options.file !== undefined) throw badInput('file needs Node: import "tourcount", or give the text as board');
  const named = namedGraphIn(options, limit);
  if (!named) {
    refuseReadingOptions(options, "a board: if the file is a graph, name its format with `graph`");
    const graph = graphOfBoard(parseBoard({ ...(options as BoardOptions), numbers }));
    if (limit) requireAtMost(graph, limit.vertices, limit.job);
    return graph;
  }
  const needsBoard = (["piece", "topology", "holes"] as const).find((name) => options[name] !== undefined);
  if (needsBoard) throw badInput(`${mention(needsBoard)} needs a board, not a graph`);
  if (named.dropped.length > 0) options.onNote?.(`Dropped from the graph: ${inWords(named.dropped)}.`);
  if (named.remark) options.onNote?.(named.remark);
  return labelledGraphOf(named);
}
