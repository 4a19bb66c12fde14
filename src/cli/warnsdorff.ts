import type { Command } from "commander";
import { grouped } from "../base/grouped.js";
import { type WarnsdorffOptions, type WarnsdorffResult, warnsdorff } from "../index.js";
import { valuesText } from "../render/board.js";
import { aligned, jsonLine } from "../render/figures.js";
import { type BoardFlags, libraryFlags, numeric, withExamples, withGraphFlags } from "./flags.js";
import { forEachBoard } from "./input.js";
import { print, showProgress } from "./io.js";

function ratesText(result: WarnsdorffResult): string {
  const { ties, exact, successRate, byStart, moves = [], samples = 0, standardError = 0 } = result;
  const digits = exact ? 6 : 3;
  const precision = exact
    ? "exact"
    : `± ${standardError.toPrecision(1)}, the standard error of ${grouped(samples)} random walks`;
  const rate = `With ${ties} ties, Warnsdorff's rule succeeds at a rate of ${successRate.toFixed(digits)} (${precision})`;
  if (byStart) {
    return `${rate}.\nBy start:\n${valuesText(result, byStart, (chance) => (chance ?? 0).toFixed(ties === "random" ? digits : 0))}`;
  }
  const rows = moves.map(({ square, onward }) => [square, String(onward), onward === moves[0].onward ? "fewest" : ""]);
  return `${rate} from here.\n${rows.length > 0 ? aligned([["move", "onward"], ...rows], "lrl") : "There is no move."}`;
}

const run = (board: string, flags: Omit<WarnsdorffOptions, "board"> & BoardFlags): Promise<void> =>
  forEachBoard(board, flags, async (given) => {
    print(
      (flags.json ? jsonLine : ratesText)(
        await warnsdorff({ ...libraryFlags(flags), ...given, onProgress: showProgress }),
      ),
    );
  });

export function addWarnsdorff(program: Command): void {
  const command = program
    .command("warnsdorff")
    .summary("measure how often Warnsdorff's rule succeeds")
    .description("Measure how often always moving to the square with the fewest onward moves makes a tour.")
    .argument("<board>", "6x8, 8, 2x3x4, or a board or graph file")
    .option("--ties <rule>", "random (the default), first in reading order, or outermost")
    .option("--move-order <steps>", 'break ties by this order of row,column steps: "1,2 2,1 ..."')
    .option("--prefix <squares>", "show the onward moves after a1,c2,b4")
    .option("--seed <n>", "for the sample, where the answer cannot be exact", numeric)
    .option("--json", "a JSON object");
  withExamples(withGraphFlags(command).action(run), "warnsdorff 8x8", "warnsdorff 8x8 --prefix a1,b3");
}
