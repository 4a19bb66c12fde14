// Sizes up a term for the multi-path engine, by racing a few strategies. The order matters by orders of magnitude, and
// no measure of it is as good as a short run. Most graphs that suit the engine are counted by the end of the race.

import type { Budget } from "../../base/budget.js";
import type { Pausable } from "../../base/events.js";
import { lazy, leastBy, range } from "../../base/lists.js";
import type { Reduction } from "../../graph/term.js";
import type { Workspace } from "../../host/workspace.js";
import { type Case, symmetricCases } from "./cases.js";
import { cycleGraphOf } from "./cycle-graph.js";
import { MultipathKernel, type Strategy } from "./kernel.js";
import { nodeCostOf, type Root, rootOf } from "./root.js";
import { Trial } from "./trial.js";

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
const [NODES_A_PAUSE, MOST_COST_A_PAUSE] = [20_000, 50_000];
/** In microseconds, for each edge. */
const ROOT_COST = 20;
/** In microseconds, for each node. */
const WEIGHING_COST = 0.1;

export class Race {
  readonly root: Root;
  /** For probes, and whatever else must not disturb a trial. */
  readonly spare: MultipathKernel;
  readonly #kernels: MultipathKernel[] = [];
  readonly #idle = lazy(() => this.workspace.take<MultipathKernel[]>("multipath trials") ?? []);
  #best: Trial;

  constructor(
    readonly reduction: Reduction,
    readonly workspace: Workspace,
    readonly budget: Budget,
    usedOrders: readonly number[][] = [],
  ) {
    const graph = cycleGraphOf(reduction.term);
    this.spare = this.#borrow();
    const root = rootOf(graph, this.spare);
    budget.spend(ROOT_COST * graph.edges.length);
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
    return nodeCostOf(this.root.graph);
  }

  /** Whether the race has done all the work itself. It weighs no tour. */
  get hasCounted(): boolean {
    return this.#best.isDone && !this.reduction.term.weights;
  }

  /** Of the whole count, by the best strategy so far. To weigh tours is to list them, in which a memo saves little. */
  get cost(): number {
    if (this.reduction.term.weights)
      return Math.ceil(1 + (this.nodeCost + WEIGHING_COST) * this.#best.tree(this.spare));
    return Math.ceil(1 + this.nodeCost * this.#best.forecast(this.spare));
  }

  #run(trial: Trial, nodes: number): void {
    const before = trial.nodes;
    trial.runTo(Math.min(nodes, before + Math.ceil(MOST_COST_A_PAUSE / this.nodeCost)));
    this.budget.spend((trial.nodes - before) * this.nodeCost);
  }

  /** The first rounds, which take a few hundredths of a second. */
  *heats(): Pausable<void> {
    this.#run(this.#best, ROUNDS[0].nodes);
    if (this.#best.isDone || this.budget.left === 0) return;
    const others = RANKS.slice(1).flatMap((rank) => this.root.orders.slice(rank, rank + 1));
    let trials = [this.#best, ...others.map((order) => this.#trial({ order, rivals: 1 }))];
    for (const round of ROUNDS) {
      trials = trials.slice(0, round.trials);
      for (const trial of trials) {
        this.#run(trial, round.nodes);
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
      this.#run(challenger, CHALLENGE_NODES);
      this.#best = leastBy([this.#best, challenger], score);
    };
    for (const rivals of RIVALS) {
      if (this.#best.isDone || this.budget.left === 0) return;
      pit(this.#trial({ order: this.#best.strategy.order, rivals }));
      yield;
    }
    if (this.#best.isDone) return;
    const { strategy } = this.#best;
    const cases = symmetricCases(this.reduction, this.root, strategy.order, spare);
    if (cases) pit(this.#trial(strategy, cases));
  }

  /** Goes on with the best strategy until it has cost this much. */
  *runTo(cost: number): Pausable<void> {
    const nodes = cost / this.nodeCost;
    while (!this.#best.isDone && this.#best.nodes < nodes && this.budget.left > 0) {
      this.#run(this.#best, Math.min(Math.ceil(nodes), this.#best.nodes + NODES_A_PAUSE));
      yield;
    }
  }

  release(): void {
    this.workspace.keep("multipath trials", [...this.#kernels.splice(0), ...this.#idle()]);
  }
}
