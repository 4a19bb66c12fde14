// Which boards up to a size have tours. Nothing is looked up: each answer is a tour or a proof from `findTour`.

import { badInput } from "../../base/errors.js";
import { yieldToEvents } from "../../base/events.js";
import { product, range } from "../../base/lists.js";
import type { OptionsOf } from "../../base/options.js";
import { SECONDS, SIGNAL } from "../../base/options.js";
import type { BoardOptions } from "../../board/board.js";
import { BOARD_OPTIONS } from "../../board/board.js";
import { graphOfBoard, requireAtMost } from "../../board/labelled-graph.js";
import type { BoardFields } from "../../board/notation.js";
import { looksLikeSize } from "../../board/size.js";
import type { Kind } from "../../graph/demands.js";
import type { Cause } from "../../graph/obstacle.js";
import { parseBoard } from "../../read/board.js";
import type { FindResult } from "./find.js";
import { findTour } from "./find.js";

export const CENSUS_OPTIONS = {
  ...BOARD_OPTIONS,
  /** Seconds for each search. Default: 5. */
  timeLimit: SECONDS,
  signal: SIGNAL,
};

export type CensusOptions = OptionsOf<typeof CENSUS_OPTIONS> & BoardOptions;

export interface CensusEntry extends Omit<BoardFields, "holes"> {
  /** Null if the search gave up. */
  open: boolean | null;
  closed: boolean | null;
  /** Null where there is a tour. */
  openReason: string | null;
  closedReason: string | null;
  /** The kind of proof, where there is no tour. */
  openCause?: Cause;
  closedCause?: Cause;
}

const MOST_SQUARES = 10_000;
const DEFAULT_TIME_LIMIT = 5;
const HAS_TOUR = { found: true, impossible: false, "gave-up": null };

const causeOf = (result: FindResult): Cause | undefined => (result.outcome === "impossible" ? result.cause : undefined);

/** Boards in reading order: 1x1, 1x2, and so on. */
export async function census(options: CensusOptions): Promise<CensusEntry[]> {
  const largest = looksLikeSize(options.board ?? "") ? parseBoard(options) : undefined;
  if (!largest || largest.isBox) throw badInput("census needs the size of a flat board, such as 8x12");
  requireAtMost(graphOfBoard(largest), MOST_SQUARES, "census");
  const { piece, topology } = largest;
  const entries: CensusEntry[] = [];
  for (const [row, col] of product([range(largest.rows), range(largest.cols)])) {
    const board = `${row + 1}x${col + 1}`;
    const find = (kind: Kind): Promise<FindResult> =>
      findTour({
        board,
        piece,
        topology,
        kind,
        timeLimit: options.timeLimit ?? DEFAULT_TIME_LIMIT,
        signal: options.signal,
      });
    const closed = await find("closed");
    const open = closed.tour ? closed : await find("open");
    const answers = { open: HAS_TOUR[open.outcome], closed: HAS_TOUR[closed.outcome] };
    const reasons = { openReason: open.reason, closedReason: closed.reason };
    entries.push({
      board,
      piece,
      topology,
      ...answers,
      ...reasons,
      openCause: causeOf(open),
      closedCause: causeOf(closed),
    });
    await yieldToEvents();
  }
  return entries;
}
