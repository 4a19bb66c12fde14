// A list of tours as text, with no object for any tour unless it is weighed.

import { choice, type OptionsOf } from "../base/options.js";
import { batchWriter } from "../render/batch.js";
import { jsonLine } from "../render/figures.js";
import type { Batch } from "../tour/batches.js";
import { LIST_OPTIONS, listingOf } from "../tour/list.js";
import { weighedTourOf } from "../tour/tour.js";

export const LIST_TEXT_OPTIONS = {
  ...LIST_OPTIONS,
  /** Default: "algebraic". */
  format: choice(["algebraic", "numbers", "grid", "json"]),
};

export type ListTextOptions = OptionsOf<typeof LIST_TEXT_OPTIONS>;

const VERTICES_A_PIECE = 2 ** 16;

/** UTF-8, in pieces of whole tours. A piece is empty where a search has gone on for a while and found none. */
export function listText(options: ListTextOptions): IterableIterator<Uint8Array> {
  const { problem, batches } = listingOf(options);
  const { graph } = problem;
  const { format = "algebraic" } = options;
  const isWeighed = format === "json" && problem.weighing !== undefined;
  const write = isWeighed
    ? (tour: Batch) =>
        new TextEncoder().encode(tour.length > 0 ? `${jsonLine(weighedTourOf(problem, [...tour]))}\n` : "")
    : batchWriter(graph, format);
  const size = graph.order * (isWeighed ? 1 : Math.ceil(VERTICES_A_PIECE / graph.order));
  function* pieces(): Generator<Uint8Array> {
    for (const batch of batches)
      for (let at = 0; at === 0 || at < batch.length; at += size) yield write(batch.subarray(at, at + size));
  }
  return pieces();
}
