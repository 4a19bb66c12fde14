// The evidence in results/ must go on saying what its page says.

import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { namedGraph } from "../../src/compare/graphs.js";
import { optionsOf } from "../../src/compare/published.js";
import { countTours } from "../../src/index.js";
import { run, scratch } from "../processes.js";

const inResults = (name) => new URL(`../../results/${name}`, import.meta.url);
const page = readFileSync(inResults("new-counts.md"), "utf8");

function copyOf(name) {
  const path = scratch()(name);
  copyFileSync(inResults(`journals/${name}.journal`), path);
  return path;
}

/** A journal that lacked a shard would start counting, and so needs far more memory than this. */
async function totalIn(name, problem, flags = "") {
  const { stdout, stderr } = await run(`count ${problem} --quiet --memory 300M --checkpoint ${copyOf(name)}${flags}`);
  expect(stderr).toMatch(/^Resuming: ([\d,]+) of \1 shards are in the journal\.\n$/);
  return BigInt(stdout);
}

test.each([
  ["closed-9x10", "9x10 --closed"],
  ["open-9x9", "9x9 --open"],
])("both journals of %s add up to the page's count, by routes that differ", async (name, problem) => {
  const count = await totalIn(name, problem);
  expect(page).toContain(count.toLocaleString("en-US"));
  expect(await totalIn(`${name}-again`, problem, ` --unlike ${copyOf(name)}`)).toBe(count);
});

test("the journal of open 8x10 adds up to the published count", async () => {
  expect(await totalIn("open-8x10", "8x10 --open --undirected")).toBe(4214075132802512266572n);
});

test("the journal of closed 10x10 adds up to the page's count, and Burnside's sum divides by 8", async () => {
  const count = await totalIn("closed-10x10", "10x10 --closed");
  const turns = ["half-turn", "quarter-turn", "three-quarter-turn"];
  const mirrors = ["left-right", "top-bottom", "diagonal", "antidiagonal"].map((name) => `${name}-mirror`);
  let sum = count;
  for (const invariant of [...turns, ...mirrors]) {
    const unchanged = (await countTours({ board: "10x10", kind: "closed", invariant })).count;
    expect(page).toContain(` ${unchanged.toLocaleString("en-US")} |`);
    sum += unchanged;
  }
  expect(sum % 8n).toBe(0n);
  for (const stated of [count, sum / 8n]) expect(page).toContain(`**${stated.toLocaleString("en-US")}**`);
  expect(readFileSync(inResults("../README.md"), "utf8")).toContain(count.toLocaleString("en-US"));
});

const squareSums = (last, request) => ({
  graph: { ...namedGraph(`square-sums:${last}`), vertices: range(last + 1).slice(1) },
  ...request,
});

/** The problem of term n, and how many terms are quick, where a b-file's heading is no plain command. */
const SEQUENCES = {
  "closed-long-leapers.txt": [(n) => ({ board: String(4 * n + 2), piece: `${n},${n + 1}`, kind: "closed" }), 5],
  "closed-square-sums.txt": [(n) => squareSums(n, { kind: "closed" }), 45],
  "open-square-sums.txt": [(n) => squareSums(n, { kind: "open", undirected: true }), 40],
};

function sequenceOf(heading) {
  const [, board, flags] = /^# tourcount count (\S+) (--\w+(?: --\w+ \w+)?)$/.exec(heading);
  return [(n) => optionsOf(board.replaceAll("N", n), flags), 3];
}

test.each(readdirSync(inResults("sequences")))("the first terms of %s are what its command counts", async (name) => {
  const [heading, ...lines] = readFileSync(inResults(`sequences/${name}`), "utf8")
    .trim()
    .split("\n");
  const [optionsAt, quick] = SEQUENCES[name] ?? sequenceOf(heading);
  const terms = lines.filter((line) => !line.startsWith("#")).map((line) => line.split(" ").map(BigInt));
  expect(terms.map(([n]) => Number(n))).toEqual(terms.map((_, index) => index + 1));
  expect(page).toContain(`sequences/${name}`);
  for (const [n, term] of terms.slice(0, quick)) expect((await countTours(optionsAt(Number(n)))).count).toBe(term);
});
