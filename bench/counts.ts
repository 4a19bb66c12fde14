// The counts that this code computed, each with its time, its memory, and what --estimate foresaw.

import { formatBytes } from "../src/base/bytes.js";
import { optionsOf, publishedRows } from "../src/compare/published.js";
import type { Estimate } from "../src/index.js";
import { duration } from "../src/render/figures.js";
import { ratio, table, tourcount, writePage } from "./measure.js";
import { RACE_HEADER, race, SHARES_HEADER, shares } from "./speed.js";

const MOST_DIGITS = 60;
const METHOD =
  "One run each, as a whole process, with `--threads 2`. The last columns are the figures of `--estimate` over the true ones, and its own time.";
const HEADER = [
  "`tourcount count`",
  "count",
  "published in",
  "time",
  "memory",
  "estimated time",
  "estimated memory",
  "estimate took",
];

function counted(line: string): string[] {
  const [board, ...flags] = line.split(" ");
  const estimating = tourcount(`count ${line} --threads 2 --estimate --json`)();
  const estimate = JSON.parse(estimating.stdout) as Estimate;
  const { stdout, seconds, bytes } = tourcount(`count ${line} --threads 2 --quiet`)();
  const problem = JSON.stringify({ ...optionsOf(board, flags.join(" ")), engine: undefined, memory: undefined });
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
  return [`\`${line}\``, count, known?.source ?? "", duration(seconds), formatBytes(bytes), ...foresight];
}

export function counts(): void {
  const lines = [
    ...["3x46", "5x40", "6x18", "7x8", "7x10", "8x8", "3x1000"].map((board) => `${board} --closed`),
    ...["4x24", "5x18", "6x10"].map((board) => `${board} --open --undirected`),
    "7x7 --open",
    "8x8 --closed --distinct",
    "8x8 --closed --piece king",
    "6x8 --closed --engine backtrack",
    "5x8 --open --engine backtrack",
  ];
  writePage("counts", "Counts", [METHOD, table(HEADER, lines.map(counted))]);
}

export function long(): void {
  writePage("long", "Long counts", [
    METHOD,
    table(HEADER, ["8x9 --closed", "8x10 --closed", "8x8 --open --memory 8G"].map(counted)),
    "## Against native code",
    "One run each, one after the other. The baseline has one thread, and takes over 10 GB.",
    table(RACE_HEADER, [race("frontier", "8x8", "open", "--threads 2 --memory 8G", 1)]),
    "## Shards",
    "One run each, with `--threads 1`.",
    table(SHARES_HEADER, [shares("8x9 --closed")]),
  ]);
}
