import { badInput, oneOf } from "../base/errors.js";
import { sum } from "../base/lists.js";
import { type Board, cellCount, placeOf } from "../board/board.js";
import type { Place } from "../board/labelled-graph.js";
import { boardInWords, boardOf, cellOf, squareName } from "../board/notation.js";
import { pieceInWords } from "../board/piece.js";
import { tourNoun } from "../problem/words.js";
import type { Tour } from "../tour/tour.js";
import { BoardCanvas, gridText } from "./board.js";
import { COLOURS, element, label, picture, polyline, sizeOf } from "./svg.js";
import { stubsOf } from "./wraps.js";

export const TOUR_FORMATS = ["grid", "algebraic", "numbers", "svg"] as const;
export type TourFormat = (typeof TOUR_FORMATS)[number];

const MOST_SIDE = 48;
const LEAST_NUMBERED_SIDE = 36;
const PICTURE_WIDTH = 960;

export const tourInWords = (tour: Omit<Tour, "tour">): string =>
  tour.graph
    ? `${tourNoun(tour, tour.closed ? "closed" : "open")} of ${boardInWords(tour)}`
    : `${pieceInWords(tour.piece)}'s tour of ${boardInWords(tour)}, ${tour.closed ? "closed" : "not closed"}`;

/** Whether a move changes layer or wraps round an edge. */
const isJump = (board: Board, from: number, to: number): boolean =>
  placeOf(board, from)[0] !== placeOf(board, to)[0] || stubsOf(board, from, to).length > 0;

/** Both stubs of a wrapped move say where the rest of it is. */
function wrappedMove(canvas: BoardCanvas, from: number, to: number, labels: string[]): string[] {
  const { board, side } = canvas;
  return stubsOf(board, from, to).flatMap((stub, index) => {
    const centre = canvas.centreOf([from, to][index]);
    const [end, [x, y]] = [stub.end, stub.label].map((way) => centre.map((value, axis) => value + way[axis] * side));
    return [
      polyline([centre, end], { stroke: COLOURS.warm, "stroke-width": Math.max(0.6, side / 30) }),
      label(x, y + 3, labels[1 - index], { fill: COLOURS.warm, "text-anchor": "middle", "font-size": 8 }),
    ];
  });
}

/** A move between layers is an arc, which bends to the left of its way so that it stands apart from the moves within them. */
function arcBetween(canvas: BoardCanvas, from: number, to: number): string[] {
  const [[x1, y1], [x2, y2]] = [canvas.centreOf(from), canvas.centreOf(to)];
  const bend = [(x1 + x2) / 2, (y1 + y2) / 2 - Math.sign(x2 - x1) * canvas.side * 0.9];
  const d = `M${x1} ${y1}Q${bend.map((value) => value.toFixed(1)).join(" ")} ${x2} ${y2}`;
  return [
    element("path", {
      d,
      fill: "none",
      stroke: x2 > x1 ? COLOURS.warm : COLOURS.ink,
      "stroke-width": Math.max(0.6, canvas.side / 36),
      opacity: 0.75,
    }),
  ];
}

function drawn(tour: Tour, board: Board, cells: number[]): string {
  const side = Math.max(
    4,
    Math.min(MOST_SIDE, Math.floor(PICTURE_WIDTH / Math.max(board.rows, board.layers * board.cols))),
  );
  const canvas = new BoardCanvas(board, side);
  const runs: number[][] = [];
  const jumps: number[][] = [];
  (tour.closed ? [...cells, cells[0]] : cells).forEach((cell, step) => {
    const jumped = step > 0 && isJump(board, cells[step - 1], cell);
    if (jumped) jumps.push([cells[step - 1], cell, step]);
    if (jumped || step === 0) runs.push([]);
    runs[runs.length - 1].push(cell);
  });
  const line = (run: number[], style: Record<string, string | number>): string =>
    polyline(
      run.map((cell) => canvas.centreOf(cell)),
      { stroke: COLOURS.accent, ...style },
    );

  const isNumbered = side >= LEAST_NUMBERED_SIDE;
  const marks = (isNumbered ? cells : [cells[0], cells[cells.length - 1]]).flatMap((cell, step) => {
    const [cx, cy] = canvas.centreOf(cell);
    const fill = cell === cells[0] ? COLOURS.warm : cell === cells[cells.length - 1] ? COLOURS.ink : COLOURS.accent;
    const dot = element("circle", { cx, cy, r: isNumbered ? 10.5 : side / 3, fill });
    const style = { fill: COLOURS.paper, "text-anchor": "middle", "font-size": cells.length < 100 ? 11 : 9 };
    return isNumbered ? [dot, label(cx, cy + 3.8, String(step + 1), style)] : [dot];
  });
  return canvas.picture(`A ${tourInWords(tour)}`, [
    ...canvas.squares((cell) =>
      (sum(placeOf(board, cell)) + board.rows) % 2 ? COLOURS.darkSquare : COLOURS.lightSquare,
    ),
    ...jumps.flatMap(([from, to, step]) => {
      const labels = [step, (step % cells.length) + 1].map((number) => (isNumbered ? String(number) : ""));
      return board.isBox ? arcBetween(canvas, from, to) : wrappedMove(canvas, from, to, labels);
    }),
    ...runs.map((run) => line(run, { "stroke-width": Math.max(0.6, side / 22) })),
    ...marks,
  ]);
}

function graphTour({ tour }: Tour<Place>, format: TourFormat): string {
  if (format === "svg") throw badInput("`format` svg needs a board, since a graph's vertices have no places");
  const quoted = (name: string): string =>
    /^\([^()\s]*\)$|^(?![#%']|\/\/)[^\s,;"]+$/.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
  return tour.map((name) => quoted(String(name))).join(format === "numbers" ? "," : " ");
}

/**
 * A tour as a numbered grid, as algebraic moves (coordinates in a box), as the numbers of its squares, or as an SVG picture.
 * That of a graph is its vertices' names.
 */
export function formatTour(given: Tour<Place>, format: TourFormat = "grid"): string {
  oneOf("format", format, TOUR_FORMATS);
  if (given.graph) return graphTour(given, format);
  const tour = given as Tour;
  if (format === "algebraic") {
    const rows = Number.parseInt(tour.board, 10);
    return tour.tour.map((square) => squareName(square, rows)).join(" ");
  }
  const board = boardOf(tour);
  const cells = tour.tour.map((square) => cellOf(board, square) as number);
  if (format === "numbers") return cells.map((cell) => cell + 1).join();
  if (format === "svg") return drawn(tour, board, cells);
  const steps = new Int32Array(cellCount(board));
  cells.forEach((cell, step) => {
    steps[cell] = step + 1;
  });
  return gridText(board, (cell) => String(steps[cell]), false);
}

/** Tours of one board, in rows, as one picture. */
export function sheetOfTours(tours: readonly Tour<Place>[]): string {
  const pictures = tours.map((tour) => formatTour(tour, "svg"));
  if (pictures.length === 1) return pictures[0];
  const [width, height] = sizeOf(pictures[0]);
  const across = Math.min(pictures.length, Math.ceil(Math.sqrt((pictures.length * height) / width)));
  const placed = pictures.map((own, index) =>
    element(
      "g",
      { transform: `translate(${(index % across) * width} ${Math.floor(index / across) * height})` },
      own.replace(/ xmlns="[^"]*"/, ""),
    ),
  );
  return picture(
    `${pictures.length} tours of ${boardInWords(tours[0])}`,
    across * width,
    Math.ceil(pictures.length / across) * height,
    placed,
  );
}
