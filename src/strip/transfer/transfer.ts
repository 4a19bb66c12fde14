// The transfer matrix of a strip: the frontier sweep in its plainest form, run on a strip with no end until it
// has met every state. It is kept as a list of sums that takes the counts of one column's states to the next's.
//
// A state is a string, with a character for each vertex in reach and then one for the hub: FREE for degree 0,
// FULL for degree 2, and otherwise the place of its path's other end. A finished cycle adds DONE.
// While a strip's head still asks something of it, a state is apart from any other column's.

import { overLimit } from "../../base/errors.js";
import type { Pausable } from "../../base/events.js";
import { groupBy, largest, pairsOf, range } from "../../base/lists.js";
import type { Host } from "../../host/host.js";
import { needsMemory } from "../../host/host.js";

const MOST_TRANSFER_STATES = 3_000_000;
const [FREE, FULL, DONE] = [254, 255, "!"];
const STATES_A_PAUSE = 4096;
/** What a state takes of the heap beside its characters, garbage included, until the matrix is made. */
const STATE_BYTES = 600;

export interface StripShape {
  /** For each vertex of a column, how far ahead its later neighbours are. */
  ahead: number[][];
  /** The strip's symmetries that keep every column in its place, as they act on one column. */
  mirrors: number[][];
  isOpen: boolean;
  head?: Head;
}

export const HUB = -1;

/** What is asked of the strip's first columns. A link is a vertex's place and how far ahead its neighbour is, or HUB. */
export interface Head {
  forced: [place: number, link: number][];
  barred: [place: number, link: number][];
  /** Whether a path may end where no link to the hub is forced. */
  hasFreeEnd: boolean;
}

/** Values are numbered: 0 is zero, then come a column's states, and then one for each sum. */
export interface Transfer {
  states: number;
  values: number;
  /** Runs of sums with equally many terms, which a processor can foresee. */
  runs: [sums: number, terms: number][];
  /** The values that the sums add, one after another. */
  terms: Int32Array;
  /** The value that each state has after the column. */
  next: Int32Array;
  /** The values of the state that a strip starts in, and of a finished tour. */
  start: number;
  finished: number;
}

/** Each way to give the first vertex its two edges, as the state after it has retired. */
function successors(state: string, allowed: number[], forced: number[], reach: number, isOpen: boolean): string[] {
  const hub = reach + 1;
  const isDone = state.length > hub + 1;
  const places = range(hub + 1).map((place) => state.charCodeAt(place));
  const targets = isDone ? [] : allowed.filter((place) => places[place] !== FULL);
  const choices = places[0] === FULL ? [[]] : places[0] === FREE ? pairsOf(targets) : targets.map((place) => [place]);
  return choices.flatMap((choice: number[]) => {
    if (!forced.every((place) => choice.includes(place))) return [];
    const mates = [...places];
    let closes = false;
    for (const place of choice) {
      const [one, other] = [0, place].map((end) => (mates[end] === FREE ? end : mates[end]));
      closes = one === place;
      mates[0] = mates[place] = FULL;
      if (!closes) [mates[one], mates[other]] = [other, one];
    }
    if (closes && (mates.some((mate) => mate < FREE) || (isOpen && mates[hub] !== FULL))) return [];
    const shifted = [...mates.slice(1, hub), FREE, mates[hub]].map((mate) => (mate < hub ? mate - 1 : mate));
    return [String.fromCharCode(...shifted) + (closes || isDone ? DONE : "")];
  });
}

/** Between two columns, a state and its mirror images have the same future, so the least stands for them all. */
function leastImage(state: string, mirrors: number[][], hub: number): string {
  const images = mirrors.map((mirror) => {
    const imageOf = (place: number): number =>
      place < hub ? place - (place % mirror.length) + mirror[place % mirror.length] : place;
    const mates = range(hub + 1).fill(FREE);
    for (let place = 0; place <= hub; place++)
      if (state.charCodeAt(place) !== FREE) mates[imageOf(place)] = imageOf(state.charCodeAt(place));
    return String.fromCharCode(...mates) + state.slice(hub + 1);
  });
  return [state, ...images].sort()[0];
}

/** By the vertex of the column that retires next: the states, and for each the numbers of those that it leads to. */
function* explore(
  { ahead, mirrors, isOpen, head = { forced: [], barred: [], hasFreeEnd: true } }: StripShape,
  reach: number,
  host: Host,
): Pausable<{ numbers: Map<string, number>[]; leads: number[][][] }> {
  const numbers = ahead.map(() => new Map<string, number>());
  const leads = ahead.map((): number[][] => []);
  const linksAt = (links: Head["forced"], place?: number): number[] =>
    links.filter(([own]) => own === place).map(([, link]) => (link === HUB ? reach + 1 : link));
  const [lastForced, lastBarred] = [head.forced, head.barred].map((links) => largest(links.map(([place]) => place)));
  /** The place of the vertex that retires next, for as long as it matters. */
  const placeFor = (state: string, place: number): number | undefined =>
    place - (place % ahead.length) <= Math.max(lastForced, state.length > reach + 2 ? -1 : lastBarred)
      ? place
      : undefined;
  const keyOf = (state: string, place?: number): string => (place === undefined ? state : `${state}@${place}`);
  const start = String.fromCharCode(FREE).repeat(reach + 2);
  const queue: [row: number, state: string, place?: number][] = [[0, start, placeFor(start, 0)]];
  numbers[0].set(keyOf(start, queue[0][2]), 0);
  for (const [index, [row, state, place]] of queue.entries()) {
    if (index % STATES_A_PAUSE === 0) {
      if (queue.length * (STATE_BYTES + reach) > host.workBytes) throw needsMemory("this strip", 2 * host.memory, host);
      yield;
    }
    if (queue.length > MOST_TRANSFER_STATES)
      throw overLimit(
        `the strip is too wide for a recurrence: it has over ${MOST_TRANSFER_STATES / 1e6} million states`,
      );
    const nextRow = (row + 1) % ahead.length;
    const known = numbers[nextRow];
    const [forced, barred] = [linksAt(head.forced, place), linksAt(head.barred, place)];
    const mayEnd = isOpen && (head.hasFreeEnd || forced.includes(reach + 1));
    const allowed = [...ahead[row], ...(mayEnd ? [reach + 1] : [])].filter((link) => !barred.includes(link));
    leads[row].push(
      successors(state, allowed, forced, reach, isOpen).map((successor) => {
        const nextPlace = place === undefined ? undefined : placeFor(successor, place + 1);
        const next = nextRow === 0 && nextPlace === undefined ? leastImage(successor, mirrors, reach + 1) : successor;
        const key = keyOf(next, nextPlace);
        if (!known.has(key)) {
          known.set(key, known.size);
          queue.push([nextRow, next, nextPlace]);
        }
        return known.get(key) as number;
      }),
    );
  }
  return { numbers, leads };
}

/** Marks the states from which a tour can still be finished. */
function liveStates(leads: number[][][], finished: number | undefined): Uint8Array[] {
  const isLive = leads.map((own) => new Uint8Array(own.length));
  if (finished !== undefined) isLive[0][finished] = 1;
  for (let hasGrown = true; hasGrown; ) {
    hasGrown = false;
    for (const row of range(leads.length).reverse()) {
      const later = isLive[(row + 1) % leads.length];
      leads[row].forEach((nexts, state) => {
        if (isLive[row][state] || !nexts.some((next) => later[next])) return;
        isLive[row][state] = 1;
        hasGrown = true;
      });
    }
  }
  return isLive;
}

export function* transferOf(shape: StripShape, host: Host): Pausable<Transfer> {
  const reach = largest([1, ...shape.ahead.flat()]);
  if (reach >= FREE - 1) throw overLimit("the strip is too wide for a recurrence");
  const { numbers, leads } = yield* explore(shape, reach, host);
  const finished = numbers[0].get(
    String.fromCharCode(...range(reach + 1).fill(FREE), shape.isOpen ? FULL : FREE) + DONE,
  );
  const isLive = liveStates(leads, finished);
  let values = 1;
  const first = Int32Array.from(isLive[0], (live) => (live ? values++ : 0));
  const states = values - 1;
  const runs: Transfer["runs"] = [];
  const terms: number[] = [];
  let current = first;
  for (const [row, own] of leads.entries()) {
    yield;
    const later = isLive[(row + 1) % leads.length];
    const sources = range(later.length).map((): number[] => []);
    own.forEach((nexts, state) => {
      for (const next of nexts) if (current[state] && later[next]) sources[next].push(current[state]);
    });
    current = new Int32Array(later.length);
    for (const [length, targets] of groupBy(range(later.length), (target) => sources[target].length)) {
      if (length > 1) runs.push([targets.length, length]);
      for (const target of targets) {
        // A state with one source takes its value as it is.
        current[target] = length > 1 ? values++ : (sources[target][0] ?? 0);
        if (length > 1) terms.push(...sources[target]);
      }
    }
  }
  const next = current.filter((_, state) => isLive[0][state]);
  const ends = { start: first[0], finished: first[finished ?? -1] ?? 0 };
  return { states, values, runs, terms: Int32Array.from(terms), next, ...ends };
}
