import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { groupLimits } from "../../src/node/host/limits.js";
import { expectRefusal, preloading, run, scratch } from "../processes.js";
import { LONG } from "../sizes.js";

const littleFree = (platform) =>
  preloading(`
    Object.defineProperty(process, "platform", { value: "${platform}" });
    require("node:os").freemem = () => 2 ** 20;
    require("node:module").syncBuiltinESMExports();`);

test("memory that the system only seems to lack does not stop a count", async () => {
  expect((await run("count 5x5 --open --quiet", { env: littleFree("darwin") })).stdout).toBe("1728\n");
  expectRefusal(await run("count 5x5 --open", { env: littleFree("linux") }), /raise --memory/, 3);
  expect((await run("count 5x5 --open --quiet --memory 1G", { env: littleFree("linux") })).stdout).toBe("1728\n");
});

test.each([
  { SLURM_MEM_PER_NODE: "400" },
  { SLURM_MEM_PER_NODE: "1200", SLURM_STEP_TASKS_PER_NODE: "2(x2),3", SLURM_NODEID: "2" },
  { SLURM_MEM_PER_NODE: "400", SLURM_TASKS_PER_NODE: "32", SLURM_NTASKS: "32" },
  { SLURM_MEM_PER_CPU: "100", SLURM_CPUS_ON_NODE: "4" },
])("a Slurm job's limit is seen: %j", async (env) =>
  expectRefusal(await run("count 300x300 --closed", { env }), /has 300 MB: ask Slurm for more/, 3),
);

test.each(["3x30000", "300x300"])("%s is refused before its graph outgrows the memory", async (board) =>
  expectRefusal(await run(`count ${board} --closed --memory 128M`), /planning for .* needs about/, 3),
);

test.each([
  [
    "0::/job/step",
    { "job/memory.max": "1000", "job/step/memory.max": "max", "cpu.max": "250000 100000", "job/cpu.max": "max 100000" },
  ],
  [
    "5:memory:/job/step\n3:cpu,cpuacct:/job\n1:cpuset:/",
    {
      "memory/job/memory.limit_in_bytes": "1000",
      "cpu,cpuacct/cpu.cfs_quota_us": "-1",
      "cpu,cpuacct/job/cpu.cfs_quota_us": "150000",
      "cpu,cpuacct/job/cpu.cfs_period_us": "50000",
    },
  ],
])("the limits of control groups above are seen: %j", (membership, files) => {
  const path = scratch();
  for (const [name, text] of Object.entries({ ...files, membership })) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), `${text}\n`);
  }
  expect(groupLimits(path("membership"), path(""))).toEqual({ bytes: 1000, cores: 3 });
});

test("a recurrence keeps to its memory", async () =>
  expectRefusal(await run("recurrence 8xN --closed --memory 128M"), /this strip needs/, 3));

test("memory that is capped from outside is not blamed on --memory", async () => {
  const env = { SLURM_MEM_PER_NODE: "160" };
  expectRefusal(await run("count 300x300 --closed --memory 8G", { env }), /has 152 MB: ask Slurm for more than 160/, 3);
  expect((await run("count 5x5 --open --quiet", { env })).stdout).toBe("1728\n");
});

/** On Linux, `maxRSS` starts from the size of the parent, which earlier tests may have made large. */
const printingPeak = () =>
  preloading(`
    const ownPeak = () => /VmHWM:\\s*(\\d+)/.exec(require("node:fs").readFileSync("/proc/self/status", "latin1"))[1];
    const peak = () => (process.platform === "linux" ? ownPeak() : process.resourceUsage().maxRSS);
    if (isMainThread) process.on("exit", () => console.log(peak()));`);

test("sizing up a dense graph keeps to the least memory", async () => {
  const input = [...Array(22).keys()].flatMap((b) => [...Array(b).keys()].map((a) => `v${a} v${b}\n`)).join("");
  const { stdout } = await run("count - --graph edges --open --through v0,v1 --memory 128M --quiet", {
    input,
    env: printingPeak(),
  });
  expect(Number(stdout.trim().split("\n").at(-1))).toBeLessThan(128 * 1024);
});

test("the offsets of a table in a thousand parcels keep to the least memory", LONG, async () => {
  const { stdout } = await run("count 7x40 --closed --memory 128M --quiet", { env: printingPeak() });
  const [count, kilobytes] = stdout.trim().split("\n");
  expect(`${count}\n`).toBe((await run("count 7x40 --closed --quiet")).stdout);
  expect(Number(kilobytes)).toBeLessThan(128 * 1024);
});
