// However a phase's table is cut into pieces, each state is in exactly one.

import { expect, test } from "vitest";
import { LocalHost } from "../../src/host/local-host.js";
import { hostExecutor } from "../../src/run/execute.js";
import { everyShard } from "../../src/run/plan.js";
import { planOf } from "../plans.js";

const hasDegreeFixed = ({ forbidden }) => forbidden.some(Boolean);
const isOfStates = ({ hashClass, blockHash }) => hashClass[1] > blockHash.classes;

/** Each piece of a phase runs out of memory, unless it `fits`. */
class StarvingHost extends LocalHost {
  pieces = [];
  fits = (_piece) => true;

  async run(job, task, cost) {
    const isPiece = job.name === "sweep" && cost > 0;
    if (isPiece && !this.fits(task.chunk)) return { result: undefined, transitions: 0, bytes: 0 };
    if (isPiece) this.pieces.push(task.chunk);
    return job.perform(task, this);
  }
}

async function countsOf(plan, switches, { threads = 1, fits = (_piece) => true } = {}) {
  const host = new StarvingHost({ threads, memory: 2 ** 33, workBytes: 2 ** 33 }, {});
  host.fits = fits;
  const counts = new Map();
  const listener = { onShard: (shard, count) => counts.set(shard, count), onProgress() {} };
  await host.serve(() => hostExecutor(host, { build: "checked", ...switches })(plan, everyShard(plan), listener));
  return { counts, pieces: host.pieces };
}

test.each([
  { board: "6x8", kind: "closed" },
  { board: "5x7", kind: "open" },
  { board: "5x7", kind: "open", from: "a1" },
  { board: "6x6", kind: "open", byStart: true },
  { board: "6x6", kind: "closed", weight: "turns" },
])("pieces that outgrow their kernels are cut by degrees, and then by states: %j", async (problem) => {
  const plan = await planOf(problem, { engine: "frontier", ...problem });
  const plain = await countsOf(plan, { plain: true });
  for (const fits of [hasDegreeFixed, isOfStates]) {
    const { counts, pieces } = await countsOf(plan, { mostSmallBytes: 2000 }, { fits });
    expect(pieces.length).toBeGreaterThan(10);
    expect(counts).toEqual(plain.counts);
  }
});

test("a piece that never fits is given up after few attempts", async () => {
  const plan = await planOf({ board: "6x8", kind: "closed" }, { engine: "frontier" });
  let attempts = 0;
  const fits = () => ++attempts < 0;
  await expect(countsOf(plan, { mostSmallBytes: 2000 }, { fits })).rejects.toThrow(/needs about/);
  expect(attempts).toBeLessThan(2000);
});

test("a key that would leave many threads idle is cut before it is tried", async () => {
  const plan = await planOf({ board: "7x12", kind: "closed" }, { engine: "frontier" });
  const [one, many] = [
    await countsOf(plan, { build: "shipped" }),
    await countsOf(plan, { build: "shipped" }, { threads: 256 }),
  ];
  expect(many.pieces.filter(hasDegreeFixed).length).toBeGreaterThan(one.pieces.filter(hasDegreeFixed).length);
  expect(many.counts).toEqual(one.counts);
});
