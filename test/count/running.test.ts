// What must not change a count: rules, threads and memory. And how a run is watched, checked and stopped.

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { estimateFrontier } from "../../src/engine/frontier/run/estimate.js";
import { MEET_JOB } from "../../src/engine/frontier/run/tasks.js";
import { countTours, estimateCount, Workspace } from "../../src/index.js";
import { withNodeHost } from "../../src/node/host/host.js";
import { planOf } from "../plans.js";
import { LONG } from "../sizes.js";

describe("pruning", () => {
  // A right total does not show that a rule still fires.
  const sets = ["none", "degree", "forced", "parity", "connectivity", "memo", "degree,forced,parity,memo"];
  test.each([
    ["5x5", "open", 1728n],
    ["5x6", "closed", 8n],
    ["4x6", "open", 1488n],
  ])("node counts on %s %s are pinned", LONG, async (board, kind, count) => {
    const nodes = {};
    for (const pruning of sets) {
      const result = await countTours({ board, kind, pruning, threads: 1 });
      expect(result.count).toBe(count);
      nodes[pruning] = result.nodes;
    }
    expect(nodes).toMatchSnapshot();
  });
});

test.each([1, 2, 5])("%i threads", async (threads) => {
  expect(await countTours({ board: "5x8", kind: "open", engine: "backtrack", threads })).toMatchObject({
    count: 36_122_108n,
    threads,
  });
  expect((await countTours({ board: "7x8", kind: "closed", threads })).count).toBe(34_524_432_316n);
});

test("a hopeless board is refused with the reason", async () => {
  await expect(countTours({ board: "40x40", kind: "closed" })).rejects.toMatchObject({
    code: "limit",
    message: expect.stringMatching(/frontier/),
  });
});

test.each([
  [{ board: "5x6", kind: "closed", engine: "backtrack" }, /frontier engine/],
  [{ board: "5x6", kind: "open", engine: "frontier", distinct: true }, /backtrack engine/],
  [{ board: "5x20", kind: "closed" }, /another sweep order/],
  [{ board: "41x41", kind: "closed" }, /proof alone/],
])("check says its route: %j", async (options, route) => {
  expect((await countTours({ ...options, check: true })).checkedBy).toMatch(route);
});

test.each(["backtrack", "frontier"])("%s reports progress, and stops with the signal's reason", async (engine) => {
  const controller = new AbortController();
  const reason = new Error("enough");
  const onProgress = ({ fraction }) => fraction > 0 && controller.abort(reason);
  const board = engine === "frontier" ? "8x9" : "6x8";
  await expect(countTours({ board, kind: "closed", engine, signal: controller.signal, onProgress })).rejects.toBe(
    reason,
  );

  const fractions = [];
  await countTours({ board: "6x7", kind: "closed", engine, onProgress: ({ fraction }) => fractions.push(fraction) });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
});

test("counts in one process share one store, however each ends", async () => {
  // A dropped store stays resident until it is collected, so each new one would add to the process.
  const stores = [];
  const construct = (Buffer, [bytes]) => {
    const buffer = new Buffer(bytes);
    if (bytes > 2 ** 24) stores.push(buffer);
    return buffer;
  };
  vi.stubGlobal("SharedArrayBuffer", new Proxy(SharedArrayBuffer, { construct }));
  onTestFinished(() => vi.unstubAllGlobals());

  const options = { kind: "closed", memory: "1G", threads: 2, workspace: new Workspace() };
  const controller = new AbortController();
  const onProgress = ({ fraction }) => fraction > 0.05 && controller.abort(new Error("enough"));
  await expect(countTours({ ...options, board: "8x9", signal: controller.signal, onProgress })).rejects.toThrow(
    "enough",
  );
  await expect(countTours({ ...options, board: "11x11", kind: "open" })).rejects.toMatchObject({ code: "limit" });
  await estimateCount({ ...options, board: "7x8" });
  expect((await countTours({ ...options, board: "7x8", memory: "1100M" })).count).toBe(34_524_432_316n);
  expect(stores).toHaveLength(1);
});

test.each(["backtrack", "frontier"])("an estimate for %s has every figure", async (engine) => {
  const estimate = await estimateCount({ board: "7x8", kind: "closed", engine, timeLimit: 0.2 });
  expect(estimate.engine).toBe(engine);
  for (const figure of ["shards", "seconds", "memoryBytes"])
    expect(estimate[figure]).toSatisfy((value) => value > 0 && value < Infinity);
});

test("an estimate does not wait for a shard that never ends", async () => {
  const [part] = (await planOf({ board: "6x6", kind: "closed" }, { engine: "frontier" })).parts;
  const estimate = await withNodeHost({}, (host) => {
    host.run = (job, task) => (job === MEET_JOB ? new Promise(() => {}) : job.perform(task, host));
    return estimateFrontier(part, host, Infinity, 0);
  });
  expect(estimate).toMatchObject({
    range: [expect.any(Number), expect.any(Number)],
    seconds: expect.toSatisfy((time) => time > 0 && time < Infinity),
  });
});
