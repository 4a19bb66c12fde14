import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { benchmark, countTours } from "../../src/index.js";
import { graphOf } from "../oracle.js";
import { dyingThreads, expectRefusal, jsonLines, packageCopy, run, scratch } from "../processes.js";
import { LONG } from "../sizes.js";

describe("reproduce", () => {
  test("the default level leads with the headlines, and passes nothing that it skips", LONG, async () => {
    const { status, stdout } = await run("reproduce --json");
    const rows = jsonLines(stdout);
    expect(status).toBe(0);
    expect(rows.slice(0, 5).map(({ board, count, engines }) => `${board} ${count} ${engines.length}`)).toEqual([
      "5x5 1728 2",
      "3x10 16 2",
      "3x12 176 2",
      "5x6 8 2",
      "6x6 9862 2",
    ]);
    for (const row of rows)
      expect(row).toMatchObject(row.skipped ? { ok: null, count: null } : { ok: true, count: row.published });
    expect(rows.find(({ board }) => board === "8x32").skipped).toBe("out of reach");
  });

  test("a mismatch is status 1, and a published value never reaches count", async () => {
    const path = packageCopy();
    const cli = path("dist/cli.js");
    for (const name of readdirSync(path("dist")).filter((file) => /\.c?js$/.test(file))) {
      const file = path(`dist/${name}`);
      writeFileSync(file, readFileSync(file, "utf8").replace(/(?<=\t|\\t)9862(?=\t|\\t)/g, "9863"));
    }
    expect(await run("reproduce 6x6", { cli })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/9,863 +9,862 .* MISMATCH/),
    });
    expect((await run("count 6x6 --closed --quiet", { cli })).stdout).toBe("9862\n");
  });

  test("a thread that dies fails the run, and is no skipped row", async () => {
    expectRefusal(await run("reproduce 8x8 --json", { env: dyingThreads() }), /worker thread failed/, 3);
  });

  test("filters are boards or sources", async () => {
    expect(new Set(jsonLines((await run("reproduce a070030 --json")).stdout).map(({ source }) => source))).toEqual(
      new Set(["A070030"]),
    );
    expectRefusal(await run("reproduce A000000"), /no published count matches/);
  });
});

describe("bench", () => {
  test("every row of open 5x5 is 1,728, and the trees differ a hundredfold", LONG, async () => {
    const rows = await benchmark({ board: "5x5", kind: "open", threads: [1, 2], timeLimit: 60 });
    const nodes = rows.flatMap((row) => row.nodes ?? []);
    expect(new Set(rows.map(({ count }) => count))).toEqual(new Set([1728n]));
    expect(Math.max(...nodes) / Math.min(...nodes)).toBeGreaterThan(100);
    expect(new Set(rows.map(({ group }) => group))).toEqual(
      new Set(["ladder", "variations", "multipath", "threads", "engines"]),
    );
    expect(rows.find(({ label }) => label === "default").nodes).toBe(
      (await countTours({ board: "5x5", kind: "open", engine: "backtrack" })).nodes,
    );
  });

  test("the baseline is the plain search", async () => {
    const { neighbours } = graphOf({ board: "....\n".repeat(3), piece: "1,2", topology: "plane" });
    const tree = (path) =>
      neighbours[path.at(-1)].filter((to) => !path.includes(to)).reduce((nodes, to) => nodes + tree([...path, to]), 1);
    const plain = [...neighbours.keys()].reduce((nodes, start) => nodes + tree([start]), 0);
    const [none] = await benchmark({ board: "3x4", kind: "open", pruning: ["none"] });
    // The last start has no later square to end on.
    expect(none.nodes / plain).toSatisfy((ratio) => ratio > 0.85 && ratio <= 1);
    const [first] = await benchmark({ board: "3x4", kind: "open" });
    expect(first).toMatchObject({ label: "none", symmetry: false, nodes: none.nodes });
  });

  test("a row that would outlast the limit is an estimate, close to the true tree", async () => {
    const options = { board: "5x5", kind: "open", pruning: ["none"] };
    const [row] = await benchmark({ ...options, timeLimit: 1e-4 });
    const { nodes } = await countTours({ ...options, pruning: "none", symmetry: false });
    expect(row).toMatchObject({ estimated: true, count: null });
    expect(Math.abs(Math.log(row.nodes / nodes))).toBeLessThan(Math.log(1.5));
  });

  test("it writes CSV, Markdown and a chart", async () => {
    const chart = scratch()("chart.svg");
    const command = "bench 4x5 --open --pruning none --pruning degree,memo --time-limit 60";
    expect((await run(`${command} --format csv --svg ${chart}`)).stdout).toMatch(
      /^board,kind.*\n4x5.*,none,.*\n4x5.*,"degree,memo",false,1,164,.*\n$/,
    );
    expect((await run(`${command} --format markdown`)).stdout).toMatch(/\| degree,memo \| 164 \|/);
    expect(readFileSync(chart, "utf8")).toMatch(/^<svg(?!.*(NaN|undefined|Infinity)).*<\/svg>\n$/s);
    expect(readFileSync(chart, "utf8")).toContain("4x5, without symmetry");
  });
});
