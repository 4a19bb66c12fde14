// One reader serves a board's picture and a grid of clues, so what one may look like, so may the other.

import { expect, test } from "vitest";
import { countTours, readPicture } from "../../src/index.js";
import { expectRefusal, fixture, run } from "../processes.js";

const wazir = { piece: "wazir", kind: "open" };
const lines = (rows, gap) => `${rows.map((row) => row.join(gap)).join("\n")}\n`;

const WAYS = {
  spaced: (rows) => lines(rows, " "),
  "with a title": (rows) => `Level 1\n\n${lines(rows, " ")}`,
  "under its sizes": (rows) => `3 4\n${lines(rows, "\t")}`,
  "with trailing commas": (rows) => `Puzzle of the day,,,\n${lines(rows, ",").replaceAll("\n", ",\n")}`,
  "in quotes, with Windows' line ends": (rows) => lines(rows, '";"').replace(/^.+$/gm, '"$&"\r'),
  "as JSON": (rows) =>
    JSON.stringify(
      rows.map((row) => row.map(String)),
      null,
      2,
    ),
  "with labels": (rows) =>
    `  a b c d\n${lines(
      rows.map((row, index) => [3 - index, ...row]),
      " ",
    )}`,
  "in a box": (rows) => rows.map((row) => `+---+---+---+---+\n| ${row.join(" | ")} |\n`).join(""),
  unspaced: (rows) => lines(rows, ""),
};

test.each(Object.entries(WAYS))("a grid %s is read as a board and as clues", async (_, print) => {
  expect(readPicture(print(["*000", "0000", "000*"].map((row) => [...row])), "*")).toBe("#...\n....\n...#\n");
  const clues = print(["*??1", "????", "?7??"].map((row) => [...row]));
  const result = await countTours({ ...wazir, board: "3x4", clues, holes: "*" });
  expect([result.holes, result.clues]).toEqual([["a3"], { d3: 1, b1: 7 }]);
});

test.each([
  ["clues-size-line.txt", ""],
  ["clues-titled.csv", ""],
  ["clues-dot-holes.txt", " --holes ."],
  ["clues-star-holes.csv", " --holes *"],
])("%s has two solutions, and only open tours are counted", async (name, flags) =>
  expect((await run(`count 4x4 --clues ${fixture(`inputs/${name}`)} --piece wazir --quiet${flags}`)).stdout).toBe(
    "2\n",
  ),
);

test.each([
  ["1 2 3 4\n. . . .\n. . . .\n", 4],
  [",,,\n,,1,\n,,,\n", 1],
  ["1,,,,\n,,,,\n,,,12,\n", 2],
  [" 1     3\n         12\n 9\n", 4],
])("the clues %j are all read", async (clues, count) =>
  expect(Object.keys((await countTours({ ...wazir, board: "3x4", clues })).clues)).toHaveLength(count),
);

test.each([
  [{ clues: ",1,,,\n,,,,\n,,,2,\n" }, /is 3x5, but the board is 3x4/],
  [{ clues: "4 4\n1...\n....\n....\n" }, /line 1 gives the size 4x4/],
  [{ clues: "1...\n....\n....\n", holes: "*" }, /not in the grid/],
  [{ clues: "1_..\n....\n....\n" }, /`holes`/],
  [{ clues: "a1=1,b2=5", pruning: "none" }, /`pruning` cannot be used with `clues`/],
])("%j is refused by its cause", (options, cause) =>
  expect(countTours({ ...wazir, board: "3x4", ...options })).rejects.toThrow(cause),
);

test.each([
  ["coded-ends.txt", "1"],
  ["coded-ends.json", "-1"],
])("the codes in %s are the ends that are named", async (name, holes) => {
  const options = { ...wazir, file: fixture(`inputs/${name}`), holes };
  expect((await countTours({ ...options, from: "a4", to: "b1" })).count).toBe(5n);
  await expect(countTours({ ...options, from: "a4" })).rejects.toThrow('add `to: "b1"`;');
  await expect(countTours({ ...options, from: "a3", to: "b1" })).rejects.toThrow(/numbers on its squares/);
});

test("numbers that may be codes or clues get both readings, and each can be followed", async () => {
  const input = "[[1,0,0,0],[0,0,0,0],[0,0,2,-1]]";
  const refusal = await run("count - --piece wazir --holes=-1", { input });
  expectRefusal(refusal, /add --from a3 --to c1;.*give 3x4 as the board and the file as --clues/);
  expect((await run("count - --piece wazir --holes=-1 --from a3 --to c1 --quiet", { input })).stdout).toBe("2\n");
  expect((await run("count 3x4 --piece wazir --holes=-1 --clues - --quiet", { input })).stdout).toBe("0\n");
});
