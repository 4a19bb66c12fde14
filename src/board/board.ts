// A board is a box of cells, numbered by layer, row and column, less its holes, with a piece to move on it.

import { badInput, oneOf } from "../base/errors.js";
import { chunks, range } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import type { OptionsOf } from "../base/options.js";
import { choice, TEXT } from "../base/options.js";
import type { Moves } from "./piece.js";
import { movesOf, type Offset, parsePiece } from "./piece.js";

export const TOPOLOGIES = ["plane", "cylinder", "torus"] as const;
export type Topology = (typeof TOPOLOGIES)[number];

export const BOARD_OPTIONS = {
  /** A size ("6x8", "8", "2x3x4"), a picture (rows end in "\n" or "/"), or a graph's text. It never names a file. */
  board: TEXT,
  /** "knight" (the default), another name such as "camel" or "queen", any leap "A,B", or a sum such as "knight+wazir". */
  piece: TEXT,
  topology: choice(TOPOLOGIES),
  /** The characters that are holes in a picture, or in a grid of clues. */
  holes: TEXT,
};

export type BoardOptions = OptionsOf<typeof BOARD_OPTIONS> & { board: string };

export interface Board extends Readonly<Moves> {
  /** "6x8" or "2x3x4". */
  readonly size: string;
  readonly isBox: boolean;
  readonly layers: number;
  readonly rows: number;
  readonly cols: number;
  readonly holes: ReadonlySet<number>;
  readonly piece: string;
  readonly topology: Topology;
}

export function makeBoard(
  sides: number[],
  holes: Iterable<number>,
  options: Pick<BoardOptions, "piece" | "topology">,
): Board {
  const isBox = sides.length === 3;
  const [layers, rows, cols] = isBox ? sides : [1, ...sides];
  const piece = parsePiece(options.piece ?? "knight");
  const topology = oneOf("topology", options.topology ?? "plane", TOPOLOGIES);
  if (isBox && topology !== "plane") throw badInput(`${mention("topology", topology)} needs a flat board, not a box`);
  const moves = movesOf(piece, isBox);
  return { size: sides.join("x"), isBox, layers, rows, cols, holes: new Set(holes), piece, ...moves, topology };
}

export const cellCount = (board: Board): number => board.layers * board.rows * board.cols;

export const squareCount = (board: Board): number => cellCount(board) - board.holes.size;

/** The cell of each vertex, and the vertex of each cell (-1 for a hole). */
export interface Numbering {
  cells: readonly number[];
  vertices: Int32Array;
}

export function numberingOf(board: Board): Numbering {
  const cells = range(cellCount(board)).filter((cell) => !board.holes.has(cell));
  const vertices = new Int32Array(cellCount(board)).fill(-1);
  cells.forEach((cell, vertex) => {
    vertices[cell] = vertex;
  });
  return { cells, vertices };
}

export const cellAt = (board: Board, layer: number, row: number, col: number): number =>
  (layer * board.rows + row) * board.cols + col;

export const placeOf = ({ rows, cols }: Board, cell: number): [layer: number, row: number, col: number] => [
  Math.floor(cell / (rows * cols)),
  Math.floor(cell / cols) % rows,
  cell % cols,
];

/** A value for each cell, as rows from the top. The layers of a box follow one another. */
export const gridOf = <T>(board: Board, valueAt: (cell: number) => T): T[][] =>
  chunks(range(cellCount(board)).map(valueAt), board.cols);

/** Whether the board is a whole flat rectangle with a knight on it. */
export const isPlainRectangle = (board: Board): boolean =>
  board.piece === "knight" && board.topology === "plane" && !board.isBox && board.holes.size === 0;

const wrap = (value: number, side: number): number => ((value % side) + side) % side;

/** The cell that an offset leads to, or -1 if that is off the board. */
function landing(board: Board, [layer, row, col]: Offset, offset: Offset): number {
  const toLayer = layer + offset[0];
  const toRow = board.topology === "torus" ? wrap(row + offset[1], board.rows) : row + offset[1];
  const toCol = board.topology === "plane" ? col + offset[2] : wrap(col + offset[2], board.cols);
  const isOff =
    toLayer < 0 || toRow < 0 || toCol < 0 || toLayer >= board.layers || toRow >= board.rows || toCol >= board.cols;
  return isOff ? -1 : cellAt(board, toLayer, toRow, toCol);
}

/** The squares along a rider's line, up to an edge or a hole, or on a wrapped board up to where it began. */
function lineFrom(board: Board, cell: number, offset: Offset): number[] {
  const line: number[] = [];
  for (let to = landing(board, placeOf(board, cell), offset); to >= 0 && to !== cell && !board.holes.has(to); ) {
    line.push(to);
    to = landing(board, placeOf(board, to), offset);
  }
  return line;
}

/** The squares a move away, each once, in the order of the piece's offsets. */
export function movesFrom(board: Board, cell: number): number[] {
  const place = placeOf(board, cell);
  const moves: number[] = [];
  for (const offset of board.leaps) {
    const to = landing(board, place, offset);
    if (to >= 0 && to !== cell && !board.holes.has(to) && !moves.includes(to)) moves.push(to);
  }
  if (board.rides.length === 0) return moves;
  return [...new Set([...moves, ...board.rides.flatMap((offset) => lineFrom(board, cell, offset))])];
}

/** Each way that the piece can go from one cell to another. On a board that wraps there may be several. */
export function offsetsBetween(board: Board, from: number, to: number): Offset[] {
  const place = placeOf(board, from);
  const rides = board.rides.flatMap((offset): Offset[] => {
    const times = lineFrom(board, from, offset).indexOf(to) + 1;
    return times > 0 ? [[times * offset[0], times * offset[1], times * offset[2]]] : [];
  });
  return [...board.leaps.filter((offset) => landing(board, place, offset) === to), ...rides];
}

/** About the most moves that a square has. */
export const mostMoves = ({ leaps, rides, layers, rows, cols }: Board): number =>
  leaps.length + (rides.length / 2) * Math.max(layers, rows, cols);

export function isMove(board: Board, from: number, to: number): boolean {
  const place = placeOf(board, from);
  const leapsThere = from !== to && board.leaps.some((offset) => landing(board, place, offset) === to);
  return leapsThere || board.rides.some((offset) => lineFrom(board, from, offset).includes(to));
}
