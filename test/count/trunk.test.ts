import { expect, test } from "vitest";
import { withNodeHost } from "../../src/node/host/host.js";
import { runnerFor } from "../../src/run/execute.js";
import { planOf } from "../plans.js";

const plan = await planOf({ board: "8x8", kind: "closed" }, { engine: "frontier" });
const all = [...plan.parts[0].shards.keys()];

/** Counts some shards, with the trunk that suits the `wanted` ones. */
const counted = (shards, { wanted = shards, memory = "2G", before = () => {} } = {}) =>
  withNodeHost({ threads: 1, memory }, async (host) => {
    const runner = await runnerFor(plan, 0, host, { build: "shipped" }, wanted);
    before(runner);
    await runner.prepare(() => {});
    const counts = {};
    await runner.countEach(shards, (shard, own) => Object.assign(counts, { [shard]: own }));
    return { counts, rounds: runner.workload.trunkRounds, isOnDisk: Boolean(runner.memory.folder) };
  });

const some = all.slice(0, 2);
const plain = await counted(some, { wanted: all });

test("a few shards start from a shorter trunk, and count the same", async () => {
  const { counts, rounds } = await counted(some);
  expect(rounds).toBeLessThan(plain.rounds);
  expect(counts).toEqual(plain.counts);
});

test("a trunk that outgrows the buffer goes on from there on disk, and counts the same", async () => {
  const before = ({ memory }) => {
    memory.isOutgrownBy = ({ parcels }) => parcels.length > 1 && !memory.folder;
  };
  expect(await counted(some, { wanted: all, before })).toEqual({ ...plain, isOnDisk: true });
  expect(plain.isOnDisk).toBe(false);
});
