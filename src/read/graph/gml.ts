// GML: keys, each with a number, a string, or a list of more keys in brackets.

import { badInput, quote } from "../../base/errors.js";
import { withoutFences } from "../../base/text.js";
import { faultAtOffset } from "./lines.js";
import { addNodesAndEdges } from "./nodes.js";
import type { Reader } from "./settings.js";
import { atOffsetOf } from "./weights.js";

export const GML_HEADER = /^\s*(?:#.*\s+|(?:Creator|Version|comment)[ \t].*\s+)*graph\s*\[\s*(?:[a-z#\]])/i;

interface Entry {
  key: string;
  value: string | Entry[];
  offset: number;
}

const TOKEN = /#.*|"[^"]*"|[^\s[\]"]+|\S/g;
const ENTITIES: Record<string, string> = { amp: "&", quot: '"', lt: "<", gt: ">", apos: "'" };

const unescaped = (text: string): string =>
  text.replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|(amp|quot|lt|gt|apos));/gi, (whole, code?: string, name?: string) =>
    name
      ? ENTITIES[name.toLowerCase()]
      : Number(`0${code}`) < 0x110000
        ? String.fromCodePoint(Number(`0${code}`))
        : whole,
  );

function entriesIn(text: string): Entry[] {
  const lists: Entry[][] = [[]];
  let key: RegExpExecArray | undefined;
  for (const match of text.matchAll(TOKEN)) {
    const [token] = match;
    if (token.startsWith("#")) continue;
    if (token === '"') throw faultAtOffset(text, match.index, "a quote is never closed");
    if (key && token !== "]") {
      const value = token === "[" ? [] : token.startsWith('"') ? unescaped(token.slice(1, -1)) : token;
      lists[lists.length - 1].push({ key: key[0].toLowerCase(), value, offset: key.index });
      if (typeof value !== "string") lists.push(value);
      key = undefined;
    } else if (!key && token === "]" && lists.length > 1) lists.pop();
    else if (!key && /^[a-z_][\w-]*$/i.test(token)) key = match;
    else throw faultAtOffset(text, match.index, `${quote(token)} stands where GML has a ${key ? "value" : "key"}`);
  }
  if (key || lists.length > 1) throw badInput("the GML ends within a list: is the file whole?");
  return lists[0];
}

const entriesOf = ({ value }: Pick<Entry, "value">, key: string): Entry[] =>
  typeof value === "string" ? [] : value.filter((entry) => entry.key === key);

function textOf(list: Entry, key: string): string | undefined {
  const value = entriesOf(list, key)[0]?.value;
  return typeof value === "string" ? value : undefined;
}

export const readGml: Reader = (given, builder) => {
  const text = withoutFences(given);
  const graphs = entriesOf({ value: entriesIn(text) }, "graph");
  if (graphs.length !== 1) throw badInput(`the GML holds ${graphs.length} graphs, where one is needed`);
  const [graph] = graphs;
  const needed = (list: Entry, key: string): string => {
    const value = textOf(list, key);
    if (value !== undefined && entriesOf(list, key).length === 1) return value;
    throw faultAtOffset(text, list.offset, `the ${list.key} needs one ${key}`);
  };
  const isDirected = (list: Entry): boolean | undefined => {
    const value = textOf(list, "directed");
    if (value === undefined || value === "0" || value === "1") return value === undefined ? undefined : value === "1";
    throw faultAtOffset(text, list.offset, `directed must be 0 or 1, not ${quote(value)}`);
  };
  addNodesAndEdges(
    builder,
    // NetworkX keeps a node's name as its label, and igraph as its name.
    entriesOf(graph, "node").map((node) => ({
      id: needed(node, "id"),
      label: textOf(node, "label") ?? textOf(node, "name"),
    })),
    entriesOf(graph, "edge").map((edge) => ({
      source: needed(edge, "source"),
      target: needed(edge, "target"),
      isDirected: isDirected(edge),
      weight: atOffsetOf(
        text,
        edge.offset,
        builder.keepsWeights && entriesOf(edge, "weight").length > 1 ? needed(edge, "weight") : textOf(edge, "weight"),
      ),
    })),
    isDirected(graph),
  );
  // A graph that does not say is undirected, though --arcs may overrule that.
  if (builder.direction === "unsaid") builder.direction = "edges";
};
