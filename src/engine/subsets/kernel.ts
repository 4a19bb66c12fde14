// A dense graph gives backtracking nothing to prune, and its memo would hold every subset of vertices.
// This fills that table in order instead, and only as far as the middle.

import { binomial } from "../../base/binomial.js";
import { range } from "../../base/lists.js";
import type { Adjacency } from "../../graph/graph.js";
import { adjacencyOf } from "../../graph/graph.js";
import type { Term } from "../../graph/term.js";
import { growTo, instantiate, newMemory } from "../../host/wasm.js";
import type { Workspace } from "../../host/workspace.js";

/** A cycle may have one more, as it is cut at a vertex. */
export const MOST_PATH_VERTICES = 25;
/** In microseconds, for each subset that is reached. */
const SUBSET_COST = 0.04;

interface Exports {
  memory: WebAssembly.Memory;
  begin(vertices: number): void;
  setNeighbours(vertex: number, set: number): void;
  seedLayer(layer: number, starts: number): void;
  extend(from: number, to: number, size: number): void;
  join(lower: number, upper: number, size: number): number;
  layersAddress(): number;
}

type Shape = Pick<Term, "order" | "ends">;

export const pathOrderOf = ({ order, ends }: Shape): number => order - Number(ends.length === 0);

function layerBytesOf(term: Shape): number {
  const order = pathOrderOf(term);
  const size = Math.ceil(order / 2);
  return 4 * size * binomial(order, size);
}

const layersOf = ({ ends }: Shape): number => (ends.length === 2 ? 3 : 2);

export const subsetsCost = (term: Shape): number =>
  Math.ceil(2 ** (pathOrderOf(term) - 1) * SUBSET_COST * (layersOf(term) - 1));

export const countBySubsets = (term: Term, workspace: Workspace): bigint =>
  countOnAdjacency(adjacencyOf(term.order, term.edges), term.ends, workspace);

const setOf = (vertices: readonly number[]): number => vertices.reduce((bits, vertex) => bits | (1 << vertex), 0);

export function countOnAdjacency(adjacency: Adjacency, ends: number[][], workspace: Workspace): bigint {
  const term = { order: adjacency.length, ends };
  const kernel = workspace.shared("subsets", () => instantiate<Exports>("subsets", "shipped", newMemory()));
  const [order, bytes] = [pathOrderOf(term), layerBytesOf(term)];
  growTo(kernel.memory, kernel.layersAddress() + layersOf(term) * bytes);
  const neighbours = adjacency.map(setOf);
  kernel.begin(order);
  for (const vertex of range(order)) kernel.setNeighbours(vertex, neighbours[vertex]);
  const [first = neighbours[order], last] = ends.map(setOf);

  /** Two layers take turns, so that the last is `final`. */
  const sweep = (starts: number, size: number, final: number, other: number): void => {
    const layerAt = (own: number): number => ((size - own) % 2 === 0 ? final : other) * bytes;
    kernel.seedLayer(layerAt(1), starts);
    for (let own = 1; own < size; own++) kernel.extend(layerAt(own), layerAt(own + 1), own);
  };
  const half = order >> 1;
  sweep(last ?? first, order - half, 0, 1);
  if (last !== undefined) sweep(first, half, 1, 2);
  const total = kernel.join(last === undefined && order % 2 === 0 ? 0 : bytes, 0, half);
  const view = new DataView(kernel.memory.buffer);
  return (
    ((view.getBigUint64(total + 8, true) << 64n) | view.getBigUint64(total, true)) / (last === undefined ? 2n : 1n)
  );
}

export const subsetsBytes = (term: Term): number => layersOf(term) * layerBytesOf(term);
