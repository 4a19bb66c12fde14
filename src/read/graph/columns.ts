// Which rows of a list of edges come before the edges, and which columns hold their ends and weights.

import { badInput, quote } from "../../base/errors.js";
import { mention } from "../../base/mentions.js";
import { faultAt, isNumeric, isWhole } from "./lines.js";
import { commaNames } from "./names.js";
import type { ReadingOptions } from "./settings.js";
import type { Row } from "./table.js";

const FROM = /^(?:source|src|from|start|origin|tail)(?:[ _]?(?:node|vertex))?(?:[ _]?id)?$/i;
const TO = /^(?:target|dst|dest|destination|to|end|head)(?:[ _]?(?:node|vertex))?(?:[ _]?id)?$/i;
const HEADING = /^(?:(?:node|vertex|point|city|id|name|v|n|var|column)[ _]?[12ab]?|[uvijxy])$/i;
const WEIGHT_HEADING = /weight|cost|dist|length/i;
const ROW_NUMBER = /^(?:#|id|no\.?|index|row|edge(?:[ _]?id)?|)$/i;

export interface Columns {
  /** The rows that are edges. */
  rows: Row[];
  ends: number[];
  /** The column of weights, if the user has named it. */
  weight?: number;
  header: Row | undefined;
}

export const filled = ({ cells }: Row): string[] => cells.filter(Boolean);

/** NetworkX puts a dictionary after each edge. */
const isWeight = (cell: string): boolean => cell === "" || isNumeric(cell) || /^\{.*\}$/.test(cell);

const shapeOf = (name: string): string => name.replace(/\d+/g, "0").replace(/^\p{L}$/u, "a");

function namedEnds({ cells }: Row, asked: string[] | undefined): number[] | undefined {
  const tests = asked?.map((name) => (cell: string) => cell.toLowerCase() === name.toLowerCase());
  const ends = (tests ?? [FROM, TO].map((pattern) => (cell: string) => pattern.test(cell))).map((fits) =>
    cells.findIndex(fits),
  );
  return ends.includes(-1) ? undefined : ends;
}

/** A first row whose names come nowhere else is a header, or an edge apart from the rest. */
function isHeader(first: Row, all: Row[], asked: string[] | undefined): boolean {
  const rest = all.filter(({ cells }) => cells[0] !== first.cells[0] || cells[1] !== first.cells[1]);
  const ends = asked?.every(isWhole) ? asked.map((column) => Number(column) - 1) : namedEnds(first, asked);
  const headings = ends?.slice(0, 2).map((column) => first.cells[column] ?? "") ?? filled(first).slice(0, 2);
  const names = new Set(rest.flatMap(({ cells }) => cells));
  const isOverWeights = first.cells.some(
    (cell, column) => !isWeight(cell) && rest.length > 1 && rest.every(({ cells }) => isNumeric(cells[column] ?? "")),
  );
  if (isOverWeights || (asked && !asked.every(isWhole))) return true;
  if (headings.some((heading) => names.has(heading) || isNumeric(heading))) return false;
  if (namedEnds(first, undefined)) return true;
  if (rest.length === 0) return false;
  const shapes = new Set([...names].map(shapeOf));
  const [isKnown, isLikeNames] = [
    headings.every((heading) => HEADING.test(heading)),
    headings.every((heading) => shapes.has(shapeOf(heading))),
  ];
  if (isKnown !== isLikeNames) return isKnown;
  throw faultAt(
    first,
    `${quote(headings.join(" "))} may be a header or an edge: say which with \`header\` or \`header: false\``,
  );
}

/** The first two, unless the others could be ends too, or those could be row numbers or weights. */
function evidentEnds(rows: Row[], header: Row | undefined, hasWeights: boolean): number[] {
  const columnAt = (column: number): string[] => rows.map(({ cells }) => cells[column] ?? "");
  const wide = rows.find(({ cells }) => cells.length > 2 && !cells[2].startsWith("{"));
  if (!wide) return [0, 1];
  const [first, second, third] = [0, 1, 2].map(columnAt);
  const isRunning =
    rows.length > 2 && first.every((cell, index) => isWhole(cell) && Number(cell) === Number(first[0]) + index);
  if (header && ROW_NUMBER.test(header.cells[0]) && first.every(isWhole) && new Set(first).size === rows.length) {
    const shifted = (row: Row): Row => ({ ...row, cells: row.cells.slice(1) });
    return evidentEnds(rows.map(shifted), shifted(header), hasWeights).map((column) => column + 1);
  }
  const names = new Set([...first, ...second]);
  const flaws = (tails: string[], heads: string[]): number =>
    rows.length - new Set(tails.flatMap((tail, row) => (tail === heads[row] ? [] : [`${tail} ${heads[row]}`]))).size;
  const isWeighted = (hasWeights && wide.cells.length === 3) || WEIGHT_HEADING.test(header?.cells[2] ?? "");
  const isDoubtful =
    first.every(isNumeric) !== second.every(isNumeric) ||
    (first.every(isNumeric) && !first.every(isWhole) && second.every(isWhole)) ||
    (!isWeighted &&
      (isRunning ||
        (flaws(first, second) > 0 && flaws(second, third) === 0 && third.every((cell) => names.has(cell))))) ||
    (header || hasWeights
      ? third.some((cell) => names.has(cell) && !isWeight(cell))
      : rows.some(({ cells }) => !cells.slice(2).every(isWeight)));
  if (!isDoubtful) return [0, 1];
  throw faultAt(
    wide,
    `it has ${wide.cells.length} columns: say which two are the ends, as with \`columns: "1,2"\`, or for lists of neighbours use \`graph: "adjacency"\``,
  );
}

function askedColumns({ columns }: ReadingOptions): string[] | undefined {
  const asked = typeof columns === "string" ? commaNames(columns) : columns?.map(String);
  if (asked && (![2, 3].includes(asked.length) || new Set(asked).size < asked.length || asked.includes("0")))
    throw badInput(`\`columns\` must be two or three headings, or numbers from 1, not ${quote(columns)}`);
  return asked;
}

export function columnsOf(all: Row[], options: ReadingOptions, hasWeights: boolean): Columns {
  const asked = askedColumns(options);
  const header = (options.header ?? isHeader(all[0], all, asked)) ? all[0] : undefined;
  // Files that were put end to end repeat their header.
  const repeats = ({ cells }: Row): boolean =>
    !cells.some(isNumeric) && cells.every((cell, column) => cell === header?.cells[column]);
  const rows = header ? all.slice(1).filter((row) => !repeats(row)) : all;
  const named = header && namedEnds(header, asked);
  if (asked && !named && !asked.every(isWhole))
    throw faultAt(all[0], `it lacks a heading of \`columns\` ${quote(asked)}`);
  const [from, to, weight] =
    named ?? asked?.map((column) => Number(column) - 1) ?? evidentEnds(rows, header, hasWeights);
  return { rows, ends: [from, to], weight, header };
}

/** The one that was asked for, or is headed as weights, or else is the first after the ends, unless a header leaves that in doubt. */
export function weightColumnOf({ ends, weight, header }: Columns): number {
  const others = [...(header?.cells.keys() ?? [])].filter((column) => !ends.includes(column));
  const fitting = [/^weights?$/i, WEIGHT_HEADING, /./]
    .map((pattern) =>
      others.filter(
        (column) => pattern.test(header?.cells[column] ?? "") && !ROW_NUMBER.test(header?.cells[column] ?? ""),
      ),
    )
    .find(({ length }) => length > 0);
  if (weight !== undefined || !fitting || fitting.length === 1) return weight ?? fitting?.[0] ?? Math.max(...ends) + 1;
  const names = [...ends, fitting[0]].map((column) => header?.cells[column]).join();
  throw faultAt(header as Row, `several columns could be the weights: say which, as with ${mention("columns", names)}`);
}
