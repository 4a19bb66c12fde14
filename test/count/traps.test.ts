// A kernel that runs out of memory traps, and leaves whatever it was doing half done.

import { expect, test } from "vitest";
import { LocalHost } from "../../src/host/local-host.js";
import { Workspace } from "../../src/index.js";
import { hostExecutor } from "../../src/run/execute.js";
import { everyShard } from "../../src/run/plan.js";
import { totalsOf } from "../../src/run/result.js";
import { planOf } from "../plans.js";

/** Fails one allocation of each task once, and then gives the same task to the same workspace again. */
class TrappingHost extends LocalHost {
  traps = 0;

  async run(job, task) {
    if (!task.settings) return job.perform(task, this);
    // Each attempt of a sweep writes its parcel to the same place.
    const counters = task.into && new BigInt64Array(task.into.segments[0], 0, 3);
    const before = counters?.slice();
    const attempt = (failingAllocation) => {
      counters?.set(before);
      return job.perform({ ...task, settings: { ...task.settings, failingAllocation } }, this);
    };
    const whole = attempt(0);
    for (let allocation = 1; attempt(allocation).result === undefined; allocation += this.stride) {
      this.traps++;
      expect(attempt(0).result, `after allocation ${allocation}`).toEqual(whole.result);
    }
    return whole;
  }
}

test.each([
  [{ board: "3x10", kind: "closed" }, 16n, 1],
  [{ board: "3x4", kind: "open", piece: "king", from: "a1" }, undefined, 3],
  // Its joins contract blocks of 12 ends and more.
  [{ board: "4x4", kind: "closed", piece: "king", topology: "torus" }, undefined, 499],
])("a trap at any allocation of %j leaves nothing behind", async (request, known, stride) => {
  const plan = await planOf(request, { engine: "frontier" });
  const host = new TrappingHost({ threads: 1, memory: 2 ** 28, workBytes: 2 ** 28 }, { workspace: new Workspace() });
  host.stride = stride;
  const counts = new Map();
  const listener = { onShard: (shard, count) => counts.set(shard, count), onProgress() {} };
  await host.serve(() => hostExecutor(host, { build: "checked" })(plan, everyShard(plan), listener));
  expect(host.traps).toBeGreaterThan(20);
  if (known) expect(totalsOf(plan, counts)).toEqual([known]);
});
