// `approximate`: whether its errors are honest, and what it finds on boards that nobody can count.

import { product, range, sum } from "../src/base/lists.js";
import { publishedRows } from "../src/compare/published.js";
import type { Kind } from "../src/index.js";
import { approximate } from "../src/index.js";
import { duration } from "../src/render/figures.js";
import type { Point } from "./growth-rate.js";
import { growthChart, growthRate } from "./growth-rate.js";
import { optionsIn, table, writePage, writeResult } from "./measure.js";

const SEEDS = 40;
const RUNS = 20;
/** Few, so that no run is near to exact. */
const STATES = 256;
const KNOWN = [
  "8x8 --closed",
  "8x10 --closed",
  "7x14 --closed",
  "5x40 --closed",
  "7x7 --open",
  "8x8 --open",
  "7x10 --open --undirected",
  "8x8 --closed --piece king",
];
const SIDES = range(16).map((index) => 9 + index);
/** Larger boards get longer, since their runs are longer and spread more. */
const secondsFor = (side: number): number => (side <= 16 ? 5 : side <= 20 ? 10 : 20);

const percent = (share: number): string => `${(100 * share).toPrecision(2)}%`;

async function coverage(): Promise<string[]> {
  const rows: string[][] = [];
  let covered = 0;
  for (const line of KNOWN) {
    const known = publishedRows().find((row) => `${row.board} ${row.flags}` === line);
    const options = { ...optionsIn(line), runs: RUNS, states: STATES };
    const trials: { share: number; error: number }[] = [];
    for (const seed of range(SEEDS)) {
      const { log10, relativeError } = await approximate({ ...options, seed });
      const share = 10 ** (log10 ?? -Infinity) / Number(known?.published);
      trials.push({ share, error: share * (relativeError ?? 0) });
    }
    const within = trials.filter(({ share, error }) => Math.abs(share - 1) <= 2 * error).length;
    const [mean, error] = (["share", "error"] as const).map((field) => sum(trials.map((own) => own[field])) / SEEDS);
    rows.push([`\`${line}\``, percent(error), `${within} of ${SEEDS}`, mean.toFixed(3)]);
    covered += within;
  }
  return [
    "## Are the errors honest?",
    `These boards have published counts. Each is estimated with ${SEEDS} seeds at \`--runs ${RUNS} --states ${STATES}\`. In all, **${percent(covered / SEEDS / KNOWN.length)}** of the estimates are within two standard errors, where 95% should be.`,
    table(["`tourcount approximate`", "mean standard error", "within two", "mean over the true count"], rows),
  ];
}

async function squareBoards(): Promise<string[]> {
  const points: Record<Kind, Point[]> = { closed: [], open: [] };
  const cells = new Map<string, string>();
  for (const [side, kind] of product<number | Kind>([SIDES, ["closed", "open"]]) as [number, Kind][]) {
    const estimate = await approximate({ board: String(side), kind, seed: side, timeLimit: secondsFor(side) });
    const { log10, relativeError, warning } = estimate;
    const doubt = warning ? " (doubtful)" : "";
    cells.set(`${side} ${kind}`, log10 ? `${estimate.approximate} ± ${percent(relativeError ?? 1)}${doubt}` : "none");
    if (log10 && !warning) points[kind].push({ side, log: log10 * Math.LN10, error: relativeError ?? 1 });
  }
  writeResult("estimates.svg", growthChart(points));
  const rateOf = (own: Point[], withLog: boolean): string => {
    const { rate, error } = growthRate(own, withLog);
    return `${rate.toFixed(3)} ± ${error.toFixed(3)}`;
  };
  const ofParity = (parity: number): Point[] => points.open.filter(({ side }) => side % 2 === parity);
  const families = Object.entries({ closed: points.closed, "open, even n": ofParity(0), "open, odd n": ofParity(1) });
  return [
    "## Square boards",
    "These are **estimates**, with one standard error, from `tourcount approximate n --seed n --time-limit T`. Open tours are counted from each end.",
    table(
      ["n", "closed", "open", "T"],
      SIDES.map((side) => [
        String(side),
        ...["closed", "open"].map((kind) => cells.get(`${side} ${kind}`) ?? ""),
        duration(secondsFor(side)),
      ]),
    ),
    "![The number of tours to the power of one over the number of squares](estimates.svg)",
    "## Growth for each square",
    "The logarithm of a count is fitted by a n² + b n + c, for the squares, the edges and the corners, weighted by the errors, and the growth is e to the a. The second fit adds a term in log n. Each ± is the fit's own standard error, so the gap between the two fits is the better guide to how far the model can be trusted. Kyek, Parberry and Wegener proved that the growth is between 1.35 and 4.",
    table(
      ["tours", "growth", "with log n"],
      families.map(([name, own]) => [name, rateOf(own, false), rateOf(own, true)]),
    ),
  ];
}

export async function estimates(): Promise<void> {
  writePage("estimates", "Estimates", [
    "[Beyond counting](../docs/beyond-counting.md#approximate) explains the method.",
    ...(await squareBoards()),
    ...(await coverage()),
  ]);
}
