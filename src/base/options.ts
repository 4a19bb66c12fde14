// Every option is declared once, as an entry of a schema: its type, its check and the words for a refusal.

import * as v from "valibot";
import { badInput, quote } from "./errors.js";
import { leastBy, range } from "./lists.js";
import { mention } from "./mentions.js";

export type OptionsOf<Entries extends v.ObjectEntries> = v.InferInput<v.ObjectSchema<Entries, undefined>>;

export type Optional<T> = v.OptionalSchema<v.GenericSchema<T>, undefined>;

/** `expected` completes "it must be". */
export const option = <T>(expected: string, fits: (value: unknown) => boolean): Optional<T> =>
  v.optional(v.custom<T>(fits, `must be ${expected}`));

export const isText = (value: unknown): value is string => typeof value === "string";

export const listOf =
  (fits: (item: unknown) => boolean) =>
  (value: unknown): boolean =>
    Array.isArray(value) && value.every(fits);

export const TEXT: Optional<string> = v.optional(v.string("must be text"));
export const SWITCH: Optional<boolean> = v.optional(v.boolean("must be true or false"));
export const SECONDS = option<number>("a number of seconds above 0", (value) => typeof value === "number" && value > 0);

export const choice = <const T extends string>(allowed: readonly T[]): Optional<T> =>
  v.optional(v.picklist(allowed, `must be one of ${allowed.join(", ")}`));

export const whole = (least: number, most: number): Optional<number> =>
  option(
    `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
  );

export const listener = <T>(): Optional<(value: T) => unknown> =>
  option("a function", (value) => typeof value === "function");

export const SEED = whole(0, 2 ** 32 - 1);
export const SIGNAL = option<AbortSignal>("an AbortSignal", (value) => value instanceof Object && "aborted" in value);

/** An option that its neighbours take, and that a function cannot honour. */
export const refused = <T = boolean>(why: string): Optional<T> =>
  v.optional(v.custom<T>((value) => value === false, `is not taken: ${why}`));

/** Levenshtein's distance. */
function editDistance(one: string, other: string): number {
  let row = range(other.length + 1);
  for (const [index, letter] of [...one].entries()) {
    const above = row;
    row = [index + 1];
    for (const at of range(other.length))
      row.push(Math.min(row[at] + 1, above[at + 1] + 1, above[at] + Number(letter !== other[at])));
  }
  return row[other.length];
}

/** Refuses a key that `job` does not know, and a value of the wrong kind. A key whose value is undefined says nothing. */
export function checkedOptions<T>(job: string, entries: v.ObjectEntries, options: T): T {
  if (typeof options !== "object" || options === null || Array.isArray(options))
    throw badInput(`${job} needs an object of options, not ${quote(options)}`);
  const unknown = Object.entries(options).find(([key, value]) => value !== undefined && !Object.hasOwn(entries, key));
  if (unknown) {
    const key = unknown[0].slice(0, 100).toLowerCase();
    const nearest = leastBy(Object.keys(entries), (known) => editDistance(key, known.toLowerCase()));
    throw badInput(`${job} has no option ${quote(unknown[0])}: the nearest is ${quote(nearest)}`);
  }
  const [issue] = v.safeParse(v.object(entries, "is needed"), options, { abortEarly: true }).issues ?? [];
  if (!issue) return options;
  const key = String(issue.path?.[0].key);
  const name = job === "graph" ? `graph.${key}` : mention(key);
  throw badInput(
    issue.message.startsWith("must")
      ? `${name} ${issue.message}, not ${quote(issue.input)}`
      : `${job}: ${name} ${issue.message}`,
  );
}
