import { expect, test } from "vitest";
import { expectRefusal, preloading, run } from "../processes.js";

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

test.each([{ SLURM_MEM_PER_NODE: "400" }, { SLURM_MEM_PER_CPU: "100", SLURM_CPUS_ON_NODE: "4" }])(
  "a Slurm job's limit is seen: %j",
  async (env) => expectRefusal(await run("count 11x11 --open", { env }), /has 300 MB/, 3),
);

test.each(["3x30000", "300x300"])("%s is refused before its graph outgrows the memory", async (board) =>
  expectRefusal(await run(`count ${board} --closed --memory 128M`), /planning for .* needs about/, 3),
);
