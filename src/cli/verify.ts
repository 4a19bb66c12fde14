import { isatty } from "node:tty";
import type { Command } from "commander";
import { MOST_BYTES } from "../base/text.js";
import { type Verdict, type VerifyOptions, verifyTours } from "../index.js";
import { grouped, jsonLine } from "../render/figures.js";
import { tourInWords } from "../render/tour.js";
import { type BoardFlags, withArenaFlags, withExamples } from "./flags.js";
import type { Given } from "./input.js";
import { forEachBoard, textOf } from "./input.js";
import { EXIT, note, print, usageError } from "./io.js";

const FAULT_KINDS = { "not-a-tour": "not a tour", "wrong-start": "wrong start", "not-closed": "not closed" };

function verdictText(verdict: Verdict): string {
  const { faultKind, fault, reading, board } = verdict;
  if (!faultKind) return `valid: a ${tourInWords(verdict)} (read as ${reading})`;
  return `invalid, ${FAULT_KINDS[faultKind]}: ${fault} (read as ${reading}, on ${board})`;
}

async function verify(file: string | undefined, flags: VerifyOptions & BoardFlags): Promise<void> {
  if (file === undefined && isatty(0)) throw usageError("verify needs a file, or a tour on standard input");
  if (flags.board === "-" && (file ?? "-") === "-")
    throw usageError("the board and the tour cannot both come from standard input");
  const boards: Given[] = [];
  if (flags.board !== undefined) await forEachBoard(flags.board, flags, (given) => boards.push(given));
  if (boards.length > 1) throw usageError(`--board holds ${boards.length} graphs, where one is needed`);
  const verdicts = verifyTours({
    ...flags,
    ...boards[0],
    ...((file ?? "-") === "-" ? { tour: await textOf("-", MOST_BYTES.tours) } : { file }),
  });
  const invalid = verdicts.filter(({ valid }) => !valid).length;
  if (invalid > 0) process.exitCode = EXIT.no;
  const isMany = verdicts.length > 1;
  print(
    verdicts
      .map((verdict) =>
        flags.json ? jsonLine(verdict) : (isMany ? `line ${verdict.line}: ` : "") + verdictText(verdict),
      )
      .join("\n"),
  );
  if (isMany && !flags.json)
    note(`${grouped(verdicts.length)} tours: ${grouped(verdicts.length - invalid)} valid, ${grouped(invalid)} not.`);
}

export function addVerify(program: Command): void {
  const command = program
    .command("verify")
    .summary("check tours")
    .description("Check one tour or many, written as numbered grids, algebraic moves, coordinates or square numbers.")
    .argument("[file]", "default: standard input")
    .option("--closed", "require a closed tour")
    .option("--from <square>", "require this start")
    .option("--board <board>", "or a graph; without it, a list of moves must fill its rectangle")
    .option("--json", "a JSON object a tour");
  withExamples(withArenaFlags(command).action(verify), "verify tour.txt --closed", "list 5x5 | tourcount verify");
}
