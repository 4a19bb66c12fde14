// A graph whose vertices have their user's names, and the builder that every reader fills.

import { badInput, overLimit, quote } from "../../base/errors.js";
import { grouped } from "../../base/grouped.js";
import type { Scale } from "../../graph/weights.js";
import type { Line } from "./lines.js";
import { faultAt, isWhole } from "./lines.js";
import { type GivenWeight, PairWeights } from "./weights.js";

const MOST_EDGES = 5_000_000;

export interface NamedGraph {
  names: string[];
  /** Ascending. */
  neighbours: number[][];
  /** Of a directed graph, whose neighbours are those either way. */
  successors?: number[][];
  /** If its weights were wanted. */
  scale?: Scale;
  /** What the file had that a count has no use for, such as "weights". */
  dropped: string[];
  /** Why the graph is directed, if only its weights say so. */
  remark?: string;
}

/** How many vertices a job takes. */
export interface SizeLimit {
  job: string;
  vertices: number;
}

const ANY_JOB: SizeLimit = { job: "tourcount", vertices: 1_000_000 };

/**
 * What a file says of its pairs. With "arcs", pairs that all have their reverses are edges, as in a symmetric matrix.
 * No flag overrules "only edges".
 */
export type Direction = "only edges" | "edges" | "unsaid" | "arcs" | "digraph";

function includesSorted(list: readonly number[], value: number): boolean {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle] < value) low = middle + 1;
    else high = middle;
  }
  return list[low] === value;
}

const ascending = (a: number, b: number): number => a - b;

/** An edge that is given twice is one edge, and a loop is dropped. */
export class GraphBuilder {
  readonly #numbers = new Map<string, number>();
  readonly #successors: number[][] = [];
  readonly #dropped = new Set<string>();
  #pairs = 0;
  direction: Direction = "unsaid";
  /** Whether the format gives an edge from both its ends, so that this is no doubling. */
  listsBothWays = false;

  readonly #weights: PairWeights | undefined;
  #remark: string | undefined;

  constructor(
    readonly limit = ANY_JOB,
    readonly keepsWeights = false,
  ) {
    this.#weights = keepsWeights ? new PairWeights((vertex) => this.names[vertex]) : undefined;
  }

  get names(): string[] {
    return [...this.#numbers.keys()];
  }

  #requireRoom(vertices: number): void {
    if (vertices <= this.limit.vertices) return;
    const most = grouped(this.limit.vertices);
    throw overLimit(`the graph has over ${most} vertices, which is the most that ${this.limit.job} takes`);
  }

  /** Vertices that are numbered from `first` exist, even with no edge. */
  declare(count: number, first: number, prefix = ""): void {
    this.#requireRoom(count);
    for (let index = 0; index < count; index++) this.addVertex(`${prefix}${first + index}`);
  }

  /** Gives every vertex a new name, in the order in which they came. */
  rename(names: readonly string[]): void {
    this.#numbers.clear();
    for (const [vertex, name] of names.entries()) this.#numbers.set(name, vertex);
  }

  has(name: string): boolean {
    return this.#numbers.has(name);
  }

  addVertex(name: string): number {
    const known = this.#numbers.get(name);
    if (known !== undefined) return known;
    this.#requireRoom(this.#successors.push([]));
    this.#numbers.set(name, this.#numbers.size);
    return this.#numbers.size - 1;
  }

  /** A format that can hold weights always gives `weight`, though it may have no text. */
  addEdge(from: string, to: string, weight?: GivenWeight): void {
    const [tail, head] = [this.addVertex(from), this.addVertex(to)];
    if (tail === head) this.drop("loops");
    else this.#successors[tail].push(head);
    if (!this.#weights && weight?.text !== undefined) this.drop("weights");
    if (tail !== head) this.#weights?.add(tail, head, weight);
    if (++this.#pairs > 2 * MOST_EDGES)
      throw overLimit(`the graph has over ${grouped(MOST_EDGES)} edges, which is the limit`);
  }

  drop(what: string): void {
    this.#dropped.add(what);
  }

  /** The first pair that was given both ways, and the first that was given one way only, in words. */
  examples(): { mutual?: string; oneWay?: string } {
    const { names } = this;
    for (const heads of this.#successors) heads.sort(ascending);
    const found: { mutual?: string; oneWay?: string } = {};
    this.#successors.forEach((heads, tail) => {
      for (const head of heads)
        found[includesSorted(this.#successors[head], tail) ? "mutual" : "oneWay"] ??=
          `${quote(names[tail])} to ${quote(names[head])}`;
    });
    return found;
  }

  #isDirected(arcs: boolean | undefined): boolean {
    const { mutual, oneWay } = this.examples();
    const { direction } = this;
    if (direction === "only edges" && arcs)
      throw badInput("`arcs` does not apply to this file, whose format is undirected");
    if (direction === "only edges" && this.listsBothWays && oneWay && arcs === undefined)
      throw badInput(`${oneWay} has no reverse, which the format needs: add \`arcs: false\` to take it as an edge`);
    const asymmetry = this.#weights?.asymmetry;
    if (asymmetry && direction === "arcs" && !oneWay && arcs === undefined)
      this.#remark = `The graph is read as directed, because of ${asymmetry}.`;
    if (arcs ?? (direction === "digraph" || (direction === "arcs" && (oneWay || asymmetry)))) return true;
    if (asymmetry) throw badInput(`${asymmetry}: give an edge one weight, or add \`arcs\` if pairs are one-way`);
    if (mutual && !this.listsBothWays) this.drop("doubled edges");
    if (arcs === false || direction !== "unsaid" || !mutual || !oneWay) return false;
    throw badInput(
      `the graph is ambiguous: ${mutual} is given in both directions, but ${oneWay} in one; add \`arcs\` if pairs are one-way, or \`arcs: false\``,
    );
  }

  /** Numbers are put in their order, and other names in the order in which they came. */
  build(arcs?: boolean): NamedGraph {
    const { names } = this;
    if (names.length === 0) throw badInput("the graph has no vertices");
    const isDirected = this.#isDirected(arcs);
    const sorted = names.every(isWhole) ? names.toSorted((a, b) => Number(a) - Number(b)) : names;
    const places = new Int32Array(names.length);
    for (const [place, name] of sorted.entries()) places[this.addVertex(name)] = place;
    const neighbours = names.map((): number[] => []);
    this.#successors.forEach((heads, tail) => {
      for (const [index, head] of heads.entries()) {
        if (head === heads[index - 1]) {
          this.drop("doubled edges");
          continue;
        }
        neighbours[places[tail]].push(places[head]);
        if (!includesSorted(this.#successors[head], tail)) neighbours[places[head]].push(places[tail]);
      }
    });
    for (const others of neighbours) others.sort(ascending);
    const headsOf = (name: string): number[] =>
      [...new Set(this.#successors[this.addVertex(name)])].map((head) => places[head]).sort(ascending);
    return {
      names: sorted,
      neighbours,
      ...(isDirected && { successors: sorted.map(headsOf) }),
      ...(this.#weights && { scale: this.#weights.scale(places, isDirected) }),
      dropped: [...this.#dropped],
      ...(this.#remark && { remark: this.#remark }),
    };
  }
}

/** The name of a vertex of a file that numbers `count` of them from `first`. */
export function numberedVertex(word: string | undefined, count: number, line: Pick<Line, "number">, first = 1): string {
  if (word !== undefined && isWhole(word) && Number(word) >= first && Number(word) < count + first)
    return String(Number(word));
  throw faultAt(
    line,
    word === undefined
      ? "an edge needs two vertices"
      : `${quote(word)} is not a vertex from ${first} to ${count + first - 1}`,
  );
}

export function requirePromised(header: Pick<Line, "number">, promised: number, found: number, what: string): void {
  if (found !== promised)
    throw faultAt(
      header,
      `it promises ${promised} ${what}, but ${found} follow${found < promised ? ": is the file whole?" : ""}`,
    );
}
