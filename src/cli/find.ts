import type { Command } from "commander";
import { type FindOptions, findTour, formatTour, type TourFormat } from "../index.js";
import { jsonLine } from "../render/figures.js";
import { TOUR_FORMATS, tourInWords } from "../render/tour.js";
import { withConstraintFlags } from "./constraint-flags.js";
import {
  type BoardFlags,
  formatFlag,
  type KindFlags,
  kindOf,
  libraryFlags,
  numeric,
  withExamples,
  withGraphFlags,
  withWeightFlags,
} from "./flags.js";
import type { Given } from "./input.js";
import { forEachBoard } from "./input.js";
import { EXIT, note, print } from "./io.js";
import { adviceInFlags } from "./spelling.js";

type Flags = Omit<FindOptions, "board"> & BoardFlags & KindFlags & { format?: TourFormat };

const STATUS = { found: 0, impossible: EXIT.no, "gave-up": EXIT.limit };

async function find(given: Given, flags: Flags): Promise<void> {
  const result = await findTour({ ...libraryFlags(flags), ...given, kind: kindOf(flags) });
  if (result.outcome === "gave-up") adviceInFlags(result, "reason");
  process.exitCode = Math.max(Number(process.exitCode ?? 0), STATUS[result.outcome]);
  if (flags.json) print(jsonLine(result));
  else if (result.outcome === "found") {
    note(`A ${tourInWords(result)}:`);
    print(formatTour(result, flags.format));
  } else print(`${result.outcome === "impossible" ? "Impossible" : "Gave up"}: ${result.reason}.`);
}

export function addFind(program: Command): void {
  const command = program
    .command("find")
    .summary("find one tour, or the reason that there is none")
    .description("Find one tour (status 0), show that there is none (1), or give up (3).")
    .argument("<board>", "6x8, 8, 2x3x4, or a board or graph file")
    .option("--closed", "a tour that ends a move from its start")
    .option("--open", "any tour (the default)");
  withWeightFlags(withConstraintFlags(command))
    .addOption(formatFlag("default: grid", TOUR_FORMATS))
    .option("--json", "a JSON object")
    .option("--time-limit <seconds>", "give up after so long; the default is 30", numeric);
  withExamples(
    withGraphFlags(command).action((board: string, flags: Flags) =>
      forEachBoard(board, flags, (given) => find(given, flags)),
    ),
    "find 8x8 --closed",
    "find 100x100 --from c7 --format svg > tour.svg",
    "find 4x9 --closed",
  );
}
