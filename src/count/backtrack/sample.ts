// Times a backtracking part from small subtrees. Each is reached by weighted random steps,
// and stands for as many others as its chance of being picked is small.

import { sum } from "../../lists.js";
import { indexByWeight, seededRandom } from "../../random.js";
import type { RunContext } from "../../run/context.js";
import type { Sample } from "../estimate.js";
import { onwardMoves } from "./completions.js";
import { backtrackKernel } from "./kernel.js";
import { type BacktrackPart, probeCost } from "./plan.js";
import type { Rule } from "./rules.js";
import { mazeOf } from "./searches.js";

/** In microseconds: large enough for the memo to earn its keep. */
const MOST_SUBTREE_COST = 15_000;
const MOST_SUBTREE_NODES = 4_000_000;
const LEAST_SAMPLES = 6;

function sampleOnce(part: BacktrackPart, rules: Rule[], random: () => number): number {
  let standsFor = 1;
  const pick = <T extends { cost: number }>(choices: T[]): T => {
    const costs = choices.map(({ cost }) => cost);
    const choice = choices[indexByWeight(costs, random())];
    standsFor *= sum(costs) / choice.cost;
    return choice;
  };
  let { search, path, cost } = pick(part.shards);
  const maze = mazeOf(part.term, part.searches[search]);
  for (const build of ["checked", "shipped"] as const) backtrackKernel(build).enter(maze);
  for (;;) {
    const start = performance.now();
    const isDone =
      cost <= MOST_SUBTREE_COST && backtrackKernel("shipped").count(rules, path, MOST_SUBTREE_NODES) !== undefined;
    const branches = onwardMoves(maze.neighbours, path).map((vertex) => [...path, vertex]);
    if (isDone || branches.length === 0) return (standsFor * (performance.now() - start)) / 1000;
    ({ path, cost } = pick(branches.map((branch) => ({ path: branch, cost: probeCost(branch, rules) }))));
  }
}

export async function sampleBacktrack(
  part: BacktrackPart,
  { crew, rules }: RunContext,
  deadline: number,
): Promise<Sample> {
  const random = seededRandom(1);
  // The first run is slow, until the kernel has been optimised.
  sampleOnce(part, rules, random);
  const samples: number[] = [];
  while (samples.length < LEAST_SAMPLES || performance.now() < deadline) {
    samples.push(sampleOnce(part, rules, random));
    await crew.breathe();
  }
  return { seconds: sum(samples) / samples.length / Math.min(crew.threads, part.shards.length), tableBytes: 0 };
}
