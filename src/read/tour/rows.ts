// The rows of numbers in a tour's lines.

import { largest, sum } from "../../base/lists.js";
import { alignedCells, bracketedTexts, delimitedCells, spacedCells, withoutEmptyColumns } from "../grid/cells.js";
import type { Line } from "./lines.js";

export interface Row {
  line: Line;
  cells: string[];
}

/** Whatever else stands on a line, such as an arrow, is passed over. */
const CELL = /(?<![\d\w])-\d+|\d+|[#xX*_■█.·?]+|(?<![\d-])-+(?![\d>-])/g;

export const isNumber = (cell: string): boolean => /^\d+$/.test(cell);

export function rowsOf(lines: Line[]): Row[] {
  const hasCells = ({ cells }: Row): boolean => cells.some((cell) => cell !== "");
  const numbersIn = (rows: Row[]): number => sum(rows.map(({ cells }) => cells.filter(isNumber).length));
  const bracketed = bracketedTexts(lines).map(({ line, text }) => ({ line, cells: spacedCells(text, CELL) }));
  const spaced = lines.map((line) => ({ line, cells: spacedCells(line.text, CELL) }));
  if (numbersIn(bracketed) * 2 > numbersIn(spaced)) return bracketed.filter(hasCells);

  // "0,0 2,1 3,3" is a row for each word.
  const words = lines.map((line) => line.text.match(/[^\s;>→-]+/g) ?? []);
  if (words.some((row) => row.length > 1) && words.every((row) => row.every((word) => /^\d+(,\d+){1,2}$/.test(word)))) {
    return lines.flatMap((line, index) => words[index].map((word) => ({ line, cells: word.split(",") })));
  }
  const fields = delimitedCells(
    lines.map(({ text }) => text),
    CELL,
  );
  return (fields ? withoutEmptyColumns(fields).map((cells, index) => ({ line: lines[index], cells })) : spaced).filter(
    hasCells,
  );
}

/** Cells by their places on the line, with "" for a gap. Undefined unless the lines are in even columns. */
export function alignedRows(rows: Row[]): string[][] | undefined {
  const texts = rows.map(({ line }) => line.text);
  const isSparse =
    largest(texts.map(({ length }) => length)) * rows.length > 64 * sum(rows.map(({ cells }) => cells.length));
  const grid = isSparse || texts.some((text) => /[^\s\d#xX*.]/.test(text)) ? undefined : alignedCells(texts, CELL);
  const width = largest(grid?.map(({ length }) => length) ?? []);
  return grid?.map((row) => [...row, ...Array<string>(width - row.length).fill("")]);
}
