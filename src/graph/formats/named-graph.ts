// A graph whose vertices have their user's names, and the builder that every reader fills.

import { badInput, overLimit, quote } from "../../base/errors.js";
import { linesOf } from "../../base/text.js";

const MOST_GRAPH_VERTICES = 1_000_000;
const MOST_EDGES = 5_000_000;

export interface NamedGraph {
  names: string[];
  /** Ascending. */
  neighbours: number[][];
}

/** A line of a file, and its number from 1. */
export interface Line {
  text: string;
  number: number;
}

export const numberedLines = (text: string): Line[] =>
  linesOf(text).map((line, index) => ({ text: line.trim(), number: index + 1 }));

export const faultAt = ({ number }: Line, fault: string): Error => badInput(`line ${number} of the graph: ${fault}`);

export const isWhole = (name: string): boolean => /^\d{1,15}$/.test(name);

function requireFewVertices(count: number): void {
  if (count > MOST_GRAPH_VERTICES)
    throw overLimit(`the graph has over ${MOST_GRAPH_VERTICES.toLocaleString("en")} vertices, which is the limit`);
}

/** An edge that is given twice is one edge, and a loop is dropped. */
export class GraphBuilder {
  readonly #arcs = new Map<string, Set<string>>();
  #edges = 0;

  /** Declares vertices that are numbered from `first`. */
  constructor(count = 0, first = 0) {
    requireFewVertices(count);
    for (let index = 0; index < count; index++) this.addVertex(String(first + index));
  }

  has(name: string): boolean {
    return this.#arcs.has(name);
  }

  addVertex(name: string): Set<string> {
    const arcs = this.#arcs.get(name) ?? new Set<string>();
    this.#arcs.set(name, arcs);
    requireFewVertices(this.#arcs.size);
    return arcs;
  }

  addEdge(from: string, to: string): void {
    const arcs = this.addVertex(from);
    this.addVertex(to);
    if (from !== to) arcs.add(to);
    if (++this.#edges > 2 * MOST_EDGES)
      throw overLimit(`the graph has over ${MOST_EDGES.toLocaleString("en")} edges, which is the limit`);
  }

  /** The first edge that was given both ways, or else only one way. */
  findEdge(isMutual: boolean): [string, string] | undefined {
    for (const [from, arcs] of this.#arcs)
      for (const to of arcs) if (this.#arcs.get(to)?.has(from) === isMutual) return [from, to];
    return undefined;
  }

  /** For files whose edges have a direction: they are an undirected graph only if each goes both ways. */
  requireMutual(): void {
    const [from, to] = this.findEdge(false) ?? [];
    if (from === undefined) return;
    throw badInput(
      `the graph is directed, and tourcount takes undirected ones: ${quote(from)} leads to ${quote(to)}, but not back`,
    );
  }

  /** Numbers are put in their order, and other names in the order in which they came. */
  build(): NamedGraph {
    const names = [...this.#arcs.keys()];
    if (names.length === 0) throw badInput("the graph has no vertices");
    if (names.every(isWhole)) names.sort((a, b) => Number(a) - Number(b));
    const indexOf = new Map(names.map((name, index) => [name, index]));
    const neighbours = names.map((): number[] => []);
    for (const [from, arcs] of this.#arcs) {
      for (const to of arcs) {
        const [a, b] = [indexOf.get(from) as number, indexOf.get(to) as number];
        neighbours[a].push(b);
        if (!this.#arcs.get(to)?.has(from)) neighbours[b].push(a);
      }
    }
    for (const others of neighbours) others.sort((a, b) => a - b);
    return { names, neighbours };
  }
}

/** The name of a vertex of a file that numbers them from 1 to `count`. */
export function numberedVertex(word: string | undefined, count: number, line: Line): string {
  if (word !== undefined && isWhole(word) && Number(word) >= 1 && Number(word) <= count) return String(Number(word));
  throw faultAt(
    line,
    word === undefined ? "an edge needs two vertices" : `${quote(word)} is not a vertex from 1 to ${count}`,
  );
}
