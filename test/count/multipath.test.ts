// The multi-path engine and the table of subsets, against the other engines and a plain search.

import fc from "fast-check";
import { expect, test } from "vitest";
import { cycleGraphOf } from "../../src/engine/multipath/cycle-graph.js";
import { MultipathKernel } from "../../src/engine/multipath/kernel.js";
import { countBySubsets } from "../../src/engine/subsets/kernel.js";
import {
  countGraphs,
  countTours,
  findTour,
  formatTour,
  listText,
  listTours,
  sample,
  Workspace,
} from "../../src/index.js";
import { graphs, pathsByEnd } from "../oracle.js";
import { planOf, totalOf } from "../plans.js";
import { LONG, SEEDED } from "../sizes.js";

const range = (length) => [...Array(length).keys()];
const total = (counts) => counts.reduce((sum, count) => sum + count, 0);
const MEMOS = [{}, { memoBytes: 0 }, { memoBytes: 1400 }, { takesForced: false }];

function plainCounts(order, edges) {
  const neighbours = range(order).map((vertex) =>
    edges.filter((edge) => edge.includes(vertex)).map(([a, b]) => a + b - vertex),
  );
  const fromFirst = pathsByEnd(neighbours, [0]);
  return [
    [[], order < 3 ? 0 : total(neighbours[0].map((end) => fromFirst[end])) / 2],
    [[range(order)], total(range(order).flatMap((start) => pathsByEnd(neighbours, [start]))) / Math.min(2, order)],
    [[[0], range(order)], total(fromFirst)],
  ];
}

const kernel = new MultipathKernel();
const workspace = new Workspace();

function expectAll(order, edges, rivals) {
  for (const [ends, expected] of plainCounts(order, edges)) {
    const graph = cycleGraphOf({ order, edges, ends });
    kernel.load(graph);
    for (const switches of MEMOS) {
      kernel.arrange({ order: range(graph.order), rivals }, { bytes: 2 ** 20, ...switches });
      kernel.begin([]);
      while (kernel.run(7) !== "done");
      if (kernel.total !== BigInt(expected)) expect.fail(JSON.stringify({ edges, ends, switches, expected }));
    }
    if (order >= 3) expect(countBySubsets({ order, edges, ends }, workspace)).toBe(BigInt(expected));
  }
}

test("every graph of up to six vertices, with the memo on, off and tiny", LONG, () => {
  for (const order of [1, 2, 3, 4, 5, 6]) {
    const pairs = range(order).flatMap((b) => range(b).map((a) => [a, b]));
    for (const set of range(2 ** pairs.length))
      expectAll(
        order,
        pairs.filter((_, index) => (set >> index) & 1),
        1 + (set % 3),
      );
  }
});

test("random graphs, with the memo on, off and tiny", () =>
  fc.assert(
    fc.property(graphs(10), fc.nat(5), ({ order, edges }, rivals) => expectAll(order, edges.slice(0, 22), 1 + rivals)),
    SEEDED,
  ));

test("the engines agree on sparse graphs that fill many blocks of a key", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 17, max: 70 }),
      fc.array(fc.nat(4), { minLength: 70, maxLength: 70 }),
      fc.constantFrom("open", "closed"),
      async (order, chords, kind) => {
        const edges = range(order).flatMap((vertex) =>
          [1, 2 + chords[vertex]].map((step) => [vertex, (vertex + step) % order]),
        );
        const request = { graph: { edges }, kind };
        const { count } = await countTours({ ...request, engine: "frontier" });
        const plan = await planOf(request, { engine: "multipath" });
        for (const switches of [{}, { memoBytes: 2 ** 17 }]) expect(await totalOf(plan, switches)).toBe(count);
      },
    ),
    { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 20) },
  ));

async function expectAsSwept(options) {
  const { count } = await countTours({ ...options, engine: "frontier" });
  expect(await countTours({ ...options, engine: "multipath" })).toMatchObject({ count, engine: "multipath" });
}

test.each([
  { board: "3x3400", kind: "closed", piece: "wazir" },
  { board: "3x120", kind: "closed" },
  { board: "5x5", kind: "open", piece: "king" },
])("long sums, shards and symmetry: %j", expectAsSwept);

test.each([
  { board: "6x9", kind: "closed" },
  { board: "4x7", kind: "closed", topology: "torus" },
])("so do searches of many shards: %j", LONG, expectAsSwept);

test("a table of subsets holds sums past 2^64", () => {
  const edges = range(22).flatMap((b) => range(b).map((a) => [a, b]));
  const factorial = range(21).reduce((product, factor) => product * BigInt(factor + 1), 1n);
  expect(countBySubsets({ order: 22, edges, ends: [] }, workspace)).toBe(factorial / 2n);
});

test("auto takes each engine where it suits, and refuses what none can count", async () => {
  const engineOf = async (board, piece) => (await planOf({ board, piece, kind: "closed" })).engine;
  expect([await engineOf("5x6"), await engineOf("6x20"), await engineOf("14x14", "3,4")]).toEqual([
    "backtrack",
    "frontier",
    "multipath",
  ]);
  await expect(engineOf("14x14")).rejects.toThrow("try approximate");
});

test("a list of over 64 squares is whole, and in order", () => {
  const tours = [...listTours({ board: "9x12", piece: "giraffe", kind: "closed" })].map(({ tour }) =>
    String.fromCharCode(...tour.map(([row, col]) => 12 * row + col)),
  );
  expect(new Set(tours).size).toBe(8272);
  expect(tours).toEqual(tours.toSorted());
});

test.each([
  { board: "5x6", kind: "open", limit: 3000 },
  { board: "2x3x4", kind: "closed", limit: 9 },
  { board: "#...\n....\n...#\n", piece: "king", limit: 9 },
  {
    graph: {
      edges: [
        ["é", "a b"],
        ["a b", '"'],
        ['"', "é"],
      ],
    },
  },
])("a list as text is its tours one by one: %j", (options) => {
  const tours = [...listTours(options)];
  const textIn = (format) => Buffer.concat([...listText({ ...options, format })]).toString();
  for (const format of ["algebraic", "numbers", "grid"])
    expect(textIn(format)).toBe(
      tours.map((tour) => formatTour(tour, format) + (format === "grid" ? "\n\n" : "\n")).join(""),
    );
  expect(textIn("json")).toBe(tours.map((tour) => `${JSON.stringify(tour)}\n`).join(""));
});

test("a long leaper's tours are drawn evenly", async () => {
  const options = { board: "9x12", piece: "giraffe", kind: "closed" };
  const ranks = new Map([...listTours(options)].map(({ tour }, rank) => [String(tour), rank]));
  const drawn = await sample({ ...options, limit: 1600, seed: 1 });
  const eighths = range(8).map(
    (eighth) => drawn.filter(({ tour }) => Math.floor((8 * ranks.get(String(tour))) / ranks.size) === eighth).length,
  );
  expect(total(eighths)).toBe(1600);
  expect(total(eighths.map((count) => (count - 200) ** 2 / 200))).toBeLessThan(24);
});

test("find settles graphs that have few tours or none", async () => {
  const isCube = (sum) => Math.round(Math.cbrt(sum)) ** 3 === sum;
  const edges = range(474).flatMap((b) => range(b).flatMap((a) => (a > 0 && isCube(a + b) ? [[a, b]] : [])));
  expect((await findTour({ graph: { edges }, kind: "closed" })).outcome).toBe("found");
  expect((await findTour({ board: "12x12", piece: "zebra", kind: "closed" })).outcome).toBe("impossible");
});

test("a stream's results are those of its graphs one by one", async () => {
  const lines = [
    "@",
    "A_",
    "Bw",
    "C~",
    "DQc",
    "D??",
    "IheA@GUAo",
    ":Fa@x^",
    "&DI?AO?",
    "&BP_",
    "ShCHGD@?K?_@?@?C_GGG@??cG?G?GK_?C",
  ];
  for (const options of [{}, { undirected: true, arcs: false }, { kind: "open", from: "0" }]) {
    const results = [];
    await countGraphs({ ...options, graphs: [lines.join("\n")], onResults: (some) => results.push(...some) });
    expect(results.map(({ graph6 }) => graph6)).toEqual(
      lines.flatMap((line) => (options.kind ? [line] : [line, line])),
    );
    for (const { index, graph6, ...result } of results) {
      const { seconds, engine, nodes, threads, ...alone } = await countTours({
        ...options,
        board: `${graph6}\n`,
        graph: "graph6",
        kind: result.kind,
      });
      expect(result).toMatchObject(alone);
      expect(lines[index - 1]).toBe(graph6);
    }
  }
});
