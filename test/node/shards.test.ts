import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ordersOf } from "../../src/engine/frontier/model/layout.js";
import { countShard, countTours, mergeShards } from "../../src/index.js";
import { readPlan } from "../../src/node/files/plan-file.js";
import { parseProblem } from "../../src/problem/problem.js";
import { expectRefusal, fixture, jsonLines, run, scratch } from "../processes.js";
import { LONG } from "../sizes.js";

async function sharesOf(options, shares) {
  const results = [];
  for (const share of Array(shares).keys())
    results.push(await countShard({ ...options, shard: `${share}/${shares}`, threads: 1 + (share % 2) }));
  return results;
}

describe.each(["backtrack", "frontier"])("%s", (engine) => {
  test.each([
    [{ board: "6x7", kind: "closed" }, 5],
    [{ board: "6x6", kind: "closed", distinct: true }, 3],
    [{ board: "5x6", kind: "open", byStart: true, strict: true }, 4],
    [{ board: "3x4", kind: "open" }, 40],
    [{ board: "5x5", kind: "closed" }, 2],
  ])("%j in %i shards adds up", async (options, shares) => {
    const { seconds, threads, nodes, ...whole } = await countTours({ ...options, engine });
    expect(await mergeShards({ shards: (await sharesOf({ ...options, engine }, shares)).reverse() })).toMatchObject(
      whole,
    );
  });
});

test("machines with different threads and memory fit together", async () => {
  const path = scratch();
  const machines = ["--threads 1 --memory 140M", "--threads 3", "--memory 1G"];
  const shards = await Promise.all(
    machines.map((flags, share) => run(`count 7x8 --closed --shard ${share}/3 ${flags}`)),
  );
  writeFileSync(path("all"), shards.map(({ stdout }) => stdout.trim()).join(""));
  expect((await run(`merge ${path("all")} --quiet`)).stdout).toBe("34524432316\n");
  const input = shards.map(({ stdout }) => stdout.replace("\n", "\r\n")).join("\n");
  expect(jsonLines((await run("merge - --json", { input })).stdout)).toMatchObject([
    { board: "7x8", count: "34524432316" },
  ]);
});

test.each([
  { board: "7x8", kind: "closed" },
  { board: "6x6", kind: "open", byStart: true },
])("--unlike takes another route to %j, or refuses", async (problem) => {
  const path = scratch();
  const options = { ...problem, engine: "frontier" };
  const { count } = await countTours({ ...options, checkpoint: path("first") });
  const second = { ...options, unlike: path("first"), tables: path("tables") };
  expect((await countTours({ ...second, checkpoint: path("second") })).count).toBe(count);

  const [used, own] = ["first", "second"].map((name) => readPlan(path(name), parseProblem(options), {}).parts);
  for (const { image } of parseProblem(options).graph.symmetries()) {
    own.forEach((part, index) => {
      expect(ordersOf(part).filter((order) => ordersOf(used[index], image).includes(order))).toEqual([]);
    });
  }
  for (const same of [{ checkpoint: path("first") }, { plan: path("first") }])
    await expect(countTours({ ...second, ...same })).rejects.toThrow(/would repeat the route/);
  await expect(countTours({ ...second, board: "5x6" })).rejects.toThrow(/is for another problem/);
});

test("merge refuses, naming the fault", async () => {
  const line = async (command) => (await run(`count ${command}`)).stdout;
  const [a, b, c] = await Promise.all(
    [0, 1, 2].map((share) => line(`6x6 --closed --engine backtrack --shard ${share}/3`)),
  );
  const faults = [
    [a + c, /missing shares: 1\/3/],
    [a + b + c + b, /repeated shares: 1\/3 .*line 2.*line 4/],
    [a + b + (await line("5x6 --closed --shard 2/3")), /line 3 is of another problem.*5x6/],
    [a + b + (await line("6x6 --closed --engine frontier --shard 2/3")), /line 3 is of another plan/],
    [a + b + (await line("6x6 --closed --engine backtrack --shard 2/4")), /line 3 is one of 4 shares/],
    [a + b + c.replace('"subtotal":"', '"subtotal":"1'), /line 3 is a damaged record/],
    [a + b + c.slice(0, -40), /line 3 is a damaged record/],
    [a + b + c.replace('"version":3', '"version":4'), /format version 4.*upgrade/],
    [`${a}hello\n`, /missing shares: 1\/3 and 2\/3/],
    ["hello\n", /holds no shard result/],
    ["", /empty/],
  ];
  for (const [input, cause] of faults) expectRefusal(await run("merge -", { input }), cause);
});

test("merge reads what clusters write", async () => {
  const shards = await sharesOf({ board: "6x6", kind: "closed" }, 3);
  const records = JSON.parse(JSON.stringify(shards, (_, value) => (typeof value === "bigint" ? String(value) : value)));
  const sorted = records.map((record) => Object.fromEntries(Object.entries(record).sort()));
  const indented = sorted.map((record) => JSON.stringify(record, null, 2).split("\n"));
  const mixed = [...Array(200).keys()].flatMap((line) =>
    indented.flatMap((lines, task) => (lines[line] ? [` ${task}: ${lines[line]}`] : [])),
  );
  const banner = `==== job tourcount-shard {"a": "it's} ====\n`;
  for (const text of [
    records.map((record) => `${banner}${JSON.stringify(record)}\nDone.\n`).join(""),
    records.map((record, task) => `${task}: ${JSON.stringify(record)}\r\n`).join(""),
    JSON.stringify(records),
    JSON.stringify(sorted, null, 2),
    mixed.join("\n"),
  ]) {
    expect((await mergeShards({ shards: [text] })).count).toBe(9862n);
    await expect(mergeShards({ shards: [text.replace(/"subtotal": ?"/, "$&1")] })).rejects.toThrow(/damaged record/);
  }
});

test("what release 1.0.0 miscounted is never added up", async () => {
  const [shards, journal] = ["shards", "journal"].map((name) => fixture(`format-1/miscounted-${name}.jsonl`));
  const checkpoint = scratch()("journal");
  copyFileSync(journal, checkpoint);
  const count = "count 4x5 --topology torus --open --from e3 --to e2";
  for (const command of [`merge ${shards}`, `${count} --checkpoint ${checkpoint}`, `${count} --plan ${shards}`]) {
    expectRefusal(await run(command), /a plan that tourcount 1.0.0 counts wrongly/);
  }
  expect(readFileSync(checkpoint, "utf8")).toBe(readFileSync(journal, "utf8"));
});

// These files were written by release 1.0.0, and must never be regenerated.
describe.each([
  ["backtrack", { board: "6x6", kind: "open", byStart: true }, 6_637_920n],
  ["frontier", { board: "7x7", kind: "open", distinct: true }, 10_348_478_647n],
])("format 1, %s", (engine, options, count) => {
  const sample = (name) => fixture(`format-1/${engine}-${name}.jsonl`);

  test("old shards merge with a new one that follows their plan", async () => {
    const last = await countShard({ ...options, shard: "2/3", plan: sample("shards") });
    expect((await mergeShards({ files: [sample("shards")], shards: [last] })).count).toBe(count);
  });

  test("an old journal is finished on its own plan", async () => {
    const checkpoint = scratch()("journal");
    copyFileSync(sample("journal"), checkpoint);
    expect(await countTours({ ...options, checkpoint })).toMatchObject({ count, engine });
    const [before, after] = [sample("journal"), checkpoint].map((path) => readFileSync(path, "utf8"));
    expect(after.startsWith(before) && after.length > before.length).toBe(true);
  });
});

test(
  "shares of a slanted plan are runs of its shards, whatever their memory, and one that is stopped goes on",
  LONG,
  async () => {
    const path = scratch();
    const options = { board: "8x9", kind: "closed" };
    const controller = new AbortController();
    const first = { ...options, shard: "0/3", memory: "300M", checkpoint: path("journal") };
    const onProgress = () =>
      readFileSync(first.checkpoint, "utf8").split("\n").length > 4 && controller.abort(new Error("enough"));
    await expect(countShard({ ...first, signal: controller.signal, onProgress })).rejects.toThrow("enough");
    const shards = [
      await countShard(first),
      await countShard({ ...options, shard: "1/3", threads: 1 }),
      await countShard({ ...options, shard: "2/3" }),
    ];
    expect(shards.flatMap(({ covers }) => covers)).toEqual([...shards.flatMap(({ covers }) => covers).keys()]);
    expect((await mergeShards({ shards })).count).toBe(7_112_881_119_092_574n);
  },
);

test("a share that gets no shard says so", async () => {
  const notes = [];
  const options = { board: "5x6", kind: "closed", engine: "frontier", onNote: (note) => notes.push(note) };
  const shares = [await countShard({ ...options, shard: "0/2" }), await countShard({ ...options, shard: "1/2" })];
  expect(shares.map(({ covers }) => covers.length).sort()).toEqual([0, 1]);
  expect(notes).toEqual([expect.stringMatching(/no shard to count/)]);
});
