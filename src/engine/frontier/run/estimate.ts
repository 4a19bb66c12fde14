// Times a frontier part by running its start: the trunk, and then a few shards. Whatever is not reached by the
// deadline has its cost estimated by the model, at the speed that this machine has shown.

import { isOverLimit, withinLimits } from "../../../base/errors.js";
import { endsBy } from "../../../base/events.js";
import { largest, range, sum } from "../../../base/lists.js";
import { indexByWeight } from "../../../base/random.js";
import type { Host } from "../../../host/host.js";
import { type PartEstimate, USUAL_SECONDS_A_COST } from "../../engine.js";
import { bufferBytesOf, needsFolder } from "../plan/allotment.js";
import { BOUNDLESS, type Course } from "../plan/nesting.js";
import type { FrontierPart } from "../plan/planner.js";
import { modelOf } from "../plan/planner.js";
import { IDLE_KERNEL_BYTES, PRICE_ERROR } from "../plan/prices.js";
import { FrontierRunner } from "./runner.js";
import { modestBytes, sliceRoom, thriftyCourse } from "./thrift.js";

const OUT_OF_TIME = Symbol("out of time");
const GOLDEN_FRACTION = 0.618034;
/** Before this, a sweep is mostly starting threads and optimising the kernel. */
const WARM_UP_TRANSITIONS = 5_000_000;
/** A more expensive count may not be sampled to its end, so its tables are probed as well as they can be. */
const LEAST_COST_TO_MEASURE = 4e6;
/** The model's size of a kernel is a safe one, and the largest that was seen is a rare one. The usual thread takes this much of either. */
const USED_SHARE = 0.7;
/** The kernels that sweep a trunk's last phase keep the room of its largest chunks, which comes to this share of it. */
const SWEEPING_SHARE = 0.8;

/** The largest slices are those of degree 1, so their course shows what the buffer and the kernels will hold. */
function sizesOf(runner: FrontierRunner, host: Host, trunkScale: number): Omit<PartEstimate, "seconds"> {
  const { workload, model, memory } = runner;
  const trunkBytes = workload.storeBytes * trunkScale;
  const bufferBytes = bufferBytesOf(host);
  const degrees: number[] = [];
  const skewAt = (at: number): number => trunkScale * model.skewOf(at, degrees);
  let [round, keptBytes, sliceBytes] = [workload.trunkRounds, 0, 0];
  for (;;) {
    const tables = model.isOwnImage(degrees, round + 1) ? 0.5 : 1;
    const freeBytes = bufferBytes - Math.min(trunkBytes, bufferBytes / 2) - keptBytes;
    const courseIn = (bytes: number): Course =>
      model.courseOf([degrees.length, round], workload.depth, sliceRoom(runner, skewAt, bytes / tables));
    const { first } = thriftyCourse(freeBytes, 2 * modestBytes(runner), courseIn);
    if (first === "meet") break;
    if (first === "cut") {
      degrees.push(1);
      continue;
    }
    const passed = range(first - round).map((step) => tables * trunkScale * model.sliceBytes(round + step, degrees));
    sliceBytes = Math.max(sliceBytes, keptBytes + Math.min(freeBytes, largest(passed)));
    [round, keptBytes] = [first, keptBytes + passed[passed.length - 1]];
  }
  const kernelBytes = Math.min(
    memory.settings.bytes,
    Math.max(
      IDLE_KERNEL_BYTES + USED_SHARE * skewAt(round) * model.kernelBytes(round, degrees.length),
      USED_SHARE * host.usage.kernelBytes,
    ),
  );
  const sweepingBytes = Math.min(host.threadsUsed * memory.settings.bytes, SWEEPING_SHARE * trunkBytes);
  const besideTrunk = Math.max(host.threadsUsed * kernelBytes, sweepingBytes) + sliceBytes;
  return {
    tableBytes: trunkBytes + besideTrunk,
    diskBytes: trunkBytes,
    needsFolder: needsFolder(trunkBytes, host),
    diskTableBytes: besideTrunk,
  };
}

/** Whether the trunk was finished, and the seconds that a microsecond of its estimated cost has taken. */
async function timeTrunk(runner: FrontierRunner, deadline: number): Promise<[boolean, number | undefined]> {
  const marks: { time: number; fraction: number }[] = [];
  const isWhole = await runner
    .prepare((fraction) => {
      if (runner.memory.host.usage.transitions > WARM_UP_TRANSITIONS) marks.push({ time: performance.now(), fraction });
      if (performance.now() > deadline && marks.length > 2) throw OUT_OF_TIME;
    })
    .then(
      () => true,
      (error) => (error === OUT_OF_TIME || isOverLimit(error) ? false : Promise.reject(error)),
    );
  const [first, last] = [marks[0], marks.at(-1)];
  const cost = last ? (last.fraction - first.fraction) * runner.workload.trunkCost : 0;
  return [isWhole, last && cost > 0 ? (last.time - first.time) / 1000 / cost : undefined];
}

/** The seconds that all the shards would take, from a few that are picked by their cost. Undefined if those outlast the `cutOff`. */
async function timeShards(runner: FrontierRunner, deadline: number, cutOff: number): Promise<number | undefined> {
  const start = performance.now();
  const costs = runner.part.shards.map(({ cost }) => cost);
  if (costs.length === 0) return 0;
  const picks = new Set(range(64).map((draw) => indexByWeight(costs, ((draw + 0.5) * GOLDEN_FRACTION) % 1)));
  let sampledCost = 0;
  const sampling = runner.memory.host.forEach([...picks], async (shard) => {
    if (sampledCost > 0 && performance.now() > deadline) return;
    await runner.countSlices([shard], true, () => {});
    sampledCost += costs[shard];
  });
  return (await endsBy(cutOff, sampling))
    ? ((performance.now() - start) / 1000) * (sum(costs) / sampledCost)
    : undefined;
}

/** No work starts after the `deadline`, and none is waited for after the `cutOff`. */
export async function estimateFrontier(
  part: FrontierPart,
  host: Host,
  deadline: number,
  cutOff: number,
): Promise<PartEstimate> {
  const model = await modelOf(part, host, true);
  if (model.workload.cost > LEAST_COST_TO_MEASURE) await model.measure(host, Infinity);
  const start = performance.now();
  const runner = await FrontierRunner.open(
    part,
    undefined,
    host,
    { build: "shipped", isTrial: true },
    range(part.shards.length),
  );
  const [hasTrunk, speed = USUAL_SECONDS_A_COST / host.threads] = await timeTrunk(runner, deadline);
  const { workload } = runner;
  const trunkSeconds = hasTrunk ? (performance.now() - start) / 1000 : speed * workload.trunkCost;
  const swept = model.trunkLoads(workload.trunkRounds).map((loads) => loads.at(-1)?.bytes ?? 0);
  const restCost = workload.cost - workload.trunkCost;
  const sampled = hasTrunk && (await withinLimits(() => timeShards(runner, deadline, cutOff)));
  const sizes = sizesOf(runner, host, (hasTrunk && host.usage.trunkBytes / sum(swept)) || workload.scale);
  if (typeof sampled === "number") {
    // A shard by itself repeats what it would share in the count.
    const alone = model.courseOf([workload.depth, workload.trunkRounds], workload.depth, BOUNDLESS).cost;
    return { ...sizes, seconds: trunkSeconds + sampled * Math.min(1, restCost / alone) };
  }
  const seconds = trunkSeconds + speed * restCost;
  const doubt = PRICE_ERROR * (1 + Math.min(1, model.error ?? 1));
  return { ...sizes, seconds, range: [seconds / doubt, seconds * doubt] };
}
