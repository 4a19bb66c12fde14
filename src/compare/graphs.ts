// The graphs of the published table that are no boards, from their constructions. A row names one as "hypercube:4".

import { pairsOf, product, range } from "../base/lists.js";
import type { GraphData, VertexName } from "../read/graph/read.js";

/** Two vertices, and any weight. */
type Pair = VertexName[];

/** The graph on some things, where two are adjacent if they pass the test. */
const graphOn = <T>(things: T[], areAdjacent: (a: T, b: T) => boolean): Pair[] =>
  pairsOf(things)
    .filter(([a, b]) => areAdjacent(a, b))
    .map(([a, b]) => [String(a), String(b)]);

/** Lederberg, Coxeter and Frucht's notation: a ring, with a chord from each vertex. */
export function lcf(chords: number[], repeats: number): Pair[] {
  const order = chords.length * repeats;
  return range(order).flatMap((vertex): Pair[] =>
    [1, chords[vertex % chords.length]].map((step) => [vertex, (vertex + step + order) % order]),
  );
}

/** Three copies of the order below, which share their corners. */
function gasket(order: number, row = 0, col = 0): Pair[] {
  const half = 2 ** (order - 2);
  if (order === 1)
    return graphOn(
      [
        [row, col],
        [row + 1, col],
        [row, col + 1],
      ],
      () => true,
    );
  return [...gasket(order - 1, row, col), ...gasket(order - 1, row + half, col), ...gasket(order - 1, row, col + half)];
}

/** The knight's moves that go anticlockwise round the board's centre, which is the origin. */
function whirlingMoves(rows: number, cols: number): number[][][] {
  const squares = product([range(rows), range(cols)]).map(([row, col]) => [2 * row - rows + 1, 2 * col - cols + 1]);
  return product([squares, squares]).filter(([[x, y], [u, v]]) => Math.abs((x - u) * (y - v)) === 8 && x * v > y * u);
}

/** A move weighs 1 if it crosses one ray from the centre, so that a tour weighs its coils. The columns must be even. */
const coils = (rows: number, cols: number): Pair[] =>
  whirlingMoves(rows, cols).map(([from, to]) => [String(from), String(to), Number(from[1] < 0 && to[1] > 0)]);

/** A knight's move from each square of one colour, and a wazir's from the other. */
function knightAndWazir(rows: number, cols: number): Pair[] {
  const squares = product([range(rows), range(cols)]);
  return product([squares, squares])
    .filter(([[x, y], [u, v]]) => (x - u) ** 2 + (y - v) ** 2 === ((x + y) % 2 ? 1 : 5))
    .map(([from, to]) => [String(from), String(to)]);
}

const CONSTRUCTIONS: Record<string, (...sizes: number[]) => Pair[]> = {
  hypercube: (bits) => graphOn(range(2 ** bits), (a, b) => ((a ^ b) & ((a ^ b) - 1)) === 0),
  multipartite: (...sizes) =>
    graphOn(
      sizes.flatMap((size, part) => range(size).map((index) => [part, index])),
      (a, b) => a[0] !== b[0],
    ),
  dodecahedron: () => lcf([10, 7, 4, -4, -7, 10, -4, 7, -7, 4], 2),
  "truncated-octahedron": () => lcf([3, -7, 7, -3], 6),
  triangular: (side) =>
    graphOn(
      product([range(side), range(side)]).filter(([i, j]) => i + j < side),
      (a, b) => ["1,0", "0,1", "1,-1"].includes(`${b[0] - a[0]},${b[1] - a[1]}`),
    ),
  sierpinski: (order) => gasket(order),
  whirling: (side) => whirlingMoves(side, side).map(([from, to]) => [String(from), String(to)]),
  coils,
  "knight-and-wazir": knightAndWazir,
  "square-sums": (last) => graphOn(range(last + 1).slice(1), (a, b) => Number.isInteger(Math.sqrt(a + b))),
};

/** Undefined for a board. */
export function namedGraph(name: string): GraphData | undefined {
  const [kind, sizes = ""] = name.split(":");
  return Object.hasOwn(CONSTRUCTIONS, kind)
    ? { edges: CONSTRUCTIONS[kind](...sizes.split(",").map(Number)) }
    : undefined;
}
