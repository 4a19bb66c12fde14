// What is done once for a graph, before any search: its failing edges are dropped, and narrow orders are grown.

import type { Pausable } from "../../base/events.js";
import { range, uniqueBy } from "../../base/lists.js";
import type { Edge } from "../../graph/graph.js";
import { adjacencyOf } from "../../graph/graph.js";
import { piecesOf } from "../../graph/order.js";
import type { Workspace } from "../../host/workspace.js";
import type { CycleGraph } from "./cycle-graph.js";
import type { MultipathKernel } from "./kernel.js";
import { withKernel } from "./kernel.js";

export interface Root {
  graph: CycleGraph;
  /** The edges that are known to be in no cycle. */
  dead: number[];
  /** The narrowest first. There is none if there is plainly no cycle. */
  orders: Uint16Array[];
}

/** A plan depends on the problem alone, so its trials have this much, whatever the machine. */
export const TRIAL_SETTINGS = { bytes: 2 ** 29, memoBytes: 2 ** 24 };

/** How many times more edges it has than a sparse graph. */
export const densityOf = ({ order, edges }: CycleGraph): number => Math.max(1, edges.length / order / 5);

/** In microseconds of a nominal core. It grows with the vertices, and in a dense graph with their degree. */
export const nodeCostOf = (graph: CycleGraph): number =>
  (0.2 + 0.0003 * Math.min(2000, graph.order)) * densityOf(graph);

const MOST_EDGE_TRIALS = 20_000;
const [MOST_ORDERS, LEAST_ORDERS] = [40, 4];
/** A large graph gets fewer orders, since each takes a time that grows with its edges. */
const EDGES_IN_ALL_ORDERS = 200_000;

/** Leaves the graph loaded. */
export function rootOf(graph: CycleGraph, kernel: MultipathKernel, mostOrders = MOST_ORDERS): Root {
  const plain = { order: range(graph.order), rivals: 1 };
  kernel.load(graph);
  const dead = kernel.arrange(plain, TRIAL_SETTINGS)
    ? kernel.failingEdges(MOST_EDGE_TRIALS / densityOf(graph))
    : undefined;
  if (!dead || !kernel.arrange(plain, TRIAL_SETTINGS)) return { graph, dead: [], orders: [] };
  const tries = Math.min(mostOrders, Math.max(LEAST_ORDERS, EDGES_IN_ALL_ORDERS / graph.edges.length));
  const grown = range(tries).map((seed) => kernel.growOrder(seed + 1));
  // Orders of the same spread are mostly mirror images.
  const distinct = uniqueBy(grown, ({ spread }) => String(spread)).sort((a, b) => a.spread - b.spread);
  return { graph, dead, orders: distinct.map(({ order }) => order) };
}

/** The edges that the root has taken, and those that it may still use, as far as it gets. */
export const conclusionsOn = (
  graph: CycleGraph,
  workspace: Workspace,
): Pausable<{ taken: number[]; open: number[]; isHopeless: boolean }> =>
  withKernel(workspace, function* (kernel) {
    const isHopeless = rootOf(graph, kernel, 1).orders.length === 0;
    kernel.arrange({ order: range(graph.order), rivals: 1 }, TRIAL_SETTINGS);
    const [taken, dead] = [kernel.takenEdges, new Set(kernel.deadEdges)];
    yield;
    const paths = adjacencyOf(
      graph.order,
      taken.map((index) => graph.edges[index]),
    );
    const pathOf = new Map(piecesOf(paths).flatMap((piece) => piece.map((vertex) => [vertex, piece] as const)));
    const isOpen = ([a, b]: Edge): boolean =>
      paths[a].length < 2 &&
      paths[b].length < 2 &&
      (pathOf.get(a) !== pathOf.get(b) || taken.length === graph.order - 1);
    return {
      taken,
      open: range(graph.edges.length).filter((index) => !dead.has(index) && isOpen(graph.edges[index])),
      isHopeless,
    };
  });
