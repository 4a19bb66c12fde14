// The flags that settle how a graph's file is read, where two readings fit it.

import { badInput } from "../../base/errors.js";
import { mention } from "../../base/mentions.js";
import type { OptionsOf } from "../../base/options.js";
import { choice, isText, option, SWITCH } from "../../base/options.js";
import type { GraphBuilder } from "./named-graph.js";

export const SEPARATORS = { blank: " ", tab: "\t", comma: ",", semicolon: ";", bar: "|" };
export type Separator = keyof typeof SEPARATORS;

export const READING_OPTIONS = {
  /** True: pairs and lists are one-way. False: they are two-way, even though only some are given in both directions. */
  arcs: SWITCH,
  /** In a list of edges: whether the first row is a header, or sizes. */
  header: SWITCH,
  /** In a list of edges: the two columns that hold the ends, and then any with the weights, by their headings or their numbers from 1. */
  columns: option<string | readonly (string | number)[]>(
    "two or three columns, such as 2,3",
    (value) => isText(value) || Array.isArray(value),
  ),
  /** In a list of edges: what stands between the columns. */
  separator: choice(Object.keys(SEPARATORS) as Separator[]),
  /** In lists of neighbours: whether each line starts with its own vertex. */
  labels: SWITCH,
};

export type ReadingOptions = OptionsOf<typeof READING_OPTIONS>;

/** A reader fills the builder from the text. */
export type Reader = (text: string, builder: GraphBuilder, options: ReadingOptions) => void;

/** Refuses the flags that are not among those `taken` by `what` is being read. */
export function refuseReadingOptions(options: ReadingOptions, what: string, ...taken: (keyof ReadingOptions)[]): void {
  const keys = Object.keys(READING_OPTIONS) as (keyof ReadingOptions)[];
  const key = keys.find((own) => options[own] !== undefined && !taken.includes(own));
  if (key) throw badInput(`${mention(key, options[key] === false ? false : undefined)} does not apply to ${what}`);
}
