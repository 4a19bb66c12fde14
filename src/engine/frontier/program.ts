// A planned part, compiled for the kernel. Nothing here changes what a shard counts.

import { forecast } from "./forecast.js";
import { type HubGraph, hubGraphOf, linkImage, type Move } from "./hub-graph.js";
import { settlingRounds } from "./layout.js";
import type { FrontierPart } from "./plan.js";
import { keptNodes, slotsOfHalves } from "./slots.js";
import { compileSteps, lowBit, type Step, vertexSlotsOf } from "./steps.js";

/** What every task of a sweep needs to know. */
export interface Frame {
  vertexSlots: bigint;
  /** Enough 16-bit digits for any count. */
  digits: number;
}

export interface Program extends Frame {
  halves: Step[][];
  /** The forecast states after each round, by half. */
  states: number[][];
  /** The round that settles each slot of the seam, counters included. */
  settles: number[];
  /** What the two halves must add up to. */
  needs: bigint;
  /** The rounds that come before any split: the trunk. */
  trunkRounds: number;
  /** If the upper trunk is the lower one turned: the low bits of the slots that swap with the next. */
  turnPairs?: bigint;
}

/** A count is of sets of links, so it has no more bits than there are links. */
export const digitsFor = ({ links }: HubGraph): number => (Math.ceil(links.length / 128) + 1) * 8;

/** How many rounds the upper half spends copying the lower. */
function mirroredRounds(graph: HubGraph, [lower, upper]: Move[][], turn: number[]): number {
  const turned = (move: Move): Move => (move === null ? null : move >= 0 ? turn[move] : ~linkImage(graph, turn, ~move));
  const first = lower.findIndex((move, round) => upper[round] !== turned(move));
  return first < 0 ? lower.length : first;
}

export function compile(part: FrontierPart): Program {
  const { halves, seam, turn } = part;
  const graph = hubGraphOf(part.term);
  const kept = keptNodes(graph, part);
  const rounds = settlingRounds(graph, halves);
  const settles = kept.map((node) => rounds[node]);

  const slots = slotsOfHalves(graph, part);
  let trunkRounds = Math.min(halves[0].length - 1, ...settles.slice(0, seam.length));
  let turnPairs: bigint | undefined;
  if (turn) {
    turnPairs = kept.reduce((bits, node, slot) => (turn[node] === kept[slot + 1] ? bits | lowBit(slot) : bits), 0n);
    trunkRounds = Math.min(trunkRounds, mirroredRounds(graph, halves, turn));
  }
  return {
    vertexSlots: vertexSlotsOf(seam.length, kept.length - seam.length),
    digits: digitsFor(graph),
    halves: halves.map((moves, side) => compileSteps(graph, moves, kept, slots[side])),
    states: halves.map((moves) => forecast(graph, moves, kept).states),
    settles,
    needs: kept.reduce((bits, _, slot) => bits + lowBit(slot) * (slot < seam.length ? 2n : 1n), 0n),
    trunkRounds,
    turnPairs,
  };
}
