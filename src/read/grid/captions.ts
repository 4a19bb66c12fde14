// The lines around a grid that are no part of it: a title, a legend, the rules of a table, and a line of sizes.

import { badInput } from "../../base/errors.js";

export interface Line {
  text: string;
  /** From 1. */
  number: number;
}

const FILLER = /[\s,;|"']/g;
/** Such as +---+---+, between the rows of a boxed grid. */
const RULE = /^\s*(?:[+|:=\s-]*[+|=][+|:=\s-]*-{2}[+|:=\s-]*|[\u2500-\u257f][\u2500-\u257f ]*)$/;
/** Such as "4 5", "4x5" or "4". With 0 and 1 alone it is a row. */
const SIZES = /^\s*(?=.*[2-9]|.*\b1\d)([1-9]\d*)(?:\s*[\sx×,;]\s*([1-9]\d*))?[\s,;]*$/i;

const symbolsOf = (text: string): string[] => [...text.replace(FILLER, "")];

export const isEmpty = ({ text }: Line): boolean => symbolsOf(text).length === 0;

const hasWords = ({ text }: Line): boolean =>
  /\p{L}{2}/u.test(text.replace(/\b(?:true|false|null|none|x+)\b/gi, "")) &&
  new Set(text.match(/[\p{L}\p{N}]/gu)).size >= 3;

export function withoutRules(lines: readonly Line[]): Line[] {
  const rows = lines.filter(({ text }) => !RULE.test(text));
  return rows.some(({ text }) => text.includes("|")) ? rows : [...lines];
}

/** The rows and columns that a line gives, if it may be a line of sizes. */
export function sizesOn(text: string): [number, number] | undefined {
  const [, rows, cols = rows] = SIZES.exec(text) ?? [];
  return rows === undefined || /^\s*0?123/.test(text) ? undefined : [Number(rows), Number(cols)];
}

/** The first line that is not a title. */
export const firstDataLine = (lines: readonly Line[]): Line | undefined =>
  lines.find((line) => !isEmpty(line) && (sizesOn(line.text) || !hasWords(line)));

/** The lines from the first row to the last, and the lines of words above and below them. `what` is the grid's name. */
export function apartFromCaptions(lines: readonly Line[], what: string): { body: Line[]; captions: Line[] } {
  const alphabet = new Set(lines.filter((line) => !hasWords(line)).flatMap(({ text }) => symbolsOf(text)));
  const knownShare = (marks: string[]): number => marks.filter((mark) => alphabet.has(mark)).length / marks.length;
  const isCaption = (line: Line): boolean => {
    // A table's row with one long cell, such as #DIV/0!, is a faulty row and no title.
    const cells = knownShare(line.text.split(FILLER).filter(Boolean));
    return (
      hasWords(line) &&
      knownShare(symbolsOf(line.text)) < 0.5 &&
      (cells < 0.5 || /^\p{L}+ \d+[\s,;]*$/u.test(line.text))
    );
  };
  const isRow = (line: Line): boolean => !isEmpty(line) && !isCaption(line);
  const [first, last] = [lines.findIndex(isRow), lines.findLastIndex(isRow)];
  if (first < 0) throw badInput(`${what} has no rows: draw . for a square and # for a hole`);
  const inside = lines.slice(first, last).find(isCaption);
  if (inside) throw badInput(`line ${inside.number}, inside ${what}, is text: remove it`);
  const captions = lines.filter(isCaption);
  const prose = captions.filter(({ text }) => !/^\s*(?:#|%|\/\/)/.test(text));
  if (prose.length > lines.filter(isRow).length)
    throw badInput(`${what} has more lines of words than rows, from line ${prose[0].number} on: remove them`);
  const start = lines.findLastIndex((line, index) => index < first && isCaption(line)) + 1;
  const end = lines.findIndex((line, index) => index > last && isCaption(line));
  return { body: lines.slice(start, end < 0 ? undefined : end), captions };
}
