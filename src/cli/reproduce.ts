import type { Command } from "commander";
import type { Comparison } from "../index.js";
import { type ReproduceOptions, reproduce } from "../index.js";
import { jsonLine } from "../render/figures.js";
import { COMPARISON_HEADER, comparisonLines, comparisonSummary } from "../render/reproduce.js";
import { libraryFlags, withExamples, withResourceFlags } from "./flags.js";
import { EXIT, interruption, note, print, showProgress } from "./io.js";
import { adviceInFlags } from "./spelling.js";

async function run(filters: string[], flags: ReproduceOptions & { json?: boolean }): Promise<void> {
  let lines = 0;
  let shown: Comparison | undefined;
  const comparisons = await reproduce({
    ...libraryFlags(flags),
    filters,
    signal: interruption("Interrupted."),
    onProgress: showProgress,
    onResult(comparison) {
      adviceInFlags(comparison, "skipped");
      if (comparison.ok === false) process.exitCode = EXIT.no;
      if (!flags.json && lines++ === 0) print(COMPARISON_HEADER);
      if (flags.json) print(jsonLine(comparison));
      else if (!comparison.skipped) {
        print(comparisonLines(comparison, shown));
        shown = comparison;
      }
    },
  });
  if (!flags.json) print(comparisonSummary(comparisons));
  if (comparisons.every(({ skipped }) => skipped)) note("Nothing was compared: every row was skipped.");
}

export function addReproduce(program: Command): void {
  const command = program
    .command("reproduce")
    .summary("recompute published counts and compare")
    .description("Recompute published counts, on each engine that reaches them, and compare.")
    .argument("[filter...]", "boards or sources, such as 8x8 or A070030")
    .option(
      "--level <level>",
      "quick (seconds, the default), standard (minutes, the default with a filter) or full (half an hour)",
    )
    .option("--json", "a JSON object a line");
  withExamples(
    withResourceFlags(command).action(run),
    "reproduce",
    "reproduce 8x8",
    "reproduce A070030",
    "reproduce --level standard",
  );
}
