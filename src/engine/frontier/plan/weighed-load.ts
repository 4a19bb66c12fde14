// What weights add to a sweep's tables: an entry for each score and set of labels that a state's ways have.

import { sum } from "../../../base/lists.js";
import type { HubGraph } from "../model/hub-graph.js";
import { LIMB_BITS, scoresOf } from "../model/scores.js";
import type { Load } from "./load.js";
import { WEIGHED } from "./prices.js";

/** The smaller of two bounds, and less where they are near. */
const softLeast = (one: number, other: number): number => 1 + 1 / (1 / (one - 1) + 1 / (other - 1));

/** `countBits` has the logarithm of a state's ways after each round. */
export function withWeights(graph: HubGraph, loads: Load[], countBits: number[]): Load[] {
  const [{ isLeast, wedge }, scores] = scoresOf(graph);
  const { order, edges, weights } = graph.term;
  const mean = sum(scores) / (scores.length || 1);
  const variance =
    sum(scores.map((score) => (score - mean) ** 2)) / (scores.length || 1) + WEIGHED.wedgeVariance * wedge ** 2;
  // A grid's path ends have next to no labels.
  const degree = (2 * edges.length) / order;
  const labelPower = weights?.wedges.length ? WEIGHED.labelPower * Math.min(1, Math.max(0, degree - 4) * 2) : 0;
  return loads.map(({ states, work, join }, round) => {
    const bits = Math.max(0, countBits[round]);
    const ways = 2 ** (WEIGHED.wayPower * Math.min(bits, 100));
    const spread = isLeast ? 1 : 1 + WEIGHED.spread * Math.sqrt(variance * (round + 1));
    const labels = 2 ** (labelPower * Math.min(bits, WEIGHED.mostLabelBits));
    const times = softLeast(ways, spread * labels) * Math.ceil((1 + bits) / LIMB_BITS);
    const weighing = (states * times * (labelPower ? WEIGHED.labelledWork : WEIGHED.work)) / 1000;
    return {
      states: states * times * WEIGHED.states,
      bytes: states * times * (labelPower ? WEIGHED.labelledBytes : WEIGHED.bytes),
      work: work + weighing,
      // Entries with labels are joined pair by pair.
      join: isLeast ? weighing : join * WEIGHED.join * times ** WEIGHED.joinPower * Math.min(times, labels),
    };
  });
}
