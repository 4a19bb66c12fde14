// Reads a picture of a board. A picture is accepted only if it has one sensible reading.

import { badInput, quote } from "../base/errors.js";
import { groupBy, inWords, largest, range } from "../base/lists.js";
import { UNDECODABLE } from "../base/text.js";
import { BLANK, cellsOf } from "./cells.js";

/** Rows of cells, true for a square. */
export type Picture = boolean[][];

/** The symbols that mean a hole, when the user has not said. */
function evidentHoles(symbols: string[]): string[] {
  const squares = symbols.filter((symbol) => symbol !== "#");
  if (squares.length > 1) {
    const marks = squares.filter((symbol) => /^[.\d]+$/.test(symbol));
    if (marks.includes(".") || marks.length > 3) refuseMarks(marks);
    const names = inWords(symbols.map(quote));
    throw badInput(`the board's picture is ambiguous: of ${names}, which are holes? Say so with --holes CHARS`);
  }
  if (squares.length === 0) {
    throw badInput(`the board's picture is all holes (#): if # is a square and a blank a hole, add --holes " "`);
  }
  return ["#"];
}

/** Characters; or where cells are wider, such as -1, whole cells with blanks or commas between. */
const holesAmong = (symbols: string[], holes: string): string[] =>
  symbols.some((symbol) => [...symbol].length > 1) ? holes.split(/[\s,]+/) : [...holes];

/** Numbers on squares, or several marks, say something that a plain board would lose. */
function refuseMarks(squares: string[]): void {
  const numbers = squares.filter((symbol) => /\d/.test(symbol));
  if (squares.length > 1 && numbers.length > 0)
    throw badInput(
      `the board's picture has numbers on its squares, such as ${numbers.at(-1)}, which may be clues: give the size and --clues FILE, or draw all squares alike`,
    );
  if (squares.length > 2)
    throw badInput(
      `the board's picture has the marks ${inWords(squares.map(quote))}: draw all squares alike, and give ends with --from and --to`,
    );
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

/** The row and column of a square that has a mark of its own among plain ones, as a start may. */
export function markIn(text: string, holes = "#"): [number, number] | undefined {
  const rows = cellsOf(text);
  const holeSymbols = holesAmong([...new Set(rows.flat())], holes);
  const squares = rows.flatMap((row, line) =>
    row.flatMap((symbol, column) =>
      symbol === BLANK || holeSymbols.includes(symbol) ? [] : [{ symbol, place: [line, column] as [number, number] }],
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
  const holeSymbols = new Set([BLANK, ...(holes === undefined ? evidentHoles(symbols) : holesAmong(symbols, holes))]);
  if (holes?.trim() && symbols.length > 1 && !symbols.some((symbol) => holeSymbols.has(symbol))) {
    throw badInput(`--holes ${quote(holes)} is not in the board's picture, which has ${inWords(symbols.map(quote))}`);
  }
  const width = largest(rows.map((row) => row.length));
  refuseMarks(symbols.filter((symbol) => !holeSymbols.has(symbol)));
  const short = rows.findIndex((row) => row.length < width);
  if (short >= 0 && !holes?.includes(" ") && symbols.some((symbol) => holeSymbols.has(symbol))) {
    throw badInput(
      `row ${short + 1} of the board's picture is short: finish it, or pad it with holes by --holes "${holes ?? "#"} "`,
    );
  }
  const picture = rows.map((row) => range(width).map((column) => !holeSymbols.has(row[column] ?? BLANK)));
  if (!picture.some((row) => row.includes(true))) throw badInput("the board's picture has no squares, only holes");
  return picture;
}

export const printPicture = (picture: Picture): string =>
  picture.map((row) => row.map((isSquare) => (isSquare ? "." : "#")).join("")).join("\n");
