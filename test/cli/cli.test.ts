import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as library from "../../src/index.js";
import { dyingThreads, expectRefusal, fixture, jsonLines, run, scratch, start, until } from "../processes.js";

describe("count", () => {
  test("it gives both kinds, in words, and a zero has its reason", async () => {
    const { status, stdout } = await run("count 5x5");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^0 closed .*\n.*unequal colours.*\n1,728 open knight's tours of 5x5 \(paths from each end/);
  });

  test("JSON has the promised fields", async () => {
    const [result] = jsonLines((await run("count 5x5 --by-start --json --engine backtrack")).stdout);
    const numbers = { seconds: expect.any(Number), nodes: expect.any(Number), threads: 1 };
    expect(result).toMatchObject({
      board: "5x5",
      kind: "open",
      convention: "directed",
      count: "1728",
      engine: "backtrack",
      ...numbers,
    });
    expect(result.byStart[0]).toEqual(["304", "0", "56", "0", "304"]);
  });

  test.each([
    ["3x9..12 --closed --format bfile", "9 0\n10 16\n11 0\n12 176\n"],
    ["3x10..15 --closed --step 2 --format bfile", "5 16\n6 176\n7 1536\n"],
    ["5x5 --from a1 --quiet", "304\n"],
    ["3x9..10 --closed --quiet", "0\n16\n"],
    [
      "5x5 --from a1 --format csv",
      "board,kind,convention,piece,topology,count,from\n5x5,open,directed,knight,plane,304,a1\n",
    ],
    [
      "3x4..4 --open --piece 1,2 --format csv",
      "board,kind,convention,piece,topology,count\n3x4,open,directed,knight,plane,16\n",
    ],
  ])("%s", async (command, stdout) => expect((await run(`count ${command}`)).stdout).toBe(stdout));

  test("a board on standard input is shown as it was read", async () => {
    const { stdout, stderr } = await run("count -", { input: readFileSync(fixture("boards/spaced-windows.txt")) });
    expect(stdout).toMatch(/\n856 open/);
    expect(stderr).toContain(readFileSync(fixture("boards/dots-and-hashes.txt"), "utf8"));
  });

  test("CSV by start has the total, and a row for each square", async () => {
    const rows = (await run("count 5x5 --by-start --format csv")).stdout.trim().split("\n");
    expect(rows).toHaveLength(27);
    expect([rows[1], rows[14]].map((row) => row.split("plane,")[1])).toEqual(["1728,", "64,c3"]);
  });

  test("a marked square gets a note with its --from", async () => {
    const { stderr } = await run(`count ${fixture("boards/start-marked-xs.txt")} --holes . --open`);
    expect(stderr).toContain("--from d1");
  });

  test("a heat map has every count", async () => {
    const path = scratch()("heat.svg");
    await run(`count 5x5 --by-start --svg ${path}`);
    expect(readFileSync(path, "utf8").match(/>304</g)).toHaveLength(4);
  });

  test("a heat map of large counts has one notation, and rounds", async () => {
    const result = await library.countTours({ board: "2x2", kind: "open", piece: "king", byStart: true });
    const byStart = [
      [1_229n * 10n ** 12n, 9_996n * 10n ** 10n],
      [7n, 10n ** 400n],
    ];
    expect(library.heatMap({ ...result, byStart }).match(/(?<=>)[\d.]+e\d+(?=<)/g)).toEqual([
      "1.23e15",
      "1.00e14",
      "1.00e400",
    ]);
  });

  test("a long second count is announced, and Ctrl-C ends it cleanly", async () => {
    const { child, output, ended } = start("count 7x7 --engine backtrack");
    await until(() => output.stderr.includes("will take about"));
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ status: 130, stdout: expect.stringMatching(/^0 closed[^\n]*\n[^\n]*\n$/) });
  });

  test("tight memory gives the count or status 3", async () => {
    expect((await run("count 8x8 --closed --quiet --memory 200M")).stdout).toBe("13267364410532\n");
    expectRefusal(await run("count 7x40 --open --memory 140M"), /needs about .* raise --memory/, 3);
  });

  test.each(["6x8 --engine backtrack", "8x8"])("a thread that dies fails the run: %s", async (problem) => {
    expectRefusal(await run(`count ${problem} --closed`, { env: dyingThreads() }), /worker thread failed/, 3);
  });
});

test.each([
  ["count 0x5", /no squares/],
  ["count 5x", /not a board size/],
  ["count 5.5x6", /not a board size/],
  ["count nowhere.txt", /neither a board size/],
  ["count 99999999x99999999", /too large/, 3],
  ["count 11x11 --open --memory 1G", /needs about [\d.]+ [TP]B/, 3],
  ["count 4x4x4 --closed", /out of reach/, 3],
  ["count 40x40", /too wide/, 3],
  ["count 9x9 --engine backtrack", /64 at most/, 3],
  ["count 5x5 --threads 0", /--threads/],
  ["count 5x5 --threads many", /--threads.*"many"/],
  ["count 5x5 --memory lots", /--memory/],
  ["count 5x5 --pruning magic", /unknown pruning strategy "magic"/],
  ["count 5x5 --piece dragon", /unknown piece/],
  ["count 5x5 --quiet", /--quiet needs --closed or --open/],
  ["count 5x5 --open --closed", /--closed.*--open/],
  ["count 5x5 --closed --from a1", /--from.*--closed/],
  ["count 5x5 --closed --strict", /--strict.*--closed/],
  ["count 5x5 --prefix a1,b3 --distinct", /--prefix.*--distinct/],
  ["count 3x3 --distinct --topology torus --piece king", /362,880 symmetries/, 3],
  ["count 5x5 --from f9", /f9 is off/],
  ["count 5x5 --open --shard 3/3", /--shard/],
  ["count 3x9..4", /not a range/],
  ["count 5x5 --by-start --svg no/such/folder.svg", /cannot write/],
  ["count 5x5 --colsed", /unknown option/],
  ["count", /board/],
  ["list 200x200", /29,997 at most/, 3],
  ["verify", /no tour/],
  ["warnsdorff 8 --ties last", /--ties/],
  ["census 2x3x4", /flat board/],
])("%s is refused in one line", async (command, cause, status) => expectRefusal(await run(command), cause, status));

test.each([
  ["find 6x6 --closed --json", 0, /"outcome":"found".*"tour":\[\[0,0\],/],
  ["find 2x3x4 --format svg", 0, /^<svg.*<\/svg>\n$/s],
  ["list 3x4 --limit 3 --format svg", 0, /^<svg(?!.*<svg xmlns).*<\/svg>\n$/s],
  ["list 3x4 --limit 1 --format numbers", 0, /^1,7,9,2,8,10,3,5,11,4,6,12\n$/],
  ["find 5x5 --closed", 1, /^Impossible: unequal colours/],
  ["find 60x60 --piece 2,5 --time-limit 1e-6", 3, /^Gave up/],
  [`verify ${fixture("tours/grid-titled.txt")}`, 0, /^valid: .*6x6, closed/],
  [`verify ${fixture("tours/algebraic.txt")} --from a1`, 1, /wrong start/],
  ["census 3x4", 0, /yes.*cannot be reached/s],
  ["warnsdorff 5x5", 0, /succeeds at a rate of 0\.\d+ \(exact\)/],
  ["duel 5x5", 0, /12 of 25/],
  ["duel 4x4 --prefix a1 --json", 0, /"moverWins":true,"move":"(b3|c2)"/],
  ["count 6x6 --closed --estimate", 0, /engine.*shards.*time.*memory/s],
  ["--help", 0, /count.*Examples/s],
  ["count --help", 0, /^(?:.{0,80}\n){15,24}$/],
  ["help count", 0, /--help-all/],
  ["count --help-all", 0, /--columns.*--checkpoint/s],
])("%s", async (command, status, stdout) =>
  expect(await run(command)).toMatchObject({ status, stdout: expect.stringMatching(stdout) }),
);

test("list prints 1,728 lines that verify accepts", async () => {
  const { stdout } = await run("list 5x5 --open");
  expect(new Set(stdout.trim().split("\n")).size).toBe(1728);
  expect(await run("verify", { input: stdout })).toMatchObject({
    status: 0,
    stderr: "1,728 tours: 1,728 valid, 0 not.\n",
  });
});

test("a closed pipe ends the run quietly", async () => {
  const { child, output, ended } = start("list 7x7");
  await until(() => output.stdout);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

test("count's short help names only flags that it has", async () => {
  const [short, full] = await Promise.all(
    ["--help", "--help-all"].map(async (flag) => (await run(`count ${flag}`)).stdout.match(/--[\w-]+/g)),
  );
  expect(full).toEqual(expect.arrayContaining(short));
});

test("the exports are those that were promised", () => expect(Object.keys(library).sort()).toMatchSnapshot());

test("constraints as they are typed: repeated, and from a file that no picture may overwrite", async () => {
  const path = scratch()("clues.txt");
  writeFileSync(path, " 1  .  3  .\n .  .  .  .\n .  . 11  .\n .  .  .  .\n");
  const puzzle = `4x4 --piece wazir --open --clues ${path}`;
  expect((await run(`count ${puzzle} --quiet`)).stdout).toBe("3\n");
  expectRefusal(await run(`count ${puzzle} --by-edge --svg ${path}`), /needs that file/);
  const { stdout } = await run(
    "count 6x6 --closed --through a1,b3,c5 --through c1,e2 --without d4,e6 --by-edge --json",
  );
  const { through, without, count, byEdge } = JSON.parse(stdout);
  expect([through, without]).toEqual([
    [
      ["a1", "b3", "c5"],
      ["c1", "e2"],
    ],
    [["d4", "e6"]],
  ]);
  expect(byEdge).toContainEqual({ from: "c5", to: "b3", count });
  expect(byEdge).toContainEqual({ from: "e6", to: "d4", count: "0" });
});
