// Graphs that are awkward to plan for. Tests and `npm run bench -- waits` put every command to them.

import { pairsOf, product, range } from "../src/base/lists.js";
import { seededRandom } from "../src/base/random.js";
import { namedGraph } from "../src/compare/graphs.js";
import type { GraphOptions } from "../src/index.js";

const graphWhere = (order: number, isEdge: (a: number, b: number) => boolean): GraphOptions => ({
  graph: { edges: pairsOf(range(order)).filter(([a, b]) => isEdge(a, b)) },
});

const digraphWhere = (order: number, isArc: (a: number, b: number) => boolean): GraphOptions => ({
  graph: {
    edges: product([range(order), range(order)]).flatMap(([a, b]) => (a !== b && isArc(a, b) ? [[a, b] as const] : [])),
    arcs: true,
  },
});

const ring = (order: number): GraphOptions => ({
  graph: { edges: range(order).map((vertex) => [vertex, (vertex + 1) % order]) },
});

function paley(prime: number): GraphOptions {
  const squares = new Set(range(prime).map((root) => (root * root) % prime));
  return graphWhere(prime, (a, b) => squares.has(b - a));
}

function withChance(chance: number): () => boolean {
  const random = seededRandom(1);
  return () => random() < chance;
}

/** A knight's move from a dark square, and a wazir's from a light one. */
const knightThenWazir = (side: number): GraphOptions =>
  digraphWhere(side * side, (a, b) => {
    const [rows, cols] = [Math.floor(a / side) - Math.floor(b / side), (a % side) - (b % side)];
    return rows * rows + cols * cols === ((Math.floor(a / side) + (a % side)) % 2 === 0 ? 5 : 1);
  });

export const ZOO: Record<string, () => GraphOptions> = {
  "the complete graph on 26 vertices": () => graphWhere(26, () => true),
  "the complete graph on 30": () => graphWhere(30, () => true),
  "the complete graph on 40": () => graphWhere(40, () => true),
  "the complete graph on 100": () => graphWhere(100, () => true),
  "the complete graph on 400": () => graphWhere(400, () => true),
  "the complete bipartite graph on 60": () => graphWhere(60, (a, b) => (a + b) % 2 === 1),
  "a random half of the edges on 60": () => graphWhere(60, withChance(0.5)),
  "a random twentieth of the edges on 300": () => graphWhere(300, withChance(0.05)),
  "the Paley graph on 29": () => paley(29),
  "the Paley graph on 101": () => paley(101),
  "the rook's graph of 6x6": () => ({ board: "6x6", piece: "rook" }),
  "a ring of 150": () => ring(150),
  "a ring of 20,000": () => ring(20_000),
  "the wazir's 2x75 cylinder": () => ({ board: "2x75", piece: "wazir", topology: "cylinder" }),
  "the knight's 12x12 torus": () => ({ board: "12x12", topology: "torus" }),
  "the wazir's 12x12": () => ({ board: "12x12", piece: "wazir" }),
  "the 8-cube": () => ({ graph: namedGraph("hypercube:8") }),
  "knight and wazir by turns on 8x8": () => knightThenWazir(8),
  "a random digraph on 40": () => digraphWhere(40, withChance(0.3)),
};
