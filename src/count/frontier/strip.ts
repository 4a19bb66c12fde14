// One plain sweep along a strip, which passes through the count of every shorter strip on its way.

import { range, sum } from "../../lists.js";
import type { RunContext } from "../../run/context.js";
import type { Term } from "../term.js";
import { type Circuit, circuitOf, countersOf } from "./circuit.js";
import { forecast, STATES_A_MICROSECOND } from "./model.js";
import { digitsFor } from "./program.js";
import { equip, outOfMemory } from "./runner.js";
import { assignSlots } from "./slots.js";
import { CLOSED, compileSteps, lowBit, vertexSlotsOf } from "./steps.js";
import type { SweepStep } from "./task.js";
import { progressBy, sweepTrunk } from "./trunk.js";

export interface Strip {
  circuit: Circuit;
  scan: number[];
  /** The hub, if there is one, and the counters. */
  kept: number[];
  /** The forecast states after each vertex, and the cost in microseconds: infinite if the scan is too wide. */
  states: number[];
  cost: number;
}

export function planStrip(term: Term, scan: number[]): Strip {
  const circuit = circuitOf(term);
  const kept = [...range(circuit.vertexCount).slice(term.order), ...countersOf(circuit)];
  const { states } = forecast(circuit, scan, kept);
  return { circuit, scan, kept, states, cost: sum(states) / STATES_A_MICROSECOND };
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
  context: RunContext,
  listener: StripListener,
): Promise<void> {
  const { circuit, scan, kept, states } = strip;
  const counters = countersOf(circuit).length;
  const hubs = kept.length - counters;
  // A tour of a shorter strip is one closed cycle, which touches no later square.
  const tour = kept.reduce((bits, _, slot) => bits + lowBit(slot) * (slot < hubs ? 2n : 1n), CLOSED);
  const steps: SweepStep[] = compileSteps(circuit, scan, kept, assignSlots(circuit, scan, kept), true);
  for (const order of orders) steps[order - 1].harvest = tour;

  const trunk = await sweepTrunk({
    ...equip(context, { vertexSlots: vertexSlotsOf(hubs, counters), digits: digitsFor(circuit) }),
    steps,
    keySlots: [],
    onProgress: progressBy(states, listener.onProgress),
    onHarvest: listener.onCount,
  });
  if (trunk.round < steps.length) throw outOfMemory(context, trunk, states, steps.length);
}
