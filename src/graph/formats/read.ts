// Picks the reader for a graph's text, or takes a graph as a program gives it.

import { badInput, isOverLimit, quote } from "../../base/errors.js";
import { checkedOptions, listOf, option, SWITCH } from "../../base/options.js";
import { readAdjacency } from "./adjacency.js";
import { DIMACS_HEADER, readDimacs } from "./dimacs.js";
import { readEdgeList } from "./edge-list.js";
import { GRAPH6_HEADER, readGraph6 } from "./graph6.js";
import { looksLikeMatrix, MARKET_HEADER, readMarket, readMatrix } from "./matrix.js";
import { readMetis } from "./metis.js";
import type { NamedGraph, SizeLimit } from "./named-graph.js";
import { GraphBuilder } from "./named-graph.js";
import type { Reader, ReadingOptions } from "./settings.js";
import { refuseReadingOptions } from "./settings.js";
import { readShowg, SHOWG_HEADER } from "./showg.js";
import { HCP_HEADER, readHcp } from "./tsplib.js";

export const GRAPH_FORMATS = ["edges", "adjacency", "dimacs", "hcp", "graph6", "matrix", "metis", "mtx"] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export type VertexName = string | number;

export interface GraphData {
  edges: readonly (readonly VertexName[])[];
  /** All the names, or how many vertices there are, numbered from 0. Default: those that the edges name. */
  vertices?: readonly VertexName[] | number;
  /** Whether each edge is one-way. */
  arcs?: boolean;
}

/** For a format that leaves nothing to settle but its arcs. */
const unambiguous =
  (read: Reader): Reader =>
  (text, builder, options) => {
    refuseReadingOptions(options, "this format", "arcs");
    read(text, builder, options);
  };

/** Lists have no header, so a file of another kind must not be taken for one. */
const asList =
  (read: Reader): Reader =>
  (text, builder, options) => {
    if (looksLikeMatrix(text)) throw badInput("the graph is an adjacency matrix: use --graph matrix");
    (SHOWG_HEADER.test(text) ? readShowg : read)(text, builder, options);
  };

const READERS: Record<GraphFormat, Reader> = {
  edges: asList(readEdgeList),
  adjacency: asList(readAdjacency),
  dimacs: unambiguous(readDimacs),
  // Collections keep bare lists of edges under this extension too.
  hcp: (text, ...rest) =>
    (/^\s*[a-z_]+\s*:|_SECTION/im.test(text) ? unambiguous(readHcp) : READERS.edges)(text, ...rest),
  graph6: unambiguous(readGraph6),
  matrix: unambiguous(readMatrix),
  metis: unambiguous(readMetis),
  mtx: unambiguous(readMarket),
};

const EXTENSIONS: Record<string, GraphFormat> = {
  edges: "edges",
  hcp: "hcp",
  col: "dimacs",
  gr: "dimacs",
  g6: "graph6",
  s6: "graph6",
  d6: "graph6",
  metis: "metis",
  mtx: "mtx",
};

const formatByName = (path: string): GraphFormat | undefined =>
  EXTENSIONS[/(?<=\.)(?:edges|hcp|col|gr|[gsd]6|metis|mtx)$/.exec(path.toLowerCase())?.[0] ?? ""];

/** The format that a text's header says, or else the name of its file. Undefined if neither says that it is a graph. */
export function graphFormatOf(text: string, path = ""): GraphFormat | undefined {
  if (GRAPH6_HEADER.test(text)) return "graph6";
  if (MARKET_HEADER.test(text)) return "mtx";
  if (SHOWG_HEADER.test(text)) return "adjacency";
  if (HCP_HEADER.test(text)) return "hcp";
  return DIMACS_HEADER.test(text) ? "dimacs" : formatByName(path);
}

/** Of a much longer text, this much is read first, so that a graph with far too many vertices is refused at once. */
const HEAD_LENGTH = 2 ** 21;

export function readGraph(
  text: string,
  format: GraphFormat,
  options: ReadingOptions = {},
  limit?: SizeLimit,
): NamedGraph {
  if (limit && text.length > 2 * HEAD_LENGTH) {
    try {
      READERS[format](text.slice(0, text.lastIndexOf("\n", HEAD_LENGTH) + 1), new GraphBuilder(limit), options);
    } catch (error) {
      // Any other fault may come of the cut, and is met again if not.
      if (isOverLimit(error)) throw error;
    }
  }
  const builder = new GraphBuilder(limit);
  READERS[format](text, builder, options);
  return builder.build(options.arcs);
}

const isName = (name: unknown): boolean => (typeof name === "string" && name !== "") || Number.isFinite(name);

const GRAPH_DATA = {
  arcs: SWITCH,
  edges: option("a list of pairs of names", Array.isArray).wrapped,
  vertices: option(
    "a list of names, or a number",
    (value) => listOf(isName)(value) || (Number.isInteger(value) && Number(value) > 0),
  ),
};

export function graphFromData(data: GraphData, options: ReadingOptions = {}, limit?: SizeLimit): NamedGraph {
  const { edges, vertices, arcs = options.arcs } = checkedOptions("graph", GRAPH_DATA, data);
  if (arcs !== (options.arcs ?? arcs)) throw badInput("graph.arcs disagrees with arcs: give one");
  const builder = new GraphBuilder(limit);
  builder.direction = "edges";
  if (typeof vertices === "number") builder.declare(vertices, 0);
  else for (const name of vertices ?? []) builder.addVertex(String(name));
  edges.forEach((edge, index) => {
    const isWeighted = Array.isArray(edge) && edge.length === 3 && typeof edge[2] === "number";
    if (!Array.isArray(edge) || (edge.length !== 2 && !isWeighted) || !edge.every(isName))
      throw badInput(`graph.edges[${index}] is not a pair of names`);
    if (isWeighted) builder.drop("weights");
    const [from, to] = edge.map(String);
    const unknown = vertices !== undefined && [from, to].find((name) => !builder.has(name));
    if (unknown) throw badInput(`graph.edges[${index}] names ${quote(unknown)}, which is not in graph.vertices`);
    builder.addEdge(from, to);
  });
  return builder.build(arcs);
}
