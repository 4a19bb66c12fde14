import { badInput } from "../base/errors.js";
import { grouped } from "../base/grouped.js";
import { largest, range } from "../base/lists.js";
import { boardOf } from "../board/notation.js";
import type { CountResult } from "../run/result.js";
import { BoardCanvas } from "./board.js";
import { compact } from "./figures.js";
import { COLOURS, label } from "./svg.js";

const [COOL, HOT] = [
  [226, 236, 247],
  [16, 62, 122],
];
const NO_TOURS = "#efede8";
const MOST_DIGITS_IN_FULL = 7;

/** In the notation that the map's `most` needs. Counts may be too large for a `number`. */
function short(count: bigint, most: bigint): string {
  if (String(count).length <= MOST_DIGITS_IN_FULL) return grouped(count);
  if (most < 10n ** 15n) return compact(Number(count));
  return count
    .toLocaleString("en-US", { notation: "scientific", minimumFractionDigits: 2, maximumFractionDigits: 2 })
    .toLowerCase();
}

/** The count from each start square, darker for more. */
export function heatMap(result: CountResult): string {
  if (result.graph) throw badInput("a heat map needs a board, since a graph's vertices have no places");
  const board = boardOf(result);
  const counts = (result.byStart ?? []).flat();
  const most = [1n, ...counts].sort((a, b) => Number(b - a))[0];
  const heat = counts.map((count) => Number((count * 1000n) / most) / 1000);
  const texts = counts.map((count) => short(count, most));
  const side = Math.max(48, 14 + 7 * largest(texts.map(({ length }) => length)));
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
      return label(x, y + 4, texts[cell], { fill, "text-anchor": "middle" });
    });
  return canvas.picture(result.description, [
    ...canvas.squares((cell) => (counts[cell] === 0n ? NO_TOURS : shade(cell))),
    ...figures,
  ]);
}
