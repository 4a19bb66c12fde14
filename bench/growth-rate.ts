// By what factor each square multiplies the tours of a large board: a fit to estimates, and their chart.

import { range, sum } from "../src/base/lists.js";
import { COLOURS, element, label, picture, polyline } from "../src/render/svg.js";

/** The natural logarithm of the tours of a square board, and its standard error. */
export interface Point {
  side: number;
  log: number;
  error: number;
}

const dot = (one: number[], other: number[]): number => sum(one.map((value, index) => value * other[index]));

/** Weighted least squares, by Gram and Schmidt. Only the coefficient of the area is wanted, so that goes last. */
export function growthRate(points: Point[], withLog: boolean): { rate: number; error: number } {
  const weighted = (term: (point: Point) => number): number[] => points.map((point) => term(point) / point.error);
  const terms = [() => 1, ...(withLog ? [Math.log] : []), (side: number) => side, (side: number) => side * side];
  const basis: number[][] = [];
  const remainderOf = (vector: number[]): number[] =>
    basis.reduce((rest, axis) => {
      const share = dot(rest, axis) / dot(axis, axis);
      return rest.map((value, index) => value - share * axis[index]);
    }, vector);
  for (const term of terms) basis.push(remainderOf(weighted(({ side }) => term(side))));
  const [area, logs] = [basis[basis.length - 1], weighted(({ log }) => log)];
  const misfit = dot(remainderOf(logs), remainderOf(logs)) / (points.length - terms.length);
  const rate = Math.exp(dot(area, logs) / dot(area, area));
  return { rate, error: rate * Math.sqrt(Math.max(1, misfit) / dot(area, area)) };
}

const [LEFT, TOP, WIDTH, HEIGHT] = [56, 50, 560, 280];
const [FIRST_SIDE, LAST_SIDE, LEAST_ROOT, MOST_ROOT] = [8, 24, 1.7, 2.7];

export function growthChart(series: Record<string, Point[]>): string {
  const x = (side: number): number => LEFT + (WIDTH * (side - FIRST_SIDE)) / (LAST_SIDE - FIRST_SIDE);
  const y = (root: number): number => TOP + (HEIGHT * (MOST_ROOT - root)) / (MOST_ROOT - LEAST_ROOT);
  const faint = (anchor: string) => ({ fill: COLOURS.faint, "text-anchor": anchor });
  const grid = range(6).flatMap((index) => {
    const root = LEAST_ROOT + 0.2 * index;
    const ends = [FIRST_SIDE, LAST_SIDE].map((side) => [x(side), y(root)]);
    return [polyline(ends, { stroke: COLOURS.rule }), label(LEFT - 8, y(root) + 4, root.toFixed(1), faint("end"))];
  });
  const ticks = range(9).map((index) => FIRST_SIDE + 2 * index);
  const lines = Object.entries(series).flatMap(([name, points], index) => {
    const colour = [COLOURS.accent, COLOURS.warm][index];
    const places = points.map(({ side, log }) => [x(side), y(Math.exp(log / side ** 2))]);
    return [
      polyline(places, { stroke: colour, "stroke-width": 2 }),
      ...places.map(([cx, cy]) => element("circle", { cx, cy, r: 3, fill: colour })),
      label(x(LAST_SIDE) + 8, places[places.length - 1][1] + 10 - 12 * index, name, { fill: colour }),
    ];
  });
  const title = "Estimated tours of n × n, to the power 1 / n²";
  return picture(title, LEFT + WIDTH + 64, TOP + HEIGHT + 48, [
    label(LEFT, 28, title, { "font-size": 15, "font-weight": 600 }),
    ...grid,
    ...ticks.map((side) => label(x(side), TOP + HEIGHT + 18, String(side), faint("middle"))),
    label(LEFT + WIDTH / 2, TOP + HEIGHT + 36, "n", faint("middle")),
    ...lines,
  ]);
}
