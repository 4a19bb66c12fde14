// One plain sweep along a strip, which passes through the count of every shorter strip on its way.

import { leastBy, range, sum } from "../../../base/lists.js";
import type { Permutation } from "../../../graph/symmetry.js";
import type { Term } from "../../../graph/term.js";
import type { Host } from "../../../host/host.js";
import type { HubGraph } from "../model/hub-graph.js";
import { countersOf, extended, hubGraphOf } from "../model/hub-graph.js";
import { foldEnds, mirrorFor } from "../model/mirror.js";
import { digitsFor } from "../model/program.js";
import { assignSlots } from "../model/slots.js";
import { CLOSED, compileSteps, lowBit, MOST_SLOTS, vertexSlotsOf } from "../model/steps.js";
import { heldBytes } from "../plan/cost.js";
import type { Forecast } from "../plan/forecast.js";
import { Forecaster } from "../plan/forecast.js";
import { type Load, withFolds } from "../plan/load.js";
import { LEAST_COST_TO_PROBE, measureSweep, PROBING_SHARE, unmeasured } from "../plan/sizes.js";
import { Memory } from "./memory.js";
import { progressBy } from "./sweep.js";

export interface Strip {
  graph: HubGraph;
  scan: number[];
  /** The hub, if there is one, and the counters. */
  kept: number[];
  mirror: number[] | undefined;
  /** The scans that it was chosen from, whose counts are the same. */
  scans: number[][];
  forecast: Forecast;
  /** In microseconds: infinite if the scan is too wide. */
  cost: number;
}

/** In microseconds. */
const MOST_PROBING = 4e6;

const workOf = (loads: readonly Load[]): number[] => loads.map(({ work }) => work);

export function planStrip(term: Term, scans: number[][], symmetries: readonly Permutation[]): Strip {
  const graph = hubGraphOf(term);
  const forecaster = new Forecaster(graph);
  const kept = [...range(graph.vertexCount).slice(term.order), ...countersOf(graph)];
  const images = symmetries.map((image) => extended(graph, image));
  const strips = scans.map((scan) => {
    const forecast = forecaster.forecast(scan, kept);
    const mirror = mirrorFor(graph, scan, images);
    const work = sum(workOf(withFolds(unmeasured(forecast), foldEnds(graph, scan, mirror))));
    return { graph, scan, kept, mirror, scans, forecast, cost: forecast.slots > MOST_SLOTS ? Infinity : work };
  });
  return leastBy(strips, ({ cost }) => cost);
}

/** All that the counts of a sweep depend on. */
export const stripPlan = ({ graph, scan }: Pick<Strip, "graph" | "scan">, orders: readonly number[]): object => ({
  term: graph.term,
  scan,
  orders,
});

export interface StripListener {
  /** The term's count on the first `orders[i]` vertices of the scan, for each i in turn. */
  onCount(count: bigint): void;
  onProgress(fraction: number): void;
}

/** `orders` ascend, and are three or more. */
export async function sweepStrip(
  strip: Strip,
  orders: readonly number[],
  host: Host,
  listener: StripListener,
): Promise<void> {
  const { graph, scan, kept, mirror, forecast, cost } = strip;
  const counters = countersOf(graph).length;
  const hubs = kept.length - counters;
  // A tour of a shorter strip is one closed cycle, which touches no later square.
  const tour = kept.reduce((bits, _, slot) => bits + lowBit(slot) * (slot < hubs ? 2n : 1n), CLOSED);
  const steps = compileSteps(graph, scan, kept, assignSlots(graph, scan, kept), { closing: true, mirror });
  for (const order of orders) steps[order - 1].counted = tour;

  const middle = [scan.length >> 1];
  const whole =
    cost > LEAST_COST_TO_PROBE
      ? (await measureSweep(graph.term, scan, forecast, middle, Math.min(MOST_PROBING, cost * PROBING_SHARE), host))[0]
      : unmeasured(forecast);
  const loads = withFolds(whole, foldEnds(graph, scan, mirror));
  const request = {
    subject: { plan: stripPlan(strip, orders), part: 0 },
    bytes: heldBytes(loads),
    cost: sum(workOf(loads)),
  };
  const memory = new Memory(host, request, await Memory.folderFor(host, request), { build: "shipped" });
  const frame = { vertexSlots: vertexSlotsOf(hubs, counters), digits: digitsFor(graph) };
  let reported = 0;
  const onCounts = (counts: readonly bigint[]): void => {
    while (reported < counts.length) listener.onCount(counts[reported++]);
  };
  const onProgress = progressBy(loads, listener.onProgress);
  await memory.sweepTrunk(
    () => ({ frame, steps, loads: whole, keySlots: [], cost: request.cost, onProgress, onCounts }),
    "strip",
  );
}
