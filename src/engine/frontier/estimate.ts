// Times a frontier part by running its start: the trunk, and then a few shards. Whatever is not reached by the
// deadline is priced by the probes, at the speed that this machine has shown.

import { endsBy } from "../../base/events.js";
import { range, sum } from "../../base/lists.js";
import { indexByWeight } from "../../base/random.js";
import type { Host, PartEstimate } from "../host.js";
import { leastBytesFor } from "./equipment.js";
import { MOST_KERNEL_BYTES } from "./kernel.js";
import type { FrontierPart } from "./plan.js";
import { FrontierRunner } from "./runner.js";

const OUT_OF_TIME = Symbol("out of time");
const GOLDEN_FRACTION = 0.618034;
/** Before this, a sweep is mostly starting threads and optimising the kernel. */
const WARM_UP_TRANSITIONS = 5_000_000;
/** A kernel's peak over the unpacked size of its shard's largest table, and unpacked bytes over packed. */
const KERNEL_BYTES_A_PACKED_BYTE = 6;
const IDLE_KERNEL_BYTES = 8 * 2 ** 20;

interface Mark {
  seconds: number;
  /** Of the trunk. */
  fraction: number;
}

function sizesOf({ workload, halves, part, demand }: FrontierRunner, host: Host): Omit<PartEstimate, "seconds"> {
  const dearestShare = (part.shards[0]?.cost ?? 0) / sum([1, ...part.shards.map(({ cost }) => cost)]);
  const trunkBytes = sum(halves.map((loads) => loads[Math.max(0, workload.trunkRounds - 1)].bytes));
  const kernelBytes =
    IDLE_KERNEL_BYTES + Math.min(MOST_KERNEL_BYTES, trunkBytes * dearestShare * KERNEL_BYTES_A_PACKED_BYTE);
  return {
    tableBytes: workload.storeBytes + host.threads * kernelBytes,
    diskBytes: workload.storeBytes,
    leastBytes: leastBytesFor(demand),
    diskTableBytes: host.threads * kernelBytes,
  };
}

/** The trunk's speed so far, in seconds for all of it, or undefined if too little has been seen. */
function trunkSeconds(marks: Mark[]): number | undefined {
  const [first, last] = [marks[0], marks.at(-1)];
  return last && last.fraction > first.fraction
    ? (last.seconds - first.seconds) / (last.fraction - first.fraction)
    : undefined;
}

/** No work starts after the `deadline`, and none is waited for after the `cutOff`. */
export async function estimateFrontier(
  part: FrontierPart,
  host: Host,
  deadline: number,
  cutOff: number,
): Promise<PartEstimate> {
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const runner = await FrontierRunner.open(part, undefined, host, { build: "shipped" });
  const { cost, trunkCost } = runner.workload;
  const sizes = sizesOf(runner, host);
  const byForecast = cost / 1e6 / host.threads;
  if (sizes.diskBytes > host.workBytes / 2) return { ...sizes, seconds: byForecast, isForecast: true };

  const marks: Mark[] = [];
  try {
    await runner.prepare((fraction) => {
      if (host.usage.transitions > WARM_UP_TRANSITIONS) marks.push({ seconds: elapsed(), fraction });
      if (performance.now() > deadline && marks.length > 2) throw OUT_OF_TIME;
    });
  } catch (error) {
    if (error !== OUT_OF_TIME) throw error;
    const bySpeed = ((trunkSeconds(marks) ?? 0) * cost) / trunkCost || byForecast;
    // An early part of a trunk is a poor guide, but the forecast knows nothing of this machine.
    return { ...sizes, seconds: bySpeed ** 0.75 * byForecast ** 0.25, isForecast: true };
  }

  const prepared = elapsed();
  const costs = part.shards.map((shard) => shard.cost);
  const isQuick = (shard: number): boolean => costs[shard] / 1000 < Math.max(2000, 2 * (deadline - start));
  const picks = [...new Set(range(64).map((draw) => indexByWeight(costs, ((draw + 0.5) * GOLDEN_FRACTION) % 1)))];
  let [startedCost, sampledCost] = [0, 0];
  const sampling = host.forEach(costs.length > 0 ? picks.filter(isQuick) : [], async (shard) => {
    if (sampledCost > 0 && performance.now() > deadline) return;
    startedCost += costs[shard];
    await runner.count(shard);
    sampledCost += costs[shard];
  });
  const hasEnded = await endsBy(cutOff, sampling);
  const seconds = prepared + ((elapsed() - prepared) * sum(costs)) / startedCost;
  const { storeBytes, kernelBytes } = host.usage;
  const tableBytes = storeBytes + host.threadsUsed * kernelBytes;
  if (!hasEnded) {
    const least = { seconds: Math.max(seconds, byForecast), tableBytes: Math.max(tableBytes, sizes.tableBytes) };
    return { ...sizes, ...least, isCutOff: true };
  }
  if (sampledCost === 0) return { ...sizes, seconds: prepared + byForecast * (1 - trunkCost / cost), isForecast: true };
  return { ...sizes, seconds, tableBytes };
}
