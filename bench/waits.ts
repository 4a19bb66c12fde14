// How long a count of each awkward graph takes to start or be refused, and the longest that it could not be stopped.

import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { withinLimits } from "../src/base/errors.js";
import { withNodeHost } from "../src/node/host/host.js";
import { type ProblemOptions, parseProblem } from "../src/problem/problem.js";
import { duration } from "../src/render/figures.js";
import { makePlan } from "../src/run/plan.js";
import { table, writePage } from "./measure.js";
import { ZOO } from "./zoo.js";

const REQUESTS: Record<string, ProblemOptions> = {
  "`--closed`": { kind: "closed" },
  "`--open`": { kind: "open" },
  "`--closed --distinct`": { kind: "closed", distinct: true },
};

export async function waits(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, graphOf] of Object.entries(ZOO)) {
    const [graph, delays, cells] = [graphOf(), monitorEventLoopDelay(), [name]];
    delays.enable();
    for (const request of Object.values(REQUESTS)) {
      await sleep(20);
      const start = performance.now();
      const plan = await withinLimits(() =>
        withNodeHost({}, (host) => makePlan(parseProblem({ ...graph, ...request }), {}, host)),
      );
      cells.push(`${duration((performance.now() - start) / 1000)}${plan ? "" : ", refused"}`);
    }
    await sleep(20);
    rows.push([...cells, duration(delays.max / 1e9)]);
    delays.disable();
  }
  writePage("waits", "Waiting for a count to start", [
    "Each time is from the call to its plan or its refusal, in one run. The last column is the longest that the calling thread went without looking for Ctrl-C.",
    table(["graph", ...Object.keys(REQUESTS), "longest pause"], rows),
  ]);
}
