// Cuts a list of edges into rows and columns, by the one separator that fits it.

import Papa from "papaparse";
import { badInput, quote } from "../../base/errors.js";
import { largest, range, smallest, uniqueBy } from "../../base/lists.js";
import { COMMENT, faultAt, withoutTrailingComment } from "./lines.js";
import { spacedNames, tidyName } from "./names.js";
import type { ReadingOptions, Separator } from "./settings.js";
import { SEPARATORS } from "./settings.js";

export interface Row {
  /** Of the line where it starts. */
  number: number;
  /** Without the empty ones at its end. */
  cells: string[];
}

/** The separator is chosen by this much of a text. */
const SAMPLE_LENGTH = 2 ** 16;

export function delimitedRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  let [number, at] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    step({ data, errors, meta }) {
      if (errors.length > 0 && !COMMENT.test(data[0]))
        throw faultAt({ number }, "a quote is not closed where its cell ends");
      // A blank may stand before the quote of a cell that was typed.
      rows.push({ number, cells: data.map((cell) => tidyName(cell.replace(/^ +"(.*)" *$|^ *'(.*)' *$/, "$1$2"))) });
      for (at = text.indexOf("\n", at); at >= 0 && at < meta.cursor; at = text.indexOf("\n", at + 1)) number++;
    },
  });
  return rows;
}

const spacedRows = (text: string): Row[] =>
  text.split("\n").map((line, index) => ({ number: index + 1, cells: spacedNames(withoutTrailingComment(line)) }));

/** A row that starts like a comment is an edge only where other names start so too. */
function withoutComments(rows: Row[], isSpaced: boolean): Row[] {
  const isMarkedName = (cell = ""): boolean => /^(?:#|%|\/\/)[^\s#%/]/.test(cell);
  const namesAreMarked = rows.some(
    ({ cells }) => isMarkedName(cells[1]) && (!COMMENT.test(cells[0]) || isMarkedName(cells[0])),
  );
  const data = rows.filter(
    ({ cells }) => !COMMENT.test(cells[0]) || (namesAreMarked && isMarkedName(cells[0]) && cells.length > 1),
  );
  const marked =
    isSpaced || namesAreMarked ? [] : rows.filter(({ cells }) => isMarkedName(cells[0]) && cells.length > 1);
  const names = new Set(marked.length > 0 ? data.flatMap(({ cells }) => cells) : []);
  const doubtful = marked.find(({ cells }) => names.has(cells[1]) && !names.has(cells[0].replace(COMMENT, "")));
  if (doubtful)
    throw faultAt(
      doubtful,
      `${quote(doubtful.cells[0])} may be a name or a comment: rename it, or put a blank after its mark`,
    );
  return data;
}

/** Without comments and empty rows, and without empty columns unless the user has counted them. */
function rowsBy(text: string, separator: Separator, keepsColumns = false): Row[] {
  const all = separator === "blank" ? spacedRows(text) : delimitedRows(text, SEPARATORS[separator]);
  for (const { cells } of all) while (cells.at(-1) === "") cells.pop();
  const rows = withoutComments(
    all.filter(({ cells }) => cells.length > 1 || (cells.length === 1 && !/^(?:-1|EOF|sep=.?)$/.test(cells[0]))),
    separator === "blank",
  );
  const width = keepsColumns ? 0 : largest(rows.map(({ cells }) => cells.length));
  const empty = range(width).filter((column) => rows.every(({ cells }) => !cells[column]));
  for (const column of empty.reverse()) for (const { cells } of rows) cells.splice(column, 1);
  return rows;
}

const isBroken = (cell: string): boolean => /^[,;|]|[,;|]$|[({][^)}]*$|^[^({]*[)}]/.test(cell);

/** A title or sizes may come first, and the rest must have two cells. A wrong cut leaves a comma or a bracket dangling. */
function misfits(rows: Row[]): number {
  const isWide = ({ cells }: Row): boolean => cells.length > 1 && !cells.slice(0, 2).some(isBroken);
  const first = rows.findIndex(isWide);
  return first < 0 || 2 * first > rows.length + 1 ? Infinity : rows.slice(first).filter((row) => !isWide(row)).length;
}

/** In a graph some vertex stands in two columns. A wrong separator makes each column of another stuff. */
function sharesNames(rows: Row[], width: number): boolean {
  const columns = new Map<string, number>();
  return rows.some(({ cells }) =>
    cells
      .slice(0, width)
      .some((cell, column) => cell !== "" && (columns.get(cell) ?? columns.set(cell, column).get(cell)) !== column),
  );
}

function separatorOf(text: string): Separator {
  const sample = text.slice(0, text.indexOf("\n", SAMPLE_LENGTH) + 1 || undefined);
  let fault: unknown;
  const readings = (Object.keys(SEPARATORS) as Separator[]).toReversed().flatMap((separator) => {
    if (separator !== "blank" && !sample.includes(SEPARATORS[separator])) return [];
    try {
      // The sample may end within a quoted cell, which more quotes and a line break would close.
      const isOpen = sample.length < text.length && sample.split('"').length % 2 === 0;
      const rows = rowsBy(isOpen ? `${sample}"\n` : sample, separator).slice(0, isOpen ? -1 : undefined);
      return [{ separator, rows, misfits: misfits(rows) }];
    } catch (error) {
      fault ??= error;
      return [];
    }
  });
  const least = smallest(readings.map((reading) => reading.misfits));
  if (fault && least > 0) throw fault;
  if (least === Infinity) return "blank";
  const cellsOf = ({ rows }: { rows: Row[] }): string =>
    JSON.stringify(rows.slice(-Math.ceil(rows.length / 2)).map(({ cells }) => cells));
  const fitting = uniqueBy(
    readings.filter((reading) => reading.misfits === least),
    cellsOf,
  );
  const sharing = [2, Infinity].map((width) => fitting.filter(({ rows }) => sharesNames(rows, width)));
  const [one, other] = sharing.find(({ length }) => length > 0) ?? fitting;
  if (!other || least > 0) return one.separator;
  throw badInput(
    `the graph is ambiguous: line ${one.rows.at(-1)?.number} may be cut at each ${one.separator} or at each ${other.separator}; say which with \`separator\``,
  );
}

export const tableOf = (text: string, { separator = separatorOf(text), columns }: ReadingOptions): Row[] =>
  rowsBy(text, separator, columns !== undefined);
