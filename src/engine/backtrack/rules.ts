import { badInput, quote } from "../../base/errors.js";
import { isText, listOf } from "../../base/options.js";

/** The pruning rules. A rule's place here is its bit in assembly/backtrack/search.ts. */
export const RULES = ["degree", "forced", "parity", "connectivity", "memo"] as const;
export type Rule = (typeof RULES)[number];

/** The set that measures fastest, for open and for closed tours. */
export const DEFAULT_RULES: readonly Rule[] = ["degree", "forced", "parity", "memo"];

/** Rule names, in a list or with commas between; "none" is plain search. */
export type Pruning = string | readonly string[];

export const isPruning = (value: unknown): boolean => isText(value) || listOf(isText)(value);

export function parsePruning(pruning: Pruning = DEFAULT_RULES): Rule[] {
  const names = (Array.isArray(pruning) ? pruning : String(pruning).split(",")).map((name) => String(name).trim());
  const unknown = names.find((name) => name !== "none" && !RULES.includes(name as Rule));
  if (unknown !== undefined) {
    throw badInput(`unknown pruning strategy ${quote(unknown)}: use none, or any of ${RULES.join(", ")}`);
  }
  return RULES.filter((rule) => names.includes(rule));
}

export const printPruning = (rules: readonly Rule[]): string => rules.join() || "none";

export const ruleBits = (rules: readonly Rule[]): number =>
  rules.reduce((bits, rule) => bits | (1 << RULES.indexOf(rule)), 0);
