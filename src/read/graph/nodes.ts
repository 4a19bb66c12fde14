// What DOT, GraphML, GML and node-link JSON have in common: nodes with ids, and edges that name those.

import { badInput, quote } from "../../base/errors.js";
import { plainText, UNDECODABLE } from "../../base/text.js";
import type { GraphBuilder } from "./named-graph.js";
import { tidyName } from "./names.js";
import type { GivenWeight } from "./weights.js";

export interface NodeRecord {
  id: string;
  /** What to call the vertex, if every node has a label of its own. */
  label?: string;
}

export interface EdgeRecord {
  source: string;
  target: string;
  /** Where the edge says so for itself. */
  isDirected?: boolean;
  weight: GivenWeight;
}

export function nameOfNode(id: string): string {
  if (id.includes(UNDECODABLE))
    throw badInput(`the node ${quote(id)} has characters that are not UTF-8: save the graph as UTF-8`);
  return tidyName(plainText(id));
}

/** igraph numbers its nodes, and keeps their names in an attribute. Any other id is a name that someone chose. */
export function labelsOfNumbered(nodes: readonly NodeRecord[], prefix: string): NodeRecord[] {
  const areNumbered = nodes.every(({ id }, index) => id === `${prefix}${index}`);
  return nodes.map((node) => (areNumbered ? node : { id: node.id }));
}

export function relabel(builder: GraphBuilder, nodes: readonly NodeRecord[]): void {
  const labels = nodes.map(({ label }) => (label?.includes(UNDECODABLE) ? "" : nameOfNode(label ?? "")));
  if (!labels.includes("") && new Set(labels).size === builder.names.length) builder.rename(labels);
}

/** `isDirected` is what the file says of all its edges. */
export function addNodesAndEdges(
  builder: GraphBuilder,
  nodes: readonly NodeRecord[],
  edges: readonly EdgeRecord[],
  isDirected: boolean | undefined,
): void {
  for (const { id } of nodes) {
    if (builder.has(nameOfNode(id))) throw badInput(`the graph has two nodes with the id ${quote(id)}`);
    builder.addVertex(nameOfNode(id));
  }
  const hasArcs = edges.some((edge) => edge.isDirected ?? isDirected);
  builder.direction = hasArcs ? "digraph" : isDirected === false ? "only edges" : "unsaid";
  builder.listsBothWays = hasArcs;
  for (const edge of edges) {
    const [from, to] = [edge.source, edge.target].map(nameOfNode);
    const unknown = [from, to].find((name) => !builder.has(name));
    if (unknown !== undefined) throw badInput(`an edge names ${quote(unknown)}, which is no node of the graph`);
    builder.addEdge(from, to, edge.weight);
    if (hasArcs && !(edge.isDirected ?? isDirected)) builder.addEdge(to, from, edge.weight);
  }
  relabel(builder, nodes);
}
