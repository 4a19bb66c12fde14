// Cuts lines of numbers into rows of cells, by their brackets, delimiters or spaces.

import { range } from "../../base/lists.js";
import type { Line } from "./lines.js";

export interface Row {
  line: Line;
  cells: string[];
}

const DELIMITERS = ["|", ";", "\t", ","];
const CELL = /(?<![\d\w])-\d+|\d+|[#xX*_■█.·?]+|(?<![\d-])-+(?![\d>-])/g;

export const isNumber = (cell: string): boolean => /^\d+$/.test(cell);

const spacedCells = (text: string): string[] => text.match(CELL) ?? [];

/** An empty field is a cell, unless it is at the edge of every row. */
function delimitedRows(lines: Line[], delimiter: string): Row[] | undefined {
  const fields = lines.map(({ text }) => text.split(delimiter).map(spacedCells));
  if (fields.some((row) => row.some((cells) => cells.length > 1))) return undefined;
  const first = fields.reduce(
    (least, row) =>
      Math.min(
        least,
        Math.max(
          0,
          row.findIndex((cells) => cells.length > 0),
        ),
      ),
    Infinity,
  );
  const end = fields.reduce((most, row) => Math.max(most, row.findLastIndex((cells) => cells.length > 0) + 1), 0);
  return lines.map((line, index) => ({ line, cells: fields[index].slice(first, end).map(([cell]) => cell ?? "") }));
}

/** The innermost brackets, even where they span lines. */
function bracketedRows(lines: Line[]): Row[] {
  const text = lines.map((line) => line.text).join("\n");
  let [index, lineEnd] = [0, lines[0].text.length];
  return [...text.matchAll(/[[({]([^[\](){}]*)[\])}]/g)].map((group) => {
    while (group.index > lineEnd) lineEnd += lines[++index].text.length + 1;
    return { line: lines[index], cells: spacedCells(group[1]) };
  });
}

export function rowsOf(lines: Line[]): Row[] {
  const hasCells = ({ cells }: Row): boolean => cells.some((cell) => cell !== "");
  const bracketed = bracketedRows(lines).filter(hasCells);
  const numbersIn = (rows: Row[]): number =>
    rows.reduce((count, { cells }) => count + cells.filter(isNumber).length, 0);
  const spaced = lines.map((line) => ({ line, cells: spacedCells(line.text) }));
  if (bracketed.length > 0 && numbersIn(bracketed) * 2 > numbersIn(spaced)) return bracketed;

  // "0,0 2,1 3,3" is a row for each word.
  const words = lines.map((line) => line.text.match(/[^\s;>→-]+/g) ?? []);
  if (words.some((row) => row.length > 1) && words.every((row) => row.every((word) => /^\d+(,\d+){1,2}$/.test(word)))) {
    return lines.flatMap((line, index) => words[index].map((word) => ({ line, cells: word.split(",") })));
  }
  const delimiter = DELIMITERS.find((candidate) => lines.some((line) => line.text.trim().includes(candidate)));
  return ((delimiter && delimitedRows(lines, delimiter)) || spaced).filter(hasCells);
}

/** Cells by their place on the line, with "" for a gap; undefined unless the lines are in even columns. */
export function alignedCells(rows: Row[]): string[][] | undefined {
  if (rows.some(({ line }) => /[^\s\d#xX*.]/.test(line.text))) return undefined;
  const matches = rows.map(({ line }) => [...line.text.matchAll(CELL)]);
  for (const edgeOf of [
    (cell: RegExpExecArray): number => cell.index + cell[0].length,
    (cell: RegExpExecArray): number => cell.index,
  ]) {
    const edges = [...new Set(matches.flat().map(edgeOf))].sort((a, b) => a - b);
    const pitch = edges.slice(1).reduce((least, edge, index) => Math.min(least, edge - edges[index]), Infinity);
    const columnOf = (edge: number): number => (edge - edges[0]) / pitch;
    const width = columnOf(edges[edges.length - 1]) + 1;
    if (!edges.map(columnOf).every(Number.isInteger) || matches.flat().some(([cell]) => cell.length >= pitch)) continue;
    if (width * rows.length > 16 * matches.flat().length) continue;
    return matches.map((row) => {
      const cells = range(width).map(() => "");
      for (const cell of row) cells[columnOf(edgeOf(cell))] = cell[0];
      return cells;
    });
  }
  return undefined;
}
