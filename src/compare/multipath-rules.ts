// What each rule of the multi-path engine is worth: its search with all of them, and without each.

import { range } from "../base/lists.js";
import { cycleGraphOf } from "../engine/multipath/cycle-graph.js";
import type { MultipathKernel, MultipathSwitches } from "../engine/multipath/kernel.js";
import type { MultipathPart } from "../engine/multipath/plan.js";
import { Trial as Search } from "../engine/multipath/trial.js";
import { subtotalOf } from "../measure/formula.js";
import type { Plan } from "../run/plan.js";
import type { Trial } from "./timing.js";

type Change = (part: MultipathPart) => Partial<MultipathPart> & MultipathSwitches;

export const MULTIPATH_VARIATIONS: Record<string, Change> = {
  "all its rules": () => ({}),
  "without forced edges": () => ({ takesForced: false }),
  "without its memo": () => ({ memoBytes: 0 }),
  "without failing edges": () => ({ dead: [] }),
  "without a narrow order": ({ order }) => ({ order: range(order.length), rivals: 1 }),
  "fewest ways first": ({ order }) => ({ rivals: order.length }),
};

const BYTES = 2 ** 29;
const NODES_A_LOOK = 20_000;

export function tryMultipath(plan: Plan, change: Change, limit: number, kernels: MultipathKernel[]): Trial {
  function run(seconds: number): Trial["timing"] {
    const start = performance.now();
    const elapsed = (): number => (performance.now() - start) / 1000;
    let [nodes, forecast, isDone] = [0, 0, true];
    const totals = (plan.parts as MultipathPart[]).map((part) => {
      const own = { ...part, ...change(part) };
      const root = { graph: cycleGraphOf(part.term), dead: own.dead, orders: [] };
      const search = new Search(kernels[0], root, own, part.shards, { ...own, bytes: BYTES });
      do search.runTo(search.nodes + NODES_A_LOOK);
      while (!search.isDone && elapsed() < seconds);
      nodes += search.nodes;
      forecast += search.forecast(kernels[1]);
      isDone &&= search.isDone;
      return search.count;
    });
    const count = isDone ? subtotalOf(plan.formula, totals) : null;
    return {
      count,
      nodes: forecast,
      seconds: elapsed() * (isDone ? 1 : forecast / nodes),
      margin: null,
      estimated: !isDone,
    };
  }
  return { timing: run(limit), limit, run: () => run(Infinity) };
}
