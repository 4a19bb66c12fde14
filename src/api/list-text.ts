// A list of tours as text, with no object for any tour.

import { choice, type OptionsOf } from "../base/options.js";
import { batchWriter } from "../render/batch.js";
import { LIST_OPTIONS, listingOf } from "../tour/list.js";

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
  const write = batchWriter(graph, options.format ?? "algebraic");
  const size = graph.order * Math.ceil(VERTICES_A_PIECE / graph.order);
  function* pieces(): Generator<Uint8Array> {
    for (const batch of batches)
      for (let at = 0; at === 0 || at < batch.length; at += size) yield write(batch.subarray(at, at + size));
  }
  return pieces();
}
