// Tells a picture's squares from its holes. A picture is accepted only if it has one sensible reading.

import { badInput, quote } from "../base/errors.js";
import { groupBy, inWords, largest, range } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import { UNDECODABLE } from "../base/text.js";
import { squareName } from "../board/notation.js";
import type { Grid } from "./grid/grid.js";
import { holeMarks, readGrid, WIDE_CELL } from "./grid/grid.js";

export interface Picture extends Pick<Grid, "captions"> {
  /** Rows of cells, true for a square. */
  squares: boolean[][];
  /** The name of a square that has a mark of its own among plain ones, and that no option names. */
  marked?: string;
}

/** The names of the squares that the user gives as a tour's ends. Whatever marks those is a code for an end. */
export interface Ends {
  from?: string;
  to?: string;
}

interface Cell {
  mark: string;
  name: string;
}

const WHAT = "the board's picture";

const marksOf = (cells: readonly Cell[]): string[] => [...new Set(cells.map(({ mark }) => mark))];

/** The cells of each mark, the rarest first. */
const byRarity = (cells: readonly Cell[]): Cell[][] =>
  [...groupBy(cells, ({ mark }) => mark).values()].sort((a, b) => a.length - b.length);

/** The naming that would name all the odd squares as ends, if they are few enough. */
function optionsForEnds(squares: readonly Cell[], ends: Ends): string | undefined {
  const odd = byRarity(squares).slice(0, -1).flat();
  const free = (["from", "to"] as const).filter((end) => ends[end] === undefined);
  const rank = ({ mark }: Cell): string => (/^s$/i.test(mark) ? "" : mark.padStart(9));
  odd.sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
  return odd.length <= free.length ? odd.map(({ name }, index) => mention(free[index], name)).join(" ") : undefined;
}

/** Numbers on squares, or several marks, say something that a plain board would lose. */
function refuseMarks(squares: readonly Cell[], ends: Ends, size: string): void {
  const marks = marksOf(squares);
  const number = byRarity(squares).find(([{ mark }]) => /\d/.test(mark))?.[0];
  if (marks.length < 2 || (!number && marks.length === 2 && ends.from === undefined && ends.to === undefined)) return;
  const naming = optionsForEnds(squares, ends);
  if (number) {
    const asCodes = naming ? `if they are codes for a tour's ends, add ${naming}; ` : "";
    throw badInput(
      `${WHAT} has numbers on its squares, such as ${number.mark} on ${number.name}: ${asCodes}if they are clues, which number a tour's steps, give ${size} as the board and the file as \`clues\`; or else draw all squares alike`,
    );
  }
  if (marks.length > 2)
    throw badInput(
      `${WHAT} has the marks ${inWords(marks.map(quote))}: draw all squares alike, or name marked ends with \`from\` and \`to\`${naming ? `, as in ${naming}` : ""}`,
    );
}

/** The marks that mean a hole, when the user has not said. */
function evidentHoles(cells: readonly Cell[], ends: Ends, size: string): Set<string> {
  const squares = cells.filter(({ mark }) => mark !== "#");
  const marks = marksOf(squares);
  if (marks.length === 1) return new Set("#");
  if (marks.length === 0)
    throw badInput(`${WHAT} is all holes (#): if # is a square and a blank a hole, add \`holes\` " "`);
  if (marks.every((mark) => /^[._?\d]+$/.test(mark)) && (marks.includes(".") || marks.length > 4))
    refuseMarks(squares, ends, size);
  const names = inWords(marksOf(cells).map(quote));
  throw badInput(`${WHAT} is ambiguous: of ${names}, which are holes? Say so with \`holes: CHARS\``);
}

/** Labels that were not known for such, as a sheet's own row numbers, must not pass for squares. */
function refuseOddMargins(rows: string[][]): void {
  const counts = groupBy(rows.flat(), (mark) => mark);
  const margins = {
    "first row": rows[0],
    "last row": rows[rows.length - 1],
    "first column": rows.map(([mark]) => mark),
    "last column": rows.map((row) => row[row.length - 1]),
  };
  const common = [...counts.values()].filter(({ length }) => length > 2).length;
  for (const [name, marks] of Object.entries(margins)) {
    const unique = marks.filter((mark) => counts.get(mark)?.length === 1).length;
    if (unique >= 3 && unique >= marks.length - 2 && common > 0)
      throw badInput(`the ${name} of ${WHAT} looks like labels: remove it`);
  }
}

/** What is left of a program or a letter, once its words are taken for captions, is no board. */
function refuseOtherText({ rows, captions }: Grid, marks: string[], holes: string | undefined): void {
  const long = marks.find((mark) => [...mark].length > 1 && !WIDE_CELL.test(mark));
  if (long) throw badInput(`${WHAT} has the cell ${quote(long)}: write one character a cell`);
  const isLoneRow = rows.length === 1 && captions.length > 0;
  const odd = marks.find((mark) => /[[\](){}<>]/.test(mark) || (isLoneRow && !".#".includes(mark)));
  if (odd && holes === undefined)
    throw badInput(
      `the text is no picture of a board, since it has ${quote(odd)} for a square: draw . for a square and # for a hole`,
    );
  // Any two such characters would look the same, so they can only be the squares beside plain holes.
  if (marks.includes(UNDECODABLE) && !(marks.length === 2 && marks.includes(holes ?? "#")))
    throw badInput(`${WHAT} has characters that are not UTF-8: save it as UTF-8`);
}

/** Blanks are always holes, and `holes` lists the other marks that are. `endsOn` is given the picture's size. */
export function parsePicture(text: string, holes?: string, endsOn = (_size: string): Ends => ({})): Picture {
  const grid = readGrid(text, WHAT);
  const { rows, captions } = grid;
  const width = largest(rows.map((row) => row.length));
  const size = `${rows.length}x${width}`;
  const drawn = rows
    .flatMap((marks, row) => marks.map((mark, col) => ({ mark, name: squareName([row, col], rows.length) })))
    .filter(({ mark }) => mark !== "");
  const marks = marksOf(drawn);
  refuseOtherText(grid, marks, holes);
  if (holes !== undefined) refuseOddMargins(rows);
  const ends = endsOn(size);
  const unnamed = drawn.filter(({ name }) => name !== ends.from && name !== ends.to);
  const plain = unnamed.some(({ mark }) => mark !== "#") ? unnamed : drawn;
  const holeSet = holes === undefined ? evidentHoles(plain, ends, size) : holeMarks(rows, holes);
  const hasHoles = marks.some((mark) => holeSet.has(mark));
  if (holes?.trim() && marksOf(plain).length > 1 && !hasHoles && !marks.every((mark) => /^\d+$/.test(mark)))
    throw badInput(`\`holes\` ${quote(holes)} is not in ${WHAT}, which has ${inWords(marks.map(quote))}`);
  const open = plain.filter(({ mark }) => !holeSet.has(mark));
  refuseMarks(open, ends, size);
  const short = rows.findIndex((row) => row.length < width);
  if (short >= 0 && !holes?.includes(" ") && hasHoles)
    throw badInput(
      `row ${short + 1} of ${WHAT} is short: finish it, or pad it with holes by \`holes\` "${holes ?? "#"} "`,
    );
  const squares = rows.map((row) => range(width).map((col) => Boolean(row[col]) && !holeSet.has(row[col])));
  if (!squares.some((row) => row.includes(true))) throw badInput(`${WHAT} has no squares, only holes`);
  const [rare, common] = byRarity(open);
  return { squares, captions, marked: rare?.length === 1 && common?.length > 1 ? rare[0].name : undefined };
}

export const printPicture = ({ squares }: Picture): string =>
  squares.map((row) => row.map((isSquare) => (isSquare ? "." : "#")).join("")).join("\n");
