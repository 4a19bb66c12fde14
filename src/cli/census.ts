import type { Command } from "commander";
import { type CensusOptions, census } from "../index.js";
import { censusText } from "../render/census.js";
import { jsonLine } from "../render/figures.js";
import { type BoardFlags, libraryFlags, numeric, withBoardFlags, withExamples } from "./flags.js";
import { EXIT, print } from "./io.js";
import { adviceInFlags } from "./spelling.js";

async function run(board: string, flags: Omit<CensusOptions, "board"> & BoardFlags): Promise<void> {
  const entries = await census({ ...libraryFlags(flags), board });
  for (const entry of entries) adviceInFlags(entry, "openReason", "closedReason");
  if (entries.some(({ open, closed }) => open === null || closed === null)) process.exitCode = EXIT.limit;
  print(flags.json ? entries.map(jsonLine).join("\n") : censusText(entries));
}

export function addCensus(program: Command): void {
  const command = program
    .command("census")
    .summary("show which boards have tours, and why not")
    .description("Show which boards up to a size have open and closed tours. Each yes is a verified tour.")
    .argument("<board>", "the largest size")
    .option("--json", "a JSON object a board, with its reasons in full")
    .option("--time-limit <seconds>", "for each search; default: 5", numeric);
  withExamples(withBoardFlags(command).action(run), "census 8x12", "census 6x6 --topology torus");
}
