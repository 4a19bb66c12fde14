// A strip's counts, column by column: modulo a prime, with their recurrence, or roughly, for their growth.

import type { Pausable } from "../../base/events.js";
import { withoutPausing } from "../../base/events.js";
import type { Job } from "../host.js";
import { Recurrence } from "./modular.js";
import type { Transfer } from "./transfer.js";

/** A recurrence is taken as fitted once it has foretold this many terms. A small prime makes luck likelier. */
const CHECKED_TERMS = 100;
const ADDITIONS_A_PAUSE = 2e6;

export interface Series {
  transfer: Transfer;
  /** Each undirected tour counts this many times. */
  directions: number;
  /** A path of one vertex is no cycle through the hub, and is added by hand. */
  hasLoneVertex: boolean;
}

export const workAColumn = ({ transfer }: Series): number => 1 + transfer.additions.length / 2 + transfer.states;

function addModulo(values: Int32Array, additions: Int32Array, first: number, prime: number): void {
  for (let at = 0, out = first; at < additions.length; at += 2, out++) {
    const excess = values[additions[at]] - prime + values[additions[at + 1]];
    values[out] = excess + (prime & (excess >> 31));
  }
}

function gather<Values extends Int32Array | Float64Array>(from: Values, next: Int32Array, to: Values): void {
  for (let state = 0; state < next.length; state++) to[state + 1] = from[next[state]];
}

function* residuesOf({ transfer, directions, hasLoneVertex }: Series, prime: number): Generator<number, never> {
  const { states, additions, next, start, finished } = transfer;
  let [values, spare] = [0, 1].map(() => new Int32Array(1 + states + additions.length / 2));
  if (start) values[start] = 1;
  for (let length = 0; ; length++) {
    yield (values[finished] * directions + Number(hasLoneVertex && length === 1)) % prime;
    addModulo(values, additions, 1 + states, prime);
    gather(values, next, spare);
    [values, spare] = [spare, values];
  }
}

/** For each length, the logarithm to base 2 of its count. */
export function* logCountsOf(series: Series, lengths: number): Pausable<number[]> {
  const { states, additions, next, start, finished } = series.transfer;
  let [values, spare] = [0, 1].map(() => new Float64Array(1 + states + additions.length / 2));
  if (start) values[start] = 1;
  const logs: number[] = [];
  for (let scale = 0; logs.length < lengths; ) {
    logs.push(Math.log2(values[finished] * series.directions) + scale);
    for (let at = 0, out = 1 + states; at < additions.length; at += 2)
      values[out++] = values[additions[at]] + values[additions[at + 1]];
    gather(values, next, spare);
    [values, spare] = [spare, values];
    if (logs.length % 8 > 0) continue;
    let most = 1;
    for (let state = 1; state <= states; state++) most = Math.max(most, values[state]);
    for (let state = 1; state <= states; state++) values[state] /= most;
    scale += Math.log2(most);
    yield;
  }
  return logs;
}

export interface ResidueTask {
  series: Series;
  prime: number;
  /** Terms go on at least this far, to prove what has been fitted. */
  leastTerms: number;
  mostOrder: number;
}

/** The generating function modulo one prime. */
export interface Residues {
  prime: number;
  order: number;
  terms: number;
  numerator: number[];
  denominator: number[];
}

/** Undefined if the order is above the most. `onTerms` hears how many there are so far. */
export function* fitModulo(
  { series, prime, leastTerms, mostOrder }: ResidueTask,
  onTerms = (_: number): void => {},
): Pausable<Residues | undefined> {
  const recurrence = new Recurrence(prime);
  const residues = residuesOf(series, prime);
  // A strip may have no tour until it is long. Past as many columns as it has states, there is nothing new.
  const isFitted = (): boolean =>
    recurrence.count >= 2 * recurrence.order + CHECKED_TERMS &&
    (recurrence.order > 0 || recurrence.count > series.transfer.states);
  for (let work = 0; !isFitted() || recurrence.count < leastTerms + (leastTerms && recurrence.order); ) {
    recurrence.add(residues.next().value);
    if (recurrence.order > mostOrder) return undefined;
    work += workAColumn(series) + recurrence.order;
    if (work < ADDITIONS_A_PAUSE) continue;
    work = 0;
    onTerms(recurrence.count);
    yield;
  }
  const { order, count, numerator, denominator } = recurrence;
  return { prime, order, terms: count, numerator, denominator: [...denominator.subarray(0, order + 1)] };
}

export const RESIDUE_JOB: Job<ResidueTask, Residues | undefined> = {
  name: "residues",
  perform: (task) => withoutPausing(fitModulo(task)),
};
