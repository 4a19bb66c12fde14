// A record is a line of JSON that ends in a checksum of the rest. docs/formats.md describes each kind.

import { createHash } from "node:crypto";
import * as v from "valibot";
import { badInput } from "../../base/errors.js";
import { Digits, SignedDigits, Whole } from "../../base/shapes.js";

/** Of shard files and journals alike. It covers what a plan means, and how shards are dealt. */
export const FORMAT_VERSION = 3;

/** JSON with bigints as decimal strings and keys in order, so that reformatting a record does not damage it. */
export const canonicalJson = (value: unknown): string =>
  JSON.stringify(value, (_, item: unknown) => {
    if (typeof item === "bigint") return String(item);
    if (typeof item !== "object" || item === null || Array.isArray(item)) return item;
    return Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)));
  });

export const digestOf = (value: unknown): string =>
  createHash("sha256").update(canonicalJson(value)).digest("hex").slice(0, 32);

export const seal = <T extends object>(record: T): T & { checksum: string } => ({
  ...record,
  checksum: digestOf(record),
});

export function parseObject(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if the record is damaged. */
export function unseal<T>(
  schema: v.GenericSchema<unknown, T>,
  record: Record<string, unknown> | undefined,
): T | undefined {
  const { checksum, ...rest } = record ?? {};
  if (checksum !== digestOf(rest)) return undefined;
  const parsed = v.safeParse(schema, rest);
  return parsed.success ? parsed.output : undefined;
}

export function requireKnownVersion({ version }: Record<string, unknown>, name: string): void {
  if (typeof version !== "number" || version <= FORMAT_VERSION) return;
  throw badInput(
    `${name} has format version ${version}, and this tourcount reads ${FORMAT_VERSION}: upgrade tourcount`,
  );
}

const Entry = v.object({
  fingerprint: v.string(),
  shard: Whole,
  count: Digits,
  tallies: v.optional(v.array(SignedDigits)),
});

/** The counts of one shard, as journals and queues keep them. */
export const printEntry = (fingerprint: string, shard: number, [count, ...tallies]: readonly bigint[]): string =>
  JSON.stringify(
    seal({ fingerprint, shard, count: String(count), tallies: tallies.length > 0 ? tallies.map(String) : undefined }),
  );

/** Undefined if the entry is damaged, or of another plan. */
export function parseEntry(fingerprint: string, line: string): [shard: number, counts: bigint[]] | undefined {
  const entry = unseal(Entry, parseObject(line));
  return entry?.fingerprint === fingerprint
    ? [entry.shard, [entry.count, ...(entry.tallies ?? [])].map(BigInt)]
    : undefined;
}
