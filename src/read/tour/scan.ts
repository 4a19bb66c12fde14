// Tells, for one line by itself, what it has that could be part of a tour, and takes away what surrounds that.

import { leastBy } from "../../base/lists.js";
import { withoutExponents } from "../../base/text.js";

export const ALGEBRAIC = /[a-z]{1,5}\d+/gi;

export type Notation = "squares" | "pairs" | "numbers";

export interface ScannedLine {
  /** From 1, in the user's text. */
  number: number;
  /** Undefined for a line with nothing of a tour in it. */
  notation?: Notation;
  /** What the readers get, and how many squares, pairs or numbers that has. */
  text: string;
  items: number;
  /** If it has words too: the line with its figures blanked, which the lines of a worded list have in common. */
  wording?: string;
  /** A word that stands where a square or a number should. */
  stray?: string;
}

const PLAIN_SQUARES = /^(?:[a-z]\d+ )*[a-z]\d+$/;
const PLAIN_NUMBERS = /^[\d ,]*\d$/;
/** A grid's row in which nothing is visited. Dots with nothing between them are an ellipsis. */
const ROW_OF_MARKS = /^[\s|[({]*[.·?_■█](?:[\s,;|]+[.·?_■█])+[\s,;|\])}]*$/;
const TIMESTAMP = /\b\d{4}[-/]\d\d[-/]\d\d(?![-/\d])(?:[T ]\d\d?:\d\d[\d:.,]*Z?)?|\b\d\d?:\d\d:\d\d(?:[.,]\d+)?/g;
const WORD = /[\p{L}\d]+/gu;
const ITEMS: [Notation, RegExp][] = [
  ["pairs", /\(\s*-?\d+\s*(?:,\s*-?\d+\s*){1,2}\)|\[\s*\d+\s*,\s*\d+\s*\]|(?<![\d/])\d+\/\d+(?![\d/])/g],
  ["squares", /(?<![\p{L}\d_])[a-z]\d+(?![\p{L}\d]|\.\d)/giu],
];
/** Numbers and hole marks with nothing but blanks, brackets and delimiters between. */
const NUMBER_RUN =
  /[[({\s]*(?<![\p{L}\d.:])-?\d+(?![\p{L}\d]|[.:]\d)(?:[\s,;|[\](){}#*]+(?:-+>\s*)?-?\d+(?![\p{L}\d]|[.:]\d))*[\])}]*/gu;

/** Without chess move numbers, the N of "Nf3", quotes, a language's wrappers, and a rank's letter before its row. */
const bare = (line: string): string =>
  withoutExponents(line)
    .replace(TIMESTAMP, "time")
    .replace(/^\s*(?:\/\/+|\/\*|;;|>+(?= ))/, (mark) => " ".repeat(mark.length))
    .replace(/\b\d+(?:[.:]\s*(?=N?[a-z]\d|[([])|\)\s*(?=N?[a-z]\d))/gi, "")
    .replace(/\b[N♘♞](?=[a-z]\d)|[♘♞]/g, "")
    .replace(/(\d)\.0*(?![\d.])/g, "$1")
    .replace(/[\u2502\u2503\u2551]/g, "|")
    .replace(/["']/g, "")
    .replace(/\b[a-z][\w.:]*[a-z]!?(?=[[(]\s*(?:[[(\d]|$))/gi, "")
    .replace(/^(\s*)[a-wA-W](?=[\s|:,;]+\d)/, "$1 ");

const asPairs = (text: string): string => text.replace(/(\d+)\/(\d+)/g, "($1,$2)");

/** A line with words in it. Its data is the longest run of items that no word interrupts, or with the same word between all. */
function scanWorded(number: number, line: string): ScannedLine {
  const wording = line
    .replace(/\b[a-z]\d+\b|\d+/gi, "0")
    .replace(/\s+/g, " ")
    .trim();
  const strayAfter = (end: number): string | undefined =>
    /^[\s,]*([\p{L}\d]+)[\s,]*(?:$|[a-z]?\d+\b(?![.:]\d))/iu.exec(line.slice(end))?.[1];
  for (const [notation, pattern] of ITEMS) {
    const found = [...line.matchAll(pattern)];
    if (found.length === 0) continue;
    const gaps = found
      .slice(1)
      .map(({ index }, before) => line.slice(found[before].index + found[before][0].length, index));
    const joiner = (gap: string): string => (gap.match(/\p{L}+/gu) ?? []).join();
    // Items before a label's colon, as in "From a1: a1 c2", belong to the label.
    const first =
      found.length > 3
        ? gaps.findLastIndex((gap, index) => index < 2 && /[:=]/.test(gap) && !/[:=]/.test(gaps.at(-1) ?? "")) + 1
        : 0;
    const odd = gaps
      .slice(first)
      .find((gap) => joiner(gap) !== joiner(gaps[gaps.length - 1]) && joiner(gap) !== joiner(gaps[first + 1] ?? gap));
    const last = found[found.length - 1];
    const text = asPairs(
      found
        .slice(first)
        .map(([item]) => item)
        .join(" "),
    );
    return {
      number,
      notation,
      text,
      items: found.length - first,
      wording,
      stray: odd ? joiner(odd) || odd : strayAfter(last.index + last[0].length),
    };
  }
  const runs = [...line.matchAll(NUMBER_RUN)].map((run) => ({ run, items: run[0].match(/\d+/g)?.length ?? 0 }));
  if (runs.length === 0) return { number, text: "", items: 0, wording };
  const { run, items } = leastBy(runs.toReversed(), (own) => -own.items);
  const before = /(\d)\s+(\p{L}[\p{L}\d]*|\d+\p{L}[\p{L}\d]*)\s*$/u.exec(line.slice(0, run.index))?.[2];
  const isAmongNumbers = /^[\d\s,]*\S+[\d\s,]*$/.test(line);
  return {
    number,
    notation: "numbers",
    text: run[0],
    items,
    wording,
    stray: isAmongNumbers ? (strayAfter(run.index + run[0].length) ?? before) : undefined,
  };
}

export function scanLine(original: string, number: number): ScannedLine {
  if (PLAIN_SQUARES.test(original))
    return { number, notation: "squares", text: original, items: original.split(" ").length };
  const line = PLAIN_NUMBERS.test(original) ? original : bare(original);
  const words = line.match(WORD) ?? [];
  if (words.every((word) => /^\d+$|^[xX]+$/.test(word)) && !/\d\.\d/.test(line)) {
    const pairs = line.match(ITEMS[0][1])?.length ?? 0;
    if (pairs > 0 && (2 * pairs === words.length || 3 * pairs === words.length))
      return { number, notation: "pairs", text: asPairs(line), items: pairs };
    return {
      number,
      notation: /[\d#xX*]/.test(line) || ROW_OF_MARKS.test(line) ? "numbers" : undefined,
      text: line,
      items: words.length,
    };
  }
  const isSquares = words.every((word) => word.replace(ALGEBRAIC, "") === "");
  return isSquares
    ? { number, notation: "squares", text: line, items: line.match(ALGEBRAIC)?.length ?? 0 }
    : scanWorded(number, line);
}
