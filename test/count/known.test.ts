// Counts that were published, or computed by an independent program.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { optionsOf, publishedRows } from "../../src/compare/published.js";
import { countRange, countTours } from "../../src/index.js";
import { fixture } from "../processes.js";
import { LONG } from "../sizes.js";

const published = (board, flags) => publishedRows().find((row) => row.board === board && row.flags === flags).published;

describe.each(["backtrack", "frontier"])("the %s engine", (engine) => {
  test.each([
    ["5x5", "--open", 1728n],
    ["6x6", "--open", 6_637_920n],
    ["3x16", "--open", 17_273_760n],
    ["3x10", "--closed", 16n],
    ["3x12", "--closed", 176n],
    ["5x6", "--closed", 8n],
    ["6x6", "--closed", 9862n],
    ["6x7", "--closed", 1_067_638n],
    ["6x6", "--closed --directed", 19_724n],
    ["5x6", "--closed --distinct", 3n],
    ["6x6", "--closed --distinct", 1245n],
    ["5x6", "--open --undirected", 18_784n],
    ["1x1", "--open", 1n],
    ...["1x1", "3x4", "3x6", "3x8", "4x6", "5x5"].map((board) => [board, "--closed", 0n]),
  ])("%s %s, also transposed and without symmetry", async (board, flags, count) => {
    const transposed = board.split("x").reverse().join("x");
    expect((await countTours({ ...optionsOf(board, flags), engine })).count).toBe(count);
    expect((await countTours({ ...optionsOf(transposed, flags), engine, symmetry: false, threads: 1 })).count).toBe(
      count,
    );
  });

  test("closed 6x8", async () =>
    expect((await countTours({ board: "6x8", kind: "closed", engine })).count).toBe(55_488_142n));

  const computed = readFileSync(fixture("computed.tsv"), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));
  const inReach = computed.filter(([, , count]) => engine === "frontier" || count.length < 9);
  test.each(inReach)("%s %s = %s", async (board, flags, count) => {
    expect((await countTours({ ...optionsOf(board, flags), engine })).count).toBe(BigInt(count));
  });

  test("5x5 by start", async () => {
    const { byStart } = await countTours({ board: "5x5", kind: "open", byStart: true, engine });
    expect(byStart.map(String)).toEqual([
      "304,0,56,0,304",
      "0,56,0,56,0",
      "56,0,64,0,56",
      "0,56,0,56,0",
      "304,0,56,0,304",
    ]);
  });
});

test.each([
  ...["3x46", "5x20", "5x40", "6x18", "7x8", "8x8"].map((board) => [board, "--closed"]),
  ...["4x24", "5x18", "6x10"].map((board) => [board, "--open --undirected"]),
  ["7x7", "--open"],
  ["8x8", "--closed --piece king"],
])("%s %s is as published", async (board, flags) => {
  expect((await countTours(optionsOf(board, flags))).count).toBe(published(board, flags));
});

test("distinct closed tours of 6x6, by their symmetry", async () => {
  const { bySymmetry } = await countTours({ board: "6x6", kind: "closed", distinct: true });
  expect(bySymmetry).toMatchObject({ none: 1223n, halfTurn: 17n, quarterTurn: 5n, mirror: 0n });
});

test("distinct closed tours of the chessboard", LONG, async () => {
  const { count, fixedBy } = await countTours({ board: "8x8", kind: "closed", distinct: true });
  expect([count, fixedBy.halfTurn]).toEqual([1_658_420_855_433n, 2_432_932n]);
});

test.each([
  ["3x1..46", "--closed"],
  ["5x1..20", "--closed"],
  ["3x1..28", "--open"],
  ["4x1..24", "--open --undirected"],
  ["3x4..20", "--closed --distinct"],
  ["2..6", "--closed --piece king"],
])("the range %s %s is as published", async (boards, flags) => {
  const counts = new Map((await countRange(optionsOf(boards, flags))).map(({ board, count }) => [board, count]));
  const rows = publishedRows().filter((row) => row.flags === flags && counts.has(row.board));
  expect(rows.length).toBeGreaterThan(4);
  expect(rows.map(({ board }) => counts.get(board))).toEqual(rows.map((row) => row.published));
});
