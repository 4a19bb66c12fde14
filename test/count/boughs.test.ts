import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runnerFor } from "../../src/count/execute.js";
import { boughsFor } from "../../src/engine/frontier/bough.js";
import { hubGraphOf } from "../../src/engine/frontier/hub-graph.js";
import { shardsFor } from "../../src/engine/frontier/shards.js";
import { withNodeHost } from "../../src/node/host/host.js";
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

/** Prices at which only boughs of that depth pay. */
const pricesFor = (depth, rounds, tableBytes = 0) =>
  Array.from({ length: DEPTH }, (_, own) => ({ rounds, tableBytes, cost: 1, replacedCost: own === depth ? 4 : 0 }));

async function countsOn(runner, shards) {
  const counts = [];
  await runner.countEach(shards, (shard, count) => counts.push([shard, count]));
  return counts.sort(([a], [b]) => a - b);
}

const withRunner = (plan, resources, work) =>
  withNodeHost({ threads: 1, ...resources }, async (host) =>
    work(await runnerFor(plan, 0, host, { build: "checked" }, everyShard(plan)), host),
  );

const onDisk = () => ({ tables: scratch()("tables") });

test("where shards repeat each other, boughs save most of the work, beside a trunk in memory or on disk", async () => {
  const plan = await deepPlan({ board: "5x7", kind: "open" }, 6);
  const run = (resources, changes) =>
    withRunner(plan, resources, async (runner, { usage }) => {
      await runner.prepare(() => {});
      return [await countsOn(Object.assign(runner, changes), everyShard(plan)), usage.transitions];
    });
  const [plain, plainWork] = await run({}, { boughPrices: [] });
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
])("boughs of every depth and length change no shard's count: %j", async (problem) => {
  const plan = await deepPlan(problem);
  await withRunner(plan, onDisk(), async (runner, { usage }) => {
    const trunkRounds = runner.workload.trunkRounds - 3;
    runner.workload = { ...runner.workload, trunkRounds };
    await runner.prepare(() => {});
    const countsAt = (prices) => countsOn(Object.assign(runner, { boughPrices: prices }), everyShard(plan));
    const plain = await countsAt([]);
    expect(plain.some(([, count]) => count > 0n)).toBe(true);
    for (let rounds = trunkRounds; rounds < plan.parts[0].halves[0].length; rounds++)
      expect(await countsAt(pricesFor(rounds % DEPTH, rounds))).toEqual(plain);
    expect(usage.storeBytes).toBeGreaterThan(0);
  });
});

test("shards go on for themselves where a bough outgrows its store, or the trunk is damaged", async () => {
  const plan = await deepPlan({ board: "6x7", kind: "open" });
  const resources = onDisk();
  await withRunner(plan, resources, async (runner, host) => {
    await runner.prepare(() => {});
    const plain = await countsOn(runner, everyShard(plan));
    runner.boughPrices = pricesFor(1, plan.parts[0].halves[0].length - 1);
    const openStore = host.openStore.bind(host);
    for (const memoryBytes of [1e3, 1e5, 4e5, 1e6, 2e6]) {
      host.openStore = (request) => openStore({ ...request, memoryBytes });
      expect(await countsOn(runner, everyShard(plan))).toEqual(plain);
    }
    const parcels = readdirSync(resources.tables, { recursive: true }).filter((name) => name.endsWith(".parcel"));
    truncateSync(join(resources.tables, parcels[0]), 100);
    expect(await countsOn(runner, everyShard(plan))).toEqual(plain);
  });
});

test("a bough is grown only if it fits, and enough of its shards are wanted", async () => {
  const plan = await deepPlan({ board: "6x6", kind: "closed", symmetry: false });
  const { shards } = plan.parts[0];
  const boughs = (wanted, bytes) => boughsFor(shards, wanted, pricesFor(1, 9, 100), bytes);
  const all = boughs(everyShard(plan), 1000);
  expect(all.flatMap((bough) => bough.shards).sort()).toEqual(everyShard(plan).sort());
  expect(boughs(all[0].shards, 1000)).toEqual([all[0]]);
  expect(boughs(all[0].shards.slice(-2), 1000)).toEqual([]);
  expect(boughs(everyShard(plan), 100)).toEqual(all.filter(({ degrees }) => degrees[0] !== 1));
  // Even alone, and too large for any bough, a shard is better swept by every thread than split within one.
  const deepest = boughsFor(shards.slice(0, 1), [0], pricesFor(DEPTH - 1, 9, 100), 1);
  expect(deepest).toEqual([{ degrees: shards[0].degrees.slice(0, -1), rounds: 9, shards: [0] }]);
});
