// Whatever a caller says is honoured or refused.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as core from "../../src/core.js";
import * as library from "../../src/index.js";
import { expectRefusal, filesUnder, preloading, run, scratch } from "../processes.js";

const { countTours } = library;
const WITHOUT_OPTIONS = [
  "TourcountError",
  "Workspace",
  "formatTour",
  "heatMap",
  "edgeMap",
  "histogram",
  "readPicture",
  "markedSquare",
  "isRange",
  "graphFormatOf",
];

test.each([library, core].flatMap((api) => Object.entries(api).filter(([name]) => !WITHOUT_OPTIONS.includes(name))))(
  "%s refuses a key that it does not know",
  (name, call) => expect(async () => call({ peice: "king" })).rejects.toThrow(`${name} has no option "peice"`),
);

test.each([
  [{ peice: "king" }, /the nearest is "piece"/],
  [{ convention: "distinct" }, /no option "convention"/],
  [{ distinct: "no" }, /`distinct` must be true or false/],
  [{ board: undefined, graph: { edges: [[1, 2]], directed: true } }, /graph has no option "directed"/],
  [{ board: undefined, graph: { edges: [[1, 2, "c"]] } }, /not a pair/],
  [{ engine: "frontier", pruning: "memo" }, /`pruning` cannot be used/],
  [{ header: true }, /`header` does not apply to a board/],
  [{ kind: undefined }, /`kind` must be one of/],
])("countTours refuses %j", (options, cause) =>
  expect(countTours({ board: "6x6", kind: "closed", ...options })).rejects.toThrow(cause),
);

test("a board never names a file", async () => {
  const file = scratch()("private.txt");
  writeFileSync(file, "secret words\nmore words\nwords secret2\nwords apart\n");
  for (const graph of [undefined, "edges", "adjacency"]) {
    const outcome = await countTours({ board: file, graph, kind: "open" }).catch(String);
    expect(outcome.reason ?? outcome.description ?? outcome).not.toMatch(/secret/);
  }
  expect((await countTours({ file, graph: "edges", kind: "open" })).reason).toMatch(/secret/);
  await expect(core.countTours({ file, kind: "open" })).rejects.toThrow(/needs Node/);
});

test.each([
  "count 5x5 --open --prefix a1,b3 --prefix e5",
  "find 5x5 --piece king --piece wazir",
  "count 5x5 --header --no-header",
])("a flag is not taken twice: %s", async (command) => expectRefusal(await run(command), /is given twice/));

test("no output takes the place of what a command needs", async () => {
  const path = scratch();
  writeFileSync(path("b.txt"), "....\n....\n....\n");
  for (const command of [
    `count ${path("b.txt")} --by-start --svg ${path("./b.txt")}`,
    `count 3x4 --by-start --checkpoint ${path("j")} --svg ${path("j")}`,
    `bench ${path("b.txt")} --svg ${path("b.txt")}`,
    `play ${path("b.txt")} --out ${path("b.txt")}`,
    `merge ${path("b.txt")} --svg ${path("b.txt")}`,
  ])
    expectRefusal(await run(command), /needs that file as it is/);
  expect([readFileSync(path("b.txt"), "utf8"), existsSync(path("j"))]).toEqual(["....\n....\n....\n", false]);
});

test.runIf(existsSync("/dev/full"))("a picture on a full disk is a limit", async () =>
  expect(await run("count 3x4 --by-start --svg /dev/full")).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/disk is full/),
  }),
);

test("a journal clears away its own tables alone", async () => {
  const checkpoint = scratch()("k");
  const [problem, tables] = [{ board: "6x8", kind: "closed", engine: "frontier" }, `${checkpoint}.tables`];
  await library.prepareCount({ ...problem, tables });
  const prepared = filesUnder(tables);
  await countTours({ ...problem, board: "5x6", checkpoint });
  expect([prepared.length > 2, filesUnder(tables)]).toEqual([true, prepared]);
});

test("a stream of graphs takes a journal, and each result names its graph", async () => {
  const command = `count - --graph graph6 --closed --json --checkpoint ${scratch()("journal")}`;
  for (const _ of ["first", "again"]) {
    const { stdout } = await run(command, { input: "C~\nD~{\nC~\n" });
    expect(stdout.trim().split("\n").map(JSON.parse)).toMatchObject([
      { index: 1, graph6: "C~", count: "3" },
      { index: 2, graph6: "D~{", count: "12" },
      { index: 3, graph6: "C~", count: "3" },
    ]);
  }
});

test.each([
  ["a folder that cannot be synced", "fsyncSync", "fs.fstatSync(path).isDirectory()", "EINVAL"],
  ["a lock that goes as it is read", "readFileSync", "/lock$/.test(path) && (fs.rmSync(path), true)", "ENOENT"],
  ["a lock that is stale on NFS", "readFileSync", "/lock$/.test(path) && (fs.rmSync(path), true)", "ESTALE"],
])("%s does not end a count", async (_, call, fails, code) => {
  const journal = scratch()("journal");
  writeFileSync(`${journal}.lock`, "{}");
  const env = preloading(`
    const fs = require("node:fs"), real = fs.${call};
    fs.${call} = (path, ...rest) => {
      if (${fails}) throw Object.assign(new Error(), { code: "${code}" });
      return real(path, ...rest);
    };`);
  expect((await run(`count 5x6 --closed --quiet --checkpoint ${journal}`, { env })).stdout).toBe("8\n");
});

test("bench compares rows that differ only in their labels", async () => {
  const rows = await library.benchmark({ board: "3x7", kind: "open", pruning: ["none", "degree"], timeLimit: 0.1 });
  expect(rows.map(({ symmetry }) => symmetry)).toEqual([false, false]);
});

test("an error carries its option's key, which the command line spells as a flag", async () => {
  await expect(countTours({ board: "5x5", kind: "closed", byStart: true })).rejects.toMatchObject({
    option: "byStart",
    message: expect.stringContaining('`byStart` cannot be used with `kind: "closed"`'),
  });
  expectRefusal(await run("count 5x5 --closed --by-start"), /--by-start cannot be used with --closed/);
});

test("a corner has a name, which follows the board in a range", async () => {
  const corners = { kind: "open", from: "top-left", to: "bottom-right" };
  expect(await countTours({ ...corners, board: "3x8" })).toMatchObject({ from: "a3", to: "h1", count: 15n });
  const { stdout } = await run("count 3x4..8 --step 4 --from top-left --to bottom-right");
  expect(stdout).toMatch(/from top-left to bottom-right .*\n3x4 +1\n3x8 +15\n/);
});
