// Gives each frontier vertex and counter a slot: its place in a profile.

import { type Circuit, countersOf, linksByMove, type Move, nodesOf, retires } from "./circuit.js";
import type { Layout } from "./layout.js";

export type Slots = ReadonlyMap<number, number>;

/** The round in which each node joins the frontier. One that retires untouched never does. */
function firstRounds(circuit: Circuit, moves: readonly Move[]): Map<number, number> {
  const rounds = new Map<number, number>();
  linksByMove(circuit, moves).forEach((links, round) => {
    for (const node of links.flatMap((link) => nodesOf(circuit.links[link]))) {
      if (!rounds.has(node) && node !== moves[round]) rounds.set(node, round);
    }
  });
  return rounds;
}

/**
 * `kept[i]` ends in slot i. The other vertices are placed from the last move backwards, each in a slot
 * that is free for as long as it is on the frontier, which never takes more slots than the frontier is wide.
 */
export function assignSlots(circuit: Circuit, moves: readonly Move[], kept: readonly number[]): Slots {
  const firstRound = firstRounds(circuit, moves);
  const slots = new Map(kept.map((node, slot) => [node, slot]));
  const busyFrom = kept.map((node) => (node < circuit.vertexCount ? (firstRound.get(node) ?? -1) : -1));
  for (let round = moves.length - 1; round >= 0; round--) {
    const move = moves[round];
    if (!retires(move) || !firstRound.has(move)) continue;
    // High slots first: an edit to the leading pair of a pairing is the slowest kind.
    const free = busyFrom.findLastIndex((from) => from > round);
    slots.set(move, free < 0 ? busyFrom.length : free);
    busyFrom[slots.get(move) as number] = firstRound.get(move) as number;
  }
  return slots;
}

/** The nodes that hold a slot when the halves meet, in the order of their slots. */
export const keptNodes = (circuit: Circuit, { seam }: Layout): number[] => [...seam, ...countersOf(circuit)];

/** With a turn, the upper half takes the lower's slots, turned, so that one table serves both. */
export function slotsOfHalves(circuit: Circuit, layout: Layout): Slots[] {
  const { halves, turn } = layout;
  const kept = keptNodes(circuit, layout);
  if (!turn) return halves.map((moves) => assignSlots(circuit, moves, kept));
  const lower = assignSlots(circuit, halves[0], kept);
  const twinSlot = (slot: number): number => (slot < kept.length ? kept.indexOf(turn[kept[slot]]) : slot);
  return [lower, new Map([...lower].map(([node, slot]) => [turn[node], twinSlot(slot)]))];
}

/**
 * Whether the upper half would hold two vertices in one slot. The halves need not mirror each other in the links
 * within the seam, so the upper may reach a seam vertex while that vertex's slot is still lent to another.
 */
export function turnedSlotsClash(circuit: Circuit, layout: Layout): boolean {
  if (!layout.turn) return false;
  const moves = layout.halves[1];
  const slots = slotsOfHalves(circuit, layout)[1];
  const firstRound = firstRounds(circuit, moves);
  const kept = keptNodes(circuit, layout);
  return moves.some(
    (move, round) =>
      retires(move) && slots.has(move) && (firstRound.get(kept[slots.get(move) as number]) ?? Infinity) <= round,
  );
}
