import { isatty } from "node:tty";
import type { Command } from "commander";
import { yieldToEvents } from "../base/events.js";
import { grouped } from "../base/grouped.js";
import { MOST_BYTES } from "../base/text.js";
import { eachVerdict, type Verdict, type VerifyOptions } from "../index.js";
import { amountInWords } from "../problem/weighing.js";
import { jsonLine } from "../render/figures.js";
import { tourInWords } from "../render/tour.js";
import { withConstraintFlags } from "./constraint-flags.js";
import { type BoardFlags, kindOf, libraryFlags, withExamples, withGraphFlags } from "./flags.js";
import type { Given } from "./input.js";
import { forEachBoard, textOf } from "./input.js";
import { drained, EXIT, note, print, usageError } from "./io.js";

const FAULT_KINDS = {
  "not-a-tour": "not a tour",
  "wrong-start": "wrong start",
  "not-closed": "not closed",
  constraint: "breaks a constraint",
};

const LINES_A_WRITE = 1000;

function weightText({ weight, tourWeight, closed }: Verdict, isOpen: boolean): string {
  if (weight === undefined || tourWeight === undefined) return "";
  return `, which ${amountInWords(weight, tourWeight)}${closed ? ` ${isOpen ? "without" : "with"} its closing move` : ""}`;
}

function verdictText(verdict: Verdict, isOneOfMany: boolean, isOpen: boolean): string {
  const { faultKind, fault, reading, board, line, lastLine } = verdict;
  const lines = line === lastLine ? `line ${line}` : `lines ${line}-${lastLine}`;
  const [lead, tail] = isOneOfMany
    ? [`line ${line}: `, line === lastLine ? "" : `, to line ${lastLine}`]
    : ["", `, from ${lines}`];
  if (!faultKind)
    return `${lead}valid: a ${tourInWords(verdict)}${weightText(verdict, isOpen)} (read as ${reading}${tail})`;
  return `${lead}invalid, ${FAULT_KINDS[faultKind]}: ${fault} (read as ${reading}${verdict.graph ? "" : `, on ${board}`}${tail})`;
}

async function printVerdicts(verdicts: Iterable<Verdict>, { json, open }: BoardFlags & VerifyOptions): Promise<void> {
  let [count, invalid] = [0, 0];
  const waiting: Verdict[] = [];
  const flush = (): boolean =>
    print(
      waiting
        .splice(0)
        .map((verdict) => (json ? jsonLine(verdict) : verdictText(verdict, count > 1, Boolean(open))))
        .join("\n"),
    );
  for (const verdict of verdicts) {
    count++;
    if (!verdict.valid && invalid++ === 0) process.exitCode = EXIT.no;
    if (waiting.push(verdict) < LINES_A_WRITE) continue;
    flush();
    await drained();
    await yieldToEvents();
  }
  if (waiting.length > 0) flush();
  if (count > 1 && !json) note(`${grouped(count)} tours: ${grouped(count - invalid)} valid, ${grouped(invalid)} not.`);
}

async function verify(file: string | undefined, flags: VerifyOptions & BoardFlags): Promise<void> {
  if (file === undefined && isatty(0)) throw usageError("verify needs a file, or a tour on standard input");
  if (flags.board === "-" && (file ?? "-") === "-")
    throw usageError("the board and the tour cannot both come from standard input");
  const boards: Given[] = [];
  if (flags.board !== undefined) await forEachBoard(flags.board, flags, (given) => boards.push(given));
  if (flags.board !== undefined && boards.length !== 1)
    throw usageError(`--board holds ${boards.length} graphs, where one is needed`);
  const verdicts = eachVerdict({
    ...libraryFlags(flags),
    kind: kindOf(flags),
    ...boards[0],
    ...((file ?? "-") === "-" ? { tour: await textOf("-", MOST_BYTES.tours) } : { file }),
  });
  await printVerdicts(verdicts, flags);
}

export function addVerify(program: Command): void {
  const command = program
    .command("verify")
    .summary("check tours")
    .description(
      "Check one tour or many, written as numbered grids, algebraic moves, coordinates, square numbers or edges.",
    )
    .argument("[file]", "default: standard input")
    .option("--closed", "require a closed tour")
    .option("--open", "take the tour as a path: do not check or weigh a move back to its start");
  withConstraintFlags(command)
    .option("--weight <weight>", "say what a tour weighs: given, step:DR,DC, angle:DEG or turns")
    .option("--board <board>", "check against this board or graph; without it, the moves must fill a rectangle")
    .option("--lines <range>", "read only these lines, as in 4-8")
    .option("--json", "a JSON object a tour");
  withExamples(withGraphFlags(command).action(verify), "verify tour.txt --closed", "list 5x5 | tourcount verify");
}
