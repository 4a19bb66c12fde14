// The board's real symmetry group: the turns, reflections and shifts that take squares to squares.

import { largest, product, range, smallest, uniqueBy } from "../base/lists.js";
import type { Permutation, Symmetry } from "../graph/symmetry.js";
import type { Board, Numbering } from "./board.js";
import { cellAt, numberingOf, placeOf } from "./board.js";

/** Shifts are left out on larger boards, where they are many and only backtracking could use them. */
const MOST_SQUARES_WITH_SHIFTS = 64;

const FLAT_NAMES = [
  ["identity", "leftRightMirror", "topBottomMirror", "halfTurn"],
  ["diagonalMirror", "quarterTurn", "threeQuarterTurn", "antidiagonalMirror"],
];

const AXIS_ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];

/** On a board of one line, some are the same permutation. */
function motionsOf(board: Board, { cells, vertices }: Numbering): Symmetry[] {
  const places = cells.map((cell) => placeOf(board, cell));
  const wraps = [false, board.topology === "torus", board.topology !== "plane"];
  const sides = [board.layers, board.rows, board.cols];
  // Without wraps, a margin of holes is no part of the shape.
  const starts = range(3).map((axis) => (wraps[axis] ? 0 : smallest(places.map((place) => place[axis]))));
  const spans = range(3).map((axis) =>
    wraps[axis] ? sides[axis] : largest(places.map((place) => place[axis])) - starts[axis] + 1,
  );
  const shifts = product(
    range(3).map((axis) => range(wraps[axis] && cells.length <= MOST_SQUARES_WITH_SHIFTS ? spans[axis] : 1)),
  );
  const axisOrders = AXIS_ORDERS.slice(0, board.isBox ? 6 : 2).filter((order) =>
    order.every((source, axis) => spans[source] === spans[axis] && wraps[source] === wraps[axis]),
  );

  const candidates = axisOrders.flatMap((order) =>
    product([board.isBox ? [0, 1] : [0], [0, 1], [0, 1]]).flatMap((flips) =>
      shifts.map((shift): Symmetry => {
        const moved = (place: number[], axis: number): number => {
          const along = place[order[axis]] - starts[order[axis]];
          return starts[axis] + (((flips[axis] ? spans[axis] - 1 - along : along) + shift[axis]) % spans[axis]);
        };
        const image = places.map((place) => vertices[cellAt(board, moved(place, 0), moved(place, 1), moved(place, 2))]);
        return { name: FLAT_NAMES[Number(order[1] !== 1)][flips[1] * 2 + flips[2]], image };
      }),
    ),
  );
  return candidates.filter(({ image }) => !image.includes(-1));
}

/** Distinct permutations, the identity first. */
export const symmetriesOf = (board: Board, numbering: Numbering): Symmetry[] =>
  uniqueBy(motionsOf(board, numbering), ({ image }) => image.join());

export const isFlat = (board: Board | undefined): board is Board => board?.topology === "plane" && !board.isBox;

export const FLAT_SYMMETRIES = FLAT_NAMES.flat();

/** Undefined if the board lacks that symmetry. */
export const flatSymmetryOf = (board: Board, name: string): Permutation | undefined =>
  motionsOf(board, numberingOf(board)).find((motion) => motion.name === name)?.image;
