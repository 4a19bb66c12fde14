// One plain sweep along a strip, which passes through the count of every shorter strip on its way.

import { range, sum } from "../../base/lists.js";
import type { Term } from "../../graph/term.js";
import type { Host } from "../host.js";
import { forecast, STATES_A_MICROSECOND } from "./forecast.js";
import { countersOf, type HubGraph, hubGraphOf } from "./hub-graph.js";
import { digitsFor } from "./program.js";
import { equip, outOfMemory } from "./runner.js";
import { assignSlots } from "./slots.js";
import { CLOSED, compileSteps, lowBit, vertexSlotsOf } from "./steps.js";
import type { SweepStep } from "./task.js";
import { progressBy, sweepTrunk } from "./trunk.js";

export interface Strip {
  graph: HubGraph;
  scan: number[];
  /** The hub, if there is one, and the counters. */
  kept: number[];
  /** The forecast states after each vertex, and the cost in microseconds: infinite if the scan is too wide. */
  states: number[];
  cost: number;
}

export function planStrip(term: Term, scan: number[]): Strip {
  const graph = hubGraphOf(term);
  const kept = [...range(graph.vertexCount).slice(term.order), ...countersOf(graph)];
  const { states } = forecast(graph, scan, kept);
  return { graph, scan, kept, states, cost: sum(states) / STATES_A_MICROSECOND };
}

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
  const { graph, scan, kept, states } = strip;
  const counters = countersOf(graph).length;
  const hubs = kept.length - counters;
  // A tour of a shorter strip is one closed cycle, which touches no later square.
  const tour = kept.reduce((bits, _, slot) => bits + lowBit(slot) * (slot < hubs ? 2n : 1n), CLOSED);
  const steps: SweepStep[] = compileSteps(graph, scan, kept, assignSlots(graph, scan, kept), true);
  for (const order of orders) steps[order - 1].harvest = tour;

  const trunk = await sweepTrunk({
    ...equip(host, { build: "shipped" }, { vertexSlots: vertexSlotsOf(hubs, counters), digits: digitsFor(graph) }),
    steps,
    keySlots: [],
    onProgress: progressBy(states, listener.onProgress),
    onHarvest: listener.onCount,
  });
  if (trunk.round < steps.length) throw outOfMemory(host, trunk, states, steps.length);
}
