// Times a multi-path part from the start of its search.

import type { Host } from "../../host/host.js";
import { estimateByCost, type PartEstimate } from "../engine.js";
import { cycleGraphOf } from "./cycle-graph.js";
import { MultipathKernel } from "./kernel.js";
import type { MultipathPart } from "./plan.js";
import { bytesAThread } from "./task.js";
import { Trial } from "./trial.js";

const NODES_A_PAUSE = 20_000;
/** About half of the nodes are remembered, in this many bytes each. */
const MEMO_BYTES_A_NODE = 35;
/** The forecast is seldom out by more than this factor. */
const FORECAST_ERROR = 6;
/** Threads have a memo each, and so repeat some of each other's work. */
const THREAD_POWER = 0.7;

export async function estimateMultipath(part: MultipathPart, host: Host, deadline: number): Promise<PartEstimate> {
  const none = { tableBytes: 0, diskBytes: 0, diskTableBytes: 0 };
  if (part.finished) return { seconds: 0, ...none };
  if (part.term.weights) return estimateByCost(part, host, FORECAST_ERROR);
  const start = performance.now();
  const root = { graph: cycleGraphOf(part.term), dead: part.dead, orders: [] };
  const trial = new Trial(new MultipathKernel(), root, part, part.shards, { bytes: bytesAThread(host) });
  do {
    trial.runTo(trial.nodes + NODES_A_PAUSE);
    await host.yieldToEvents();
  } while (!trial.isDone && performance.now() < deadline);
  const secondsANode = (performance.now() - start) / 1000 / Math.max(1, trial.nodes);
  const nodes = trial.forecast(new MultipathKernel());
  const seconds = (nodes * secondsANode) / Math.max(1, Math.min(host.threads, part.shards.length)) ** THREAD_POWER;
  const tableBytes = Math.min(nodes * MEMO_BYTES_A_NODE, host.threads * Math.min(2 ** 31, bytesAThread(host)));
  const range: [number, number] = [seconds / FORECAST_ERROR, seconds * FORECAST_ERROR];
  return { ...none, seconds, tableBytes, diskTableBytes: tableBytes, ...(!trial.isDone && { range }) };
}
