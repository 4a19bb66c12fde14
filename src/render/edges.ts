// A count by edge, as a picture.

import { badInput } from "../base/errors.js";
import { grouped } from "../base/grouped.js";
import { sum } from "../base/lists.js";
import { placeOf } from "../board/board.js";
import { boardOf, parseSquare } from "../board/notation.js";
import type { CountResult } from "../run/result.js";
import { BoardCanvas } from "./board.js";
import { COLOURS, element, titleOf } from "./svg.js";

const SIDE = 56;
const MOST_WIDTH = 7;

/** Each move is a line, thicker for more tours. One that no tour makes is dashed, and one that all make is warm. */
export function edgeMap(result: CountResult): string {
  if (result.graph) throw badInput("a picture needs a board, since a graph's vertices have no places");
  if (!result.byEdge) throw badInput("edgeMap needs a count that was made with byEdge");
  const board = boardOf(result);
  const canvas = new BoardCanvas(
    board,
    SIDE,
    `${grouped(result.count)} ${result.description.replace(/ \(.*/, "")}, by move`,
  );
  const lines = result.byEdge.map(({ from, to, count }) => {
    const [[x1, y1], [x2, y2]] = [from, to].map((name) => canvas.centreOf(parseSquare(board, name, "byEdge")));
    const share = count === 0n ? 0 : Number((count * 1000n) / result.count) / 1000;
    const style: Record<string, string | number> =
      count === 0n
        ? { stroke: COLOURS.faint, "stroke-width": 0.6, "stroke-dasharray": "2 4" }
        : {
            stroke: count === result.count ? COLOURS.warm : COLOURS.accent,
            "stroke-width": 0.5 + MOST_WIDTH * share,
            opacity: 0.35 + 0.5 * share,
          };
    return element(
      "line",
      { x1, y1, x2, y2, "stroke-linecap": "round", ...style },
      titleOf(`${from} to ${to}: ${grouped(count)}`),
    );
  });
  const shade = (cell: number): string =>
    (sum(placeOf(board, cell)) + board.rows) % 2 ? COLOURS.lightSquare : COLOURS.paper;
  return canvas.picture(result.description, [...canvas.squares(shade), ...lines]);
}
