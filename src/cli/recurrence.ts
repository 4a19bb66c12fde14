import type { Command } from "commander";
import type { RecurrenceOptions } from "../index.js";
import { recurrence } from "../index.js";
import { recurrenceText } from "../render/approximate.js";
import { jsonLine } from "../render/figures.js";
import { withConstraintFlags } from "./constraint-flags.js";
import type { KindFlags } from "./flags.js";
import {
  kindsOf,
  libraryFlags,
  withDirectionFlags,
  withExamples,
  withKindFlags,
  withPieceFlags,
  withResourceFlags,
} from "./flags.js";
import { interruption, print, showProgress } from "./io.js";

type Flags = Omit<RecurrenceOptions, "board" | "kind"> & KindFlags & { json?: boolean };

/** Digits, from a power such as 10^12 or 1e12. Other text goes on as it is, for the library to refuse. */
function wholeIn(text: string): string {
  const [, base, mark, power] = /^(\d{1,20})(\^|e)(\d{1,2})$/.exec(text) ?? [];
  if (!mark) return text;
  return String(mark === "e" ? BigInt(base) * 10n ** BigInt(power) : BigInt(base) ** BigInt(power));
}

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
  withConstraintFlags(withDirectionFlags(withKindFlags(command)), "steps", "symmetry")
    .option("--term <n>", "give the count at that length, such as 1000 or 10^12", wholeIn)
    .option(
      "--modulo <m>",
      "work modulo this prime, which reaches wider strips; with --term, any whole number will do",
      wholeIn,
    )
    .option("--json", "a JSON object a line");
  withExamples(
    withPieceFlags(withResourceFlags(command)).action(run),
    "recurrence 3xN --closed",
    "recurrence 4xN --piece wazir --from a1 --to a4 --term 10^12 --modulo 10^8",
    "recurrence 5xN --closed --modulo 1000000007",
  );
}
