// The table of published counts. Only `reproduce` reads it, and only to compare.

import { PUBLISHED } from "#embedded/published";
import { bigSum } from "../base/lists.js";
import type { EngineName } from "../engine/engines.js";
import type { WeightCount } from "../measure/formula.js";
import type { ProblemOptions } from "../problem/problem.js";
import { namedGraph } from "./graphs.js";

export const LEVELS = ["quick", "standard", "full"] as const;
export type Level = (typeof LEVELS)[number];

export interface PublishedRow {
  board: string;
  flags: string;
  published: bigint;
  /** Of a count by weight, whose cell has a weight and a count for each, as in "5:4 6:1340". */
  publishedByWeight?: WeightCount[];
  source: string;
  /** The least level that runs each engine on this row; undefined where it is out of reach. */
  levels: Partial<Record<EngineName, Level>>;
}

/** The flags of `tourcount count`, as options. */
export function optionsOf(board: string, flags: string): ProblemOptions {
  const given = [...flags.matchAll(/--(\w+)(?: ([^-\s]\S*))?/g)].map(([, name, value]) =>
    name === "open" || name === "closed" ? ["kind", name] : [name, value ?? true],
  );
  const valuesOf = (name: unknown): unknown[] => given.filter(([own]) => own === name).map(([, value]) => value);
  const pairs = given.map(([name, value]) => [name, name === "through" || name === "without" ? valuesOf(name) : value]);
  const graph = namedGraph(board);
  return { ...(graph ? { graph } : { board }), ...Object.fromEntries(pairs) };
}

export function publishedRows(): PublishedRow[] {
  const lines = PUBLISHED.trim().split(/\r?\n/);
  const levelOf = (name: string): Level | undefined => LEVELS.find((level) => level === name);
  return lines.slice(1).map((line) => {
    const [board, flags, count, source, frontier, backtrack, multipath] = line.split("\t");
    const byWeight = [...count.matchAll(/(\d+):(\d+)/g)].map(([, weight, own]) => ({
      weight: Number(weight),
      count: BigInt(own),
    }));
    return {
      board,
      flags,
      published: byWeight.length > 0 ? bigSum(byWeight.map((row) => row.count)) : BigInt(count),
      ...(byWeight.length > 0 && { publishedByWeight: byWeight }),
      source,
      levels: { frontier: levelOf(frontier), backtrack: levelOf(backtrack), multipath: levelOf(multipath) },
    };
  });
}
