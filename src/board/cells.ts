// Cuts the text of a board into rows of cells, without its title, sizes and labels.

import { badInput, quote } from "../base/errors.js";
import { greatestDivisor, largest, range, smallest } from "../base/lists.js";
import { linesOf, withoutExponents } from "../base/text.js";
import { withoutMargins } from "./labels.js";

export const BLANK = "";
const FILLER = /[\s,;|"']/g;

const symbolsOf = (line: string): string[] => [...line.replace(FILLER, "")];

const isEmpty = (line: string): boolean => symbolsOf(line).length === 0;

const hasWords = (line: string): boolean =>
  /\p{L}/u.test(line) && !/^(?:true|false|\W)*$/i.test(line) && new Set(line.match(/[\p{L}\p{N}]/gu)).size >= 3;

/** The picture's own lines: no blank lines around it, and no lines of words above or below it. */
function pictureLines(lines: string[]): string[] {
  const alphabet = new Set(lines.filter((line) => !hasWords(line)).flatMap(symbolsOf));
  const isCaption = (line: string): boolean => {
    const isMostlyForeign = (marks: string[]): boolean =>
      marks.filter((mark) => alphabet.has(mark)).length * 2 < marks.length;
    // A table's row with one long cell, such as #DIV/0!, is a faulty row and no title.
    return hasWords(line) && isMostlyForeign(symbolsOf(line)) && isMostlyForeign(line.split(FILLER).filter(Boolean));
  };
  const isRow = (line: string): boolean => !isEmpty(line) && !isCaption(line);
  const first = lines.findIndex(isRow);
  if (first < 0) throw badInput("the board file holds no picture: draw rows of . for a square and # for a hole");
  const rows = lines.slice(first, lines.findLastIndex(isRow) + 1);
  const gap = rows.findIndex((line) => !isRow(line));
  if (gap >= 0) {
    const what = isEmpty(rows[gap]) ? "is blank: remove it, or draw its holes" : "is text: remove it";
    throw badInput(`line ${first + gap + 1}, inside the board's picture, ${what}`);
  }
  return rows;
}

/** A cell a character, or a cell every few characters when the picture is spaced out. */
function splitByColumn(lines: string[]): string[][] {
  const rows = lines.map((line) => [...line.trimEnd()].map((symbol) => symbol.trim()));
  const used = [...new Set(rows.flatMap((row) => range(row.length).filter((column) => row[column] !== BLANK)))];
  const left = smallest(used);
  const pitch = used.reduce((divisor, column) => greatestDivisor(divisor, column - left), 0) || 1;
  const touches = rows.some((row) => row.some((symbol, column) => symbol && row[column + 1]));
  if (pitch === 1 && !touches && lines.some((line) => /\S +\S/.test(line))) {
    throw badInput("the board's picture is ambiguous: its columns do not line up; draw every hole as #");
  }
  return rows.map((row) => row.filter((_, column) => column >= left && (column - left) % pitch === 0));
}

const WIDE_CELL = /^(?:-\d+|[1-9]\d+|true|false)$/i;

/** Cells such as -1 or 12, with blanks between. Runs of 0 and 1 alone are cells of one character. */
function wideCells(lines: string[]): string[][] | undefined {
  const rows = lines.map((line) => line.trim().split(/\s+/));
  const wide = rows.flat().filter((cell) => [...cell].length > 1);
  const isSpaced = rows.every(({ length }) => length > 1) && wide.every((cell) => WIDE_CELL.test(cell));
  if (!isSpaced || wide.every((cell) => /^[01]+$/.test(cell) && 2 * wide.length > rows.flat().length)) return undefined;
  const uneven = rows.findIndex(({ length }) => length !== rows[0].length);
  if (uneven < 0) return rows;
  throw badInput(
    `row ${uneven + 1} of the board's picture has ${rows[uneven].length} cells, but row 1 has ${rows[0].length}`,
  );
}

function splitIntoCells(lines: string[]): string[][] {
  const bare = lines.map((line) => line.replace(/["']/g, ""));
  const delimiter = [",", ";", "|", "\t"].find((candidate) => bare.some((line) => line.includes(candidate)));
  if (!delimiter) return wideCells(bare) ?? splitByColumn(bare);
  const rows = bare.map((line) => line.split(delimiter).map((cell) => cell.trim().replace(/^([01])\.0+$/, "$1")));
  const isUsed = (column: number): boolean => rows.some((row) => row[column]);
  const columns = range(largest(rows.map((row) => row.length)));
  const cells = rows.map((row) => row.slice(columns.findIndex(isUsed), columns.findLastIndex(isUsed) + 1));
  // One field a line is a plain picture with something around it, such as an indenting tab.
  if (cells.every((row) => row.length === 1)) return splitByColumn(cells.map(([line]) => line));
  const long = cells.flat().find((cell) => [...cell].length > 1 && !WIDE_CELL.test(cell));
  if (long) throw badInput(`the board's picture has the cell ${quote(long)}: write one character a cell`);
  return cells;
}

/** Rows in brackets or quotes, as JSON and Python print them, become lines. */
export function withoutBrackets(text: string): string {
  const rows = /^\s*(?:\w+\s*=\s*|array)?[[({]\s*[[({"']/.test(text)
    ? text.match(/[[({][^[\](){}]*[\])}]/g)
    : undefined;
  if (!rows) return text.replace(/^(\s*)\[([^[\]]*)\],?$/gm, "$1$2");
  if (text.split(/[[({]/).length !== text.split(/[\])}]/).length)
    throw badInput("a bracket of the board's grid is never closed: is the file whole?");
  const lines = rows.length === 1 && /["']/.test(rows[0]) ? (rows[0].match(/"[^"]*"|'[^']*'/g) ?? []) : rows;
  return `${lines.map((row) => row.slice(1, -1).replace(/\s*\n\s*/g, " ")).join("\n")}\n`;
}

/** Such as "4 5", "4x5" or "4". With 0 and 1 alone it is a row. */
const SIZES = /^\s*(?=.*[2-9]|.*\b1\d)([1-9]\d*)(?:\s*[\sx×,;]\s*([1-9]\d*))?[\s,;]*$/i;

export function cellsOf(text: string): string[][] {
  const lines = linesOf(withoutExponents(withoutBrackets(text)));
  const first = lines.findIndex((line) => !isEmpty(line) && (SIZES.test(line) || !hasWords(line)));
  const [, height, width = height] = (SIZES.exec(lines[first] ?? "") ?? []).map((side) => side && Number(side));
  const isSizes =
    height !== undefined && !/^\s*0?123/.test(lines[first]) && lines.filter((line) => SIZES.test(line)).length === 1;
  const rows = splitIntoCells(withoutMargins(pictureLines(isSizes ? lines.with(first, "") : lines)));
  const sides = [rows.length, largest(rows.map(({ length }) => length))];
  if (isSizes && ![sides, sides.toReversed()].some((own) => String(own) === String([height, width])))
    throw badInput(
      `line ${first + 1} of the board gives the size ${height}x${width}, but the picture is ${sides.join("x")}`,
    );
  return rows;
}
