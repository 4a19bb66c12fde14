// Files that a careless reader would misread. Each is read rightly, or refused with the flag that settles it.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { countTours } from "../../src/index.js";
import { expectRefusal, fixture, run } from "../processes.js";

const closed = (graph, more = {}) => ({ kind: "closed", graph, ...more });
const wazir = (holes) => ({ kind: "open", piece: "wazir", holes });

test.each([
  ...[
    "quoted-hash.csv",
    "quoted-lines.csv",
    "titled.csv",
    "superscripts.csv",
    "showg-edges.txt",
    "python-pairs.txt",
    "json-pairs.txt",
    "snap.txt",
  ].map((name) => [name, closed("edges"), 18n]),
  ...[
    "market.mtx",
    "one-line.edges",
    "coordinates.edges",
    "numbered-rows.edges",
    "braces.edges",
    "tabbed-weights.edges",
  ].map((name) => [name, closed(), 18n]),
  ["showg-lists.txt", closed("adjacency"), 18n],
  ["ring.metis", closed(), 1n],
  ["matrix.txt", closed("matrix"), 18n],
  ["matrix-unspaced.txt", closed("matrix"), 18n],
  ["size-line.txt", wazir("1"), 152n],
  ["json-grid.txt", wazir("1"), 152n],
  ["wide-cells.txt", wazir("-1"), 152n],
])("%s is read", async (name, options, count) =>
  expect((await countTours({ ...options, file: fixture(`inputs/${name}`) })).count).toBe(count),
);

test.each([
  ["later-neighbours.txt", closed("adjacency"), /`labels: false`/, { labels: false }, 60n],
  ["metis-as-edges.txt", closed("edges"), /line 1.*`graph: "metis"`/, { graph: "metis" }, 1n],
  ["odd-header.edges", closed(), /line 1.*`header`/, { header: true }, 18n],
  ["matrix-as-lists.txt", closed("adjacency"), /`graph: "matrix"`/, { graph: "matrix" }, 18n],
  ["some-both-ways.edges", closed(), /`arcs: false`/, { arcs: false }, 18n],
  ["cut-short.hcp", closed(), /line 8.*whole/],
  ["two-graphs.hcp", closed(), /line 13/],
  ["clues-as-board.txt", wazir("#"), /clues/],
])("%s is refused by its cause", async (name, options, cause, settled, count) => {
  const file = fixture(`inputs/${name}`);
  await expect(countTours({ ...options, file })).rejects.toThrow(cause);
  if (settled) expect((await countTours({ ...options, ...settled, file })).count).toBe(count);
});

test("what is dropped is said once", async () => {
  const input = `${readFileSync(fixture("inputs/tabbed-weights.edges"))}Ash Birch\t1\n`;
  expect((await run("count - --graph edges --json", { input })).stderr).toBe(
    "Dropped from the graph: weights or other columns and doubled edges.\n",
  );
});

test("control characters in a name are printed as escapes, which are read back", async () => {
  const input = "a\x1b[2J b\nb c\x9b\nc\x9b a\x1b[2J\n";
  for (const command of ["count - --by-start", "list -", "find - --json"]) {
    const { stdout, status } = await run(`${command} --graph edges`, { input });
    expect([status, /[^\P{Cc}\n]/u.test(stdout), stdout.includes("\\u001b")]).toEqual([0, false, true]);
  }
  expect((await run("count - --graph edges --from c\\u009b --quiet", { input })).stdout).toBe("2\n");
});

test("a huge graph is refused for its size, or for the memory to read it", async () => {
  const input = Array.from({ length: 400_000 }, (_, vertex) => `${vertex} ${(vertex + 1) % 400_000}`).join("\n");
  expectRefusal(await run("count - --graph edges --closed", { input }), /over 100,000 vertices/, 3);
  expectRefusal(await run("count - --graph edges --closed --memory 128M", { input }), /reading the graph needs/, 3);
});

test("one-way.edges has one cycle along its arcs", async () =>
  expect((await countTours({ ...closed(), arcs: true, file: fixture("inputs/one-way.edges") })).count).toBe(1n));
