import { badInput, overLimit, quote } from "../base/errors.js";
import { grouped } from "../base/grouped.js";

export const MOST_CELLS = 4_000_000;

const BY = /\s*[x×*]\s*/i;
const RANGE = /^(\d+)\s*\.\.\s*(\d+)$/;

/** Whether the text is an attempt at a size, even a faulty one such as "5x" or "5.5x6". */
export const looksLikeSize = (text: string): boolean => /^[-+\d.,x×* ]*$/i.test(text) && /\d/.test(text);

export const isRange = (text: string): boolean => looksLikeSize(text) && text.includes("..");

/** Rows and columns, or layers, rows and columns. */
export function parseSize(text: string): number[] {
  if (isRange(text)) throw badInput(`${quote(text)} is a range of boards, where one board is needed`);
  const parts = text.trim().split(BY);
  if (parts.length > 3 || parts.some((part) => !/^\d+$/.test(part))) {
    throw badInput(`${quote(text)} is not a board size: write whole numbers, such as 6x8, 8 or 2x3x4`);
  }
  const sides = (parts.length === 1 ? [parts[0], parts[0]] : parts).map(Number);
  if (sides.includes(0)) throw badInput(`${quote(text)} has no squares: every side must be at least 1`);
  if (sides.reduce((cells, side) => cells * side) > MOST_CELLS) {
    throw overLimit(`${quote(text)} is too large: a board may have ${grouped(MOST_CELLS)} squares at most`);
  }
  return sides;
}

export interface SizeRange {
  /** The side that varies. "4..8" varies both, and has none. */
  axis: number | undefined;
  sizes: number[][];
}

/** "3x4..30" is 3x4, 3x5, ... 3x30. */
export function parseRange(text: string, step = 1): SizeRange {
  const parts = text.trim().split(BY);
  const axis = parts.findIndex((part) => RANGE.test(part));
  const [, first, last] = (RANGE.exec(parts[axis] ?? "") ?? []).map(Number);
  if (!(first <= last) || parts.filter((part) => part.includes("..")).length > 1) {
    throw badInput(`${quote(text)} is not a range: let one side run upwards, as in 3x4..30`);
  }
  const sizeAt = (length: number): number[] => parseSize(parts.with(axis, BigInt(length).toString()).join("x"));
  sizeAt(Math.min(last, MOST_CELLS + 1));
  const sizes = Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) =>
    sizeAt(first + index * step),
  );
  return { axis: parts.length > 1 ? axis : undefined, sizes };
}
