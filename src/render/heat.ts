import { badInput } from "../base/errors.js";
import { largest, range } from "../base/lists.js";
import { boardOf } from "../board/notation.js";
import type { CountResult } from "../count/result.js";
import { BoardCanvas } from "./board.js";
import { compact, grouped } from "./figures.js";
import { COLOURS, label } from "./svg.js";

const [COOL, HOT] = [
  [226, 236, 247],
  [16, 62, 122],
];
const NO_TOURS = "#efede8";
const MOST_DIGITS_IN_FULL = 7;

/** Counts may be too large for a `number`. */
function short(count: bigint): string {
  const digits = String(count);
  if (digits.length <= MOST_DIGITS_IN_FULL) return grouped(count);
  return digits.length <= 15 ? compact(Number(count)) : `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}

/** The count from each start square, darker for more. */
export function heatMap(result: CountResult): string {
  if (result.graph) throw badInput("a heat map needs a board, since a graph's vertices have no places");
  const board = boardOf(result);
  const counts = (result.byStart ?? []).flat();
  const most = [1n, ...counts].sort((a, b) => Number(b - a))[0];
  const heat = counts.map((count) => Number((count * 1000n) / most) / 1000);
  const side = Math.max(48, 14 + 7 * largest(counts.map((count) => short(count).length)));
  const canvas = new BoardCanvas(
    board,
    side,
    `${result.description.replace(/^o/, "O").replace(/ \(.*/, "")}, by start`,
  );
  const shade = (cell: number): string =>
    `rgb(${COOL.map((cool, part) => Math.round(cool + (HOT[part] - cool) * heat[cell]))})`;
  const figures = range(counts.length)
    .filter((cell) => !board.holes.has(cell))
    .map((cell) => {
      const [x, y] = canvas.centreOf(cell);
      const fill = counts[cell] === 0n ? COLOURS.faint : heat[cell] > 0.55 ? COLOURS.paper : COLOURS.ink;
      return label(x, y + 4, short(counts[cell]), { fill, "text-anchor": "middle" });
    });
  return canvas.picture(result.description, [
    ...canvas.squares((cell) => (counts[cell] === 0n ? NO_TOURS : shade(cell))),
    ...figures,
  ]);
}
