// Cutting text into the names of vertices.

import { badInput, quote } from "../../base/errors.js";
import { groupBy } from "../../base/lists.js";
import { UNDECODABLE } from "../../base/text.js";
import type { Line } from "./lines.js";
import { faultAt, isWhole } from "./lines.js";

/** A name in quotes or brackets may hold what would otherwise part two names. */
const WRAPPED = /"(?:[^"]|"")*"|'[^']*'(?![^\s,;])|\([^()]*\)(?![^\s,;])/.source;
/** Brackets within a name, as in x_{1,2} or f(a,b), belong to it. */
const runOf = (gap: string): string => `(?:\\{[^{}]*\\}|\\([^()]*\\)|\\[[^[\\]]*\\]|[^${gap}])+`;

/** A name as it is kept: a line break is a blank, and coordinates have none. */
export const tidyName = (name: string): string =>
  /\s/.test(name)
    ? name
        .trim()
        .replace(/\s*\n\s*/g, " ")
        .replace(/^\([^()]*,[^()]*\)$/, (pair) => pair.replace(/\s/g, ""))
    : name;

function unwrapped(word: string): string {
  const text = word.trim();
  if (/^".*"$/s.test(text)) return tidyName(text.slice(1, -1).replaceAll('""', '"'));
  return tidyName(/^'.*'$/.test(text) ? text.slice(1, -1) : text);
}

function splitter(gap: string): (text: string) => string[] {
  const word = new RegExp(`${gap.includes("s") ? "" : " *"}(?:${WRAPPED})|${runOf(gap)}`, "g");
  return (text) => (text.match(word) ?? []).map(unwrapped);
}

/** Names with blanks, commas or semicolons between; with blanks alone; and with commas alone. */
export const wordsOf = splitter("\\s,;");
export const spacedNames = splitter("\\s");
export const commaNames = splitter(",");

/** What ends a sentence, or a whole number that was saved as a float. */
export const ENDING = /(?<=.)(?:\.0*|[:;,])$/;

const lookalikes = (one: string, other: string): Error =>
  badInput(
    `the graph has both ${quote(one)} and ${quote(other)}: use one spelling if they are one vertex, or else rename one`,
  );

const PADDING = /^0+(?=\d+$)/;

/**
 * "Bath" and "bath" are likelier a slip than two places, unless most names differ only so. So is an ending, a remark or
 * markup, and so are "01" and "1", unless the names are all words of bits.
 */
export function refuseLookalikes(names: readonly string[]): void {
  const known = new Set(names);
  const refuseTwinWithout = (extra: RegExp): void => {
    const longer = names.find((name) => extra.test(name) && known.has(name.replace(extra, "")));
    if (longer) throw lookalikes(longer.replace(extra, ""), longer);
  };
  refuseTwinWithout(ENDING);
  if (!names.every((name) => /^[01]+$/.test(name))) refuseTwinWithout(PADDING);
  const keyOf = (name: string): string => {
    const bare = name.replace(/\s+(?:#|%|\/\/).*$|\p{Cc}(?:\[[\d;]*m)?|<\/?\w+>|\*\*/gu, "");
    const own = known.has(bare) ? bare : name;
    return /\p{L}{3}/u.test(own) ? own.toLowerCase().replace(/\.$/, "") : own;
  };
  const alike = names.every(isWhole) ? [] : [...groupBy(names, keyOf).values()].filter(({ length }) => length > 1);
  if (alike.length === 0 || 2 * alike.flat().length > Math.max(names.length, 4)) return;
  throw lookalikes(alike[0][0], alike[0][1]);
}

export function requireDecoded(line: Pick<Line, "number">, names: readonly string[]): void {
  if (names.some((name) => name.includes(UNDECODABLE)))
    throw faultAt(line, "it has characters that are not UTF-8: save it as UTF-8");
}
