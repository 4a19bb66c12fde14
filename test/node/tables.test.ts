import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { countRange, countTours, estimateCount, prepareCount } from "../../src/index.js";
import { planOf, totalOf } from "../plans.js";
import { expectRefusal, filesUnder, fullDisks, run, scratch, start, until } from "../processes.js";
import { LONG } from "../sizes.js";

const SEVEN_BY_EIGHT = { board: "7x8", kind: "closed" };
const COUNT = 34_524_432_316n;

const latestRound = (folder) =>
  Math.max(
    0,
    ...filesUnder(folder, /\d\.json$/)
      .map((path) => Number(/-(\d+)\.json$/.exec(path)?.[1] ?? 0))
      .filter((round) => round < 1e4),
  );

test.each([
  { board: "6x7", kind: "open", from: "a1" },
  { board: "6x6", kind: "closed", distinct: true },
  { board: "5x30", kind: "open" },
  { board: "3x700", kind: "closed" },
])("tables on disk change no count, and are used again: %j", async (options) => {
  const tables = scratch()("tables");
  const { count } = await countTours(options);
  expect((await countTours({ ...options, engine: "frontier", tables })).count).toBe(count);
  const parcels = filesUnder(tables, /parcel$/);
  expect((await countTours({ ...options, engine: "frontier", tables })).count).toBe(count);
  expect(parcels).not.toEqual([]);
  expect(filesUnder(tables, /parcel$/)).toEqual(parcels);
});

test("shares use what --prepare built, even two at once in a folder where nothing is", LONG, async () => {
  const path = scratch();
  const count = (flags) => run(`count 6x10 --open --undirected ${flags}`);
  expect((await count(`--tables ${path("one")} --prepare`)).stdout).toMatch(/^Prepared [\d.]+ MB of tables/);
  const prepared = filesUnder(path("one"));
  for (const folder of ["one", "two"]) {
    const shares = await Promise.all(
      [0, 1].map((share) => count(`--tables ${path(folder)} --shard ${share}/2 --threads 1`)),
    );
    const input = shares.map(({ stdout }) => stdout).join("");
    expect((await run("merge - --quiet", { input })).stdout).toBe("143827657320448\n");
  }
  expect(filesUnder(path("one"))).toEqual(prepared);
});

describe("a table that is harmed is built again, and files beside it are left alone", () => {
  const flip = (path, share) => {
    const bytes = readFileSync(path);
    for (let at = Math.floor(bytes.length * share); at < bytes.length * (share + 0.2); at += 97) bytes[at] ^= 4;
    writeFileSync(path, bytes);
  };
  test.each([
    ["flipped bits", (parcel) => flip(parcel, 0.4)],
    ["a flipped header", (parcel) => flip(parcel, 0)],
    ["a torn parcel", (parcel) => truncateSync(parcel, statSync(parcel).size >> 1)],
    ["a lost parcel", (parcel) => rmSync(parcel)],
    ["a parcel in another's place", (parcel, _, other) => writeFileSync(parcel, readFileSync(other))],
    ["a torn manifest", (_, manifest) => truncateSync(manifest, 100)],
    [
      "an edited manifest",
      (_, manifest) => writeFileSync(manifest, readFileSync(manifest, "utf8").replace(/\[\d+,\d+\],/, "")),
    ],
  ])("%s", async (_, harm) => {
    const tables = scratch()("tables");
    await prepareCount({ ...SEVEN_BY_EIGHT, tables });
    const parcels = filesUnder(tables, /parcel$/).sort((a, b) => statSync(b).size - statSync(a).size);
    const notes = join(parcels[0], "../notes.parcel");
    writeFileSync(notes, "mine");
    harm(parcels[0], filesUnder(tables, /lower-\d+\.json$/)[0], parcels[1]);
    const said = [];
    expect((await countTours({ ...SEVEN_BY_EIGHT, tables, onNote: (note) => said.push(note) })).count).toBe(COUNT);
    expect(said.join()).toMatch(/damaged or from another version, and is built again/);
    expect(readFileSync(notes, "utf8")).toBe("mine");
  });
});

test.each([
  ["6x80", ""],
  ["6x50..52", "--format bfile"],
])("%s goes on from its trunk after kill -9, and then clears its tables away", LONG, async (board, flags) => {
  const journal = scratch()("journal");
  const command = `count ${board} --closed ${flags || "--quiet"}`;
  mkdirSync(`${journal}.tables`);
  writeFileSync(`${journal}.tables/notes`, "mine");
  for (const round of [40, 60]) {
    const { child, ended } = start(`${command} --checkpoint ${journal}`);
    await until(() => latestRound(`${journal}.tables`) >= round);
    child.kill("SIGKILL");
    await ended;
  }
  const [resumed, plain] = await Promise.all([run(`${command} --checkpoint ${journal}`), run(command)]);
  expect(resumed).toMatchObject({
    stdout: plain.stdout,
    stderr: expect.stringMatching(/the tables are at step ([6-9]|1\d)\d/),
  });
  expect(readdirSync(`${journal}.tables`)).toEqual(["notes"]);
  expect((await run(`${command} --checkpoint ${journal}`)).stdout).toBe(plain.stdout);
});

test("a range that was begun board by board goes on so, though one sweep would suit it", async () => {
  const journal = scratch()("journal");
  const command = `count 5x4..7 --open --from a1 --format bfile --checkpoint ${journal}`;
  const { stdout } = await run(`${command} --engine backtrack`);
  const stored = readFileSync(journal, "utf8");
  expect(await run(command)).toMatchObject({ stdout, stderr: expect.stringMatching(/Resuming/) });
  expect(readFileSync(journal, "utf8")).toBe(stored);
});

test("a range that is counted board by board has one journal", async () => {
  const checkpoint = scratch()("journal");
  const options = { board: "3..5", kind: "open", engine: "backtrack", checkpoint };
  expect((await countRange(options)).map(({ count }) => count)).toEqual([0n, 0n, 1728n]);
  expect((await countRange(options)).at(-1)).toMatchObject({ count: 1728n, nodes: 0 });
  await expect(countRange({ ...options, board: "3..6" })).rejects.toThrow(/another range/);
  await expect(countTours({ ...options, board: "5" })).rejects.toThrow(/not a tourcount journal of one board/);
  expect(existsSync(`${checkpoint}.tables`)).toBe(false);
});

test("a full disk stops with status 3, and the same command goes on", LONG, async () => {
  const command = `count 8x8 --closed --quiet --tables ${scratch()("tables")}`;
  const wrapper = ["bash", "-c", 'trap "" XFSZ; ulimit -f 500; exec "$@"', "bash"];
  expectRefusal(await run(command, { wrapper }), /cannot keep tables.*make room/, 3);
  expect(await run(command)).toMatchObject({ stdout: "13267364410532\n", stderr: expect.stringMatching(/Resuming/) });
});

test("too little disk is refused at the start, and too little memory suggests the disk", LONG, async () => {
  const env = fullDisks();
  expectRefusal(
    await run(`count 8x8 --closed --tables ${scratch()("tables")}`, { env }),
    /needs about .* of disk.*4 KB free/,
    3,
  );
  expectRefusal(await run("count 9x10 --closed --memory 200M"), /needs about .* --tables DIR/, 3);
  const estimate = await estimateCount({ board: "9x10", kind: "closed", memory: "200M", timeLimit: 3 });
  expect(estimate.refusal).toMatch(/`tables: DIR`/);
  expect(estimate.diskBytes).toBeGreaterThan(2 ** 30);
});

test.each([false, true])("a key that is too large for a kernel is swept in pieces; on disk: %s", async (isOnDisk) => {
  const plan = await planOf({ board: "6x16", kind: "closed" });
  const tables = isOnDisk ? scratch()("tables") : undefined;
  const total = await totalOf(plan, { mostKernelBytes: 9 * 2 ** 20 }, { tables });
  expect(total).toBe((await countTours({ board: "6x16", kind: "closed" })).count);
});

test("a trunk that outgrows the memory goes to a temporary folder, or is refused where there is none", async () => {
  const folder = scratch()("");
  const command = "count 7x12 --closed --quiet --threads 1 --memory 128M";
  const { stdout, stderr } = await run(command, { env: { TMPDIR: folder } });
  expect([stdout, filesUnder(folder)]).toEqual([(await run("count 7x12 --closed --quiet")).stdout, []]);
  expect(stderr).toMatch(/outgrow the memory/);
  expectRefusal(await run(command, { env: fullDisks() }), /raise --memory.*--tables DIR/, 3);
});

test.each(["SIGKILL", "SIGHUP"])("temporary tables have no name, so %s leaves none behind", async (signal) => {
  const folder = scratch()("");
  const { child, output, ended } = start("count 7x40 --closed --threads 1 --memory 128M", { env: { TMPDIR: folder } });
  await until(() => /outgrow the memory/.test(output.stderr));
  if (process.platform === "linux")
    await until(() =>
      readdirSync(`/proc/${child.pid}/fd`).some((name) =>
        targetOf(`/proc/${child.pid}/fd/${name}`).endsWith("(deleted)"),
      ),
    );
  child.kill(signal);
  await ended;
  expect(filesUnder(folder)).toEqual([]);
});

function targetOf(link) {
  try {
    return readlinkSync(link);
  } catch {
    return "";
  }
}
