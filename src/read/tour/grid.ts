// Readings of numbers that say when each square is visited, in rows or in one flat list.

import { inWords, largest, range } from "../../base/lists.js";
import { type Board, cellCount } from "../../board/board.js";
import { nameOf } from "../../board/notation.js";
import { MOST_CELLS } from "../../board/size.js";
import type { Fault } from "../../graph/fault.js";
import { areLabels } from "../grid/labels.js";
import { HOLE_MARK } from "./lines.js";
import { visitingOrderReading } from "./moves.js";
import { boardFor, type Reading, type Setting } from "./reading.js";
import { alignedRows, isNumber, type Row } from "./rows.js";

function numberingFault(numbers: number[], origin: number): Fault | undefined {
  const times = new Map<number, number>();
  for (const number of numbers) times.set(number, (times.get(number) ?? 0) + 1);
  const missing = range(numbers.length).flatMap((step) => (times.has(step + origin) ? [] : [step + origin]));
  if (missing.length === 0) return undefined;
  const gaps = `${inWords(missing)} ${missing.length > 1 ? "are" : "is"} missing`;
  const [repeated, count] = [...times].find(([, count]) => count > 1) ?? [];
  const text = count ? `${repeated} appears ${count === 2 ? "twice" : `${count} times`} and ${gaps}` : gaps;
  // Nearly right numbers are better evidence of a grid than a few lucky moves are of anything else.
  return { step: Math.max(0, numbers.length - 4 * missing.length), text };
}

/** `marks` are the board's cells in reading order. */
function gridReading(marks: string[], board: Board, form: string): Reading {
  // Programs leave 0 on the squares that they did not reach.
  const zeros = marks.filter((mark) => /^0+$/.test(mark)).length;
  const isZeroAStep = zeros === 1 && !board.holes.has(marks.findIndex((mark) => /^0+$/.test(mark)));
  const origin = isZeroAStep ? 0 : 1;
  const numbered = range(marks.length).filter((cell) => isNumber(marks[cell]) && Number(marks[cell]) >= origin);
  const numbers = numbered.map((cell) => Number(marks[cell]));
  const fault = numberingFault(numbers, origin);
  const cells = fault ? [] : [...numbered];
  for (let index = 0; index < cells.length; index++) cells[numbers[index] - origin] = numbered[index];
  const names = {
    step: (step: number): string => `${step + origin} (${nameOf(board, cells[step])})`,
    cell: (cell: number): string => nameOf(board, cell),
  };
  return { words: `${form} numbered from ${origin}`, board, cells, names, fault };
}

/** Labels repeat numbers that the tour uses, which tells them from a tour's own first row or column. */
function withoutLabels(grid: string[][]): string[][] {
  const numbers = grid.flat().filter(isNumber);
  if (grid.length < 2 || numbers.length - new Set(numbers).size < 2) return grid;
  const isHeading = (row: string[]): boolean => areLabels(row.filter((cell) => cell !== ""));
  let rows = grid.slice(Number(isHeading(grid[0])), isHeading(grid[grid.length - 1]) ? -1 : undefined);
  if (areLabels(rows.map((row) => row[0]))) rows = rows.map((row) => row.slice(1));
  if (areLabels(rows.map((row) => row[row.length - 1]))) rows = rows.map((row) => row.slice(0, -1));
  return rows.length > 0 && rows[0].length > 0 ? rows : grid;
}

function laidOutReading(labelled: string[][], layers: number | undefined, setting: Setting): Reading {
  const grid = withoutLabels(labelled);
  const cols = grid[0].length;
  const marks = grid.flat();
  const isStacked = layers !== undefined && grid.length % layers === 0;
  const sides = isStacked ? [layers, grid.length / layers, cols] : [grid.length, cols];
  const uneven = grid.findIndex((row) => row.length !== cols);
  const holes = uneven < 0 ? range(marks.length).filter((cell) => HOLE_MARK.test(marks[cell])) : [];
  const board = boardFor(setting, sides, holes);
  const misfit = (text: string): Reading => ({
    ...gridReading([], board, "a grid"),
    fault: { step: grid.length, text },
  });
  if (uneven >= 0) return misfit(`row ${uneven + 1} has ${grid[uneven].length} cells, but row 1 has ${cols}`);
  if (board.cols !== cols || cellCount(board) !== marks.length)
    return misfit(`the grid is ${sides.join("x")}, not ${board.size}`);
  return gridReading(marks, board, "a grid");
}

/** Rectangles of this many squares, the squarest first. */
const shapesOf = (squares: number): number[][] =>
  range(Math.floor(Math.sqrt(squares)))
    .map((index) => [index + 1, squares / (index + 1)])
    .filter(([, cols]) => Number.isInteger(cols))
    .reverse()
    .flatMap(([rows, cols]) =>
      rows === cols
        ? [[rows, cols]]
        : [
            [rows, cols],
            [cols, rows],
          ],
    );

function* flatReadings(marks: string[], setting: Setting, mayBeGrid = true): Generator<Reading> {
  const numbers = marks.filter(isNumber).map(Number);
  const origin = numbers.includes(0) ? 0 : 1;
  const sizes = new Set([marks.length, largest(numbers) + 1 - origin].filter((size) => size > 0 && size <= MOST_CELLS));
  for (const board of setting.given
    ? [setting.given]
    : [...sizes].flatMap(shapesOf).map((sides) => boardFor(setting, sides))) {
    if (mayBeGrid && cellCount(board) === marks.length) yield gridReading(marks, board, "a flat grid");
    if (numbers.length === marks.length) yield visitingOrderReading(numbers, origin, board);
  }
}

/** For a list that is known to be of squares' numbers, from 1. */
export function* visitingOrderReadings(marks: string[], setting: Setting): Generator<Reading> {
  for (const reading of flatReadings(marks, setting, false)) yield reading;
}

/**
 * Rows that end early have holes at their ends, and a full stop may then end the grid.
 * A single cell that is missing may as well have been lost, so only a given board can settle that.
 */
function* shortRowReadings(grid: string[][], layers: number | undefined, setting: Setting): Generator<Reading> {
  const rows = grid.map((row, index) => (index === grid.length - 1 && row.at(-1) === "." ? row.slice(0, -1) : row));
  const width = largest(rows.map(({ length }) => length));
  const reading = laidOutReading(
    rows.map((row) => range(width).map((col) => row[col] ?? "")),
    layers,
    setting,
  );
  const short = rows.flatMap((row, index) => (row.length < width ? [index + 1] : []));
  const isOneCell = rows.flat().length === width * rows.length - 1 && !setting.given;
  yield isOneCell
    ? {
        ...reading,
        doubt: `row ${short[0]} is a cell short, which may be a hole or a loss: draw a hole as #, or give \`board\``,
      }
    : reading;
}

export function* gridReadings(rows: Row[], setting: Setting): Generator<Reading> {
  const grid = rows.map(({ cells }) => cells);
  const layers = rows[0].line.layer === undefined ? undefined : new Set(rows.map(({ line }) => line.layer)).size;
  const isFlat = grid.length === 1 || grid.every((row) => row.length === 1);
  const isRagged = grid.some((row) => row.length !== grid[0].length);
  // A grid in even rows has said what shape it is. Ragged rows may be a long list that was wrapped.
  // A knight has no tour of one row or column, but another piece may.
  if (!isFlat || setting.piece || layers) yield laidOutReading(grid, layers, setting);
  if (isFlat) yield* flatReadings(grid.flat(), setting);
  if (isFlat) yield laidOutReading(grid, layers, setting);
  const aligned = isFlat ? undefined : alignedRows(rows);
  if (aligned) yield laidOutReading(aligned, layers, setting);
  if (isRagged && !isFlat) yield* shortRowReadings(grid, layers, setting);
  if (isRagged)
    yield* flatReadings(
      grid.flat().filter((mark) => mark !== ""),
      setting,
    );
}
