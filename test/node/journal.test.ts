import { copyFileSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { expect, test } from "vitest";
import { countTours } from "../../src/index.js";
import { expectRefusal, fixture, jsonLines, preloading, run, scratch, start, until } from "../processes.js";
import { LONG } from "../sizes.js";

const textOf = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
const linesIn = (path) => textOf(path).split("\n").length - 1;

test.each([
  ["6x8 --engine backtrack", "55488142", [1, 5, 20, 40]],
  ["8x8 --engine frontier", "13267364410532", [1, 3, 6, 12]],
])("%s survives repeated kill -9, and redoes no shard", LONG, async (problem, count, linesAtKills) => {
  const path = scratch()("journal");
  const command = `count ${problem} --closed --quiet --checkpoint ${path}`;
  for (const lines of linesAtKills) {
    const { child, ended } = start(command);
    const goal = Math.max(lines, linesIn(path) + 1);
    await until(() => linesIn(path) >= goal);
    child.kill("SIGKILL");
    expect((await ended).stdout).toBe("");
  }
  expect((await run(command)).stdout).toBe(`${count}\n`);
  const finished = textOf(path);
  const [header, ...entries] = jsonLines(finished);
  expect(entries).toHaveLength(header.shards);
  expect((await run(command)).stdout).toBe(`${count}\n`);
  expect(textOf(path)).toBe(finished);
});

test("a journal that is torn anywhere, or has a damaged line, still ends on the count", async () => {
  const checkpoint = scratch()("journal");
  const options = { board: "5x6", kind: "open", engine: "backtrack", checkpoint };
  await countTours(options);
  const whole = textOf(checkpoint);
  const torn = [...Array(40).keys()].map((part) => whole.slice(0, (whole.length * part ** 2) / 1600));
  for (const text of [...torn, whole.slice(0, -1), whole.replace('"count":"', '"count":"9')]) {
    writeFileSync(checkpoint, text);
    expect((await countTours(options)).count).toBe(37_568n);
    expect(await countTours(options)).toMatchObject({ count: 37_568n, nodes: 0 });
  }
});

test("a full disk stops the run and keeps what was done", async () => {
  const path = scratch()("journal");
  const command = `count 5x8 --open --engine backtrack --quiet --checkpoint ${path}`;
  const wrapper = ["bash", "-c", 'trap "" XFSZ; ulimit -f 5; exec "$@"', "bash"];
  expectRefusal(await run(command, { wrapper }), /cannot write the journal.*make room/, 3);
  expect(linesIn(path)).toBeGreaterThan(1);
  expect(await run(command)).toMatchObject({ stdout: "36122108\n", stderr: expect.stringMatching(/Resuming/) });
});

test("another problem's journal, or a file that is none, is refused and left untouched", async () => {
  const path = scratch();
  await run(`count 5x6 --closed --engine backtrack --checkpoint ${path("journal")}`);
  writeFileSync(path("notes"), "my notes");
  writeFileSync(path("future"), textOf(path("journal")).replace('"version":3', '"version":7'));
  for (const [flags, name, cause] of [
    ["6x6 --closed", "journal", /another problem.*5x6/],
    ["5x6 --closed --directed", "journal", /another problem/],
    ["5x6 --closed --engine frontier", "journal", /started with --engine backtrack/],
    ["5x6 --closed", "notes", /not a tourcount journal/],
    ["5x6 --closed", "future", /version 7/],
  ]) {
    const before = textOf(path(name));
    expectRefusal(await run(`count ${flags} --checkpoint ${path(name)}`), cause);
    expect(textOf(path(name))).toBe(before);
  }
});

test("a journal in use is refused, and Ctrl-C says how to go on", async () => {
  const path = scratch()("journal");
  const command = `count 7x8 --closed --engine backtrack --threads 1 --checkpoint ${path}`;
  const { child, ended } = start(command);
  await until(() => linesIn(path) > 0);
  expectRefusal(await run(command), new RegExp(`in use by process ${child.pid}`));
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 130, stdout: "", stderr: expect.stringMatching(/same command again/) });
  expect(existsSync(`${path}.lock`)).toBe(false);
});

test("a file that only looks like a journal's lock is left alone", async () => {
  const path = scratch();
  writeFileSync(path("yarn.lock"), "# yarn lockfile v1\n");
  expect((await run(`count 5x6 --closed --quiet --checkpoint ${path("yarn")}`)).stdout).toBe("8\n");
  expect(textOf(path("yarn.lock"))).toBe("# yarn lockfile v1\n");
  expect(readdirSync(path("")).sort()).toEqual(["yarn", "yarn.lock"]);
});

test("where a process cannot be told from a later one with its id, a lock lasts only while it is fresh", async () => {
  const path = scratch()("journal");
  const env = preloading('Object.defineProperty(process, "platform", { value: "darwin" });');
  const command = `count 5x6 --closed --quiet --checkpoint ${path}`;
  writeFileSync(`${path}.lock`, JSON.stringify({ host: hostname(), pid: process.pid, birth: "unknown" }));
  expectRefusal(await run(command, { env }), /in use by process.*journal\.lock/);
  utimesSync(`${path}.lock`, new Date(0), new Date(0));
  expect((await run(command, { env })).stdout).toBe("8\n");
});

test("a journal holds a factor past 2^53 exactly, and one in which 2.0.0 rounded it still opens", async () => {
  const edges = [...Array(26 * 25).keys()].flatMap((index) => {
    const [layer, i, j] = [Math.floor(index / 25), Math.floor(index / 5) % 5, index % 5];
    return layer < 25 === (i !== j) ? [[`${layer}_${i}`, `${(layer + 1) % 26}_${j}`]] : [];
  });
  const path = scratch();
  copyFileSync(fixture("format-2/rounded-journal.jsonl"), path("old"));
  for (const name of ["new", "new", "old"]) {
    const { count } = await countTours({ graph: { edges }, kind: "closed", distinct: true, checkpoint: path(name) });
    expect(count).toBe(214938876528365258171086427979668070898278747905528535610n);
  }
});
