// Cuts lines into cells: by their brackets, by a delimiter, by blanks, or by their places on the line.
// Boards, clues and tours differ only in what a cell looks like, which is a global regular expression.

import { greatestDivisor, largest, range, smallest } from "../../base/lists.js";

const DELIMITERS = ["|", ";", "\t", ","];

export const INNERMOST_BRACKETS = /[[({]([^[\](){}]*)[\])}]/g;

export const spacedCells = (text: string, cell: RegExp): string[] => text.match(cell) ?? [];

/** What each innermost pair of brackets holds, even where it spans lines, with the line where it opens. */
export function bracketedTexts<Line extends { text: string }>(lines: readonly Line[]): { line: Line; text: string }[] {
  const whole = lines.map((line) => line.text).join("\n");
  let [index, lineEnd] = [0, lines[0].text.length];
  return [...whole.matchAll(INNERMOST_BRACKETS)].map((group) => {
    while (group.index > lineEnd) lineEnd += lines[++index].text.length + 1;
    return { line: lines[index], text: group[1] };
  });
}

/** An empty field is the cell "". Undefined unless some delimiter leaves at most one cell in each field. */
export function delimitedCells(texts: readonly string[], cell: RegExp): string[][] | undefined {
  for (const delimiter of DELIMITERS.filter((own) => texts.some((text) => text.includes(own)))) {
    const fields = texts.map((text) => text.split(delimiter).map((field) => spacedCells(field, cell)));
    if (fields.every((row) => row.every(({ length }) => length <= 1)))
      return fields.map((row) => row.map(([own]) => own ?? ""));
  }
  return undefined;
}

/** The first column that has a cell in some row, and the end of the last. */
export function usedColumns(rows: readonly string[][]): [first: number, end: number] {
  const firsts = rows.map((row) => row.findIndex(Boolean)).filter((column) => column >= 0);
  const end = largest([0, ...rows.map((row) => row.findLastIndex(Boolean) + 1)]);
  return [Math.min(end, smallest(firsts)), end];
}

export function withoutEmptyColumns(rows: readonly string[][]): string[][] {
  const [first, end] = usedColumns(rows);
  return rows.map((row) => row.slice(first, end));
}

/** Each cell in the column that its place gives it, with "" for a gap. Undefined unless the columns are evenly spaced. */
export function alignedCells(texts: readonly string[], cell: RegExp): string[][] | undefined {
  // A character may take two of a string's places.
  const spans = texts.map((text) => {
    let [at, start] = [0, 0];
    return [...text.matchAll(cell)].map(({ 0: own, index }) => {
      start += [...text.slice(at, index)].length;
      at = index;
      return { own, start, end: start + [...own].length };
    });
  });
  const all = spans.flat();
  const isSpaced = spans.every((row) => row.every(({ start }, index) => start !== row[index - 1]?.end));
  for (const edge of ["end", "start"] as const) {
    const left = smallest(all.map((span) => span[edge]));
    const pitch = all.reduce((divisor, span) => greatestDivisor(divisor, span[edge] - left), 0) || Infinity;
    const hasGaps = spans.some(({ length }) => length > 1);
    if (isSpaced && hasGaps && all.some(({ start, end }) => end - start >= pitch)) continue;
    return spans.map((row) => {
      const cells = row.length > 0 ? range((row[row.length - 1][edge] - left) / pitch + 1).map(() => "") : [];
      for (const span of row) cells[(span[edge] - left) / pitch] = span.own;
      return cells;
    });
  }
  return undefined;
}
