import { setImmediate } from "node:timers/promises";
import { yielderFor } from "../base/events.js";
import type { Place, Tour } from "../index.js";
import { jsonLine } from "../render/figures.js";
import type { TourFormat } from "../render/tour.js";
import { formatTour, sheetOfTours } from "../render/tour.js";
import { drained, note, print, usageError } from "./io.js";

const MOST_TOURS_A_SHEET = 10_000;
const TOURS_A_PAUSE = 256;

/** Prints each tour as it comes, but for pictures, which make one sheet. */
export class TourPrinter {
  readonly #sheet: Tour<Place>[] = [];
  #listed = 0;

  constructor(readonly flags: { format?: TourFormat; json?: boolean; limit?: number }) {}

  async add(tours: Iterable<Tour<Place>>): Promise<void> {
    const { format = "algebraic", json } = this.flags;
    for (const tour of tours) {
      if (format === "svg") {
        if (this.#sheet.push(tour) > MOST_TOURS_A_SHEET)
          throw usageError(`one sheet holds ${MOST_TOURS_A_SHEET} tours at most: add --limit`);
      } else {
        const text = json ? jsonLine(tour) : formatTour(tour, format);
        if (!print(format === "grid" ? `${text}\n` : text)) await drained();
      }
      // A closed pipe is only noticed between turns of the event loop.
      if (++this.#listed % TOURS_A_PAUSE === 0) await setImmediate();
    }
  }

  /** Takes whole tours that are text already. */
  async addText(pieces: Iterable<Uint8Array>): Promise<void> {
    const giveWay = yielderFor(undefined);
    for (const piece of pieces) {
      this.#listed += Number(piece.length > 0);
      if (!process.stdout.write(piece)) await drained();
      await giveWay();
    }
  }

  end(): void {
    if (this.#sheet.length > 0) print(sheetOfTours(this.#sheet));
    if (this.#listed === 0 && this.flags.limit !== 0) note("There are no such tours. The find command says why.");
  }
}
