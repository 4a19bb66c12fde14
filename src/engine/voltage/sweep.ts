// A plain frontier sweep that also keeps how far each path climbs. A state says, for each vertex on the frontier,
// whether it has no edge, two, or one; and if one, where its path's other end is and the climb from here to there.

import { overLimit } from "../../base/errors.js";
import { greatestDivisor, range } from "../../base/lists.js";
import type { Term, Voltages } from "../../graph/term.js";

/** A path's end is coded as ENDS + mate's slot * period + climb. */
const [BARE, FULL, ENDS] = range(3);
const MOST_STATES = 2e6;

/** The edges by the later of their vertices in the order. */
function edgesInOrder({ edges }: Term, order: readonly number[]): number[] {
  const places: number[] = [];
  for (const [place, vertex] of order.entries()) places[vertex] = place;
  const keys = edges.map(([a, b]) => Math.max(places[a], places[b]) * order.length + Math.min(places[a], places[b]));
  return range(edges.length).sort((a, b) => keys[a] - keys[b]);
}

/** Undefined if it would make more states than that, in all. */
export function countClimbs(term: Term, order: readonly number[], mostWork = Infinity): bigint | undefined {
  const { period, climbs } = term.voltages as Voltages;
  const undecided = range(term.order).map(() => 0);
  for (const vertex of term.edges.flat()) undecided[vertex]++;
  if (undecided.some((degree) => degree < 2)) return 0n;
  const slots: (number | undefined)[] = [];
  let [states, total, unreached, work] = [new Map([["", 1n]]), 0n, term.order, 0];

  function slotOf(vertex: number): number {
    if (!slots.includes(vertex)) {
      slots[slots.includes(undefined) ? slots.indexOf(undefined) : slots.length] = vertex;
      unreached--;
    }
    return slots.indexOf(vertex);
  }

  for (const edge of edgesInOrder(term, order)) {
    const [a, b] = term.edges[edge].map(slotOf);
    const retiring = term.edges[edge].filter((vertex) => --undecided[vertex] === 0).map(slotOf);
    const next = new Map<string, bigint>();
    const add = (codes: number[], count: bigint): void => {
      if (retiring.some((slot) => codes[slot] !== FULL)) return;
      const key = codes.map((code, slot) => (retiring.includes(slot) ? BARE : code)).join();
      next.set(key, (next.get(key) ?? 0n) + count);
    };
    for (const [key, count] of states) {
      const known = key.split(",");
      const codes = slots.map((_, slot) => Number(known[slot] ?? BARE));
      add(codes, count);
      if (codes[a] === FULL || codes[b] === FULL) continue;
      // A bare vertex is a path of its own.
      const [[farA, fromA], [farB, fromB]] = [a, b].map((slot) =>
        codes[slot] === BARE ? [slot, 0] : [Math.floor((codes[slot] - ENDS) / period), (codes[slot] - ENDS) % period],
      );
      codes[a] = codes[b] = FULL;
      if (farA === b) {
        const isWhole = unreached === 0 && codes.every((code, slot) => code === FULL || slots[slot] === undefined);
        if (isWhole && greatestDivisor((climbs[edge] + fromB) % period, period) === 1) total += count;
        continue;
      }
      const climb = (period - fromA + climbs[edge] + fromB) % period;
      codes[farA] = ENDS + farB * period + climb;
      codes[farB] = ENDS + farA * period + ((period - climb) % period);
      add(codes, count);
    }
    for (const slot of retiring) slots[slot] = undefined;
    states = next;
    work += states.size;
    if (work > mostWork) return undefined;
    if (states.size > MOST_STATES)
      throw overLimit(
        `the cycles with a symmetry of period ${period} are out of reach: their sweep has over two million states`,
      );
  }
  return total;
}
