// Builds a knight's tour of a rectangle in linear time. The board is cut into small blocks, and each is toured
// by a few cycles, the start's block also by a path. Two pieces that run side by side are spliced by trading
// a-b and c-d for a-c and b-d. Blocks of one shape are toured alike, so the chance that all pieces join
// does not fall with the size of the board, and a few tries are enough.

import { range } from "../../base/lists.js";
import { pickFrom, seededRandom } from "../../base/random.js";
import { type Board, makeBoard } from "../../board/board.js";
import { graphOfBoard } from "../../board/labelled-graph.js";
import { randomCover } from "./cover.js";
import { Pieces } from "./pieces.js";

const BLOCK = 8;
const MARGIN = 4;
/** The start's band is at least this wide, where the board is. */
const LEAST_BAND = 10;
const TRIES = 400;

/** A first line and a length. */
type Band = [number, number];

/** How many blocks fit before and after the band around `focus`. */
function blocksAround(side: number, focus: number): number[] {
  const blocksIn = (room: number): number => Math.max(0, Math.floor(room / BLOCK));
  const before = blocksIn(Math.min(focus - MARGIN, side - LEAST_BAND));
  return [before, blocksIn(side - Math.max(focus + 1 + MARGIN, before * BLOCK + LEAST_BAND))];
}

/** Bands of BLOCK lines, and a wider one around `focus`, which takes up the remainder. */
function bandsOf(side: number, focus: number): Band[] {
  const [before, after] = blocksAround(side, focus);
  const lengths = [
    ...range(before).map(() => BLOCK),
    side - (before + after) * BLOCK,
    ...range(after).map(() => BLOCK),
  ];
  return lengths.map((length, index) => [
    index <= before ? index * BLOCK : side - (lengths.length - index) * BLOCK,
    length,
  ]);
}

/** One piece is a path if there are `ends`. Where only one is given, the other is picked at random. */
function coverBlock(rows: number, cols: number, ends: number[], random: () => number): number[][] | undefined {
  const { neighbours } = graphOfBoard(makeBoard([rows, cols], [], {}));
  const isDark = (cell: number): boolean => (Math.floor(cell / cols) + (cell % cols)) % 2 === 0;
  const needs = neighbours.map((_, cell): number => (ends.includes(cell) ? 1 : 2));
  if (ends.length === 1) {
    const isOdd = needs.length % 2 === 1;
    const others = range(needs.length).filter(
      (cell) => cell !== ends[0] && (isDark(cell) === isDark(ends[0])) === isOdd,
    );
    needs[pickFrom(others, random)] = 1;
  }
  return randomCover(neighbours, isDark, needs, random);
}

/**
 * On three rows no two pieces run side by side across a border. There a block is toured by a path with both ends on
 * the side that faces the start, and takes the place of a move from the corner of the block before it.
 */
function insertBlocks(pieces: Pieces, bands: Band[], startCol: number): boolean {
  const { cols } = pieces.board;
  return bands.every(([left, width]) => {
    if (left <= startCol && startCol < left + width) return true;
    const [edge, back] = left > startCol ? [left, -1] : [left + width - 1, 1];
    return pieces.insert(edge + back, 2 * cols + edge + 2 * back, 2 * cols + edge, cols + edge);
  });
}

function attempt(board: Board, start: number, isClosed: boolean, seed: number): Pieces | undefined {
  const [startRow, startCol] = [Math.floor(start / board.cols), start % board.cols];
  const pieces = new Pieces(board);
  const covers = new Map<string, number[][] | undefined>();
  const colBands = bandsOf(board.cols, startCol);
  for (const [top, rows] of bandsOf(board.rows, startRow)) {
    for (const [left, cols] of colBands) {
      const [row, col] = [startRow - top, startCol - left];
      const facing = col < 0 ? 0 : cols - 1;
      let ends = board.rows === 3 ? [cols + facing, 2 * cols + facing] : [];
      if (row >= 0 && row < rows && col >= 0 && col < cols) ends = isClosed ? [] : [row * cols + col];
      const key = `${rows} ${cols} ${ends}`;
      if (!covers.has(key)) covers.set(key, coverBlock(rows, cols, ends, seededRandom(seed)));
      const cover = covers.get(key);
      if (!cover) return undefined;
      pieces.place(cover, top, left, cols);
    }
  }
  if (board.rows === 3 && !insertBlocks(pieces, colBands, startCol)) return undefined;
  pieces.spliceAll();
  if (pieces.count > 1) pieces.spliceAll();
  return pieces.count === 1 ? pieces : undefined;
}

/** The same blocks around the start, with fewer repeats of the rest. */
function miniature(board: Board, start: number): [Board, number] {
  const [[rows, row], [cols, col]] = [
    [board.rows, Math.floor(start / board.cols)],
    [board.cols, start % board.cols],
  ].map(([side, focus]) => {
    const [before, after] = blocksAround(side, focus).map((blocks) => Math.max(0, blocks - 3) * BLOCK);
    return [side - before - after, focus - before];
  });
  return [makeBoard([rows, cols], [], {}), row * cols + col];
}

/** Undefined proves nothing: the smallest boards are left to search. */
export function constructTour(board: Board, start: number, isClosed: boolean): number[] | undefined {
  const { rows, cols } = board;
  if (cols === 3 && rows > 3) {
    const turned = constructTour(
      makeBoard([cols, rows], [], {}),
      (start % cols) * rows + Math.floor(start / cols),
      isClosed,
    );
    return turned?.map((cell) => (cell % rows) * cols + Math.floor(cell / rows));
  }
  const model = miniature(board, start);
  for (const seed of range(TRIES)) {
    const pieces = attempt(...model, isClosed, seed) && attempt(board, start, isClosed, seed);
    if (pieces) return pieces.walk(start);
  }
  return undefined;
}
