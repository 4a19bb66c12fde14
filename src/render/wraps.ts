// How a move is drawn on a board whose edges are joined. Points are a column and a row, in squares.

import { leastBy, smallest } from "../base/lists.js";
import { type Board, offsetsBetween, placeOf } from "../board/board.js";
import { type BoardFields, boardOf, cellOf, type Square } from "../board/notation.js";
import type { Offset } from "../board/piece.js";

/** How far past the edge a stub goes, and its label past that. */
const OVERSHOOT = 0.12;

export interface Stub {
  /** From the middle of its square. */
  end: number[];
  label: number[];
}

/** The board of a `moveGraph`, and the cell of each square's name. */
export function geometryOf(
  graph: BoardFields & { names: string[]; places: Square[] },
): [Board, (name: string) => number] {
  const board = boardOf(graph);
  const cells = new Map(graph.names.map((name, vertex) => [name, cellOf(board, graph.places[vertex])]));
  return [board, (name) => cells.get(name) as number];
}

const staysOn = (board: Board, from: number, [, down, right]: Offset): boolean => {
  const [, row, col] = placeOf(board, from);
  return row + down >= 0 && row + down < board.rows && col + right >= 0 && col + right < board.cols;
};

/** The piece's own step between two squares. On a narrow board, that need not be the shortest way round. */
export const stepBetween = (board: Board, from: number, to: number): Offset =>
  leastBy(offsetsBetween(board, from, to), (step) => (staysOn(board, from, step) ? 0 : Math.hypot(...step)));

/** A move that wraps is two stubs: it leaves by one edge, and comes back by another. Any other move has none. */
export function stubsOf(board: Board, from: number, to: number): Stub[] {
  const step = board.topology === "plane" ? undefined : stepBetween(board, from, to);
  if (!step || staysOn(board, from, step)) return [];
  return [from, to].map((cell, index) => {
    const [, row, col] = placeOf(board, cell);
    const way = [step[2], step[1]].map((length) => (index === 0 ? length : -length));
    const rooms = [col, row].map((at, axis) => (way[axis] > 0 ? [board.cols, board.rows][axis] - 1 - at : at));
    const share = smallest(rooms.map((room, axis) => (room + 0.5 + OVERSHOOT) / Math.abs(way[axis])));
    const [end, label] = [share, share + OVERSHOOT / Math.hypot(...way)].map((own) =>
      way.map((length) => own * length),
    );
    return { end, label };
  });
}
