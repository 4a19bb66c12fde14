import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { hubGraphOf } from "../../src/engine/frontier/model/hub-graph.js";
import { slotsIn } from "../../src/engine/frontier/model/steps.js";
import { shardsFor } from "../../src/engine/frontier/plan/shards.js";
import { meetOn } from "../../src/engine/frontier/run/part-run.js";
import { MEET_JOB } from "../../src/engine/frontier/run/tasks.js";
import { BufferStore } from "../../src/host/buffer-store.js";
import { NodeHost, withNodeHost } from "../../src/node/host/host.js";
import { ThreadPool } from "../../src/node/host/thread-pool.js";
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

function steer(runner, methods) {
  runner.model = new Proxy(runner.model, {
    get: (model, key) => methods[key] ?? model[key]?.bind?.(model) ?? model[key],
  });
}

/** Has every slice above the depth `until` swept on by so many rounds, where the model would seldom sweep any. */
function sweepingEverySlice(runner, rounds, until) {
  const last = runner.part.halves[0].length - 1;
  const courseOf = ([depth, round]) => ({
    cost: 1,
    first: depth >= until ? "meet" : depth > 0 && round < last ? Math.min(last, round + rounds) : "cut",
  });
  steer(runner, { courseOf });
}

async function countsOn(runner, shards) {
  const counts = [];
  await runner.countEach(shards, (shard, own) => counts.push([shard, own]));
  return counts.sort(([a], [b]) => a - b);
}

const withRunner = (plan, resources, work) =>
  withNodeHost({ threads: 1, memory: "2G", ...resources }, async (host) =>
    work(await runnerFor(plan, 0, host, { build: "checked" }, everyShard(plan)), host),
  );

const onDisk = () => ({ tables: scratch()("tables") });

test.each([
  { board: "5x7", kind: "open" },
  { board: "5x6", kind: "open", from: "a1" },
  { board: "6x6", kind: "closed" },
  { board: "6x6", kind: "closed", symmetry: false },
  { board: "6x6", kind: "open", byStart: true },
  { board: "7x7", kind: "closed", piece: "wazir", topology: "torus" },
  { board: "5x24", kind: "closed", piece: "king" },
])("slices within slices, of any depth and length, change no shard's count: %j", async (problem) => {
  const plan = await deepPlan(problem, 3);
  const plain = await withRunner(plan, {}, async (runner) => {
    await runner.prepare(() => {});
    return countsOn(runner, everyShard(plan));
  });
  expect(plain.some(([, counts]) => counts[0] > 0n)).toBe(true);
  for (const [rounds, until] of [
    [1, 5],
    [2, 4],
    [9, 3],
  ]) {
    await withRunner(plan, {}, async (runner) => {
      runner.workload = { ...runner.workload, trunkRounds: runner.workload.trunkRounds - 3 };
      await runner.prepare(() => {});
      const trunkBytes = runner.memory.buffer.residentBytes;
      sweepingEverySlice(runner, rounds, until);
      expect(await countsOn(runner, everyShard(plan))).toEqual(plain);
      expect(runner.memory.buffer.residentBytes).toBeGreaterThan(trunkBytes);
    });
  }
});

test("headway is heard long before a shard ends, and is given back when it does", async () => {
  const plan = await deepPlan({ board: "6x7", kind: "open" }, 2);
  const [{ cost }] = plan.parts[0].shards;
  const heard = await withRunner(plan, {}, async (runner) => {
    runner.workload = { ...runner.workload, trunkRounds: runner.workload.trunkRounds - 3 };
    await runner.prepare(() => {});
    sweepingEverySlice(runner, 1, 4);
    const own = [];
    await runner.countEach(
      [0],
      () => own.push("end"),
      (headway) => own.push(headway / cost),
    );
    return own;
  });
  expect(heard.splice(-2)).toEqual([0, "end"]);
  expect(heard).toEqual(heard.toSorted((a, b) => a - b));
  expect(heard.filter((share) => share > 0.1 && share < 0.9).length).toBeGreaterThan(2);
  expect(heard.at(-1)).toBeLessThanOrEqual(1);
});

test("a slice is not swept whole for the sake of one of its parts", async () => {
  const plan = await deepPlan({ board: "6x7", kind: "open" }, 3);
  const sweptDepths = (shards) =>
    withRunner(plan, {}, async (runner, host) => {
      runner.workload = { ...runner.workload, trunkRounds: runner.workload.trunkRounds - 3 };
      await runner.prepare(() => {});
      sweepingEverySlice(runner, 1, 4);
      const depths = new Set();
      host.run = async (job, task) => {
        for (const { live } of task.chunk?.steps ?? []) depths.add(slotsIn(live)[0]);
        return job.perform(task, host);
      };
      await countsOn(runner, shards);
      return Math.min(...depths);
    });
  expect([await sweptDepths(everyShard(plan)), await sweptDepths([0])]).toEqual([1, 3]);
});

test("slices find a damaged trunk, which is built again", async () => {
  const plan = await deepPlan({ board: "6x7", kind: "open" });
  const resources = onDisk();
  await withRunner(plan, resources, async (runner) => {
    await runner.prepare(() => {});
    const plain = await countsOn(runner, everyShard(plan));
    sweepingEverySlice(runner, 2, DEPTH);
    const parcels = readdirSync(resources.tables, { recursive: true }).filter((name) => name.endsWith(".parcel"));
    truncateSync(join(resources.tables, parcels[0]), 100);
    expect(await countsOn(runner, everyShard(plan))).toEqual(plain);
  });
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
      Promise.all(slices.map((slice) => meetOn(runner, MEET_JOB, slice, trunks, {}))),
    );
    expect(counts).not.toContain(0n);
    expect([[0, [counts.reduce((sum, count) => sum + count)]]]).toEqual(await countsOn(runner, [0]));
  });
});

test("a slice that outgrows its kernel is cut until it fits, down to hash classes", async () => {
  const plan = await deepPlan({ board: "6x6", kind: "closed" }, 1);
  await withRunner(plan, {}, async (runner, host) => {
    await runner.prepare(() => {});
    const plain = await countsOn(runner, [0]);
    // Every meeting runs out of memory, unless it has only a hash class of the upper half.
    const starved = (task) => ({ ...task, settings: { ...task.settings, failingAllocation: 1 } });
    host.run = async (job, task) => job.perform(task.chunks?.[1].hashClass[1] === 1 ? starved(task) : task, host);
    expect(await countsOn(runner, [0])).toEqual(plain);
  });
});

test("threads rest while a slice that no cut makes small enough needs their memory, and no longer", async () => {
  const plan = await deepPlan({ board: "3x12", kind: "closed" }, 1);
  const [notes, restarts] = [[], vi.spyOn(ThreadPool.prototype, "restartWith")];
  onTestFinished(() => restarts.mockRestore());
  await withRunner(plan, { threads: 4, memory: "1G", onNote: (note) => notes.push(note) }, async (runner, host) => {
    await runner.prepare(() => {});
    const plain = await countsOn(runner, everyShard(plan));
    const [needed, run] = [3 * runner.memory.settings.bytes, host.run.bind(host)];
    const starved = (task) => ({ ...task, settings: { ...task.settings, failingAllocation: 1 } });
    // Every task goes to the pool.
    host.run = (job, task) => run(job, task.meeting && task.settings.bytes < needed ? starved(task) : task, Infinity);
    expect(await countsOn(runner, everyShard(plan))).toEqual(plain);
    expect(3 * runner.memory.settings.bytes).toBe(needed);
  });
  const sizes = restarts.mock.calls.flat();
  expect([sizes.slice(0, 2), sizes.at(-1)]).toEqual([[2, 1], 4]);
  expect([...new Set(notes)]).toEqual(
    [2, 1].map((threads) => expect.stringContaining(`on ${threads} of its 4 threads`)),
  );
});

test("a slice that outgrows its temporary file is cut instead, and never fills the disk", async () => {
  const plan = await deepPlan({ board: "6x7", kind: "open" }, 3);
  await withRunner(plan, {}, async (runner) => {
    await runner.prepare(() => {});
    const plain = await countsOn(runner, everyShard(plan));
    const { memory } = runner;
    const temporaryStore = memory.temporaryStore.bind(memory);
    let stores = 0;
    memory.temporaryStore = () => temporaryStore(++stores);
    // Only a disk seems to have room for a sweep.
    const courseOf = ([depth, round], _, { tableBytes }) =>
      depth === 1 && tableBytes > 2 ** 35
        ? { cost: 1, first: round + 1 }
        : { cost: 100, first: depth < 3 ? "cut" : "meet" };
    Object.defineProperty(memory, "mostSpilledBytes", { value: 2 ** 40 });
    steer(runner, { courseOf });
    expect(await countsOn(runner, everyShard(plan))).toEqual(plain);
    expect(stores).toBeGreaterThan(0);
  });
});

/** Runs `work` where the slices of depth 1 are swept on from a short trunk, in many phases. It must change no count. */
async function withLongSweeps(work, resources) {
  const plan = await deepPlan({ board: "6x8", kind: "open" }, 2);
  const plain = await withRunner(plan, {}, async (runner) => {
    await runner.prepare(() => {});
    return countsOn(runner, everyShard(plan));
  });
  const counted = async (runner, host) => {
    runner.workload = { ...runner.workload, trunkRounds: runner.workload.trunkRounds - 8 };
    await runner.prepare(() => {});
    const last = runner.part.halves[0].length - 1;
    steer(runner, {
      courseOf: ([depth, round]) => ({ cost: 1, first: depth > 1 ? "meet" : depth > 0 && round < last ? last : "cut" }),
    });
    host.run = async (job, task) => job.perform(task, host);
    work(runner, host);
    return countsOn(runner, everyShard(plan));
  };
  expect(await withRunner(plan, { threads: 16, ...resources }, counted)).toEqual(plain);
}

test.each([false, true])("what the buffer cannot hold is spilled (or finds the disk full too: %s)", async (isFull) => {
  const [places, notes] = [new Set(), []];
  const work = (runner, host) => {
    runner.part.shards = runner.part.shards.map((shard) => ({ ...shard, cost: 1e8 }));
    const { memory } = runner;
    const buffer = host.openBuffer(2 ** 16);
    Object.defineProperty(buffer, "freeBytes", { value: 2 ** 30 });
    Object.assign(memory, { buffer });
    const temporaryStore = memory.temporaryStore.bind(memory);
    let stores = 0;
    memory.temporaryStore = (bytes) => temporaryStore(isFull && stores++ === 0 ? 2 ** 12 : bytes);
    // Every task goes to the pool.
    host.run = async (job, task) => {
      const outcome = await NodeHost.prototype.run.call(host, job, task, Infinity);
      if (task.into) places.add(outcome.result.parcel ? outcome.result.parcel.place < 0 : "nowhere");
      return outcome;
    };
  };
  await withLongSweeps(work, { threads: isFull ? 1 : 3, onNote: (note) => notes.push(note) });
  expect(places).toEqual(new Set(isFull ? [false, true, "nowhere"] : [false, true]));
  expect(notes).toEqual([expect.stringContaining("outgrow the memory")]);
});

test("a slice that could spill, but fits, says nothing of a disk", async () => {
  const [kinds, notes] = [new Set(), []];
  const work = (runner, host) => {
    runner.part.shards = runner.part.shards.map((shard) => ({ ...shard, cost: 1e8 }));
    host.run = async (job, task) => kinds.add(task.into?.kind) && job.perform(task, host);
  };
  await withLongSweeps(work, { onNote: (note) => notes.push(note) });
  expect([kinds.has("spilling"), notes]).toEqual([true, []]);
});

test.each([
  [2 ** 32, "buffer"],
  [2 ** 32 + 1, "spilling"],
])("with %i bytes of room, a slice that looks cheap is swept into a store of kind %s", async (room, kind) => {
  const kinds = new Set();
  const freeBytes = vi.spyOn(BufferStore.prototype, "freeBytes", "get").mockReturnValue(room);
  onTestFinished(() => freeBytes.mockRestore());
  const work = (_, host) => {
    host.run = async (job, task) => kinds.add(task.into?.kind) && job.perform(task, host);
  };
  await withLongSweeps(work, { threads: 2 });
  expect(kinds).toEqual(new Set([kind, undefined]));
});

test("a slice gives back a table's pages after most of its chunks, not only now and then", async () => {
  let [chunks, spendings] = [0, 0];
  await withLongSweeps(({ memory: { buffer } }, host) => {
    host.run = async (job, task) => {
      chunks += Number(Boolean(task.into));
      return job.perform(task, host);
    };
    const withSweep = buffer.withSweep.bind(buffer);
    const counting = (tables) => ({ ...tables, spendUpTo: (key) => ++spendings && tables.spendUpTo(key) });
    buffer.withSweep = (name, damaged, build) => withSweep(name, damaged, (tables) => build(counting(tables)));
  });
  expect(spendings).toBeGreaterThan(chunks / 2);
});

test("a slice that may outgrow the buffer is measured on its way", async () => {
  const rounds = new Set();
  await withLongSweeps((runner) => {
    const { memory, workload } = runner;
    const withSweep = memory.buffer.withSweep.bind(memory.buffer);
    memory.buffer.withSweep = async (...given) => {
      const swept = await withSweep(...given);
      rounds.add(swept.round);
      return swept;
    };
    steer(runner, { sliceBytes: (round) => 100 ** (round + 1 - workload.trunkRounds) });
  });
  expect(rounds.size).toBe(2);
});
