// Graphs as a stranger's file would give them: in no helpful order, and with no board to lean on.

import { grouped } from "../src/base/grouped.js";
import { chunks, pairsOf, range } from "../src/base/lists.js";
import { seededRandom, shuffled } from "../src/base/random.js";
import { lcf, namedGraph } from "../src/compare/graphs.js";
import { edgesOf } from "../src/graph/graph.js";
import { moveGraph } from "../src/index.js";
import { duration } from "../src/render/figures.js";
import { sideBySide, table, tourcount } from "./measure.js";

export type Edges = readonly (readonly unknown[])[];

export const boardEdges = (board: string, piece: string): Edges => edgesOf(moveGraph({ board, piece }).neighbours);

export const namedEdges = (name: string): Edges => [...(namedGraph(name)?.edges ?? [])];

function listOf(lines: Edges, vertices: readonly unknown[]): string {
  const numbers = new Map([...new Set(vertices)].map((vertex, number) => [vertex, number]));
  return lines.map((edge) => `${edge.map((vertex) => numbers.get(vertex)).join(" ")}\n`).join("");
}

/** Vertices are numbered from 0 as they first appear, so shuffling the lines shuffles them. */
export function shuffledList(edges: Edges): string {
  const lines = shuffled(edges, seededRandom(1));
  return listOf(lines, lines.flat());
}

/** Vertices are numbered from 0 in the order of the edges that leave them. */
export const orderedList = (edges: Edges): string => listOf(edges, [...edges.map(([from]) => from), ...edges.flat()]);

/** A ring with a random chord at each vertex. */
export function randomCubic(order: number): Edges {
  const chords = chunks(shuffled(range(order), seededRandom(order)), 2);
  const isChord = ([a, b]: number[]): boolean => ![1, order - 1].includes(Math.abs(a - b));
  return [...range(order).map((vertex) => [vertex, (vertex + 1) % order]), ...chords.filter(isChord)];
}

export const randomGraph = (order: number, edges: number): Edges =>
  shuffled(pairsOf(range(order)), seededRandom(order)).slice(0, edges);

export function shuffledGraphs(rounds: number): string {
  const graphs: [string, string, Edges][] = [
    ["the 5-cube", "--closed", namedEdges("hypercube:5")],
    ["the Foster graph", "--closed", lcf([17, -9, 37, -37, 9, -17], 15)],
    ["the 14x14 grid", "--closed", boardEdges("14x14", "wazir")],
    ["the knight's graph of 8x8", "--closed", boardEdges("8x8", "knight")],
    ["square sums to 63", "--open --undirected", namedEdges("square-sums:63")],
  ];
  const rows = graphs.map(([name, flags, edges]) => {
    const [run] = sideBySide(
      [tourcount(`count - --graph edges --no-arcs ${flags} --quiet`, shuffledList(edges))],
      rounds,
    );
    return [name, `\`${flags}\``, grouped(BigInt(run.stdout)), duration(run.seconds)];
  });
  return table(["graph", "flags", "count", "time"], rows);
}
