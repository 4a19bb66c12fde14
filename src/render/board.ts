// A board as text or as a picture, with something on each square.

import { chunks, largest, range } from "../base/lists.js";
import { type Board, cellCount, gridOf, placeOf } from "../board/board.js";
import { type BoardFields, boardOf, fileName } from "../board/notation.js";
import { aligned } from "./figures.js";
import { COLOURS, element, label, picture } from "./svg.js";

/** Holes are "#". The layers of a box come under headings. */
export function gridText(board: Board, textAt: (cell: number) => string, hasLabels: boolean): string {
  const grid = gridOf(board, (cell) => (board.holes.has(cell) ? "#" : textAt(cell)));
  const width = largest(grid.map((row) => largest(row.map(({ length }) => length))));
  const layers = chunks(
    grid.map((row) => row.map((text) => text.padStart(width))),
    board.rows,
  );
  const plain = (rows: string[][]): string => rows.map((row) => row.join(" ")).join("\n");
  if (board.isBox) return layers.map((rows, layer) => `layer ${layer}\n${plain(rows)}`).join("\n");
  if (!hasLabels) return plain(layers[0]);
  return aligned(
    [...layers[0].map((row, index) => [String(board.rows - index), ...row]), ["", ...range(board.cols).map(fileName)]],
    "r",
  );
}

/** A value for each square, as results give them in rows. */
export function valuesText<T>(
  fields: BoardFields,
  rows: readonly (readonly T[])[],
  textOf: (value: T) => string,
): string {
  const values = rows.flat();
  const names = fields.graph?.names;
  if (names)
    return aligned(
      names.map((name, vertex) => [name, textOf(values[vertex])]),
      "lr",
    );
  return gridText(boardOf(fields), (cell) => textOf(values[cell]), true);
}

const MARGIN = 28;
const LEAST_LABELLED_SIDE = 16;
const LEAST_DRAWN_SIDE = 5;
const CAPTION_LETTER = 6.8;

/** Where a board's squares go in a picture. A box's layers stand side by side. */
export class BoardCanvas {
  constructor(
    readonly board: Board,
    readonly side: number,
    readonly caption?: string,
  ) {}

  centreOf(cell: number): [number, number] {
    const [layer, row, col] = placeOf(this.board, cell);
    const top = this.caption ? 1.5 * MARGIN : MARGIN;
    return [MARGIN + (layer * (this.board.cols + 1) + col + 0.5) * this.side, top + (row + 0.5) * this.side];
  }

  squares(fillAt: (cell: number) => string): string[] {
    const { board, side } = this;
    const cells = range(side < LEAST_DRAWN_SIDE && board.holes.size === 0 ? 0 : cellCount(board));
    return cells
      .filter((cell) => !board.holes.has(cell))
      .map((cell) => {
        const [x, y] = this.centreOf(cell).map((centre) => centre - side / 2);
        return element("rect", { x, y, width: side, height: side, fill: fillAt(cell) });
      });
  }

  #labels(): string[] {
    const { board, side } = this;
    const style = { fill: COLOURS.faint, "text-anchor": "middle" };
    const below = (cell: number, text: string): string =>
      label(this.centreOf(cell)[0], this.centreOf(cellCount(board) - 1)[1] + side / 2 + 17, text, style);
    if (side < LEAST_LABELLED_SIDE) return [];
    if (board.isBox)
      return range(board.layers).map((layer) =>
        below(layer * board.rows * board.cols + (board.cols >> 1), `layer ${layer}`),
      );
    const ranks = range(board.rows).map((row) =>
      label(MARGIN / 2, this.centreOf(row * board.cols)[1] + 4, String(board.rows - row), style),
    );
    return [...ranks, ...range(board.cols).map((col) => below(col, fileName(col)))];
  }

  picture(title: string, parts: readonly string[]): string {
    const [right, bottom] = this.centreOf(cellCount(this.board) - 1).map((centre) =>
      Math.ceil(centre + this.side / 2 + MARGIN),
    );
    const caption = this.caption ? [label(MARGIN, 26, this.caption)] : [];
    const width = Math.max(right, Math.ceil(2 * MARGIN + (this.caption?.length ?? 0) * CAPTION_LETTER));
    return picture(title, width, bottom, [...caption, ...parts, ...this.#labels()]);
  }
}
