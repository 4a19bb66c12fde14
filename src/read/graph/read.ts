// Picks the reader for a graph's text, or takes a graph as a program gives it.

import { badInput, isOverLimit, quote } from "../../base/errors.js";
import { mention } from "../../base/mentions.js";
import { checkedOptions, listOf, option, SWITCH } from "../../base/options.js";
import { withoutFences } from "../../base/text.js";
import { readAdjacency } from "./adjacency.js";
import { DIMACS_HEADER, readDimacs } from "./dimacs.js";
import { DOT_HEADER, readDot } from "./dot.js";
import { readEdgeList } from "./edge-list.js";
import { refuseForeignFormats } from "./foreign.js";
import { GML_HEADER, readGml } from "./gml.js";
import { GRAPH6_HEADER, readGraph6 } from "./graph6.js";
import { GRAPHML_HEADER, readGraphml } from "./graphml.js";
import { HCP_HEADER, readHcp } from "./hcp.js";
import { KONECT_HEADER, readKonect } from "./konect.js";
import { looksLikeMatrix, MARKET_HEADER, readMarket, readMatrix } from "./matrix.js";
import { asMetis, readMetis } from "./metis.js";
import type { NamedGraph, SizeLimit } from "./named-graph.js";
import { GraphBuilder } from "./named-graph.js";
import { NODE_LINK_HEADER, readNodeLink } from "./node-link.js";
import type { Reader, ReadingOptions } from "./settings.js";
import { refuseReadingOptions } from "./settings.js";
import { readShowg, SHOWG_HEADER } from "./showg.js";

export const GRAPH_FORMATS = [
  "edges",
  "adjacency",
  "dimacs",
  "hcp",
  "graph6",
  "matrix",
  "metis",
  "mtx",
  "dot",
  "graphml",
  "gml",
  "node-link",
] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export type VertexName = string | number;

export interface GraphData {
  /** Each is two names, and then perhaps a weight. */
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
    if (SHOWG_HEADER.test(text)) return unambiguous(readShowg)(text, builder, options);
    if (looksLikeMatrix(text)) throw badInput('the graph is an adjacency matrix: use `graph: "matrix"`');
    read(text, builder, options);
  };

const readEdges: Reader = (text, builder, options) => {
  if (KONECT_HEADER.test(withoutFences(text.slice(0, 200)))) return unambiguous(readKonect)(text, builder, options);
  // Up to three vertices, METIS and a list of edges under its sizes say the same.
  if (options.header === undefined && (asMetis(text)?.names.length ?? 0) > 3)
    throw badInput(
      'line 1 of the graph may be METIS\'s, with a vertex on each line after it: use `graph: "metis"`, or else `header` or `header: false` for a list of edges',
    );
  readEdgeList(text, builder, options);
};

interface Format {
  read: Reader;
  extensions: string[];
  /** What a file in this format starts with or holds, and no other file does. */
  signature?: RegExp;
}

/** Signatures at the start of a file come first, since another could stand in a comment or a label. */
const FORMATS: Record<GraphFormat, Format> = {
  dot: { read: unambiguous(readDot), extensions: ["dot", "gv"], signature: DOT_HEADER },
  graphml: { read: unambiguous(readGraphml), extensions: ["graphml"], signature: GRAPHML_HEADER },
  gml: { read: unambiguous(readGml), extensions: ["gml"], signature: GML_HEADER },
  "node-link": { read: unambiguous(readNodeLink), extensions: ["json"], signature: NODE_LINK_HEADER },
  graph6: { read: unambiguous(readGraph6), extensions: ["g6", "s6", "d6"], signature: GRAPH6_HEADER },
  mtx: { read: unambiguous(readMarket), extensions: ["mtx"], signature: MARKET_HEADER },
  edges: { read: asList(readEdges), extensions: ["edges"], signature: KONECT_HEADER },
  adjacency: { read: asList(readAdjacency), extensions: [], signature: SHOWG_HEADER },
  hcp: {
    // Collections keep bare lists of edges under this extension too.
    read: (text, ...rest) =>
      (/^\s*[a-z_]+\s*:|_SECTION/im.test(text) ? unambiguous(readHcp) : asList(readEdges))(text, ...rest),
    extensions: ["hcp", "tsp", "atsp"],
    signature: HCP_HEADER,
  },
  dimacs: { read: unambiguous(readDimacs), extensions: ["col", "gr"], signature: DIMACS_HEADER },
  matrix: {
    read: (text, ...rest) => unambiguous(SHOWG_HEADER.test(text) ? readShowg : readMatrix)(text, ...rest),
    extensions: [],
  },
  metis: { read: unambiguous(readMetis), extensions: ["metis", "graph"] },
};

/** A signature is looked for in this much of a text. */
const SIGNATURE_LENGTH = 2 ** 18;

const headOf = (text: string): string => withoutFences(text.slice(0, SIGNATURE_LENGTH));

const formatWhere = (fits: (format: Format) => boolean): GraphFormat | undefined =>
  (Object.keys(FORMATS) as GraphFormat[]).find((name) => fits(FORMATS[name]));

/** JSON serves boards and plain lists too: as a list, or as an object with that list alone. */
const PLAIN_JSON = /^\s*(?:\[|\{\s*"\w+"\s*:\s*\[[^:]*$)/;

/** The format that a text's signature says, or else the name of its file. Undefined if neither says that it is a graph. */
export function graphFormatOf(text: string, path = ""): GraphFormat | undefined {
  const head = headOf(text);
  const extension = /\.(\w+)$/.exec(path.toLowerCase())?.[1] ?? "";
  return (
    formatWhere(({ signature }) => Boolean(signature?.test(head))) ??
    (extension === "json" && PLAIN_JSON.test(head)
      ? undefined
      : formatWhere(({ extensions }) => extensions.includes(extension)))
  );
}

/** Refuses a text that says that it is in another format than `format`, or in one that is not read. */
export function requireFormat(text: string, format: GraphFormat | undefined): void {
  const own = graphFormatOf(text);
  if (own === undefined) refuseForeignFormats(headOf(text));
  else if (format !== own && !SHOWG_HEADER.test(headOf(text)))
    throw badInput(`the graph's own first lines say that it is not ${format}: use ${mention("graph", own)}`);
}

/** Of a much longer text, this much is read first, so that a graph with far too many vertices is refused at once. */
const HEAD_LENGTH = 2 ** 21;

export function readGraph(
  text: string,
  format: GraphFormat,
  options: ReadingOptions = {},
  limit?: SizeLimit,
  keepsWeights = false,
): NamedGraph {
  requireFormat(text, format);
  if (limit && text.length > 2 * HEAD_LENGTH) {
    try {
      FORMATS[format].read(text.slice(0, text.lastIndexOf("\n", HEAD_LENGTH) + 1), new GraphBuilder(limit), options);
    } catch (error) {
      // Any other fault may come of the cut, and is met again if not.
      if (isOverLimit(error)) throw error;
    }
  }
  const builder = new GraphBuilder(limit, keepsWeights);
  FORMATS[format].read(text, builder, options);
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

export function graphFromData(
  data: GraphData,
  options: ReadingOptions = {},
  limit?: SizeLimit,
  keepsWeights = false,
): NamedGraph {
  const { edges, vertices, arcs = options.arcs } = checkedOptions("graph", GRAPH_DATA, data);
  if (arcs !== (options.arcs ?? arcs)) throw badInput("graph.arcs disagrees with arcs: give one");
  const builder = new GraphBuilder(limit, keepsWeights);
  builder.direction = "edges";
  if (typeof vertices === "number") builder.declare(vertices, 0);
  else for (const name of vertices ?? []) builder.addVertex(String(name));
  edges.forEach((edge, index) => {
    const isWeighted = Array.isArray(edge) && edge.length === 3 && (keepsWeights || typeof edge[2] === "number");
    if (!Array.isArray(edge) || (edge.length !== 2 && !isWeighted) || !edge.slice(0, 2).every(isName))
      throw badInput(`graph.edges[${index}] is not a pair of names`);
    const [from, to, text] = edge.map(String);
    const unknown = vertices !== undefined && [from, to].find((name) => !builder.has(name));
    if (unknown) throw badInput(`graph.edges[${index}] names ${quote(unknown)}, which is not in graph.vertices`);
    builder.addEdge(from, to, { text, source: () => `graph.edges[${index}]` });
  });
  return builder.build(arcs);
}
