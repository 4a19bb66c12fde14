// From a size or a picture to a board.

import { badInput, quote, TourcountError } from "../base/errors.js";
import { inWords } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import { MOST_BYTES, tooLarge } from "../base/text.js";
import type { Board, BoardOptions } from "../board/board.js";
import { makeBoard } from "../board/board.js";
import type { SquareInput } from "../board/notation.js";
import { nameOf, parseSquare } from "../board/notation.js";
import { looksLikeSize, parseSize } from "../board/size.js";
import { likelyFormatInWords } from "./graph/likely.js";
import { requireFormat } from "./graph/read.js";
import type { GivenGrid } from "./numbered-squares.js";
import { withHolesOf } from "./numbered-squares.js";
import type { Ends, Picture } from "./picture.js";
import { parsePicture, printPicture } from "./picture.js";

/** The other options that bear on how a board is read. */
interface Context {
  from?: SquareInput;
  to?: SquareInput;
  /** A grid of numbered squares, which may draw holes too. */
  numbers?: GivenGrid;
  onNote?(note: string): unknown;
}

const isInlinePicture = (board: string): boolean => /^[.#/]+$/.test(board) && !/^\/|^\.\.?\/?$/.test(board);

function pictureText(board: string): string {
  if (isInlinePicture(board)) return board.replaceAll("/", "\n");
  if (/[\r\n]|^\s*\[/.test(board)) return board;
  throw badInput(
    `${quote(board)} is neither a board size, such as 6x8, nor a picture: to read a file, give it as file`,
  );
}

function endsOn(size: string, { from, to }: Context): Ends {
  const whole = makeBoard(parseSize(size), [], {});
  const named = (square: SquareInput | undefined, key: string): string | undefined =>
    square === undefined ? undefined : nameOf(whole, parseSquare(whole, square, key));
  return { from: named(from, "from"), to: named(to, "to") };
}

function pictureIn(options: Pick<BoardOptions, "board" | "holes"> & Context): Picture {
  const text = pictureText(options.board);
  requireFormat(text, undefined);
  try {
    if (text.length > MOST_BYTES.board) throw tooLarge("a board's picture", MOST_BYTES.board);
    return parsePicture(text, options.holes, (size) => endsOn(size, options));
  } catch (error) {
    const likely = error instanceof TourcountError && options.holes === undefined && likelyFormatInWords(text);
    if (!likely) throw error;
    // A text of a few kinds of marks, or of numbers in even rows, may well be either.
    throw badInput(
      new Set(text.match(/[^\s,;[\]]/g)).size <= 3 || (error.message.includes("clues") && !likely.includes("edges"))
        ? `${error.message}; or if the file is ${likely}`
        : `the board's file is no picture: if it is ${likely}`,
    );
  }
}

function notesOn(picture: Picture): string[] {
  const { captions, marked } = picture;
  const without =
    captions.length > 0 ? `, without the words on line${captions.length > 1 ? "s" : ""} ${inWords(captions)}` : "";
  return [
    `The board as read${without} (. is a square, # a hole):\n${printPicture(picture)}`,
    ...(marked
      ? [`One square is marked, and is read as any other. To start there, add ${mention("from", marked)}.`]
      : []),
  ];
}

export function parseBoard(options: BoardOptions & Context): Board {
  const { board, holes, numbers, onNote } = options;
  if (typeof board !== "string") throw badInput('a board is needed, as a string such as "6x8"');
  if (looksLikeSize(board)) {
    const own = withHolesOf(makeBoard(parseSize(board), [], options), numbers, holes);
    if (holes === undefined || own.holes.size > 0) return own;
    throw badInput(
      numbers
        ? `\`holes\` ${quote(holes)} is not in the grid of ${mention(numbers.key)}`
        : "`holes` applies to a picture of a board or a grid of clues, not to a size",
    );
  }
  const picture = pictureIn(options);
  for (const note of onNote ? notesOn(picture) : []) onNote?.(note);
  const { squares } = picture;
  const cells = squares.flat().flatMap((isSquare, cell) => (isSquare ? [] : [cell]));
  return withHolesOf(makeBoard(parseSize(`${squares.length}x${squares[0].length}`), cells, options), numbers, holes);
}

/**
 * The picture in a board's text, as it was read: "." for a square, "#" for a hole, and a newline after each row.
 * Undefined for a size. The result serves as a `board`.
 */
export const readPicture = (board: string, holes?: string): string | undefined =>
  looksLikeSize(board) ? undefined : `${printPicture(pictureIn({ board, holes }))}\n`;

/** The name of the square that a picture marks with a character of its own, if it marks just one. */
export const markedSquare = (board: string, holes?: string): string | undefined =>
  parsePicture(pictureText(board), holes ?? "#").marked;
