// The cycles themselves, each as the numbers of its edges: all of them, one, or some at random.

import type { Pausable, Priced } from "../../base/events.js";
import { range } from "../../base/lists.js";
import type { RandomStream } from "../../base/random.js";
import type { Workspace } from "../../host/workspace.js";
import type { CycleGraph } from "./cycle-graph.js";
import { MultipathKernel, withKernel } from "./kernel.js";
import type { MultipathPart } from "./plan.js";
import { nodeCostOf, rootOf, TRIAL_SETTINGS } from "./root.js";

const NODES_A_PAUSE = 4096;
const ORDERS_TO_LIST = 8;

/** Batches of cycles, end to end, each good until the next. Some are empty, so that the caller can give up. */
export const everyCycle = (graph: CycleGraph, workspace: Workspace): Generator<Uint32Array, void> =>
  withKernel(workspace, function* (kernel) {
    const [order] = rootOf(graph, kernel, ORDERS_TO_LIST).orders;
    if (!order) return;
    kernel.arrange({ order, rivals: 3 }, TRIAL_SETTINGS);
    kernel.begin([], true);
    for (let isDone = false; !isDone; yield kernel.takeListed()) isDone = kernel.run(NODES_A_PAUSE) === "done";
  });

/** A count with no race, or undefined if it takes more nodes. */
export const briefCount = (graph: CycleGraph, workspace: Workspace, mostNodes: number): Pausable<bigint | undefined> =>
  withKernel(workspace, function* (kernel) {
    const [order] = rootOf(graph, kernel, 2).orders;
    if (!order) return 0n;
    kernel.arrange({ order, rivals: 1 }, TRIAL_SETTINGS);
    kernel.begin([]);
    yield;
    return kernel.run(mostNodes) === "done" ? kernel.total : undefined;
  });

/** Restarts take these in turn. */
const RIVALS = [1, 30_000, 8];
/** The first restarts are as long as this many descents, and each is longer than the last. */
const [FIRST_DESCENTS, GROWTH] = [4, 1.15];

/** One cycle, or undefined once a search has shown that there is none. A bad order can take for ever, so it restarts. */
export const someCycle = (graph: CycleGraph, workspace: Workspace): Priced<Uint32Array | undefined> =>
  withKernel(workspace, function* (kernel) {
    const { orders } = rootOf(graph, kernel);
    for (let restart = 0; orders.length > 0; restart++) {
      const rivals = RIVALS[restart % RIVALS.length];
      const round = Math.floor(restart / RIVALS.length);
      const order = rivals === 1 ? orders[round % orders.length] : kernel.growOrder(restart).order;
      kernel.arrange({ order, rivals }, { ...TRIAL_SETTINGS, memoBytes: 2 ** 28 });
      kernel.begin([], true);
      const limit = kernel.nodes + (1000 + FIRST_DESCENTS * graph.order) * GROWTH ** restart;
      while (kernel.nodes < limit) {
        const isDone = kernel.run(NODES_A_PAUSE / 4) === "done";
        const listed = kernel.takeListed();
        if (listed.length > 0) return listed.slice(0, graph.order);
        if (isDone) return undefined;
        yield (NODES_A_PAUSE / 4) * nodeCostOf(graph);
      }
    }
    return undefined;
  });

/** So many of the largest graph's cycles fit one list. */
const MOST_TO_LIST = 16n;
const MOST_KEPT_BRANCHES = 10_000;

interface Branch {
  edges: number[];
  count: bigint;
  branches?: Branch[];
}

/** Draws cycles evenly, by taking each branch in proportion to its count. The memo makes all but the first count quick. */
export class CycleDrawer {
  readonly #kernel = new MultipathKernel();
  readonly #root: Branch = { edges: [], count: 0n };
  #keptBranches = 0;

  private constructor(readonly graph: CycleGraph) {}

  static *open(graph: CycleGraph, part: MultipathPart, bytes: number): Pausable<CycleDrawer> {
    const drawer = new CycleDrawer(graph);
    drawer.#kernel.load(graph, part.dead);
    if (drawer.#kernel.arrange(part, { bytes })) drawer.#root.count = yield* drawer.#count([]);
    return drawer;
  }

  get total(): bigint {
    return this.#root.count;
  }

  *#count(edges: number[]): Pausable<bigint> {
    this.#kernel.begin(edges);
    while (this.#kernel.run(4 * NODES_A_PAUSE) !== "done") yield;
    return this.#kernel.total;
  }

  /** There must be some. */
  *draw(random: RandomStream): Pausable<Uint32Array> {
    const kernel = this.#kernel;
    let at = this.#root;
    while (at.count > MOST_TO_LIST) {
      const branches = at.branches ?? [];
      for (const edges of at.branches ? [] : (kernel.branches(at.edges) ?? []))
        branches.push({ edges, count: yield* this.#count(edges) });
      if (!at.branches && this.#keptBranches++ < MOST_KEPT_BRANCHES) at.branches = branches;
      at = random.pickByCount(branches, at.count);
    }
    kernel.begin(at.edges, true);
    while (kernel.run(4 * NODES_A_PAUSE) !== "done") yield;
    const start = random.pick(range(Number(at.count))) * this.graph.order;
    return kernel.takeListed().slice(start, start + this.graph.order);
  }
}
