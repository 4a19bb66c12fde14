import type { Command } from "commander";
import type { ApproximateOptions } from "../index.js";
import { approximate } from "../index.js";
import { approximationEffort, approximationText } from "../render/approximate.js";
import { jsonLine } from "../render/figures.js";
import { withConstraintFlags } from "./constraint-flags.js";
import type { BoardFlags, KindFlags } from "./flags.js";
import {
  kindsOf,
  libraryFlags,
  numeric,
  withDirectionFlags,
  withExamples,
  withGraphFlags,
  withKindFlags,
  withResourceFlags,
} from "./flags.js";
import { forEachBoard } from "./input.js";
import { EXIT, interruption, note, print, showProgress } from "./io.js";
import { adviceInFlags } from "./spelling.js";

type Flags = Omit<ApproximateOptions, "board" | "kind"> & BoardFlags & KindFlags;

function run(board: string, flags: Flags): Promise<void> {
  const signal = interruption("Interrupted.");
  return forEachBoard(board, flags, async (given) => {
    for (const kind of kindsOf(flags)) {
      const result = await approximate({ ...libraryFlags(flags), ...given, kind, signal, onProgress: showProgress });
      adviceInFlags(result, "warning", "description");
      if (result.approximate === null) process.exitCode = EXIT.limit;
      print((flags.json ? jsonLine : approximationText)(result));
      if (!flags.json && !result.reason) note(approximationEffort(result));
    }
  });
}

export function addApproximate(program: Command): void {
  const command = program
    .command("approximate")
    .summary("estimate a count that is out of reach")
    .description(
      "Estimate a count, without bias and with its standard error. With neither --closed nor --open it does both.",
    )
    .argument("<board>", "6x8, 8, 2x3x4, or a board or graph file");
  withConstraintFlags(withDirectionFlags(withKindFlags(command)), "steps", "symmetry")
    .option("--time-limit <seconds>", "stop after so long; the default is 5", numeric)
    .option("--runs <n>", "make this many runs, which with --seed fixes the answer", numeric)
    .option("--seed <n>", "default: 1", numeric)
    .option("--states <n>", "keep that many states in each run; the default suits the board", numeric)
    .option("--json", "a JSON object a line");
  withExamples(
    withGraphFlags(withResourceFlags(command)).action(run),
    "approximate 10x10 --closed",
    "approximate 20x20 --closed --time-limit 60",
  );
}
