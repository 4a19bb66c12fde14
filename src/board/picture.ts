// Reads a picture of a board. A picture is accepted only if it has one sensible reading.

import { badInput, quote } from "../base/errors.js";
import { greatestDivisor, groupBy, inWords, largest, range, smallest } from "../base/lists.js";
import { linesOf, UNDECODABLE, withoutExponents } from "../base/text.js";
import { withoutMargins } from "./labels.js";

/** Rows of cells, true for a square. */
export type Picture = boolean[][];

const BLANK = "";
const FILLER = /[\s,;|"']/g;

const symbolsOf = (line: string): string[] => [...line.replace(FILLER, "")];

const isEmpty = (line: string): boolean => symbolsOf(line).length === 0;

const hasWords = (line: string): boolean => new Set(line.match(/[\p{L}\p{N}]/gu)).size >= 3;

/** The picture's own lines: no blank lines around it, and no lines of words above or below it. */
function pictureLines(text: string): string[] {
  const lines = linesOf(withoutExponents(text));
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

function splitIntoCells(lines: string[]): string[][] {
  const bare = lines.map((line) => line.replace(/["']/g, ""));
  const delimiter = [",", ";", "|", "\t"].find((candidate) => bare.some((line) => line.includes(candidate)));
  if (!delimiter) return splitByColumn(bare);
  const rows = bare.map((line) => line.split(delimiter).map((cell) => cell.trim().replace(/^([01])\.0+$/, "$1")));
  const isUsed = (column: number): boolean => rows.some((row) => row[column]);
  const columns = range(largest(rows.map((row) => row.length)));
  const cells = rows.map((row) => row.slice(columns.findIndex(isUsed), columns.findLastIndex(isUsed) + 1));
  // One field a line is a plain picture with something around it, such as an indenting tab.
  if (cells.every((row) => row.length === 1)) return splitByColumn(cells.map(([line]) => line));
  const long = cells.flat().find((cell) => [...cell].length > 1);
  if (long) throw badInput(`the board's picture has the cell ${quote(long)}: write one character a cell`);
  return cells;
}

/** The symbols that mean a hole, when the user has not said. */
function evidentHoles(rows: string[][], symbols: string[]): string[] {
  const squares = symbols.filter((symbol) => symbol !== "#");
  if (squares.length > 1) {
    const names = inWords(symbols.map(quote));
    throw badInput(`the board's picture is ambiguous: of ${names}, which are holes? Say so with --holes CHARS`);
  }
  if (squares.length === 0) {
    throw badInput(`the board's picture is all holes (#): if # is a square and a blank a hole, add --holes " "`);
  }
  const short = rows.findIndex((row) => row.length < largest(rows.map(({ length }) => length)));
  if (symbols.includes("#") && short >= 0) {
    throw badInput(`row ${short + 1} of the board's picture is short: finish it, or pad it with holes by --holes "# "`);
  }
  return ["#"];
}

/** Labels that were not known for such, as a sheet's own row numbers, must not pass for squares. */
function refuseOddMargins(rows: string[][]): void {
  const counts = groupBy(rows.flat(), (symbol) => symbol);
  const margins = {
    "first row": rows[0],
    "last row": rows[rows.length - 1],
    "first column": rows.map(([symbol]) => symbol),
    "last column": rows.map((row) => row[row.length - 1]),
  };
  const common = [...counts.values()].filter(({ length }) => length > 2).length;
  for (const [name, symbols] of Object.entries(margins)) {
    const unique = symbols.filter((symbol) => counts.get(symbol)?.length === 1).length;
    if (unique >= 3 && unique >= symbols.length - 2 && common > 0)
      throw badInput(`the ${name} of the board's picture looks like labels: remove it`);
  }
}

const cellsOf = (text: string): string[][] => splitIntoCells(withoutMargins(pictureLines(text)));

/** The row and column of a square that has a mark of its own among plain ones, as a start may. */
export function markIn(text: string, holes = "#"): [number, number] | undefined {
  const squares = cellsOf(text).flatMap((row, line) =>
    row.flatMap((symbol, column) =>
      symbol === BLANK || holes.includes(symbol) ? [] : [{ symbol, place: [line, column] as [number, number] }],
    ),
  );
  const kinds = [...groupBy(squares, ({ symbol }) => symbol).values()].sort((a, b) => a.length - b.length);
  return kinds.length === 2 && kinds[0].length === 1 && kinds[1].length > 1 ? kinds[0][0].place : undefined;
}

/** Blanks are always holes. `holes` lists the other characters that are. */
export function parsePicture(text: string, holes?: string): Picture {
  const rows = cellsOf(text);
  if (holes !== undefined) refuseOddMargins(rows);
  const symbols = [...new Set(rows.flat())].filter((symbol) => symbol !== BLANK);
  // Any two such characters would look the same, so they can only be the squares beside plain holes.
  if (symbols.includes(UNDECODABLE) && !(symbols.length === 2 && symbols.includes(holes ?? "#"))) {
    throw badInput("the board's picture has characters that are not UTF-8: save it as UTF-8");
  }
  const holeSymbols = new Set([BLANK, ...(holes ?? evidentHoles(rows, symbols))]);
  if (holes?.trim() && symbols.length > 1 && !symbols.some((symbol) => holeSymbols.has(symbol))) {
    throw badInput(`--holes ${quote(holes)} is not in the board's picture, which has ${inWords(symbols.map(quote))}`);
  }
  const width = largest(rows.map((row) => row.length));
  const picture = rows.map((row) => range(width).map((column) => !holeSymbols.has(row[column] ?? BLANK)));
  if (!picture.some((row) => row.includes(true))) throw badInput("the board's picture has no squares, only holes");
  return picture;
}

export const printPicture = (picture: Picture): string =>
  picture.map((row) => row.map((isSquare) => (isSquare ? "." : "#")).join("")).join("\n");
