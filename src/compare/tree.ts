// The search tree of a backtracking plan: run for its count, tallied by the checked kernel, or estimated by probes.

import { bigSum, range, sum } from "../base/lists.js";
import { backtrackKernel, type PathProblem } from "../engine/backtrack/kernel.js";
import type { BacktrackPart } from "../engine/backtrack/plan.js";
import { RULES, type Rule } from "../engine/backtrack/rules.js";
import { pathProblemOf } from "../engine/backtrack/searches.js";
import type { Build } from "../host/wasm.js";
import type { Workspace } from "../host/workspace.js";
import { subtotalOf } from "../measure/formula.js";
import type { Tree } from "../render/rows.js";
import type { Plan } from "../run/plan.js";

const PROBES = 20_000;

interface Stage {
  problem: PathProblem;
  weight: bigint;
  paths: number[][];
}

/** A search's shards come together, and share a memo as they do in a count on one thread. */
function stagesOf(plan: Plan): Stage[][] {
  return (plan.parts as BacktrackPart[]).map(({ term, searches, shards }) =>
    searches.map((search, index) => ({
      problem: pathProblemOf({ term }, search),
      weight: BigInt(search.weight),
      paths: shards.filter((shard) => shard.search === index).map(({ path }) => path),
    })),
  );
}

export class Strategy {
  readonly #stages: Stage[][];
  /** Of the last run, finished or not. */
  nodes = 0;

  constructor(
    readonly plan: Plan,
    readonly rules: readonly Rule[],
    readonly squares: number,
    readonly workspace: Workspace,
  ) {
    this.#stages = stagesOf(plan);
  }

  /** The count, or undefined if it takes more than `nodeLimit` nodes. */
  run(build: Build, nodeLimit = Infinity): bigint | undefined {
    const kernel = backtrackKernel(this.workspace, build);
    this.nodes = 0;
    const totals: bigint[] = [];
    for (const searches of this.#stages) {
      const counts: bigint[] = [];
      for (const { problem, weight, paths } of searches) {
        kernel.enter(problem);
        for (const path of paths) {
          const count = kernel.count(this.rules, path, Math.max(0, nodeLimit - this.nodes));
          this.nodes += kernel.nodes;
          if (count === undefined) return undefined;
          counts.push(count * weight);
        }
      }
      totals.push(bigSum(counts));
    }
    return subtotalOf(this.plan.formula, totals);
  }

  #treeOf(gather: () => void, runs: number): Tree {
    const kernel = backtrackKernel(this.workspace, "checked");
    kernel.takeStatistics();
    gather();
    const { nodesByRest, cuts } = kernel.takeStatistics();
    const nodesByDepth = range(this.squares).map((depth) => Math.round(nodesByRest[this.squares - 1 - depth] / runs));
    const meanCuts = Object.fromEntries(RULES.map((rule) => [rule, Math.round(cuts[rule] / runs)])) as Tree["cuts"];
    return { nodes: sum(nodesByDepth), nodesByDepth, cuts: meanCuts };
  }

  tally(): Tree {
    return this.#treeOf(() => this.run("checked"), 1);
  }

  /** Knuth's method. Probes cannot see the memo, so with that rule the estimate is high. */
  estimate(): Tree {
    const searches = this.#stages.flat();
    const probes = Math.ceil(PROBES / Math.max(1, sum(searches.map(({ paths }) => paths.length))));
    const kernel = backtrackKernel(this.workspace, "checked");
    return this.#treeOf(() => {
      for (const { problem, paths } of searches) {
        kernel.enter(problem);
        for (const path of paths) kernel.probe(this.rules, path, probes);
      }
    }, probes);
  }
}
