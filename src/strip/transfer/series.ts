// A strip's counts, column by column: modulo a prime, with their recurrence, or roughly, for their growth.

import type { Pausable } from "../../base/events.js";
import { withoutPausing } from "../../base/events.js";
import type { Job } from "../../host/host.js";
import { columnsOf } from "./kernel.js";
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

export const workAColumn = ({ transfer }: Series): number => 1 + transfer.terms.length / 2 + transfer.states;

function* residuesOf({ transfer, directions, hasLoneVertex }: Series, prime: number): Generator<number, never> {
  const { counts, advance } = columnsOf(transfer, prime);
  for (let length = 0; ; length++) {
    yield (counts[transfer.finished] * directions + Number(hasLoneVertex && length === 1)) % prime;
    advance();
  }
}

/** For each length, the logarithm to base 2 of its count. */
export function* logCountsOf({ transfer, directions }: Series, lengths: number): Pausable<number[]> {
  const { counts, advance } = columnsOf(transfer);
  const logs: number[] = [];
  for (let scale = 0; logs.length < lengths; ) {
    logs.push(Math.log2(counts[transfer.finished] * directions) + scale);
    advance();
    if (logs.length % 8 > 0) continue;
    let most = 1;
    for (const count of counts) most = Math.max(most, count);
    for (let state = 0; state < counts.length; state++) counts[state] /= most;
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
