// Gives each frontier vertex and counter a slot: its place in a profile.

import { countersOf, type HubGraph, linksByMove, type Move, nodesAt, retires } from "./hub-graph.js";
import { type Layout, settlingRounds } from "./layout.js";

export type Slots = ReadonlyMap<number, number>;

/** The round in which each node joins the frontier. One that retires untouched never does. */
function firstRounds(graph: HubGraph, moves: readonly Move[]): Map<number, number> {
  const rounds = new Map<number, number>();
  linksByMove(graph, moves).forEach((links, round) => {
    for (const node of nodesAt(graph, links)) {
      if (!rounds.has(node) && node !== moves[round]) rounds.set(node, round);
    }
  });
  return rounds;
}

/**
 * `kept[i]` ends in slot i. The other vertices are placed from the last move backwards, each in a slot
 * that is free for as long as it is on the frontier, which never takes more slots than the frontier is wide.
 */
export function assignSlots(graph: HubGraph, moves: readonly Move[], kept: readonly number[]): Slots {
  const firstRound = firstRounds(graph, moves);
  const slots = new Map(kept.map((node, slot) => [node, slot]));
  const busyFrom = kept.map((node) => (node < graph.vertexCount ? (firstRound.get(node) ?? -1) : -1));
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
export const keptNodes = (graph: HubGraph, { seam }: Layout): number[] => [...seam, ...countersOf(graph)];

/** With a turn, the upper half takes the lower's slots, turned, so that one table serves both. */
export function slotsOfHalves(graph: HubGraph, layout: Layout): Slots[] {
  const { halves, turn } = layout;
  const kept = keptNodes(graph, layout);
  if (!turn) return halves.map((moves) => assignSlots(graph, moves, kept));
  const lower = assignSlots(graph, halves[0], kept);
  const twinSlot = (slot: number): number => (slot < kept.length ? kept.indexOf(turn[kept[slot]]) : slot);
  return [lower, new Map([...lower].map(([node, slot]) => [turn[node], twinSlot(slot)]))];
}

/**
 * Whether the upper half would hold two vertices in one slot. The halves need not mirror each other in the links
 * within the seam, so the upper may reach a seam vertex while that vertex's slot is still lent to another.
 * If it never reaches the vertex, the slot must be back by the time that the lower half settles it.
 */
export function turnedSlotsClash(graph: HubGraph, layout: Layout): boolean {
  if (!layout.turn) return false;
  const moves = layout.halves[1];
  const slots = slotsOfHalves(graph, layout)[1];
  const firstRound = firstRounds(graph, moves);
  const settles = settlingRounds(graph, layout.halves);
  const busyFrom = keptNodes(graph, layout).map((node) => firstRound.get(node) ?? settles[node] + 1);
  return moves.some((move, round) => retires(move) && (busyFrom[slots.get(move) ?? -1] ?? Infinity) <= round);
}
