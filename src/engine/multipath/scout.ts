// Sizes up a term for the multi-path engine, by racing a few strategies. The order matters by orders of magnitude, and
// no measure of it is as good as a short run. Most graphs that suit the engine are counted by the end of the race.

import type { Pausable } from "../../base/events.js";
import { lazy, leastBy, range } from "../../base/lists.js";
import type { Instance } from "../../graph/term.js";
import type { Workspace } from "../workspace.js";
import { type Case, symmetricCases } from "./cases.js";
import { cycleGraphOf } from "./cycle-graph.js";
import { MultipathKernel, type Strategy } from "./kernel.js";
import { type Root, rootOf } from "./root.js";
import { Trial } from "./trial.js";

/** In microseconds of the nominal core of engine/frontier/plan/prices.ts: a node, and more for each vertex of the graph. */
const [NODE_COST, VERTEX_COST] = [0.2, 0.0003];
/** The orders that race, by their ranks. Each round runs the best so many up to so many nodes. */
const RANKS = [0, 1, 3, 6, 10];
const ROUNDS = [
  { trials: 5, nodes: 1500 },
  { trials: 3, nodes: 6000 },
  { trials: 2, nodes: 16_000 },
  { trials: 1, nodes: 60_000 },
];
/** A search that is longer also tries the vertex with the fewest ways, among so many, and symmetry. */
const RIVALS = [8, 30_000];
const CHALLENGE_NODES = 30_000;
/** Forecasts are rough, so a challenger must look this much better. */
const CHALLENGE_MARGIN = 3;
const NODES_A_PAUSE = 20_000;

export class Scout {
  readonly root: Root;
  /** For probes, and whatever else must not disturb a trial. */
  readonly spare: MultipathKernel;
  readonly #kernels: MultipathKernel[] = [];
  readonly #idle = lazy(() => this.workspace.take<MultipathKernel[]>("multipath trials") ?? []);
  #best: Trial;

  constructor(
    readonly instance: Instance,
    readonly workspace: Workspace,
    usedOrders: readonly number[][] = [],
  ) {
    const graph = cycleGraphOf(instance.term);
    this.spare = this.#borrow();
    const root = rootOf(graph, this.spare);
    const fresh = root.orders.filter((own) => !usedOrders.some((used) => String(used) === String(own)));
    this.root = { ...root, orders: fresh.length > 0 ? fresh : root.orders };
    const [order] = this.root.orders;
    this.#best = order ? this.#trial({ order, rivals: 1 }) : this.#trial({ order: range(graph.order), rivals: 1 }, []);
  }

  #borrow(): MultipathKernel {
    this.#kernels.push(this.#idle().shift() ?? new MultipathKernel());
    return this.#kernels[this.#kernels.length - 1];
  }

  #trial(strategy: Strategy, cases?: Case[]): Trial {
    return new Trial(this.#borrow(), this.root, strategy, cases);
  }

  get best(): Trial {
    return this.#best;
  }

  get nodeCost(): number {
    return NODE_COST + VERTEX_COST * Math.min(2000, this.root.graph.order);
  }

  /** Of the whole count, by the best strategy so far. */
  get cost(): number {
    return Math.ceil(1 + this.nodeCost * this.#best.forecast(this.spare));
  }

  /** The first race, which takes a few hundredths of a second. */
  *race(): Pausable<void> {
    this.#best.runTo(ROUNDS[0].nodes);
    if (this.#best.isDone) return;
    const others = RANKS.slice(1).flatMap((rank) => this.root.orders.slice(rank, rank + 1));
    let trials = [this.#best, ...others.map((order) => this.#trial({ order, rivals: 1 }))];
    for (const round of ROUNDS) {
      trials = trials.slice(0, round.trials);
      for (const trial of trials) {
        trial.runTo(round.nodes);
        this.#best = trial;
        if (trial.isDone) return;
        yield;
      }
      // All orders have trees of much the same size, and differ in what the memo saves.
      [this.#best] = trials.sort((a, b) => b.treeCovered - a.treeCovered);
    }
  }

  /** Tries the strategies that suit graphs where the memo saves little. */
  *challenge(): Pausable<void> {
    const { spare } = this;
    const score = (trial: Trial): number =>
      trial.isDone ? 0 : trial.forecast(spare) / (trial === this.#best ? CHALLENGE_MARGIN : 1);
    const pit = (challenger: Trial): void => {
      challenger.runTo(CHALLENGE_NODES);
      this.#best = leastBy([this.#best, challenger], score);
    };
    for (const rivals of RIVALS) {
      if (this.#best.isDone) return;
      pit(this.#trial({ order: this.#best.strategy.order, rivals }));
      yield;
    }
    if (this.#best.isDone) return;
    const { strategy } = this.#best;
    const cases = symmetricCases(this.instance, this.root, strategy.order, spare);
    if (cases) pit(this.#trial(strategy, cases));
  }

  /** Goes on with the best strategy until it has cost this much. */
  *runTo(cost: number): Pausable<void> {
    const nodes = cost / this.nodeCost;
    while (!this.#best.isDone && this.#best.nodes < nodes) {
      this.#best.runTo(Math.min(Math.ceil(nodes), this.#best.nodes + NODES_A_PAUSE));
      yield;
    }
  }

  release(): void {
    this.workspace.keep("multipath trials", [...this.#kernels.splice(0), ...this.#idle()]);
  }
}
