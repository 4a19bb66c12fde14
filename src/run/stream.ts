// Counts a stream of graphs in graph6, a line each, and reports them in order.

import { chunks, omit } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { choice, listener, option, refused } from "../base/options.js";
import { KINDS } from "../graph/demands.js";
import { constraintsIn } from "../problem/constraints/list.js";
import { kindsFor, PROBLEM_OPTIONS } from "../problem/problem.js";
import type { GraphLine } from "../read/graph/stream.js";
import { EMPTY_STREAM, graph6Lines, onLine } from "../read/graph/stream.js";
import { COUNT_OPTIONS, countOn } from "./count.js";
import { engineFor } from "./plan.js";
import type { CountResult } from "./result.js";
import type { Runs, Runtime } from "./run.js";
import type { SmallGraphs } from "./small-graphs.js";
import { asResult, SMALL_GRAPHS_JOB } from "./small-graphs.js";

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
  /** Default: cycles, and then paths, unless an option suits only paths. */
  kind: choice(KINDS),
  /** Lines of graph6 or sparse6. An item may hold many whole lines. */
  graphs: option<Iterable<string> | AsyncIterable<string>>("lines of graph6", (value) => typeof value === "object")
    .wrapped,
  /** Called with the results, in order, as soon as they are known. The count waits for it. */
  onResults: listener<StreamResult[]>().wrapped,
};

export type StreamOptions = Omit<OptionsOf<typeof STREAM_OPTIONS>, "plan" | "unlike">;

/** Lines go to a thread so many at a time, and this many tasks are out before the first must be back. */
const [LINES_A_TASK, TASKS_A_THREAD] = [250, 2];
/** In microseconds. A stream's length is not known, so threads start once it has been this expensive. */
const LINE_COST = 5;

export async function countGraphsOn(runtime: Runtime, options: StreamOptions): Promise<void> {
  const { kind, strict, directed, undirected, distinct, byStart, byEdge, arcs } = options;
  const conventions = { strict, directed, undirected, distinct, byStart, byEdge, arcs };
  const question = {
    ...Object.fromEntries(constraintsIn(options).map(([key]) => [key, options[key]])),
    ...conventions,
  };
  const kinds = kindsFor(options);
  const { check, pruning, queue, weight, least, most } = options;
  // Only the usual route is short enough to do without a plan.
  const isUsual = [check, pruning, queue, weight, least, most].every((own) => !own) && engineFor(options) === "auto";
  const reading = Object.fromEntries(
    Object.entries(options).filter(([key]) => key in PROBLEM_OPTIONS && key !== "onNote"),
  );

  async function report(runs: Runs, lines: GraphLine[], { counts, notes }: SmallGraphs): Promise<void> {
    for (const note of notes) options.onNote?.(note);
    let ready: StreamResult[] = [];
    for (const [place, { text, index, number }] of lines.entries()) {
      for (const [side, own] of kinds.entries()) {
        const counted = counts[place * kinds.length + side];
        let result = counted && asResult(counted, own, options);
        if (!result) {
          if (ready.length > 0) await options.onResults(ready);
          ready = [];
          result = await onLine(number, () =>
            countOn(runs, { ...options, board: `${text}\n`, graph: "graph6", kind: own }),
          );
        }
        ready.push(Object.assign(result, { index, graph6: text }));
      }
    }
    if (ready.length > 0) await options.onResults(ready);
  }

  await runtime.withRange({ stream: "graph6", kind, ...question }, options, (runs) =>
    runs.withHost(options, async (host) => {
      // Each report waits for the one before, and reading waits only when many are out.
      const reports: Promise<void>[] = [];
      let cost = 0;
      for await (const graphs of graph6Lines(options.graphs)) {
        cost += graphs.length * LINE_COST;
        for (const lines of chunks(graphs, LINES_A_TASK)) {
          const task = { texts: isUsual ? lines.map(({ text }) => text) : [], kinds, options: reading };
          const counted = host.run(SMALL_GRAPHS_JOB, task, isUsual ? cost : 0);
          const reported = Promise.all([counted, reports.at(-1)]).then(([small]) => report(runs, lines, small));
          reported.catch(() => {});
          if (reports.push(reported) > TASKS_A_THREAD * host.threads) await reports.shift();
        }
        // A writer may be waiting for these answers, or have ended in a bad line.
        await reports.at(-1);
      }
      if (cost === 0) options.onNote?.(EMPTY_STREAM);
    }),
  );
}
