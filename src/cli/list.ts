import type { Command } from "commander";
import type { ListOptions, TourFormat } from "../index.js";
import { listBestTours, listText, listTours } from "../index.js";
import { TOUR_FORMATS } from "../render/tour.js";
import { withConstraintFlags } from "./constraint-flags.js";
import {
  type BoardFlags,
  formatFlag,
  type KindFlags,
  kindOf,
  libraryFlags,
  numeric,
  withConventionFlags,
  withExamples,
  withGraphFlags,
  withWeightFlags,
} from "./flags.js";
import type { Given } from "./input.js";
import { forEachBoard } from "./input.js";
import { interruption, showProgress } from "./io.js";
import { TourPrinter } from "./tour-printer.js";

type Flags = Omit<ListOptions, "board"> & BoardFlags & KindFlags & { format?: TourFormat };

async function list(given: Given, flags: Flags): Promise<void> {
  const printer = new TourPrinter(flags);
  const options = { ...libraryFlags(flags), ...given, kind: kindOf(flags) };
  if (flags.weight !== undefined)
    await printer.add(
      await listBestTours({ ...options, signal: interruption("Interrupted."), onProgress: showProgress }),
    );
  else if (flags.format === "svg") await printer.add(listTours(options));
  else await printer.addText(listText({ ...options, format: flags.json ? "json" : flags.format }));
  printer.end();
}

export function addList(program: Command): void {
  const command = program
    .command("list")
    .summary("print tours, one on each line")
    .description("Stream tours in lexicographic order, with squares compared row by row from the top left.")
    .argument("<board>", "6x8, 8, 2x3x4, or a board or graph file")
    .option("--closed", "cycles, each once")
    .option("--open", "paths from each end (the default)")
    .option("--limit <n>", "stop after n tours", numeric);
  withWeightFlags(withConventionFlags(withConstraintFlags(command)))
    .addOption(formatFlag("default: algebraic", TOUR_FORMATS))
    .option("--json", "a JSON object a tour");
  withExamples(
    withGraphFlags(command).action((board: string, flags: Flags) =>
      forEachBoard(board, flags, (given) => list(given, flags)),
    ),
    "list 5x5 --from c3",
    "list 6x6 --closed --limit 3 --format grid",
  );
}
