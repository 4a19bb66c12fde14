// From "3xN" to the one column that repeats along an endless strip.

import { badInput, quote } from "../base/errors.js";
import { largest, leastBy, range, sum } from "../base/lists.js";
import type { BoardOptions } from "../board/board.js";
import { cellCount, makeBoard, movesFrom, numberingOf } from "../board/board.js";
import { pieceInWords } from "../board/piece.js";
import { scansAlong } from "../board/scan.js";
import { parseSize } from "../board/size.js";
import { symmetriesOf } from "../board/symmetry.js";
import type { StripShape } from "../engine/recurrence/transfer.js";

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

export function shapeOf(strip: ReturnType<typeof stripOf>, options: BoardOptions, isOpen: boolean): StripShape {
  const short = makeBoard(strip.sidesAt(1), [], options);
  if (short.topology === "torus" || (short.topology === "cylinder" && strip.axis === 2)) {
    throw badInput("the side that grows must have two ends: on a cylinder, let the rows grow, as in Nx4");
  }
  if (short.rides.length > 0)
    throw badInput(`a ${pieceInWords(short.piece)} rides any distance, so its counts have no such recurrence`);
  const board = makeBoard(strip.sidesAt(1 + largest(short.leaps.map((leap) => leap[strip.axis]))), [], options);
  const [numbering, height] = [numberingOf(board), cellCount(short)];
  const symmetries = symmetriesOf(board, numbering).slice(1);
  const shapes = scansAlong(board, numbering, strip.axis).map((scan) => {
    const places = new Map(scan.map((cell, place) => [cell, place]));
    const placeOf = (cell: number): number => places.get(cell) as number;
    const ahead = scan.slice(0, height).map((cell, place) =>
      movesFrom(board, cell)
        .map((to) => placeOf(to) - place)
        .filter((distance) => distance > 0),
    );
    const mirrors = symmetries
      .map(({ image }) => scan.map((cell) => placeOf(image[cell])))
      .filter((image) => image.every((to, place) => to === place - (place % height) + image[place % height]))
      .map((image) => image.slice(0, height));
    return { ahead, mirrors, isOpen };
  });
  // On a tie the last scan wins: it works from both sides, which suits mirrors.
  return leastBy(shapes.reverse(), ({ ahead }) => sweepCost(ahead));
}
