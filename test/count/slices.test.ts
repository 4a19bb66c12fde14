import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hubGraphOf } from "../../src/engine/frontier/model/hub-graph.js";
import { shardsFor, slicesToShare } from "../../src/engine/frontier/plan/shards.js";
import { MEET_JOB } from "../../src/engine/frontier/run/tasks.js";
import { withNodeHost } from "../../src/node/host/host.js";
import { runnerFor } from "../../src/run/execute.js";
import { planOf } from "../plans.js";
import { scratch } from "../processes.js";

const DEPTH = 4;

/** A small board's plan, cut deep, as a large one's must be. */
async function deepPlan(problem, depth = DEPTH) {
  const plan = await planOf(problem, { engine: "frontier", ...problem });
  const [part] = plan.parts;
  return { ...plan, parts: [{ ...part, shards: shardsFor(hubGraphOf(part.term), part, { depth, cost: 1e4 }) }] };
}

const everyShard = ({ parts }) => [...parts[0].shards.keys()];

/** Prices at which only slices of that depth pay. */
const pricesFor = (depth, rounds, tableBytes = 0) =>
  Array.from({ length: DEPTH }, (_, own) => ({ rounds, tableBytes, cost: 1, replacedCost: own === depth ? 4 : 0 }));

async function countsOn(runner, shards) {
  const counts = [];
  await runner.countEach(shards, (shard, [count]) => counts.push([shard, count]));
  return counts.sort(([a], [b]) => a - b);
}

const withRunner = (plan, resources, work) =>
  withNodeHost({ threads: 1, ...resources }, async (host) =>
    work(await runnerFor(plan, 0, host, { build: "checked" }, everyShard(plan)), host),
  );

const onDisk = () => ({ tables: scratch()("tables") });

test("where shards repeat each other, shared slices save most of the work, beside a trunk in memory or on disk", async () => {
  const plan = await deepPlan({ board: "5x7", kind: "open" }, 6);
  const run = (resources, changes) =>
    withRunner(plan, resources, async (runner, { usage }) => {
      await runner.prepare(() => {});
      return [await countsOn(Object.assign(runner, changes), everyShard(plan)), usage.transitions];
    });
  const [plain, plainWork] = await run({}, { prices: [] });
  for (const [shared, sharedWork] of [await run({}), await run(onDisk())]) {
    expect(shared).toEqual(plain);
    expect(sharedWork).toBeLessThan(plainWork / 2);
  }
});

test.each([
  { board: "5x7", kind: "open" },
  { board: "5x6", kind: "open", from: "a1" },
  { board: "6x6", kind: "closed" },
  { board: "6x6", kind: "closed", symmetry: false },
  { board: "7x7", kind: "closed", piece: "wazir", topology: "torus" },
  { board: "5x24", kind: "closed", piece: "king" },
])("shared slices of every depth and length change no shard's count: %j", async (problem) => {
  const plan = await deepPlan(problem);
  await withRunner(plan, onDisk(), async (runner, host) => {
    const trunkRounds = runner.workload.trunkRounds - 3;
    runner.workload = { ...runner.workload, trunkRounds };
    await runner.prepare(() => {});
    const countsAt = (prices) => countsOn(Object.assign(runner, { prices: prices }), everyShard(plan));
    const plain = await countsAt([]);
    runner.memory.buffer = host.openBuffer(2 ** 26);
    expect(plain.some(([, count]) => count > 0n)).toBe(true);
    for (let rounds = trunkRounds; rounds < plan.parts[0].halves[0].length; rounds++)
      expect(await countsAt(pricesFor(rounds % DEPTH, rounds))).toEqual(plain);
    expect(runner.memory.buffer.residentBytes).toBeGreaterThan(0);
  });
});

test("shards go on for themselves where a shared slice outgrows the buffer, or the trunk is damaged", async () => {
  const plan = await deepPlan({ board: "6x7", kind: "open" });
  const resources = onDisk();
  await withRunner(plan, resources, async (runner, host) => {
    await runner.prepare(() => {});
    const plain = await countsOn(runner, everyShard(plan));
    runner.prices = pricesFor(1, plan.parts[0].halves[0].length - 1);
    for (const bytes of [1e3, 1e5, 4e5, 1e6, 2e6]) {
      runner.memory.buffer = host.openBuffer(bytes);
      expect(await countsOn(runner, everyShard(plan))).toEqual(plain);
    }
    const parcels = readdirSync(resources.tables, { recursive: true }).filter((name) => name.endsWith(".parcel"));
    truncateSync(join(resources.tables, parcels[0]), 100);
    expect(await countsOn(runner, everyShard(plan))).toEqual(plain);
  });
});

test("a slice is shared only if it fits, and enough of its shards are wanted", async () => {
  const [{ shards }] = (await deepPlan({ board: "6x6", kind: "closed", symmetry: false })).parts;
  const shared = (wanted, bytes, all = shards, depth = 1) =>
    slicesToShare(all, new Set(wanted), pricesFor(depth, 9, 100), bytes).map(({ degrees }) => degrees);
  const firsts = [...new Set(shards.map(({ degrees }) => degrees[0]))].map((degree) => [degree]);
  const within = shards.filter(({ degrees }) => degrees[0] === firsts[0][0]);
  expect(shared(shards, 1000)).toEqual(firsts);
  expect(shared(within, 1000)).toEqual([firsts[0]]);
  expect(shared(within.slice(-2), 1000)).toEqual([]);
  expect(shared(shards, 100)).toEqual(firsts.filter(([degree]) => degree !== 1));
  // Even alone, and too large for the buffer, a shard is better swept by every thread than cut within one.
  expect(shared([shards[0]], 1, [shards[0]], DEPTH - 1)).toEqual([shards[0].degrees.slice(0, -1)]);
});

test("hash classes of both halves, met in every pair, add up to their shard", async () => {
  const plan = await planOf({ board: "6x7", kind: "open" }, { engine: "frontier" });
  await withRunner(plan, {}, async (runner) => {
    await runner.prepare(() => {});
    const { degrees } = plan.parts[0].shards[0];
    const slices = [0, 1, 2, 3].flatMap((lower) =>
      [0, 1].map((upper) => ({
        degrees,
        hashClasses: [
          [lower, 4],
          [upper, 2],
        ],
      })),
    );
    const counts = await runner.withTrunks((trunks) =>
      Promise.all(slices.map((slice) => runner.meet(MEET_JOB, slice, trunks, {}))),
    );
    expect(counts).not.toContain(0n);
    expect([[0, counts.reduce((sum, count) => sum + count)]]).toEqual(await countsOn(runner, [0]));
  });
});

test("a slice that outgrows its kernel is cut until it fits, down to hash classes", async () => {
  const plan = await deepPlan({ board: "6x6", kind: "closed" }, 1);
  await withRunner(plan, {}, async (runner, host) => {
    await runner.prepare(() => {});
    const plain = await countsOn(runner, [0]);
    // Every kernel runs out of memory, unless it has only a hash class of the upper half.
    const starved = (task) => ({ ...task, settings: { ...task.settings, failingAllocation: 1 } });
    host.run = async (job, task) => job.perform(task.chunks[1].hashClass[1] > 1 ? task : starved(task), host);
    expect(await countsOn(runner, [0])).toEqual(plain);
  });
});
