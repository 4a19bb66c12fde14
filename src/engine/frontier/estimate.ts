// Times a frontier part by running its start: the trunk, and then a few shards. A trunk that outlasts the deadline
// leaves two poor guides, the forecast alone and the forecast scaled to what was seen. They err
// on opposite sides, so the estimate is their geometric mean.

import { largest, range, sum } from "../../base/lists.js";
import { indexByWeight } from "../../base/random.js";
import type { Host, PartEstimate } from "../host.js";
import { BYTES_A_STATE } from "./forecast.js";
import type { FrontierPart } from "./plan.js";
import type { Program } from "./program.js";
import { FrontierRunner } from "./runner.js";

const OUT_OF_TIME = Symbol("out of time");
const GOLDEN_FRACTION = 0.618034;
/** Before this, a sweep is mostly starting threads and optimising the kernel. */
const LEAST_TRANSITIONS = 10_000_000;
/** Two tables are held at once. */
const PEAK_BYTES_A_STATE = 2 * BYTES_A_STATE;

interface Mark {
  seconds: number;
  /** Of the trunk. */
  fraction: number;
  transitions: number;
}

function secondsFor(part: FrontierPart, marks: Mark[], trunkShare: number, threads: number): number {
  const last = marks[marks.length - 1];
  const middle = marks.findLast(({ transitions }) => transitions <= last.transitions / 2) ?? marks[0];
  const left = 1 - last.fraction * trunkShare;
  const scaled = (left * (last.seconds - middle.seconds)) / ((last.fraction - middle.fraction) * trunkShare);
  const forecast = (left * sum(part.shards.map(({ cost }) => cost))) / 1e6 / threads;
  const trust = 1 - left / 2;
  return last.seconds + scaled ** trust * forecast ** (1 - trust);
}

function bytesFor(part: FrontierPart, program: Program, fraction: number, { usage, threads }: Host): number {
  const [states] = program.states;
  const trunk = states.slice(0, program.trunkRounds);
  const sides = program.turnPairs === undefined ? 2 : 1;
  const seen = largest(trunk.slice(0, 1 + indexByWeight(trunk, fraction * sides)));
  const trunkBytes = sides * largest(trunk) * Math.sqrt((PEAK_BYTES_A_STATE * usage.storeBytes) / seen);
  const costs = part.shards.map(({ cost }) => cost);
  return trunkBytes + (threads * largest(states) * PEAK_BYTES_A_STATE * largest(costs)) / sum(costs);
}

export async function estimateFrontier(part: FrontierPart, host: Host, deadline: number): Promise<PartEstimate> {
  const { usage } = host;
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const runner = new FrontierRunner(part, host, { build: "shipped" });
  const marks: Mark[] = [];
  try {
    await runner.prepare((fraction) => {
      marks.push({ seconds: elapsed(), fraction, transitions: usage.transitions });
      const hasSeenEnough = usage.transitions > LEAST_TRANSITIONS && marks[marks.length - 2]?.transitions > 0;
      if (performance.now() > deadline && hasSeenEnough && fraction < 0.75) throw OUT_OF_TIME;
    });
  } catch (error) {
    if (error !== OUT_OF_TIME) throw error;
    return {
      seconds: secondsFor(part, marks, runner.preparationShare, host.threads),
      tableBytes: bytesFor(part, runner.program, marks[marks.length - 1].fraction, host),
    };
  }

  const trunkSeconds = elapsed();
  const costs = part.shards.map(({ cost }) => cost);
  const picks = [...new Set(range(64).map((draw) => indexByWeight(costs, ((draw + 0.5) * GOLDEN_FRACTION) % 1)))];
  let sampledCost = 0;
  await host.forEach(picks, async (shard) => {
    if (sampledCost > 0 && performance.now() > deadline) return;
    await runner.count(shard);
    sampledCost += costs[shard];
  });
  return {
    seconds: trunkSeconds + ((elapsed() - trunkSeconds) * sum(costs)) / sampledCost,
    tableBytes: usage.storeBytes + host.threadsUsed * usage.kernelBytes,
  };
}
