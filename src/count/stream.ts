// Counts a stream of graphs in graph6, a line each, and reports them in order.

import { graph6Lines, onLine } from "../base/graph6-lines.js";
import { omit } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { choice, listener, option, refused } from "../base/options.js";
import { KINDS } from "../graph/constraints.js";
import { COUNT_OPTIONS, countOn } from "./count.js";
import type { CountResult } from "./result.js";
import type { Runtime } from "./run.js";

export interface StreamResult extends CountResult {
  /** Of its graph, from 1. */
  index: number;
  graph6: string;
}

const ONE_GRAPH = refused("each graph has a plan of its own, so give one graph");

export const STREAM_OPTIONS = {
  ...omit(COUNT_OPTIONS, "board", "file", "graph"),
  plan: ONE_GRAPH,
  unlike: ONE_GRAPH,
  /** Default: cycles, and then paths. */
  kind: choice(KINDS),
  /** Lines of graph6 or sparse6. An item may hold many whole lines. */
  graphs: option<Iterable<string> | AsyncIterable<string>>("lines of graph6", (value) => typeof value === "object")
    .wrapped,
  /** Called with the results, in order, as soon as they are known. The count waits for it. */
  onResults: listener<StreamResult[]>().wrapped,
};

export type StreamOptions = Omit<OptionsOf<typeof STREAM_OPTIONS>, "plan" | "unlike">;

export async function countGraphsOn(runtime: Runtime, options: StreamOptions): Promise<void> {
  const { kind, from, to, prefix, strict, directed, undirected, byStart } = options;
  const subject = { stream: "graph6", kind, from, to, prefix, strict, directed, undirected, byStart };
  await runtime.withRange(subject, options, async (runs) => {
    for await (const graphs of graph6Lines(options.graphs)) {
      for (const { text, index, number } of graphs) {
        for (const own of kind ? [kind] : KINDS) {
          const result = await onLine(number, () =>
            countOn(runs, { ...options, board: `${text}\n`, graph: "graph6", kind: own }),
          );
          await options.onResults([{ ...result, index, graph6: text }]);
        }
      }
    }
  });
}
