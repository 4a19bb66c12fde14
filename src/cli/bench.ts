import type { Command } from "commander";
import { type BenchOptions, type BenchRow, benchmark, type Kind } from "../index.js";
import { benchChart } from "../render/bench-chart.js";
import { BENCH_CSV_HEADER, benchCsv, benchMarkdown, benchTable } from "../render/bench-table.js";
import { jsonLine } from "../render/figures.js";
import { withConstraintFlags } from "./constraint-flags.js";
import {
  type BoardFlags,
  formatFlag,
  type KindFlags,
  kindsOf,
  libraryFlags,
  numeric,
  repeatable,
  withExamples,
  withGraphFlags,
} from "./flags.js";
import { forEachBoard } from "./input.js";
import { fileWriter, print } from "./io.js";

interface Flags extends BoardFlags, KindFlags, Pick<BenchOptions, "pruning" | "symmetry" | "threads" | "timeLimit"> {
  format?: "table" | "csv" | "markdown";
  svg?: string;
}

const SUITE: [string, Kind][] = [
  ["5x5", "open"],
  ["5x6", "open"],
  ["6x6", "open"],
  ["5x6", "closed"],
  ["6x6", "closed"],
  ["6x7", "closed"],
];

const FORMATS = { table: benchTable, csv: benchCsv, markdown: benchMarkdown };

async function bench(boards: string[], flags: Flags): Promise<void> {
  const kinds = kindsOf(flags);
  const writeSvg = flags.svg === undefined ? undefined : fileWriter("--svg", flags.svg, boards);
  const problems: BenchOptions[] = boards.length === 0 ? SUITE.map(([board, kind]) => ({ board, kind })) : [];
  for (const board of boards) {
    await forEachBoard(board, flags, (given) =>
      problems.push({ ...given, kind: "closed" }, { ...given, kind: "open" }),
    );
  }

  const benchmarks: BenchRow[][] = [];
  for (const problem of problems.filter(({ kind }) => kinds.includes(kind))) {
    const rows = await benchmark({ ...libraryFlags(flags), ...problem });
    if (flags.format === "csv" && benchmarks.length === 0) print(BENCH_CSV_HEADER);
    if (flags.json) print(rows.map(jsonLine).join("\n"));
    else print(FORMATS[flags.format ?? "table"](rows) + (flags.format === "csv" ? "" : "\n"));
    benchmarks.push(rows);
  }
  writeSvg?.(benchChart(benchmarks));
}

export function addBench(program: Command): void {
  const command = program
    .command("bench")
    .summary("compare pruning strategies")
    .description("Measure what each pruning rule is worth, and compare the engines.")
    .argument("[board...]", "default: a small suite")
    .option("--closed", "only closed tours")
    .option("--open", "only open tours");
  withConstraintFlags(command, "steps")
    .option("--pruning <rules>", "a set of rules to compare; repeat it for each set", repeatable)
    .option("--no-symmetry", "do without the board's symmetry")
    .option("--threads <list>", "also compare numbers of threads: 1,2,4", (list: string) =>
      list.split(",").map(numeric),
    )
    .option("--time-limit <seconds>", "estimate a row that would take longer; default: 2", numeric)
    .addOption(formatFlag("default: table", Object.keys(FORMATS)))
    .option("--json", "a JSON object a row")
    .option("--svg <file>", "chart time by strategy and nodes by depth");
  withExamples(
    withGraphFlags(command).action(bench),
    "bench 5x5 --open",
    "bench 6x6 --closed --svg chart.svg",
    "bench 5x6 --pruning degree --pruning degree,memo",
  );
}
