// GraphML: one flat graph, whose edges may each say whether they are directed.

import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { badInput, quote } from "../../base/errors.js";
import { withoutFences } from "../../base/text.js";
import { faultAt } from "./lines.js";
import { addNodesAndEdges, labelsOfNumbered } from "./nodes.js";
import type { Reader } from "./settings.js";
import { atOffsetOf } from "./weights.js";

export const GRAPHML_HEADER = /^\s*(?=<)[^\0]{0,4000}?<(?:\w+:)?graphml[\s>]/;

const childrenOf = (parent: XmlElement, name: string): XmlElement[] =>
  parent.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && child.name.replace(/^.*:/, "") === name,
  );

function rootOf(text: string): XmlElement {
  try {
    return parseXml(text, { ignoreUndefinedEntities: true, includeOffsets: true }).root as XmlElement;
  } catch (error) {
    if (error instanceof RangeError) throw badInput("the graph's XML is nested too deeply");
    if (!(error instanceof XmlError)) throw error;
    throw faultAt({ number: error.line }, `it is not sound XML (${error.message.replace(/ \(line \d.*/s, "")})`);
  }
}

function attributeOf(element: XmlElement, name: string): string {
  if (element.attributes[name] === undefined) throw badInput(`a GraphML <${element.name}> has no ${name}`);
  return element.attributes[name];
}

function isOneWay(word: string | undefined): boolean | undefined {
  if (word === undefined) return undefined;
  if (/^(?:directed|true|1)$/i.test(word)) return true;
  if (/^(?:undirected|false|0)$/i.test(word)) return false;
  throw badInput(`the graph's direction is ${quote(word)}, which is neither directed nor undirected`);
}

export const readGraphml: Reader = (given, builder) => {
  const text = withoutFences(given);
  const start = text.length - text.trimStart().length;
  const root = rootOf(text.slice(start));
  const graphs = childrenOf(root, "graph");
  if (graphs.length !== 1) throw badInput(`the GraphML holds ${graphs.length} graphs, where one is needed`);
  const [graph] = graphs;
  const [nodes, edges] = ["node", "edge"].map((name) => childrenOf(graph, name));
  if (childrenOf(graph, "hyperedge").length > 0) throw badInput("the GraphML has a hyperedge: give edges of two ends");
  if ([...nodes, ...edges].some((element) => childrenOf(element, "graph").length > 0))
    throw badInput("the GraphML has a graph within a node, as a group is saved: ungroup its nodes");
  const readerOf = (attribute: string): ((element: XmlElement) => string | undefined) => {
    const keys = childrenOf(root, "key").filter(({ attributes }) => attributes["attr.name"] === attribute);
    const ids = keys.map(({ attributes }) => attributes.id);
    const usual = keys.filter((key) => key.attributes.for === "edge").flatMap((key) => childrenOf(key, "default"))[0];
    return (element) =>
      (
        childrenOf(element, "data").find(({ attributes }) => ids.includes(attributes.key)) ??
        (element.name.endsWith("edge") ? usual : undefined)
      )?.text;
  };
  const [nameOf, pajekNameOf, weightOf] = ["name", "id", "weight"].map(readerOf);
  addNodesAndEdges(
    builder,
    labelsOfNumbered(
      nodes.map((node) => ({ id: attributeOf(node, "id"), label: nameOf(node) ?? pajekNameOf(node) })),
      "n",
    ),
    edges.map((edge) => ({
      source: attributeOf(edge, "source"),
      target: attributeOf(edge, "target"),
      isDirected: isOneWay(edge.attributes.directed),
      weight: atOffsetOf(text, start + edge.start, weightOf(edge)),
    })),
    isOneWay(graph.attributes.edgedefault),
  );
};
