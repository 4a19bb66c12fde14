// Estimates and recurrences as text.

import type { Approximation } from "../approximate/approximate.js";
import { grouped } from "../base/grouped.js";
import { greatestDivisor } from "../base/lists.js";
import type { RecurrenceResult } from "../strip/recurrence.js";
import { plural } from "./count.js";
import { duration } from "./figures.js";

export function approximationText(result: Approximation): string {
  const { approximate, relativeError, description, warning, reason } = result;
  if (reason) return `There are no ${description}\n  because: ${reason}`;
  if (approximate === null) return `No estimate of the ${description}\n  ${warning}`;
  const error =
    relativeError === null
      ? "with an unknown error"
      : `± ${Number((100 * relativeError).toPrecision(2)) < 1e-6 ? 0 : Number((100 * relativeError).toPrecision(2))}% (one standard error)`;
  const lines = [`About ${approximate} ${description}`, `  an estimate, not a count: ${error}`];
  return [...lines, ...(warning ? [`  not to be trusted: ${warning}`] : [])].join("\n");
}

export const approximationEffort = ({ runs, states, seed, threads, seconds }: Approximation): string =>
  `  ${plural(runs, "run")} of ${plural(states, "state")}, seed ${seed}, ${plural(threads, "thread")}, ${duration(seconds)}`;

const MOST_TERMS_SHOWN = 60;
const WIDTH = 80;

/** Terms with their signs between them, wrapped. `nameOf` gives what each coefficient multiplies. */
function sumText(lead: string, coefficients: bigint[], nameOf: (power: number) => string): string {
  const terms = coefficients.flatMap((value, power) => {
    const size = value < 0n ? -value : value;
    const factors = [size === 1n && nameOf(power) ? "" : String(size), nameOf(power)].filter(Boolean);
    return value === 0n ? [] : [`${value < 0n ? "-" : "+"} ${factors.join(" ")}`];
  });
  const shown =
    terms.length > MOST_TERMS_SHOWN
      ? [...terms.slice(0, 4), `... (${grouped(terms.length)} terms: \`json\` has them all)`]
      : terms;
  const lines = [`${lead} ${(shown[0] ?? "0").replace(/^\+ /, "").replace(/^- /, "-")}`];
  for (const term of shown.slice(1)) {
    if (lines[lines.length - 1].length + 1 + term.length > WIDTH) lines.push("   ");
    lines[lines.length - 1] += ` ${term}`;
  }
  return lines.join("\n");
}

export function recurrenceText(result: RecurrenceResult): string {
  const { numerator, denominator, degree, modulo, growth, proved, states, checkedTerms, term, count } = result;
  const proof = proved
    ? `Proved: it holds for more terms than a sweep of ${plural(states, "state")} could fake.`
    : `Not proved: it is fitted, and checked on ${plural(checkedTerms, "further term")}.`;
  if (term !== undefined) {
    return [
      `a(${term}) = ${count}${modulo ? `, modulo ${grouped(modulo)}` : ""}`,
      `a(N) is the number of ${result.description}.`,
      `It comes from a recurrence of order ${grouped(degree)}. ${proof}`,
    ].join("\n");
  }
  const step =
    denominator.reduce((divisor, value, power) => (value === 0n ? divisor : greatestDivisor(divisor, power)), 0) || 1;
  const power = (exponent: number): string => (exponent === 0 ? "" : exponent === 1 ? "z" : `z^${exponent}`);
  const moved = denominator.map((value, back) => (back === 0 ? 0n : modulo && value ? BigInt(modulo) - value : -value));
  const order = `of order ${grouped(degree / step)}${step > 1 ? ` in steps of ${step} columns` : ""}`;
  return [
    `a(N) is the number of ${result.description}.`,
    `It has a recurrence ${order}${modulo ? `, modulo ${grouped(modulo)}` : ""}. From N = ${Math.max(degree, numerator.length)} on,`,
    sumText("  a(N) =", moved, (back) => `a(N-${back})`),
    `The sum of a(N) z^N is P(z) / Q(z), where Q has degree ${grouped(degree)}:`,
    sumText("  P(z) =", numerator, power),
    sumText("  Q(z) =", denominator, power),
    `The counts grow by a factor of about ${growth} a column.`,
    proof,
  ].join("\n");
}
