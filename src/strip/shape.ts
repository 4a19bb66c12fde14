// From "3xN" to the one column that repeats along an endless strip.

import { badInput, quote } from "../base/errors.js";
import { largest, leastBy, range, sum } from "../base/lists.js";
import type { Board, BoardOptions } from "../board/board.js";
import { cellCount, makeBoard, movesFrom, numberingOf, placeOf } from "../board/board.js";
import { CORNERS } from "../board/notation.js";
import { pieceInWords } from "../board/piece.js";
import { scansAlong } from "../board/scan.js";
import { parseSize } from "../board/size.js";
import { symmetriesOf } from "../board/symmetry.js";
import type { Edge } from "../graph/graph.js";
import { movesAlong } from "../graph/graph.js";
import type { ConstraintFields } from "../problem/constraints/list.js";
import { constraintFields, type Problem } from "../problem/problem.js";
import type { Head, StripShape } from "./transfer/transfer.js";
import { HUB } from "./transfer/transfer.js";

/** The board's sides with the one that varies, written N, as `length`. */
export function stripOf(text: unknown): { axis: number; sidesAt(length: number): number[] } {
  const parts = String(text)
    .trim()
    .split(/\s*[x×*]\s*/i);
  const axis = parts.findIndex((part) => /^n$/i.test(part));
  if (
    parts.length < 2 ||
    parts.length > 3 ||
    parts.filter((part) => /^\d+$/.test(part)).length !== parts.length - 1 ||
    axis < 0
  ) {
    throw badInput(`${quote(text)} is not a strip: write N for the side that grows, as in 3xN or 2x3xN`);
  }
  return { axis: axis + 3 - parts.length, sidesAt: (length) => parseSize(parts.with(axis, String(length)).join("x")) };
}

/** Roughly how many states a column's steps pass through. */
function sweepCost(ahead: number[][]): number {
  const frontier = new Set<number>();
  const sizes = range(2 * ahead.length + largest([0, ...ahead.flat()])).map((place) => {
    for (const distance of ahead[place % ahead.length]) frontier.add(place + distance);
    frontier.delete(place);
    return frontier.size;
  });
  return sum(sizes.slice(-ahead.length).map((size) => 3 ** size));
}

/** Constraints may name squares this far from the strip's first column. */
export const HEAD_LENGTH = 52;

/**
 * `problems` are those of the strip at HEAD_LENGTH and at one more, which shows the end that their squares are named from.
 * `scan` is of the first.
 */
function headOf(problems: Problem[], axis: number, scan: number[]): Head | undefined {
  const [{ graph, demands }] = problems;
  const { prefix, to, strict, forced, barred, kind } = demands;
  const [named, renamed] = problems.map((problem) => {
    const own = problem.demands;
    const vertices = [
      ...own.prefix,
      ...own.forced.flat(),
      ...own.barred.flat(),
      ...(own.to === undefined ? [] : [own.to]),
    ];
    return vertices.map((vertex) => placeOf(problem.graph.board as Board, vertex)[axis]);
  });
  const ends = kind === "open" ? [prefix[0], to].filter((vertex) => vertex !== undefined) : [];
  if (strict && ends.length === 0)
    throw badInput("`strict` needs `from` or `to` on a strip, whose other paths close far from its first column");
  if (named.length === 0) return undefined;
  const shifts = new Set(named.map((column, index) => renamed[index] - column));
  if (shifts.size > 1)
    throw badInput(
      "the squares that you name must all lie at one end of the strip: give all as in a1, or all as (row,col)",
    );
  const height = scan.length / HEAD_LENGTH;
  const placeIn = (vertex: number): number => {
    const place = scan.indexOf(vertex);
    return shifts.has(0) ? place : (HEAD_LENGTH - 1 - Math.floor(place / height)) * height + (place % height);
  };
  const linkOf = (move: Edge): [number, number] => {
    const [a, b] = move.map(placeIn);
    return [Math.min(a, b), Math.abs(a - b)];
  };
  const toHub = (vertex: number): [number, number] => [placeIn(vertex), HUB];
  const closers = strict ? ends.flatMap((end) => graph.neighbours[end]) : [];
  return {
    forced: [...[...forced, ...movesAlong(prefix)].map(linkOf), ...ends.map(toHub)],
    barred: [...barred.map(linkOf), ...closers.map(toHub)],
    hasFreeEnd: ends.length < 2,
  };
}

export function shapeOf(strip: ReturnType<typeof stripOf>, options: BoardOptions, problems: Problem[]): StripShape {
  const isOpen = problems[0].demands.kind === "open";
  const long = problems[0].graph.board as Board;
  const short = makeBoard(strip.sidesAt(1), [], options);
  if (short.topology === "torus" || (short.topology === "cylinder" && strip.axis === 2)) {
    throw badInput("the side that grows must have two ends: on a cylinder, let the rows grow, as in Nx4");
  }
  if (short.rides.length > 0)
    throw badInput(`a ${pieceInWords(short.piece)} rides any distance, so its counts have no such recurrence`);
  const board = makeBoard(strip.sidesAt(1 + largest(short.leaps.map((leap) => leap[strip.axis]))), [], options);
  const [numbering, height] = [numberingOf(board), cellCount(short)];
  const symmetries = symmetriesOf(board, numbering).slice(1);
  const shapes = scansAlong(board, numbering, strip.axis).map((scan, index) => {
    const places = new Map(scan.map((cell, place) => [cell, place]));
    const placeIn = (cell: number): number => places.get(cell) as number;
    const ahead = scan.slice(0, height).map((cell, place) =>
      movesFrom(board, cell)
        .map((to) => placeIn(to) - place)
        .filter((distance) => distance > 0),
    );
    const mirrors = symmetries
      .map(({ image }) => scan.map((cell) => placeIn(image[cell])))
      .filter((image) => image.every((to, place) => to === place - (place % height) + image[place % height]))
      .map((image) => image.slice(0, height));
    return {
      ahead,
      mirrors,
      isOpen,
      head: headOf(problems, strip.axis, scansAlong(long, numberingOf(long), strip.axis)[index]),
    };
  });
  // On a tie the last scan wins: it works from both sides, which suits mirrors.
  return leastBy(shapes.reverse(), ({ ahead }) => sweepCost(ahead));
}

/** A square's rank, or its row, may change with the length. Then it is named by its (row,col), or as a corner. */
export function namesAtAnyLength(problems: Problem[]): ConstraintFields {
  const [own, longer] = problems.map(constraintFields);
  const names: unknown[] = Object.values(longer).flat(2);
  if (String(Object.values(own)) === String(names)) return own;
  const renamed = (field: unknown): unknown => {
    if (Array.isArray(field)) return field.map(renamed);
    const both = [field, names.shift()];
    if (typeof field !== "string") return field;
    const vertices = problems.map(({ graph }, index) => graph.vertexAt(String(both[index]), "from"));
    const isAt = (name: string): boolean =>
      problems.every(({ graph }, index) => graph.vertexAt(name, "from") === vertices[index]);
    const place = `(${problems[0].graph.placeOf(vertices[0])})`;
    return [place, field, ...CORNERS].find(isAt);
  };
  return Object.fromEntries(Object.entries(own).map(([key, field]) => [key, renamed(field)]));
}
