// Picks the reader for a graph's text, or takes a graph as a program gives it.

import { badInput, oneOf, quote, wholeNumber } from "../../base/errors.js";
import { readAdjacency } from "./adjacency.js";
import { DIMACS_HEADER, readDimacs } from "./dimacs.js";
import { readEdgeList } from "./edge-list.js";
import { GRAPH6_HEADER, readGraph6 } from "./graph6.js";
import type { NamedGraph } from "./named-graph.js";
import { GraphBuilder } from "./named-graph.js";
import { HCP_HEADER, readHcp } from "./tsplib.js";

export const GRAPH_FORMATS = ["edges", "adjacency", "dimacs", "hcp", "graph6"] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export type VertexName = string | number;

export interface GraphData {
  edges: readonly (readonly VertexName[])[];
  /** All the names, or how many vertices there are, numbered from 0. Default: those that the edges name. */
  vertices?: readonly VertexName[] | number;
}

const READERS: Record<GraphFormat, (text: string) => NamedGraph> = {
  edges: readEdgeList,
  adjacency: readAdjacency,
  dimacs: readDimacs,
  // Collections keep bare lists of edges under this extension too.
  hcp: (text) => (/^\s*[a-z_]+\s*:|_SECTION/im.test(text) ? readHcp(text) : readEdgeList(text)),
  graph6: readGraph6,
};

const EXTENSIONS: Record<string, GraphFormat> = {
  edges: "edges",
  hcp: "hcp",
  col: "dimacs",
  gr: "dimacs",
  g6: "graph6",
  s6: "graph6",
};

const formatByName = (path: string): GraphFormat | undefined =>
  EXTENSIONS[/(?<=\.)(?:edges|hcp|col|gr|[gs]6)$/.exec(path.toLowerCase())?.[0] ?? ""];

/** The format that a text's header says, or else the name of its file. Undefined if neither says that it is a graph. */
export function graphFormatOf(text: string, path = ""): GraphFormat | undefined {
  if (GRAPH6_HEADER.test(text)) return "graph6";
  if (HCP_HEADER.test(text)) return "hcp";
  return DIMACS_HEADER.test(text) ? "dimacs" : formatByName(path);
}

export const readGraph = (text: string, format: unknown): NamedGraph =>
  READERS[oneOf("--graph", format, GRAPH_FORMATS)](text);

export function graphFromData({ edges, vertices }: GraphData): NamedGraph {
  const isName = (name: unknown): boolean => (typeof name === "string" && name !== "") || Number.isFinite(name);
  if (!Array.isArray(edges)) throw badInput("graph.edges must be a list of pairs of names");
  const builder = new GraphBuilder(
    typeof vertices === "number" ? wholeNumber("graph.vertices", vertices, 1, 2 ** 32) : 0,
  );
  if (vertices !== undefined && typeof vertices !== "number") {
    if (!Array.isArray(vertices) || !vertices.every(isName))
      throw badInput("graph.vertices must be a list of names, or a number");
    for (const name of vertices) builder.addVertex(String(name));
  }
  edges.forEach((edge, index) => {
    if (!Array.isArray(edge) || !isName(edge[0]) || !isName(edge[1]))
      throw badInput(`graph.edges[${index}] is not a pair of names`);
    const [from, to] = edge.map(String);
    const unknown = vertices !== undefined && [from, to].find((name) => !builder.has(name));
    if (unknown) throw badInput(`graph.edges[${index}] names ${quote(unknown)}, which is not in graph.vertices`);
    builder.addEdge(from, to);
  });
  return builder.build();
}
