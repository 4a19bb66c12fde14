// A graph from a file, with its names.

import { badInput, quote } from "../../base/errors.js";
import { lazy, range, sum } from "../../base/lists.js";
import { mention } from "../../base/mentions.js";
import { printable } from "../../base/text.js";
import type { LabelledGraph } from "../../board/labelled-graph.js";
import type { BoardFields } from "../../board/notation.js";
import type { Vocabulary } from "../../graph/graph.js";
import type { NamedGraph } from "./named-graph.js";
import { tidyName } from "./names.js";

const GRAPH_WORDS: Vocabulary = {
  whole: "graph",
  vertex: "vertex",
  vertices: "vertices",
  edge: "edge",
  anEdge: "an edge",
  adjacent: "adjacent",
  tour: "path",
};

const HEX = range(256).map((byte) => byte.toString(16).padStart(2, "0"));

/** `toString(16)` would take longer than counting a small graph. */
const hexOf = (word: number): string =>
  HEX[word >>> 24] + HEX[(word >> 16) & 255] + HEX[(word >> 8) & 255] + HEX[word & 255];

/** 64 bits that tell one graph from another: FNV-1a, with two multipliers. */
function digestOf({ names, neighbours, successors = neighbours, scale }: NamedGraph): string {
  let [one, other] = [0x811c9dc5, 0x811c9dc5];
  const add = (value: number): void => {
    one = Math.imul(one ^ value, 0x01000193);
    other = Math.imul((other ^ value) + (other >>> 15), 0x9e3779b1);
  };
  names.forEach((name, vertex) => {
    for (let index = 0; index < name.length; index++) add(name.charCodeAt(index));
    add(-1);
    for (const next of successors[vertex]) add(next);
    add(-2);
    for (const next of scale ? successors[vertex] : [])
      for (const digit of `${scale?.ofMove([vertex, next])}e${scale?.decimals} `) add(digit.charCodeAt(0));
  });
  return hexOf(one) + hexOf(other);
}

type Summary = NonNullable<BoardFields["graph"]>;

export function summaryOf(named: NamedGraph): Summary {
  const { names, neighbours, successors } = named;
  const edges = sum((successors ?? neighbours).map(({ length }) => length)) / (successors ? 1 : 2);
  const summary = { vertices: names.length, edges, digest: digestOf(named) };
  return successors ? { ...summary, arcs: true } : summary;
}

export const fieldsOfGraph = (graph: Summary): BoardFields => ({
  board: "graph",
  piece: "none",
  topology: "plane",
  holes: [],
  graph,
});

/** A name is also known as it is printed. */
export const verticesByName = (names: readonly string[]): Map<string, number> =>
  new Map([printable, String].flatMap((spelled) => names.map((name, vertex) => [spelled(name), vertex] as const)));

export function labelledGraphOf(named: NamedGraph): LabelledGraph {
  const { names, neighbours, successors } = named;
  const order = names.length;
  const indexOf = lazy(() => verticesByName(names));
  return {
    order,
    neighbours,
    successors,
    words: successors ? { ...GRAPH_WORDS, edge: "arc", anEdge: "an arc" } : GRAPH_WORDS,
    hasEdge: (a, b) => (successors ?? neighbours)[a].includes(b),
    nameOf: (vertex) => names[vertex],
    symmetries: () => [{ name: "identity", image: range(order) }],
    scans: () => [],
    fields: fieldsOfGraph(summaryOf(named)),
    name: "the graph",
    scale: named.scale,
    vertexAt(input, key) {
      const name = tidyName(String(input));
      const vertex =
        indexOf().get(String(input)) ?? indexOf().get(name) ?? indexOf().get(name.replace(/^"(.*)"$|\s/g, "$1"));
      if (vertex === undefined) throw badInput(`${mention(key)}: ${quote(input)} is not a vertex of the graph`);
      return vertex;
    },
    placeOf: (vertex) => names[vertex],
    grid: [1, order],
    cellOf: (vertex) => vertex,
  };
}
