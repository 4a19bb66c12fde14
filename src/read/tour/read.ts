// Finds the tours in a text, and for each the ways that it can be read.

import { badInput, TourcountError } from "../../base/errors.js";
import { groupBy, largest, sum } from "../../base/lists.js";
import { linesOf, offsetOfLine } from "../../base/text.js";
import { areEdges, repeatsWithin } from "./edges.js";
import { gridReadings } from "./grid.js";
import { dataLines } from "./lines.js";
import { algebraicReading, coordinateReadings } from "./moves.js";
import type { Reading, Setting } from "./reading.js";
import { isNumber, type Row, rowsOf } from "./rows.js";
import { ALGEBRAIC } from "./scan.js";

export interface WrittenTour {
  line: number;
  lastLine: number;
  readings: Iterable<Reading>;
  /** The same with some lines left out that may be no part of it. If one of these is sound, the text is ambiguous. */
  parts?(): WrittenTour[];
}

/**
 * A tour a line, a tour a block, or one tour in all. The text is of many tours where a part of it
 * already has most of the squares, and the other parts mostly repeat them.
 */
function splitIntoTours(text: Row[], squaresOf: (row: Row) => string[], mayBeEdges = true): Row[][] {
  const distinct = (rows: Row[]): number => new Set(rows.flatMap(squaresOf)).size;
  const split = (rows: Row[], unit: "block" | "number"): Row[][] => {
    const parts = [...groupBy(rows, ({ line }) => line[unit]).values()];
    if (parts.length === 1) return parts;
    const [all, most, total] = [
      distinct(rows),
      largest(parts.map(distinct)),
      sum(rows.map((row) => squaresOf(row).length)),
    ];
    if (
      mayBeEdges &&
      total <= 2 * all &&
      parts.some((part) => repeatsWithin(part.flatMap(squaresOf))) &&
      areEdges(rows.flatMap(squaresOf))
    )
      return [rows];
    return most * 2 > all && total - all >= 2 && (total - all) * 2 > total - most ? parts : [rows];
  };
  return split(text, "block").flatMap((rows) => split(rows, "number"));
}

/** A grid has several new numbers in each row. Coordinates use a few numbers over and over. */
function areCoordinates(rows: Row[]): boolean {
  const width = rows[0].cells.length;
  const fits = ({ cells }: Row): boolean => cells.length === width && cells.every((cell) => /^-?\d+$/.test(cell));
  if ((width !== 2 && width !== 3) || !rows.every(fits)) return false;
  if (rows.every(({ cells }) => ["1,2", "1,2,3"].includes(String(cells.toSorted())))) return false;
  const { line } = rows[0];
  if (line.text.includes("(") && (width === 2 || !/\(\s*\(/.test(line.text))) return true;
  const parts = [rows.filter((row) => row.line === line), rows.filter((row) => row.line.block === line.block)];
  const first = parts.find((part) => part.length > 1) ?? rows;
  return (
    new Set(first.map(({ cells }) => String(cells))).size >= 0.7 * new Set(first.flatMap(({ cells }) => cells)).size
  );
}

/** A line that gives only the board's size, such as "5 5", above a grid. */
function withoutSizeLine(rows: Row[]): Row[] {
  const [{ cells }, ...rest] = rows;
  const size = [rest.length, rest[0]?.cells.length];
  const isSize =
    size[1] > cells.filter((cell) => cell !== "").length &&
    [String(size), String(size[0])].includes(String(cells.filter(isNumber)));
  return isSize ? rest : rows;
}

/** Runs of lines that could be the whole tour: all but a first line of numbers, or those that are worded alike. */
function plausibleParts(rows: Row[], isNumbers: boolean): Row[][] {
  const [first] = rows;
  const afterFirst = isNumbers && first.cells.some(isNumber) ? [rows.filter(({ line }) => line !== first.line)] : [];
  const runs = groupBy(rows, ({ line }) => (line.isWorded ? -line.number : line.block));
  const hasWords = rows.some(({ line }) => line.isWorded) || runs.size > 1;
  const cells = (own: Row[]): number => sum(own.map((row) => row.cells.length));
  return [...afterFirst, ...(hasWords ? runs.values() : [])].filter(
    (part) => part.length < rows.length && cells(part) * 2 > cells(rows),
  );
}

/** `first` is the number of the first line. */
function toursInLines(texts: readonly string[], first: number, setting: Setting): WrittenTour[] {
  const keepsHoles = Boolean(setting.given?.holes.size) || (setting.topology ?? "plane") !== "plane";
  const { lines, content } = dataLines(texts, first, keepsHoles);
  const each = (tours: Row[][], readingsOf: (rows: Row[]) => Iterable<Reading>): WrittenTour[] =>
    tours.map((rows) => ({
      line: rows[0].line.number,
      lastLine: rows[rows.length - 1].line.number,
      readings: { [Symbol.iterator]: () => readingsOf(rows)[Symbol.iterator]() },
      parts: () => each(plausibleParts(rows, content === "numbers"), readingsOf),
    }));

  if (content === "squares") {
    const rows = lines.map((line) => ({ line, cells: line.text.match(ALGEBRAIC) ?? [] }));
    const tours = splitIntoTours(rows, ({ cells }) => cells);
    return each(tours, (own) => [
      algebraicReading(own.length === 1 ? own[0].cells : own.flatMap(({ cells }) => cells), setting),
    ]);
  }
  const rows = rowsOf(lines);
  if (rows.length === 0) throw badInput("there is no tour in the text: its numbers form no rows");
  if (areCoordinates(rows)) {
    const tours = splitIntoTours(rows, ({ cells }) => [String(cells)]);
    return each(tours, (own) =>
      coordinateReadings(
        own.map(({ cells }) => cells.map(Number)),
        setting,
      ),
    );
  }
  const tours = splitIntoTours(rows, ({ cells }) => cells.filter((cell) => isNumber(cell) && Number(cell) > 0), false);
  return each(tours, (own) => gridReadings(withoutSizeLine(own), setting));
}

/** A long text is taken in windows of about this many characters. One that holds too few tours to tell grows. */
const WINDOW = 2 ** 16;
const WINDOW_GROWTH = 16;

/** The tours of a text, one by one. A window's last tour may be cut short, so the next window starts with it. */
export function* toursIn(text: string, first: number, setting: Setting): Generator<WrittenTour> {
  for (let [start, number, size] = [0, first, WINDOW]; ; ) {
    const end = text.indexOf("\n", start + size) + 1 || text.length;
    const window = text.slice(start, end);
    if (end === text.length) return yield* toursInLines(linesOf(window), number, setting);
    let tours: WrittenTour[] = [];
    try {
      tours = toursInLines(linesOf(window), number, setting);
    } catch (error) {
      // What is missing may be further on. A true fault is met again when the window reaches the end.
      if (!(error instanceof TourcountError) || number > first) throw error;
    }
    const next = tours.at(-1)?.line ?? number;
    if (tours.length < 3 || next <= (tours.at(-2)?.lastLine ?? next)) {
      size *= WINDOW_GROWTH;
      continue;
    }
    yield* tours.slice(0, -1);
    start += offsetOfLine(window, next - number);
    number = next;
  }
}
