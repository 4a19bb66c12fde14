// Times a backtracking part from small subtrees. Each is reached by weighted random steps,
// and stands for as many others as its chance of being picked is small.

import { sum } from "../../base/lists.js";
import { indexByWeight, seededRandom } from "../../base/random.js";
import type { Host } from "../../host/host.js";
import type { Workspace } from "../../host/workspace.js";
import type { PartEstimate } from "../engine.js";
import { allowedMoves } from "./completions.js";
import { backtrackKernel } from "./kernel.js";
import { type BacktrackPart, probeCost } from "./plan.js";
import type { Rule } from "./rules.js";
import { pathProblemOf } from "./searches.js";

/** In microseconds: large enough for the memo to earn its keep. */
const MOST_SUBTREE_COST = 15_000;
const MOST_SUBTREE_NODES = 4_000_000;
const LEAST_SAMPLES = 6;

function sampleOnce(part: BacktrackPart, rules: Rule[], workspace: Workspace, random: () => number): number {
  let standsFor = 1;
  const pick = <T extends { cost: number }>(choices: T[]): T => {
    const costs = choices.map(({ cost }) => cost);
    const choice = choices[indexByWeight(costs, random())];
    standsFor *= sum(costs) / choice.cost;
    return choice;
  };
  let { search, path, cost } = pick(part.shards);
  const paths = pathProblemOf(part, part.searches[search]);
  const [checked, shipped] = [backtrackKernel(workspace, "checked"), backtrackKernel(workspace, "shipped")];
  for (const kernel of [checked, shipped]) kernel.enter(paths);
  for (;;) {
    const start = performance.now();
    const isDone = cost <= MOST_SUBTREE_COST && shipped.count(rules, path, MOST_SUBTREE_NODES) !== undefined;
    const branches = allowedMoves(paths, path).map((vertex) => [...path, vertex]);
    if (isDone || branches.length === 0) return (standsFor * (performance.now() - start)) / 1000;
    ({ path, cost } = pick(branches.map((branch) => ({ path: branch, cost: probeCost(checked, branch, rules) }))));
  }
}

export async function estimateBacktrack(
  part: BacktrackPart,
  host: Host,
  rules: Rule[],
  deadline: number,
): Promise<PartEstimate> {
  const random = seededRandom(1);
  // The first run is slow, until the kernel has been optimised.
  sampleOnce(part, rules, host.workspace, random);
  const samples: number[] = [];
  while (samples.length < LEAST_SAMPLES || performance.now() < deadline) {
    samples.push(sampleOnce(part, rules, host.workspace, random));
    await host.yieldToEvents();
  }
  return {
    seconds: sum(samples) / samples.length / Math.min(host.threads, part.shards.length),
    tableBytes: 0,
    diskBytes: 0,
    diskTableBytes: 0,
  };
}
