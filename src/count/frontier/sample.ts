// Times a frontier part by running its start: the trunk, and then a few shards. If the trunk outlasts
// the deadline, the forecast of table sizes says how much of the work and the memory has been seen.

import { largest, range, sum } from "../../lists.js";
import { indexByWeight } from "../../random.js";
import type { RunContext } from "../../run/context.js";
import type { Sample } from "../estimate.js";
import type { FrontierPart } from "./plan.js";
import { FrontierRunner } from "./runner.js";

const OUT_OF_TIME = Symbol("out of time");
const GOLDEN_FRACTION = 0.618034;

/** Seconds, and the fraction done by then. */
type Mark = [number, number];

/** From the later marks, since the first include starting threads and optimising the kernel. */
function secondsForAll(marks: Mark[]): number {
  const [lastTime, lastDone] = marks[marks.length - 1];
  const [time, done] = marks.findLast(([, fraction]) => fraction <= lastDone / 2) ?? [0, 0];
  return lastTime + ((1 - lastDone) * (lastTime - time)) / (lastDone - done);
}

export async function sampleFrontier(part: FrontierPart, context: RunContext, deadline: number): Promise<Sample> {
  const { crew, usage } = context;
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const runner = new FrontierRunner(part, context);
  const share = runner.preparationShare;
  const marks: Mark[] = [];
  try {
    await runner.prepare((fraction) => {
      marks.push([elapsed(), fraction * share]);
      if (performance.now() > deadline && fraction > 0 && fraction < 0.75) throw OUT_OF_TIME;
    });
  } catch (error) {
    if (error !== OUT_OF_TIME) throw error;
    const tableBytes = usage.storeBytes * runner.growthAfter(marks[marks.length - 1][1] / share);
    return { seconds: secondsForAll(marks), tableBytes };
  }

  const trunkSeconds = elapsed();
  const costs = part.shards.map(({ cost }) => cost);
  const picks = [...new Set(range(64).map((draw) => indexByWeight(costs, ((draw + 0.5) * GOLDEN_FRACTION) % 1)))];
  let sampledCost = 0;
  await crew.forEach(costs.length > 0 ? picks : [], async (shard) => {
    if (sampledCost > 0 && performance.now() > deadline) return;
    await runner.count(shard);
    sampledCost += costs[shard];
  });
  const shardSeconds = ((elapsed() - trunkSeconds) * sum(costs)) / largest([1, sampledCost]);
  return { seconds: trunkSeconds + shardSeconds, tableBytes: usage.storeBytes + crew.threadsUsed * usage.kernelBytes };
}
