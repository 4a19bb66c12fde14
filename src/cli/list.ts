import { setImmediate } from "node:timers/promises";
import type { Command } from "commander";
import type { Place, Tour } from "../index.js";
import { formatTour, type ListOptions, listTours, type TourFormat } from "../index.js";
import { jsonLine } from "../render/figures.js";
import { sheetOfTours, TOUR_FORMATS } from "../render/tour.js";
import {
  type BoardFlags,
  formatFlag,
  type KindFlags,
  kindOf,
  numeric,
  withArenaFlags,
  withConstraintFlags,
  withConventionFlags,
  withExamples,
} from "./flags.js";
import type { Given } from "./input.js";
import { forEachBoard } from "./input.js";
import { drained, note, print, usageError } from "./io.js";

type Flags = Omit<ListOptions, "board"> & BoardFlags & KindFlags & { format?: TourFormat };

const MOST_TOURS_A_SHEET = 10_000;
const TOURS_A_PAUSE = 256;

/** Each as it comes, but for pictures, which make one sheet. */
export async function printTours(
  tours: Iterable<Tour<Place>>,
  flags: Pick<Flags, "format" | "json" | "limit">,
): Promise<void> {
  const { format = "algebraic" } = flags;
  const sheet: Tour<Place>[] = [];
  let listed = 0;
  for (const tour of tours) {
    if (format === "svg") {
      if (sheet.push(tour) > MOST_TOURS_A_SHEET)
        throw usageError(`one sheet holds ${MOST_TOURS_A_SHEET} tours at most: add --limit`);
    } else {
      const text = flags.json ? jsonLine(tour) : formatTour(tour, format);
      if (!print(format === "grid" ? `${text}\n` : text)) await drained();
    }
    // A closed pipe is only noticed between turns of the event loop.
    if (++listed % TOURS_A_PAUSE === 0) await setImmediate();
  }
  if (sheet.length > 0) print(sheetOfTours(sheet));
  if (listed === 0 && flags.limit !== 0) note("There are no such tours. The find command says why.");
}

const list = (given: Given, flags: Flags): Promise<void> =>
  printTours(listTours({ ...flags, ...given, kind: kindOf(flags) }), flags);

export function addList(program: Command): void {
  const command = program
    .command("list")
    .summary("stream tours, one a line")
    .description("Stream tours in lexicographic order, with squares compared row by row from the top left.")
    .argument("<board>", "up to 64 squares")
    .option("--closed", "cycles, each once")
    .option("--open", "paths from each end (the default)")
    .option("--limit <n>", "stop after n tours", numeric);
  withConventionFlags(withConstraintFlags(command))
    .addOption(formatFlag("default: algebraic", TOUR_FORMATS))
    .option("--json", "a JSON object a tour");
  withExamples(
    withArenaFlags(command).action((board: string, flags: Flags) =>
      forEachBoard(board, flags, (given) => list(given, flags)),
    ),
    "list 5x5 --from c3",
    "list 6x6 --closed --limit 3 --format grid",
  );
}
