// Orders in which to scan a board, for the frontier planner to choose from.

import { range } from "../base/lists.js";
import type { Board, Numbering } from "./board.js";
import { cellAt } from "./board.js";

/** Out on the even places and back on the odd: a knight's frontier then gains one square for each that it loses. */
const outAndBack = (length: number): number[] => [
  ...range(length).filter((place) => place % 2 === 0),
  ...range(length)
    .filter((place) => place % 2 === 1)
    .reverse(),
];

/** The same from both sides at once, in and back out, so that a mirror can spare work sooner. */
function fromBothSides(length: number): number[] {
  return outAndBack(Math.ceil(length / 2)).flatMap((place) => [...new Set([place, length - 1 - place])]);
}

/** Scans that move along `axis` (0 layers, 1 rows, 2 columns), finishing each slice before the next. */
export function scansAlong(board: Board, { vertices }: Numbering, axis: number): number[][] {
  const sides = [board.layers, board.rows, board.cols];
  const [middle, inner] = [0, 1, 2].filter((other) => other !== axis);
  return [outAndBack, range, fromBothSides].map((across) => {
    const scan: number[] = [];
    const place = [0, 0, 0];
    const line = across(sides[inner]);
    for (place[axis] = 0; place[axis] < sides[axis]; place[axis]++) {
      for (place[middle] = 0; place[middle] < sides[middle]; place[middle]++) {
        for (place[inner] of line) scan.push(vertices[cellAt(board, place[0], place[1], place[2])]);
      }
    }
    return scan.filter((vertex) => vertex >= 0);
  });
}

export const scansOf = (board: Board, numbering: Numbering): number[][] =>
  (board.isBox ? [0, 1, 2] : [1, 2]).flatMap((axis) => scansAlong(board, numbering, axis));
