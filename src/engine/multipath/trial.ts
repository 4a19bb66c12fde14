// One strategy's search, run a little at a time, with a forecast of what all of it would take.

import { sum } from "../../base/lists.js";
import { type Case, WHOLE } from "./cases.js";
import type { MultipathKernel, MultipathSettings, Strategy } from "./kernel.js";
import { densityOf, type Root, TRIAL_SETTINGS } from "./root.js";

/** Knuth's estimate has a heavy tail, so a few descents fall short of the tree by about this factor. */
const PROBE_SHORTFALL = 4;
const VERTICES_IN_ALL_DESCENTS = 40_000;
/** A memo saves more as the search goes on, but never more than this power of the tree. */
const MOST_MEMO_POWER = 3;

export class Trial {
  #finishedCases = 0;
  #finishedTree = 0;
  #tree: number | undefined;
  /** Of the cases that are finished. */
  count = 0n;
  nodes = 0;

  constructor(
    readonly kernel: MultipathKernel,
    readonly root: Root,
    readonly strategy: Strategy,
    readonly cases: readonly Case[] = [WHOLE],
    readonly settings: MultipathSettings = TRIAL_SETTINGS,
  ) {
    kernel.load(root.graph, root.dead);
    kernel.arrange(strategy, settings);
    if (!this.isDone) kernel.begin(cases[0].edges);
  }

  get isDone(): boolean {
    return this.#finishedCases === this.cases.length;
  }

  /** The nodes that the search so far would have taken with no memo. */
  get treeCovered(): number {
    return this.#finishedTree + (this.isDone ? 0 : this.kernel.treeCovered);
  }

  /** Goes on until it has taken this many nodes in all. */
  runTo(nodes: number): void {
    const { kernel, cases } = this;
    while (!this.isDone && this.nodes < nodes) {
      const before = kernel.nodes;
      if (kernel.run(nodes - this.nodes) === "done") {
        this.#finishedTree += kernel.treeCovered;
        this.count += kernel.total * BigInt(cases[this.#finishedCases++].weight);
        if (!this.isDone) kernel.begin(cases[this.#finishedCases].edges);
      }
      this.nodes += kernel.nodes - before;
    }
  }

  /** The nodes that the whole search would take with no memo. `spare` is another kernel, for the probes. */
  tree(spare: MultipathKernel): number {
    if (this.isDone) return this.treeCovered;
    if (this.#tree === undefined) {
      spare.load(this.root.graph, this.root.dead);
      spare.arrange(this.strategy, { ...TRIAL_SETTINGS, takesForced: this.settings.takesForced });
      const { graph } = this.root;
      const descents = Math.ceil(VERTICES_IN_ALL_DESCENTS / graph.order / densityOf(graph) ** 2 / this.cases.length);
      this.#tree = PROBE_SHORTFALL * sum(this.cases.map(({ edges }) => spare.probe(edges, descents)));
    }
    return Math.max(this.#tree, 2 * Math.max(2, this.treeCovered));
  }

  /** The nodes of the whole search. The memo is taken to go on saving at the power that it has so far. */
  forecast(spare: MultipathKernel): number {
    if (this.isDone) return this.nodes;
    const covered = Math.max(2, this.treeCovered);
    const power = Math.min(MOST_MEMO_POWER, Math.max(1, Math.log(covered) / Math.log(this.nodes + 2)));
    return this.nodes * (this.tree(spare) / covered) ** (1 / power);
  }
}
