// Squares as people write them: "a1" is bottom left, and (row,col) counts from 0 at the top left.

import { badInput, quote } from "../base/errors.js";
import { mention } from "../base/mentions.js";
import { type Board, cellAt, makeBoard, placeOf, type Topology } from "./board.js";
import { parseSize } from "./size.js";

/** [row, col] from 0 at the top left, or [layer, row, col] in a box. */
export type Square = readonly number[];

/** "a1", "bottom-left", "(7,0)" or [7, 0]; in a graph, a vertex's name. */
export type SquareInput = string | number | Square;

/** A list of squares, or their names with commas between. */
export type PathInput = string | readonly SquareInput[];

/** a to z, then aa, ab and so on. */
export const fileName = (col: number): string =>
  (col >= 26 ? fileName(Math.floor(col / 26) - 1) : "") + String.fromCharCode(97 + (col % 26));

export const fileIndex = (letters: string): number =>
  [...letters.toLowerCase()].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 96, 0) - 1;

export function squareOf(board: Board, cell: number): Square {
  const [layer, row, col] = placeOf(board, cell);
  return board.isBox ? [layer, row, col] : [row, col];
}

export const squareName = (square: Square, rows: number): string =>
  square.length === 3 ? `(${square.join()})` : fileName(square[1]) + (rows - square[0]);

export const nameOf = (board: Board, cell: number): string => squareName(squareOf(board, cell), board.rows);

/** The cell at a square, or undefined if it is off the board. */
export function cellOf(board: Board, square: Square): number | undefined {
  const [layer, row, col] = board.isBox ? square : [0, ...square];
  const within = (value: number, side: number): boolean => Number.isInteger(value) && value >= 0 && value < side;
  const isOnBoard = within(layer, board.layers) && within(row, board.rows) && within(col, board.cols);
  return isOnBoard ? cellAt(board, layer, row, col) : undefined;
}

export const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"];

function coordinates(board: Board, input: SquareInput): Square | undefined {
  if (typeof input !== "string") return Array.isArray(input) ? input : undefined;
  const [top, left] = CORNERS.find((corner) => corner === input.trim().toLowerCase())?.split("-") ?? [];
  if (top && !board.isBox) return [top === "top" ? 0 : board.rows - 1, left === "left" ? 0 : board.cols - 1];
  const algebraic = /^([a-z]+)(\d+)$/i.exec(input.trim());
  if (algebraic) return [board.rows - Number(algebraic[2]), fileIndex(algebraic[1])];
  return /^\s*[([]?\s*-?\d+(\s*,\s*-?\d+)+\s*[)\]]?\s*$/.test(input) ? input.match(/-?\d+/g)?.map(Number) : undefined;
}

export function parseSquare(board: Board, input: SquareInput, key: string): number {
  const square = coordinates(board, input);
  if (square?.length !== (board.isBox ? 3 : 2)) {
    const forms = board.isBox ? "(layer,row,col) from 0" : "a1, (row,col) from 0, or a corner such as top-left";
    throw badInput(`${mention(key)}: ${quote(input)} is not a square: write ${forms}`);
  }
  const written = typeof input === "string" ? input.replace(/\s/g, "") : `(${input})`;
  const cell = cellOf(board, square);
  if (cell === undefined) throw badInput(`${mention(key)}: ${written} is off the ${board.size} board`);
  if (board.holes.has(cell)) throw badInput(`${mention(key)}: ${written} is a hole`);
  return cell;
}

export interface GraphSummary {
  vertices: number;
  edges: number;
  /** Of its names and edges, to tell it from another graph. */
  digest: string;
  /** Set if it is directed, and `edges` counts arcs. */
  arcs?: true;
  /** In a count by start: the name of each vertex. */
  names?: string[];
}

/** How every result names its board. For a graph, `board` is "graph" and `piece` is "none". */
export interface BoardFields {
  /** The size, such as "6x8". */
  board: string;
  piece: string;
  topology: Topology;
  /** The names of the holes. */
  holes: string[];
  graph?: GraphSummary;
}

export const boardFields = (board: Board): BoardFields => ({
  board: board.size,
  piece: board.piece,
  topology: board.topology,
  holes: [...board.holes].map((cell) => nameOf(board, cell)),
});

/** The board that a result names. */
export function boardOf(fields: BoardFields): Board {
  const whole = makeBoard(parseSize(fields.board), [], fields);
  return { ...whole, holes: new Set(fields.holes.map((hole) => parseSquare(whole, hole, "holes"))) };
}

/** "6x8", "the 4x4 torus", "5x5 with 2 holes". */
export function boardInWords({ board, topology, holes, graph }: BoardFields): string {
  if (graph)
    return `a ${graph.arcs ? "directed " : ""}graph of ${graph.vertices} ${graph.vertices === 1 ? "vertex" : "vertices"} and ${graph.edges} ${graph.arcs ? "arc" : "edge"}${graph.edges === 1 ? "" : "s"}`;
  const shape = topology === "plane" ? board : `the ${board} ${topology}`;
  return holes.length === 0 ? shape : `${shape} with ${holes.length} hole${holes.length > 1 ? "s" : ""}`;
}
