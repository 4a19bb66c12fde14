// Reads numbered squares: as a list such as a1=1,c3=9, or as a puzzle's grid.

import { badInput, quote } from "../base/errors.js";
import { largest, range, uniqueBy } from "../base/lists.js";
import { linesOf, withoutExponents } from "../base/text.js";
import type { Clue } from "../graph/constraints.js";
import type { Arena } from "./arena.js";
import type { Board } from "./board.js";
import { withoutBrackets } from "./cells.js";

export type CluesInput = string | Readonly<Record<string, number>> | readonly (readonly (number | string | null)[])[];

const BLANK = /^(?:\.*|0+|_+|-+|\?|null|None)$/;
const HOLE = /^(?:#+|[xX]|-1)$/;
const isCell = (cell: string): boolean => /^\d+$/.test(cell) || BLANK.test(cell) || HOLE.test(cell);

/** A line such as +---+---+, between the rows of a boxed grid. */
const RULE = /^\s*(?:[+|:=\s-]*[+|=][+|:=\s-]*-{2}[+|:=\s-]*|[\u2500-\u257f][\u2500-\u257f ]*)$/;

function cellsOnLine(line: string, delimiter: string | undefined): string[] {
  if (delimiter === "|")
    return line
      .trim()
      .replace(/^\||\|$/g, "")
      .split("|");
  if (delimiter) return line.split(delimiter);
  const words = line.trim().split(/\s+/);
  // Without blanks between them, cells have one character each.
  return words.length === 1 ? [...words[0]] : words;
}

/** Undefined if the input is a list. */
function gridIn(input: CluesInput, cols: number): string[][] | undefined {
  if (Array.isArray(input)) return input.map((row) => [row].flat().map((cell) => String(cell ?? "")));
  if (typeof input !== "string" || /^[^\n]*[^\s=+|-]\s*=\s*\d/m.test(input)) return undefined;
  const lines = linesOf(
    withoutExponents(withoutBrackets(input))
      .replace(/[\u2502\u2503]/g, "|")
      .replace(/["']/g, ""),
  );
  const rows = lines.filter((line) => /[^ ]/.test(line) && !RULE.test(line));
  const delimiter = ["|", ",", ";", "\t"].find((mark) => rows.some((row) => row.includes(mark)));
  return rows.map((row) => (cols === 1 ? [row] : cellsOnLine(row, delimiter)).map((cell) => cell.trim()));
}

/** A cell for each of the board's. */
function cellsFor(board: Board, input: CluesInput): string[] | undefined {
  const rows = gridIn(input, board.cols);
  if (!rows) return undefined;
  rows.forEach((row, index) => {
    const stray = row.find((cell) => !isCell(cell));
    if (stray !== undefined)
      throw badInput(`--clues: row ${index + 1} has ${quote(stray)}: write a number, . for a blank, or # for a hole`);
  });
  const height = board.layers * board.rows;
  const width = largest([0, ...rows.map(({ length }) => length)]);
  const uneven = rows.findIndex(({ length }) => length !== width);
  if (uneven >= 0)
    throw badInput(`--clues: row ${uneven + 1} has ${rows[uneven].length} cells, but another has ${width}`);
  if (rows.length !== height || width !== board.cols)
    throw badInput(`--clues: the grid is ${rows.length}x${width}, but the board is ${board.size}`);
  return rows.flat();
}

/** A puzzle's grid may draw the holes of a board that is given by its size. */
export function withHolesOfClues(board: Board, input: CluesInput | undefined): Board {
  const cells = input === undefined || board.holes.size > 0 ? undefined : cellsFor(board, input);
  return cells ? { ...board, holes: new Set(cells.flatMap((cell, index) => (HOLE.test(cell) ? [index] : []))) } : board;
}

function listedClues(input: string): [string, string][] {
  const rest = input.replace(/([^=]+)=\s*([^\s,;]+)[\s,;]*/g, "").trim();
  if (rest) throw badInput(`--clues: ${quote(rest)} has no number: write a1=1,c3=9`);
  return [...input.matchAll(/([^=]+)=\s*([^\s,;]+)[\s,;]*/g)].map(([, name, number]) => [name.trim(), number]);
}

/** Each vertex with its number, as they are written. */
function numberedVertices({ board, graph, vertexAt, cellOf }: Arena, input: CluesInput): [number, string][] {
  if (!board && gridIn(input, 0)) throw badInput("--clues needs names and numbers for a graph, as in A=1,B=5");
  const cells = board && cellsFor(board, input);
  if (!cells) {
    const pairs = typeof input === "string" ? listedClues(input) : Object.entries(input);
    return pairs.map(([name, number]) => [vertexAt(name, "--clues"), String(number)]);
  }
  const onHole = [...board.holes].find((cell) => !HOLE.test(cells[cell]) && !BLANK.test(cells[cell]));
  if (onHole !== undefined) throw badInput(`--clues: ${cells[onHole]} stands on a hole`);
  const blanks = range(graph.order)
    .map((vertex) => cells[cellOf(vertex)])
    .filter((cell) => BLANK.test(cell));
  const [one, other] = uniqueBy(blanks, (cell) => cell.charAt(0)).map(quote);
  if (other)
    throw badInput(
      `--clues: the grid has both ${one} and ${other}, so one may be a hole: write # for a hole, and all blanks alike`,
    );
  return range(graph.order).flatMap((vertex): [number, string][] => {
    const cell = cells[cellOf(vertex)];
    if (HOLE.test(cell)) throw badInput(`--clues: ${graph.nameOf(vertex)} is a hole in the grid, but not on the board`);
    return BLANK.test(cell) ? [] : [[vertex, cell]];
  });
}

/** In the order of their steps. */
export function parseClues(arena: Arena, input: CluesInput): Clue[] {
  const { order, nameOf } = arena.graph;
  const steps = new Map<number, number>();
  for (const [vertex, number] of numberedVertices(arena, input)) {
    const step = /^\d+$/.test(number) ? Number(number) - 1 : -1;
    if (step < 0 || step >= order)
      throw badInput(`--clues: ${nameOf(vertex)} has ${quote(number)}, which is no number from 1 to ${order}`);
    if ((steps.get(vertex) ?? step) !== step) throw badInput(`--clues: ${nameOf(vertex)} has two numbers`);
    steps.set(vertex, step);
  }
  if (steps.size === 0) throw badInput("--clues has no number in it");
  return [...steps].sort((a, b) => a[1] - b[1]);
}
