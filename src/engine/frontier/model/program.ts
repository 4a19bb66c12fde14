// A planned part, compiled for the kernel. Nothing here changes what a shard counts.

import type { Term } from "../../../graph/term.js";
import { type HubGraph, hubGraphOf } from "./hub-graph.js";
import type { Layout } from "./layout.js";
import { settlingRounds } from "./layout.js";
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
  return {
    frame: {
      vertexSlots: vertexSlotsOf(seam.length, kept.length - seam.length),
      isDirected: term.isDirected,
      digits: digitsFor(graph),
      lanes: term.tallies && 1 + term.tallies.length,
    },
    halves: halves.map((moves, side) => compileSteps(graph, moves, kept, slots[side], { mirror })),
    settles,
    needs: kept.reduce((bits, _, slot) => bits + lowBit(slot) * (slot < seam.length ? 2n : 1n), 0n),
    turnPairs:
      turn && kept.reduce((bits, node, slot) => (turn[node] === kept[slot + 1] ? bits | lowBit(slot) : bits), 0n),
  };
}
