// The one typed boundary to the multi-path kernel: pointers and stale views stay in here.

import { overLimit } from "../../base/errors.js";
import { grouped } from "../../base/grouped.js";
import { range } from "../../base/lists.js";
import { instantiate, newMemory } from "../../host/wasm.js";
import type { Workspace } from "../../host/workspace.js";
import type { CycleGraph } from "./cycle-graph.js";

export const MOST_MULTIPATH_VERTICES = 30_000;

const STATUSES = ["paused", "done", "overflow", "no room", "list full"] as const;
const [TWISTED, DEAD] = [1, 2];
const EDGE_WORDS = 4;
const EXCHANGE_BYTES = 2 ** 21;
const MOST_BYTES = 3 * 2 ** 30;

interface Exports {
  memory: WebAssembly.Memory;
  reserve(vertices: number, edges: number, exchangeBytes: number): number;
  exchangeAddress(): number;
  arrange(wantsOdd: boolean, takesForced: boolean, limbs: number, bytes: number, memoBytes: number): number;
  setRivals(count: number): void;
  seed(value: number): void;
  dropFailingEdges(mostTrials: number): number;
  growOrder(): number;
  begin(edges: number, isListed: boolean): void;
  run(mostNodes: number): number;
  totalAddress(): number;
  takeListed(): number;
  nodeCount(): number;
  treeCovered(): number;
  listBranches(edges: number): number;
  probe(edges: number, descents: number): number;
}

/** How the search goes about a graph. None of it changes a count. */
export interface Strategy {
  /** All the vertices, in the order in which they are settled. */
  order: ArrayLike<number>;
  /** Of so many first unsettled vertices, the one with the fewest ways is next. */
  rivals: number;
}

/** For comparisons and tests. Neither changes a count. */
export interface MultipathSwitches {
  memoBytes?: number;
  takesForced?: boolean;
}

/** `bytes` is for the stack and the memo. */
export type MultipathSettings = MultipathSwitches & { bytes: number };

export class MultipathKernel {
  readonly #wasm = instantiate<Exports>("multipath", "shipped", newMemory());
  #graph: CycleGraph = { order: 0, edges: [] };
  #edges = 0;
  #arrangement: [Strategy, MultipathSettings] | undefined;
  #limbs = 1;
  #begun: readonly number[] = [];
  /** The caller's name for what is arranged, by which it can tell whether the memo is still its own. */
  id: unknown;

  #edgeWords(): Uint16Array {
    return new Uint16Array(this.#wasm.memory.buffer, this.#edges, EDGE_WORDS * this.#graph.edges.length);
  }

  #exchange<View>(Kind: new (buffer: ArrayBuffer, offset: number, length: number) => View, length: number): View {
    return new Kind(this.#wasm.memory.buffer, this.#wasm.exchangeAddress(), length);
  }

  #give(edges: readonly number[]): number {
    this.#exchange(Uint32Array, edges.length).set(edges);
    return edges.length;
  }

  /** `dead` edges are known to be in no cycle. */
  load(graph: CycleGraph, dead: readonly number[] = []): void {
    if (graph.order > MOST_MULTIPATH_VERTICES)
      throw overLimit(`the multipath engine takes ${grouped(MOST_MULTIPATH_VERTICES)} vertices at most`);
    this.#graph = graph;
    this.#edges = this.#wasm.reserve(graph.order, graph.edges.length, EXCHANGE_BYTES);
    if (!this.#edges) throw overLimit("there is no memory for the graph");
    this.#limbs = 1;
    this.id = undefined;
    const words = this.#edgeWords().fill(0);
    graph.edges.forEach((edge, index) => {
      words[EDGE_WORDS * index] = edge[0];
      words[EDGE_WORDS * index + 1] = edge[1];
    });
    for (const index of graph.twisted ?? []) words[EDGE_WORDS * index + 2] |= TWISTED;
    for (const index of dead) words[EDGE_WORDS * index + 2] |= DEAD;
  }

  /** Forgets the memo. False if forced edges alone show that there is no cycle. */
  arrange(strategy: Strategy, settings: MultipathSettings): boolean {
    const { takesForced = true, memoBytes = MOST_BYTES } = settings;
    this.#arrangement = [strategy, settings];
    this.#exchange(Uint16Array, this.#graph.order).set(strategy.order);
    this.#wasm.setRivals(strategy.rivals);
    const wantsOdd = this.#graph.twisted !== undefined;
    return Boolean(
      this.#wasm.arrange(wantsOdd, takesForced, this.#limbs, Math.min(settings.bytes, MOST_BYTES), memoBytes),
    );
  }

  /** The edges whose trial fails, or undefined if that leaves no cycle. The graph must then be arranged again. */
  failingEdges(mostTrials: number): number[] | undefined {
    return this.#wasm.dropFailingEdges(mostTrials) ? this.deadEdges : undefined;
  }

  #edgesWith(word: number, bits: number): number[] {
    const words = this.#edgeWords();
    return range(this.#graph.edges.length).filter((index) => words[EDGE_WORDS * index + word] & bits);
  }

  get deadEdges(): number[] {
    return this.#edgesWith(2, DEAD);
  }

  /** Those that forced edges have led to, if no search has begun since the graph was loaded. */
  get takenEdges(): number[] {
    return this.#edgesWith(3, 0xffff);
  }

  /** A greedy order from a random start, with the sum of its frontiers' squares. */
  growOrder(seed: number): { order: Uint16Array; spread: number } {
    this.#wasm.seed(seed);
    const spread = this.#wasm.growOrder();
    return { order: this.#exchange(Uint16Array, this.#graph.order).slice(), spread };
  }

  /** Since the kernel was made. */
  get nodes(): number {
    return this.#wasm.nodeCount();
  }

  /** What the search so far would have taken with no memo. */
  get treeCovered(): number {
    return this.#wasm.treeCovered();
  }

  /** Begins on the cycles that contain these edges. */
  begin(edges: readonly number[], isListed = false): void {
    this.#begun = edges;
    this.#wasm.begin(this.#give(edges), isListed);
  }

  /** A count that outgrows its limbs starts again with more. */
  run(mostNodes: number): "paused" | "done" | "list full" {
    const status = STATUSES[this.#wasm.run(Math.min(mostNodes, 2 ** 60))];
    if (status === "no room") throw overLimit("the search is too deep for the memory that a thread has");
    if (status !== "overflow") return status;
    this.#limbs *= 2;
    this.arrange(...(this.#arrangement as [Strategy, MultipathSettings]));
    this.begin(this.#begun);
    return "paused";
  }

  /** Once the search is done. */
  get total(): bigint {
    const limbs = new BigUint64Array(this.#wasm.memory.buffer, this.#wasm.totalAddress(), this.#limbs);
    return limbs.reduceRight((total, limb) => (total << 64n) | limb, 0n);
  }

  /** The cycles listed since the last call, end to end, each as its edges. They are good until the next call. */
  takeListed(): Uint32Array {
    return this.#exchange(Uint32Array, this.#wasm.takeListed() * this.#graph.order);
  }

  /** Longer lists of edges, whose cycles are those of this one, each once. Undefined if there is no vertex left to settle. */
  branches(edges: readonly number[]): number[][] | undefined {
    const ways = this.#wasm.listBranches(this.#give(edges));
    if (ways < 0) return undefined;
    const pairs = this.#exchange(Uint32Array, 2 * ways);
    return range(ways).map((way) => [...edges, ...new Set(pairs.subarray(2 * way, 2 * way + 2))]);
  }

  /** Knuth's estimate of the nodes that these edges' search would take with no memo. */
  probe(edges: readonly number[], descents: number): number {
    this.#wasm.seed(1);
    return this.#wasm.probe(this.#give(edges), descents);
  }
}

/** Lends a kernel for as long as `work` takes. */
export function* withKernel<Yield, T>(
  workspace: Workspace,
  work: (kernel: MultipathKernel) => Generator<Yield, T>,
): Generator<Yield, T> {
  const kernel = workspace.take<MultipathKernel>("multipath") ?? new MultipathKernel();
  try {
    return yield* work(kernel);
  } finally {
    workspace.keep("multipath", kernel);
  }
}
