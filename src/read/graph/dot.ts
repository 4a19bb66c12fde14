// Graphviz's DOT. The parsers on npm refuse parts of the language, such as joined strings and lists of nodes.

import { badInput, quote } from "../../base/errors.js";
import { withoutFences } from "../../base/text.js";
import { faultAtOffset } from "./lines.js";
import type { GraphBuilder } from "./named-graph.js";
import { labelsOfNumbered, nameOfNode, relabel } from "./nodes.js";
import type { Reader } from "./settings.js";
import { atOffsetOf } from "./weights.js";

const GAP = /(?:\s|\/\/.*|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/|#.*)/.source;
/** igraph writes small numbers with an exponent. */
const WORD = /(?:(?<![\w.])-(?=[\d.]))?(?:[\d.]+e[-+]\d+|(?:(?!\s)[\w.\u0080-\uffff])+)/.source;
const STRING = /"(?:[^"\\]|\\[\s\S])*"/.source;
const TOKEN = new RegExp(`(${GAP})|(${STRING})|(${WORD})|--|->|[^]`, "y");

export const DOT_HEADER = new RegExp(
  `^(?:\\s|(?://|#).*\\n|/\\*[^]*?\\*/){0,4000}?(?:strict\\s+)?(?:di)?graph(?:\\s+${WORD}|\\s*${STRING})?\\s*\\{`,
  "i",
);

const KEYWORD = /^(?:strict|graph|digraph|subgraph|node|edge)$/i;
const MOST_DEPTH = 200;

/** `kind` is "id", a keyword, a mark such as "--", or "" at the end. */
interface Token {
  kind: string;
  text: string;
  offset: number;
}

/** Where an HTML string ends that starts at `start`, or 0 if it never does. */
function endOfHtml(text: string, start: number): number {
  for (let [at, depth] = [start, 0]; at < text.length; at++) {
    depth += Number(text[at] === "<") - Number(text[at] === ">");
    if (depth === 0) return at + 1;
  }
  return 0;
}

function tokenAt(text: string, start: number): [Token, end: number] {
  for (TOKEN.lastIndex = start; TOKEN.lastIndex < text.length; ) {
    const offset = TOKEN.lastIndex;
    const [mark, gap, string, word] = TOKEN.exec(text) as RegExpExecArray;
    if (gap) continue;
    const end = mark === "<" && endOfHtml(text, offset);
    if (end) return [{ kind: "id", text: text.slice(offset + 1, end - 1), offset }, end];
    const kind = string || (word && !KEYWORD.test(word)) ? "id" : mark.toLowerCase();
    const own = string?.slice(1, -1).replace(/\\[\s\S]/g, (pair) => ({ '\\"': '"', "\\\n": "" })[pair] ?? pair);
    return [{ kind, text: own ?? mark, offset }, TOKEN.lastIndex];
  }
  return [{ kind: "", text: "", offset: text.trimEnd().length }, text.length];
}

class DotParser {
  #token: Token;
  #end: number;
  #joiner = "--";
  /** Of edges that give none. It lasts to the end of its subgraph. */
  #usualWeight: string | undefined;
  /** The nodes of each subgraph that has a name, since it may be opened again. */
  readonly #subgraphs = new Map<string, Set<string>>();
  readonly #ids = new Map<string, string>();
  readonly #labels = new Map<string, string>();

  constructor(
    readonly text: string,
    readonly builder: GraphBuilder,
    readonly arcs: boolean | undefined,
  ) {
    [this.#token, this.#end] = tokenAt(text, 0);
  }

  #take(...kinds: string[]): Token | undefined {
    const token = this.#token;
    if (!kinds.includes(token.kind)) return undefined;
    [this.#token, this.#end] = tokenAt(this.text, this.#end);
    return token;
  }

  #fault(words: string): Error {
    return faultAtOffset(this.text, this.#token.offset, words);
  }

  #need(expected: string, ...kinds: string[]): Token {
    const { kind, text } = this.#token;
    const token = this.#take(...kinds);
    if (token) return token;
    throw this.#fault(
      kind ? `${quote(text)} stands where DOT has ${expected}` : "the DOT ends early: is the file whole?",
    );
  }

  #id(): string {
    let { text } = this.#need("a name", "id");
    while (this.#take("+")) text += this.#need("a string", "id").text;
    return text;
  }

  #attributes(): Map<string, string> {
    const attributes = new Map<string, string>();
    while (this.#take("[")) {
      while (!this.#take("]")) {
        const key = this.#id();
        attributes.set(key, this.#take("=") ? this.#id() : "true");
        this.#take(",", ";");
      }
    }
    return attributes;
  }

  /** Arrowheads are only a drawing to Graphviz, but its users show one-way and two-way edges by them. */
  #heedEdge(attributes: Map<string, string>): void {
    const dir = attributes.get("dir");
    if (!dir || (this.#joiner === "->" ? ["forward"] : ["none", "both"]).includes(dir)) return;
    if (this.builder.direction === "only edges") this.builder.direction = "edges";
    if (this.arcs !== undefined) return;
    throw this.#fault(
      `dir=${quote(dir)} draws an edge otherwise than it is written: add \`arcs\` to go only from its first name to its second, or \`arcs: false\` to go both ways`,
    );
  }

  #node(id: string): string {
    const name = nameOfNode(id);
    const earlier = this.#ids.get(name) ?? id;
    if (earlier !== id)
      throw this.#fault(`${quote(earlier)} and ${quote(id)} look alike: spell them alike, or less so`);
    this.#ids.set(name, id);
    this.builder.addVertex(name);
    // A port says where on the node an edge is drawn.
    while (this.#take(":")) this.#id();
    return name;
  }

  /** The nodes of a subgraph, or of a list, whose first id may have been read. */
  #nodes(depth: number, firstId?: string): string[] {
    if (firstId !== undefined || this.#token.kind === "id") {
      const names = [this.#node(firstId ?? this.#id())];
      while (this.#take(",")) names.push(this.#node(this.#id()));
      return names;
    }
    const title = this.#take("subgraph") && this.#token.kind === "id" ? this.#id() : undefined;
    const members = (title !== undefined && this.#subgraphs.get(title)) || new Set<string>();
    if (title !== undefined) this.#subgraphs.set(title, members);
    this.#need("a name", "{");
    if (depth === MOST_DEPTH) throw this.#fault(`subgraphs may be ${MOST_DEPTH} deep at most`);
    const outerWeight = this.#usualWeight;
    while (!this.#take("}")) this.#statement(members, depth + 1);
    this.#usualWeight = outerWeight;
    return [...members];
  }

  #statement(members: Set<string>, depth: number): void {
    if (this.#take(";")) return;
    const defaults = this.#take("graph", "node", "edge");
    const firstId = !defaults && this.#token.kind === "id" ? this.#id() : undefined;
    if (defaults?.kind === "edge") {
      const attributes = this.#attributes();
      this.#heedEdge(attributes);
      this.#usualWeight = attributes.get("weight") ?? this.#usualWeight;
    } else if (defaults) this.#attributes();
    else if (firstId !== undefined && this.#take("=")) this.#id();
    else this.#chain(members, depth, firstId);
  }

  /** Nodes by themselves, or with edges from each list to the next. */
  #chain(members: Set<string>, depth: number, firstId: string | undefined): void {
    const { offset } = this.#token;
    const chain = [this.#nodes(depth, firstId)];
    while (this.#take(this.#joiner)) chain.push(this.#nodes(depth));
    if (["--", "->"].includes(this.#token.kind))
      throw this.#fault("a graph joins its nodes with --, and a digraph with ->");
    const attributes = this.#attributes();
    const weight = atOffsetOf(this.text, offset, attributes.get("weight") ?? this.#usualWeight);
    chain.forEach((heads, step) => {
      for (const head of heads) members.add(head);
      for (const tail of chain[step - 1] ?? []) for (const head of heads) this.builder.addEdge(tail, head, weight);
    });
    if (chain.length > 1) this.#heedEdge(attributes);
    else if (attributes.has("name")) this.#labels.set(chain[0][0], attributes.get("name") as string);
  }

  read(): void {
    this.#take("strict");
    const isDirected = this.#need('"graph" or "digraph"', "graph", "digraph").kind === "digraph";
    this.#joiner = isDirected ? "->" : "--";
    this.builder.direction = isDirected ? "digraph" : "only edges";
    this.builder.listsBothWays = isDirected;
    if (this.#token.kind === "id") this.#id();
    if (this.#token.kind !== "{") this.#need('"{"');
    this.#nodes(0);
    this.#take(";");
    if (this.#take("strict", "graph", "digraph")) throw badInput("the DOT holds several graphs, where one is needed");
    this.#need("nothing more", "");
    const nodes = this.builder.names.map((id) => ({ id, label: this.#labels.get(id) }));
    relabel(this.builder, labelsOfNumbered(nodes, ""));
  }
}

export const readDot: Reader = (text, builder, { arcs }) => new DotParser(withoutFences(text), builder, arcs).read();
