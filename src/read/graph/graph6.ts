// graph6, sparse6 and digraph6, as Brendan McKay defines them for nauty: a graph a line, six bits a character.

import { badInput, quote, TourcountError } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { faultAt } from "./lines.js";
import type { GraphBuilder, NamedGraph } from "./named-graph.js";
import type { Reader } from "./settings.js";

export const GRAPH6_HEADER = /^\s*>>(?:graph|sparse|digraph)6<</;

const BIAS = 63;

/** The number of vertices, and the sextets that follow it. */
function splitSize(sextets: Uint8Array): [number, Uint8Array] {
  const [start, length] = sextets[0] < 63 ? [0, 1] : sextets[1] < 63 ? [1, 3] : [2, 6];
  if (sextets.length < start + length) throw badInput("its size is cut short");
  const size = sextets.subarray(start, start + length).reduce((value, sextet) => value * 64 + sextet, 0);
  return [size, sextets.subarray(start + length)];
}

const bitAt = (sextets: Uint8Array, index: number): number => (sextets[Math.floor(index / 6)] >> (5 - (index % 6))) & 1;

function requireBits(bits: number, size: number, sextets: Uint8Array): void {
  const wanted = Math.ceil(bits / 6);
  if (sextets.length !== wanted)
    throw badInput(`${size} vertices need ${wanted} more characters, not ${sextets.length}`);
}

function addArcs(builder: GraphBuilder, size: number, sextets: Uint8Array): void {
  requireBits(size * size, size, sextets);
  builder.listsBothWays = true;
  for (let index = 0; index < size * size; index++)
    if (bitAt(sextets, index)) builder.addEdge(String(Math.floor(index / size)), String(index % size));
}

function addDense(builder: GraphBuilder, size: number, sextets: Uint8Array): void {
  requireBits((size * (size - 1)) / 2, size, sextets);
  for (let b = 1, index = 0; b < size; b++) {
    for (let a = 0; a < b; a++) if (bitAt(sextets, index++)) builder.addEdge(String(a), String(b));
  }
}

function addSparse(builder: GraphBuilder, size: number, sextets: Uint8Array): void {
  const width = 32 - Math.clz32(Math.max(0, size - 1));
  for (let index = 0, vertex = 0; index + 1 + width <= sextets.length * 6; ) {
    vertex += bitAt(sextets, index++);
    let other = 0;
    for (let bit = 0; bit < width; bit++) other = other * 2 + bitAt(sextets, index++);
    if (other > vertex) vertex = other;
    else if (vertex < size) builder.addEdge(String(other), String(vertex));
  }
}

function readLine(line: string, builder: GraphBuilder): void {
  if (line.startsWith(";")) throw badInput("incremental sparse6 is not read: convert it with nauty's copyg");
  const add = line.startsWith(":") ? addSparse : line.startsWith("&") ? addArcs : addDense;
  const body = line.slice(Number(add !== addDense));
  const stray = /[^?-~]/.exec(body);
  if (stray) throw badInput(`${quote(stray[0])} is no character of graph6`);
  const [size, sextets] = splitSize(Uint8Array.from(body, (mark) => mark.charCodeAt(0) - BIAS));
  builder.declare(size, 0);
  builder.direction = add === addArcs ? "digraph" : "only edges";
  add(builder, size, sextets);
}

export const readGraph6: Reader = (text, builder) => {
  const lines = text
    .split(/\r*\n|\r/)
    .map((line, index) => ({ text: line.replace(GRAPH6_HEADER, "").trim(), number: index + 1 }));
  const graphs = lines.filter((line) => line.text);
  if (graphs.length !== 1) throw badInput(`the text holds ${graphs.length} graphs, where one is needed`);
  try {
    readLine(graphs[0].text, builder);
  } catch (error) {
    if (!(error instanceof TourcountError) || error.code !== "bad-input") throw error;
    throw lines.length > 2 ? faultAt(graphs[0], error.message) : error;
  }
};

const NAMES = range(63).map(String);

/** A sound line of plain graph6 with a size of one character, without a builder. Undefined for any other. */
export function quickGraph6(line: string): NamedGraph | undefined {
  const size = line.charCodeAt(0) - BIAS;
  if (!/^[@-}][?-~]*$/.test(line) || line.length !== 1 + Math.ceil((size * (size - 1)) / 12)) return undefined;
  const names = NAMES.slice(0, size);
  const neighbours = names.map((): number[] => []);
  for (let b = 1, index = 6; b < size; b++) {
    for (let a = 0; a < b; a++, index++) {
      if (!(((line.charCodeAt(Math.floor(index / 6)) - BIAS) >> (5 - (index % 6))) & 1)) continue;
      neighbours[a].push(b);
      neighbours[b].push(a);
    }
  }
  return { names, neighbours, dropped: [] };
}
