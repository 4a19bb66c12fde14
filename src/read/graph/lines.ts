// A graph's file as numbered lines, so that every fault can name one.

import { badInput, quote } from "../../base/errors.js";
import { plainText } from "../../base/text.js";

export interface Line {
  text: string;
  /** From 1. */
  number: number;
}

export const numberedLines = (text: string): Line[] =>
  plainText(text)
    .split("\n")
    .map((line, index) => ({ text: line.trim(), number: index + 1 }));

export const faultAt = ({ number }: Pick<Line, "number">, fault: string): Error =>
  badInput(`line ${number} of the graph: ${fault}`);

export const faultAtOffset = (text: string, offset: number, fault: string): Error =>
  faultAt({ number: text.slice(0, offset).split("\n").length }, fault);

export const isWhole = (word: string): boolean => /^\d{1,15}$/.test(word);

/** A weight, with a decimal point or comma. */
export const isNumeric = (word: string): boolean =>
  /^[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?$|^-?(?:inf|nan)$/i.test(word);

export const COMMENT = /^(?:#|%|\/\/)/;

export const withoutTrailingComment = (text: string): string => text.replace(/\s(?:#|%|\/\/)(?:\s[^"]*)?$/, "");

/** The lines that are no comments, without those that trail them. Blank lines stay. */
export const uncommentedLines = (text: string): Line[] =>
  numberedLines(text)
    .filter((line) => !COMMENT.test(line.text))
    .map((line) => ({ ...line, text: withoutTrailingComment(line.text).replace(/^[,;\s]*$/, "") }));

/** The words of a line that must be so many whole numbers at least, and then at most any numbers. */
export function numbersOn(line: Line, least: number, example: string): string[] {
  const words = line.text.split(/\s+/).filter(Boolean);
  if (words.length >= least && words.every((word, index) => (index < least ? isWhole : isNumeric)(word))) return words;
  throw faultAt(line, `${quote(line.text)} is not ${example}`);
}
