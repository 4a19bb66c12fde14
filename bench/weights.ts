// Counts by weight, beside the same counts with none; and the chessboard's angles.

import { formatBytes } from "../src/base/bytes.js";
import { grouped } from "../src/base/grouped.js";
import { bigSum, largest, pairsOf, range } from "../src/base/lists.js";
import { seededRandom } from "../src/base/random.js";
import { duration } from "../src/render/figures.js";
import { COLOURS, element, label, picture, titleOf } from "../src/render/svg.js";
import { type Run, ratio, table, tourcount, writePage, writeResult } from "./measure.js";

const ANGLES = [37, 53, 90, 127, 143, 180];

const COUNTS = [
  ["8x8 --closed", "step:1,2"],
  ["8x8 --closed", "step:1,2 --least"],
  ["7x8 --closed", "angle:90"],
  ["7x8 --closed", "angle:90 --most"],
  ["7x7 --open", "turns"],
  ["6x16 --closed", "step:1,2"],
  ["5x16 --closed", "turns"],
  ["8x8 --closed --piece king", "turns"],
  ["14x14 --closed --piece wazir", "turns"],
  ["12x12 --open --piece wazir", "turns"],
  ["16x16 --closed --piece wazir", "turns --least"],
];

type Rows = [weight: number, count: bigint][];

const count = (line: string, input?: string): Run => tourcount(`count ${line} --threads 2 --quiet`, input)();

const rowsIn = ({ stdout }: Run): Rows =>
  stdout.split("\n").map((line) => [Number(line.split(" ")[0]), BigInt(line.split(" ")[1])]);

const costCells = ({ seconds, bytes }: Run): string[] => [duration(seconds), formatBytes(bytes)];

function weighed(line: string, weight: string): [Run, Run] {
  const [plain, run] = [line, `${line} --weight ${weight}`].map((own) => count(own));
  if (!weight.includes("--") && bigSum(rowsIn(run).map(([, own]) => own)) !== BigInt(plain.stdout))
    throw new Error(`${line} by ${weight} does not add up to the count`);
  return [plain, run];
}

function shortestCycle(order: number): string[] {
  const random = seededRandom(order);
  const edges = pairsOf(range(order)).map(([a, b]) => `${a} ${b} ${1 + Math.floor(5000 * random())}\n`);
  return [String(order), ...costCells(count("- --graph edges --closed --weight given --least", edges.join("")))];
}

export function weights(): void {
  writePage("weights", "Counts by weight", [
    "Each is one run of a whole process on two threads. The last column compares its CPU time with that of the same count without `--weight`.",
    table(
      ["`tourcount count`", "`--weight`", "time", "memory", "CPU time over the plain count"],
      COUNTS.map(([line, weight]) => {
        const [plain, run] = weighed(line, weight);
        return [`\`${line}\``, `\`${weight}\``, ...costCells(run), ratio(run.cpuSeconds / plain.cpuSeconds)];
      }),
    ),
    "The next table is for the shortest cycle of a complete graph, whose edges have seeded random weights from 1 to 5,000. It uses one thread.",
    table(["vertices", "time", "memory"], [18, 20, 22, 24].map(shortestCycle)),
  ]);
}

/** A row of bars for each angle. They have one logarithmic scale, so that the rarest tours show. */
function chartOf(distributions: Rows[]): string {
  const [left, top, barWidth, rowHeight, perDecade] = [64, 60, 15, 86, 5.4];
  const last = largest(distributions.flat().map(([weight]) => weight));
  const x = (weight: number): number => left + barWidth * weight;
  const base = (row: number): number => top + rowHeight * (row + 1) - 10;
  const title = "The closed knight's tours of 8x8, by how many times they make each angle";
  const middle = { fill: COLOURS.faint, "text-anchor": "middle" };
  return picture(title, x(last + 5), base(ANGLES.length - 1) + 44, [
    label(24, 28, title, { "font-size": 15, "font-weight": 600 }),
    label(24, 46, "Heights are logarithmic. The lines are at a million tours and at a million million.", {
      fill: COLOURS.faint,
    }),
    ...distributions.flatMap((rows, row) => [
      label(24, base(row) - 28, `${ANGLES[row]}°`, { "font-weight": 600 }),
      ...[0, 6, 12].map((decades) =>
        element("rect", {
          x: left,
          y: base(row) - perDecade * decades,
          width: barWidth * (last + 1),
          height: 1,
          fill: COLOURS.rule,
        }),
      ),
      ...rows.map(([weight, tours]) => {
        const height = Math.max(1, perDecade * Math.log10(Number(tours)));
        const box = { x: x(weight) + 1, y: base(row) - height, width: barWidth - 2, height, fill: COLOURS.accent };
        return element("rect", box, titleOf(`${weight}: ${grouped(tours)}`));
      }),
    ]),
    ...range(Math.floor(last / 5) + 1).map((tick) =>
      label(x(5 * tick + 0.5), base(ANGLES.length - 1) + 16, String(5 * tick), middle),
    ),
    label(x(last / 2), base(ANGLES.length - 1) + 34, "squares at which the tour makes that angle", middle),
  ]);
}

export function angles(): void {
  const runs = ANGLES.map((angle) => weighed("8x8 --closed", `angle:${angle}`)[1]);
  const distributions = runs.map(rowsIn);
  const tours = bigSum(distributions[0].map(([, own]) => own));
  const totals = distributions.map((rows) => bigSum(rows.map(([weight, own]) => BigInt(weight) * own)));
  if (bigSum(totals) !== 64n * tours) throw new Error("the tours do not have 64 angles each");
  writeResult("angles-8x8.svg", chartOf(distributions));
  const cell = (rows: Rows, weight: number): string =>
    rows.flatMap(([own, all]) => (own === weight ? grouped(all) : [])).join();
  writePage("angles", "The angles of the chessboard's closed tours", [
    `A knight's two moves at a square meet at one of six angles, where 180° is straight on. Each column below is the output of \`tourcount count 8x8 --closed --weight angle:DEG\`. Each adds up to the ${grouped(tours)} closed tours, and the six means add up to exactly 64. Knuth's pre-fascicle 8A has such a census in answer 158.`,
    "![Six bar charts, one for each angle](angles-8x8.svg)",
    table(
      ["angle", "mean", "time on two threads", "memory"],
      runs.map((run, row) => [`${ANGLES[row]}°`, (Number(totals[row]) / Number(tours)).toFixed(4), ...costCells(run)]),
    ),
    table(
      ["squares with the angle", ...ANGLES.map((angle) => `${angle}°`)],
      range(1 + largest(distributions.flat().map(([weight]) => weight))).map((weight) => [
        String(weight),
        ...distributions.map((rows) => cell(rows, weight)),
      ]),
    ),
  ]);
}
