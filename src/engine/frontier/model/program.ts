// A planned part, compiled for the kernel. Nothing here changes what a shard counts.

import { overLimit } from "../../../base/errors.js";
import type { Term } from "../../../graph/term.js";
import { type HubGraph, hubGraphOf } from "./hub-graph.js";
import { Labelling } from "./labels.js";
import type { Layout } from "./layout.js";
import { settlingRounds } from "./layout.js";
import { hasTooManySums } from "./scores.js";
import { keptNodes, slotsOfHalves } from "./slots.js";
import type { Frame } from "./steps.js";
import { compileSteps, lowBit, type Step, vertexSlotsOf } from "./steps.js";

export interface Program {
  frame: Frame;
  halves: Step[][];
  /** The round that settles each slot of the seam, counters included. */
  settles: number[];
  /** What the two halves must add up to. */
  needs: bigint;
  /** If the upper trunk is the lower one turned: the low bits of the slots that swap with the next. */
  turnPairs?: bigint;
  /** In a count by weight. */
  weighing?: SeamWeighing;
}

/** How a kernel joins weighed blocks: with each half's effect on its labels, if there are any, into so many planes of sums. */
export interface SeamWeighing {
  effects: BigUint64Array[];
  planes: number;
}

export function labellingsOf(part: Layout & { term: Term }): Labelling[] {
  const graph = hubGraphOf(part.term);
  return slotsOfHalves(graph, part).map((slots, side) => new Labelling(graph, part.halves[side], slots));
}

/** It refuses weights that a kernel cannot keep. */
export function seamWeighingOf([lower, upper]: Labelling[], seam: readonly number[]): SeamWeighing {
  const marking = lower.marking(upper, seam);
  if (!marking)
    throw overLimit("the frontier is too wide to keep this `weight`: its path ends have too many directions");
  const planes = lower.scoring.isLeast ? 1 : 1 + marking.vertices;
  if (hasTooManySums(lower.scoring, planes))
    throw overLimit(
      "the tours have too many different weights to count each: round the weights, or add `least` or `most`",
    );
  return { effects: marking.effects, planes };
}

/** A count is of sets of links, so it has no more bits than there are links. */
export const digitsFor = ({ links }: HubGraph): number => (Math.ceil(links.length / 128) + 1) * 8;

export function compile(part: Layout & { term: Term }): Program {
  const { halves, seam, turn, mirror, term } = part;
  const graph = hubGraphOf(term);
  const kept = keptNodes(graph, part);
  const rounds = settlingRounds(graph, halves);
  const settles = kept.map((node) => rounds[node]);

  const slots = slotsOfHalves(graph, part);
  const steps = halves.map((moves, side) => compileSteps(graph, moves, kept, slots[side], { mirror }));
  const labellings = term.weights && labellingsOf(part);
  return {
    frame: {
      vertexSlots: vertexSlotsOf(seam.length, kept.length - seam.length),
      isDirected: term.isDirected,
      digits: digitsFor(graph),
      lanes: term.tallies && 1 + term.tallies.length,
      scoring: labellings?.[0].scoring,
    },
    halves: labellings?.map((own, side) => own.weighed(steps[side])) ?? steps,
    weighing: labellings && seamWeighingOf(labellings, seam),
    settles,
    needs: kept.reduce((bits, _, slot) => bits + lowBit(slot) * (slot < seam.length ? 2n : 1n), 0n),
    turnPairs:
      turn && kept.reduce((bits, node, slot) => (turn[node] === kept[slot + 1] ? bits | lowBit(slot) : bits), 0n),
  };
}
