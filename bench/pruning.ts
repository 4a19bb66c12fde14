import { type BenchRow, benchmark } from "../src/index.js";
import { benchChart } from "../src/render/bench-chart.js";
import { benchMarkdown } from "../src/render/bench-table.js";
import { writePage, writeResult } from "./measure.js";

const PROBLEMS = [
  { board: "5x5", kind: "open" },
  { board: "6x6", kind: "open" },
  { board: "5x8", kind: "open" },
  { board: "6x6", kind: "closed" },
  { board: "6x7", kind: "closed" },
] as const;

export async function pruning(): Promise<void> {
  const benchmarks: BenchRow[][] = [];
  for (const problem of PROBLEMS) benchmarks.push(await benchmark({ ...problem, timeLimit: 10 }));
  writeResult("pruning.svg", benchChart([benchmarks[1], benchmarks[4]]));
  writePage("pruning", "What each pruning rule is worth", [
    "These are the tables of `tourcount bench --time-limit 10`. Each time is Tinybench's median on one thread after a warm-up, with its 95% margin. [The pruning page](../docs/pruning.md) explains the rules and the columns.",
    "![Time by strategy, and nodes by depth](pruning.svg)",
    ...benchmarks.map(benchMarkdown),
  ]);
}
