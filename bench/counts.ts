// The counts that this code computed, each with its time, its memory, and what --estimate foresaw.

import { formatBytes } from "../src/base/bytes.js";
import { optionsOf, publishedRows } from "../src/compare/published.js";
import type { Estimate } from "../src/index.js";
import { duration } from "../src/render/figures.js";
import type { Run } from "./measure.js";
import { optionsIn, ratio, table, tourcount, writePage } from "./measure.js";

const MOST_DIGITS = 40;
export const METHOD =
  "Each count is run once, as a whole process, with `--threads 2`. The last three columns are about `--estimate`. They give its time and memory divided by the true figures, and how long it took itself.";
export const HEADER = [
  "`tourcount count`",
  "count",
  "published in",
  "time",
  "memory",
  "estimated time",
  "estimated memory",
  "estimate took",
];

export function counted(line: string): { cells: string[]; run: Run } {
  const estimating = tourcount(`count ${line} --threads 2 --estimate --json`)();
  const estimate = JSON.parse(estimating.stdout) as Estimate;
  const run = tourcount(`count ${line} --threads 2 --quiet`)();
  const { stdout, seconds, bytes } = run;
  const problem = JSON.stringify({ ...optionsIn(line), engine: undefined, memory: undefined });
  const known = publishedRows().find((row) => JSON.stringify(optionsOf(row.board, row.flags)) === problem);
  if (known && String(known.published) !== stdout)
    throw new Error(`${line} is ${stdout}, but ${known.source} has ${known.published}`);
  const count =
    stdout.length > MOST_DIGITS ? `${stdout.slice(0, 12)}…${stdout.slice(-12)} (${stdout.length} digits)` : stdout;
  const foresight = [
    ratio(estimate.seconds / seconds),
    ratio(estimate.memoryBytes / bytes),
    duration(estimating.seconds),
  ];
  const cells = [`\`${line}\``, count, known?.source ?? "", duration(seconds), formatBytes(bytes), ...foresight];
  return { cells, run };
}

export function counts(): void {
  const lines = [
    ...["3x46", "5x40", "6x18", "6x80", "7x8", "7x10", "8x8", "3x1000"].map((board) => `${board} --closed`),
    ...["5x18", "6x10"].map((board) => `${board} --open --undirected`),
    ...["7x7", "7x8"].flatMap((board) => ["", " --from a1", " --to c3"].map((end) => `${board} --open${end}`)),
    "7x7 --open --prefix a1,b3,c5",
    "8x8 --closed --prefix a1,b3,c5",
    "8x8 --closed --distinct",
    "12x12 --closed --piece king",
    "18x18 --closed --piece wazir",
    "10x10 --closed --piece giraffe",
    "6x6 --closed --topology torus",
    "3x3x4 --closed",
    "6x8 --closed --engine backtrack",
    "5x8 --open --engine backtrack",
  ];
  writePage("counts", "Counts", [
    METHOD,
    table(
      HEADER,
      lines.map((line) => counted(line).cells),
    ),
  ]);
}
