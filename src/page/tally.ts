// A number of tours, exact or estimated, and how it is written.

import { grouped } from "../base/grouped.js";
import type { Approximation, CountResult } from "../core.js";

export type Tally = Pick<CountResult, "count"> | Pick<Approximation, "approximate" | "relativeError">;

export const isExact = (tally: Tally): tally is Pick<CountResult, "count"> => "count" in tally;

/** A proof that there is no tour is exact, whoever found it. */
export const tallyOf = ({ approximate, relativeError, reason }: Approximation): Tally =>
  reason ? { count: 0n } : { approximate, relativeError };

const MOST_DIGITS_IN_FULL = 5;
const UNITS = ["", "k", "M", "B", "T", "Q"];

/** Its leading digits as a number from 1 up to 10, and its power of ten. */
function partsOf(tally: Tally): number[] {
  if (!isExact(tally)) return (tally.approximate ?? "0e0").split("e").map(Number);
  const digits = String(tally.count);
  return [Number(`${digits[0]}.${digits.slice(1, 6)}`), digits.length - 1];
}

export function log10Of(tally: Tally): number {
  const [lead, power] = partsOf(tally);
  return Math.log10(lead) + power;
}

/** Short enough for a square. An exact count is cut short, never rounded up, and a plus says so. */
export function brief(tally: Tally): string {
  if (!isExact(tally) && tally.approximate === null) return "?";
  if (isExact(tally) && String(tally.count).length <= MOST_DIGITS_IN_FULL) return String(tally.count);
  const [lead, power] = partsOf(tally);
  const unit = UNITS[Math.floor(Math.max(0, power) / 3)];
  const twoDigits = Math.floor(lead * 10 + 1e-9) / 10;
  const text =
    unit === undefined
      ? `${Math.floor(lead)}e${power}`
      : `${Number((twoDigits * 10 ** (power % 3)).toPrecision(2))}${unit}`;
  return isExact(tally) ? `${text}+` : `≈${text}`;
}

export function inFull(tally: Tally): string {
  if (isExact(tally))
    return tally.count === 0n ? "no tours" : `${grouped(tally.count)} tour${tally.count === 1n ? "" : "s"}`;
  if (tally.approximate === null) return "unknown: a random search found no tour, which proves nothing";
  const error = tally.relativeError ? `, ± ${Number((100 * tally.relativeError).toPrecision(1))}%` : "";
  const [lead, power] = partsOf(tally);
  const amount = power < 6 ? grouped(Math.round(lead * 10 ** power)) : tally.approximate;
  return `about ${amount} tours (an estimate${error})`;
}
