import type { Command } from "commander";
import type { Place, SampleOptions, Tour, TourFormat } from "../index.js";
import { sample } from "../index.js";
import { TOUR_FORMATS } from "../render/tour.js";
import { withConstraintFlags } from "./constraint-flags.js";
import type { BoardFlags, KindFlags } from "./flags.js";
import {
  formatFlag,
  kindOf,
  libraryFlags,
  numeric,
  withDirectionFlags,
  withExamples,
  withGraphFlags,
  withResourceFlags,
  withWeightFlags,
} from "./flags.js";
import { forEachBoard } from "./input.js";
import { interruption, showProgress } from "./io.js";
import { TourPrinter } from "./tour-printer.js";

type Flags = Omit<SampleOptions, "board"> & BoardFlags & KindFlags & { format?: TourFormat };

function run(board: string, flags: Flags): Promise<void> {
  const signal = interruption("Interrupted.");
  return forEachBoard(board, flags, async (given) => {
    const printer = new TourPrinter(flags);
    const onTours = (tours: Tour<Place>[]): Promise<void> => printer.add(tours);
    await sample({ ...libraryFlags(flags), ...given, kind: kindOf(flags), signal, onProgress: showProgress, onTours });
    printer.end();
  });
}

export function addSample(program: Command): void {
  const command = program
    .command("sample")
    .summary("draw tours at random, each as likely as any other")
    .description(
      "Draw tours at random, each exactly as likely as any other. It takes a few times as long as their count.",
    )
    .argument("<board>", "6x8, 8, 2x3x4, or a board or graph file")
    .option("--closed", "cycles")
    .option("--open", "paths (the default)")
    .option("--limit <n>", "draw that many tours; the default is 1", numeric)
    .option("--seed <n>", "draw the same tours again; the default is a random seed", numeric);
  withWeightFlags(withDirectionFlags(withConstraintFlags(command)))
    .addOption(formatFlag("default: algebraic", TOUR_FORMATS))
    .option("--json", "a JSON object a tour");
  withExamples(
    withGraphFlags(withResourceFlags(command)).action(run),
    "sample 8x8 --closed --format grid",
    "sample 6x6 --from a1 --limit 100 --seed 7",
  );
}
