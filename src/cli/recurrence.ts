import type { Command } from "commander";
import type { RecurrenceOptions } from "../index.js";
import { recurrence } from "../index.js";
import { recurrenceText } from "../render/approximate.js";
import { jsonLine } from "../render/figures.js";
import type { KindFlags } from "./flags.js";
import {
  kindsOf,
  libraryFlags,
  numeric,
  withDirectionFlags,
  withExamples,
  withKindFlags,
  withPieceFlags,
  withResourceFlags,
} from "./flags.js";
import { interruption, print, showProgress } from "./io.js";

type Flags = Omit<RecurrenceOptions, "board" | "kind"> & KindFlags & { json?: boolean };

async function run(board: string, flags: Flags): Promise<void> {
  const signal = interruption("Interrupted.");
  for (const [index, kind] of kindsOf(flags).entries()) {
    const result = await recurrence({ ...libraryFlags(flags), board, kind, signal, onProgress: showProgress });
    print(flags.json ? jsonLine(result) : (index > 0 ? "\n" : "") + recurrenceText(result));
  }
}

export function addRecurrence(program: Command): void {
  const command = program
    .command("recurrence")
    .summary("find the recurrence of a strip's counts")
    .description("Find the generating function of a strip's counts. With neither --closed nor --open it does both.")
    .argument("<strip>", "a size with N for the side that grows: 3xN, Nx4, 2x3xN");
  withDirectionFlags(withKindFlags(command))
    .option("--modulo <prime>", "work modulo a prime, which reaches wider strips", numeric)
    .option("--json", "a JSON object a line");
  withExamples(
    withPieceFlags(withResourceFlags(command)).action(run),
    "recurrence 3xN --closed",
    "recurrence 5xN --closed --modulo 1000000007",
  );
}
