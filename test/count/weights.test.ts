// Counts by weight: against a plain search, the plainest route through the kernel, and the counts that have no weights.

import fc from "fast-check";
import { expect, test } from "vitest";
import { bigSum, pairsOf, range } from "../../src/base/lists.js";
import { optionsOf } from "../../src/compare/published.js";
import {
  countShard,
  countTours,
  findTour,
  listBestTours,
  listText,
  listTours,
  mergeShards,
  sample,
  verifyTour,
} from "../../src/index.js";
import { resultOfPlan } from "../../src/run/result.js";
import { MOTIONS, SMALL_BOARDS } from "../constraints.js";
import { planOf, totalsOf } from "../plans.js";
import { LONG, SEEDED } from "../sizes.js";
import { distributionOf, isFlat, scalesOf, weighingOf, weighings } from "../weights.js";

const ENGINES = ["auto", "frontier", "multipath", "subsets", "backtrack"];

const holds = (check, times = 1) =>
  fc.assert(
    fc.asyncProperty(weighings, (weighing) =>
      check(weighing).catch((error) => {
        throw new Error(`${JSON.stringify(weighing.options)}: ${error.stack}`);
      }),
    ),
    {
      ...SEEDED,
      numRuns: Math.ceil(times * SEEDED.numRuns),
      endOnFailure: true,
      reporter: ({ failed, errorInstance }) => expect(failed && errorInstance).toBe(false),
    },
  );

const keptBy = (rows, extreme) => (extreme === "least" ? rows.slice(0, 1) : extreme ? rows.slice(-1) : rows);

async function expectDistributions({ options, weights }, engines) {
  for (const extreme of [undefined, "least", "most"]) {
    const rows = keptBy(distributionOf(weights), extreme);
    for (const engine of engines) {
      const request = { ...options, ...(extreme && { [extreme]: true }), engine };
      const result = await countTours(request).catch((error) => {
        // An engine may decline, but some engine must serve.
        expect([engine === "auto", error.message]).toEqual([false, expect.stringContaining("`engine: ")]);
      });
      if (result)
        expect([result.count, result.byWeight], JSON.stringify(request)).toEqual([
          bigSum(rows.map(({ count }) => count)),
          rows,
        ]);
    }
  }
}

test("every engine agrees with a plain search, or declines", () =>
  holds((own) => expectDistributions(own, ENGINES), 2));

test("in shards, with a check, and with no symmetry", () =>
  holds(async ({ options, weights }) => {
    for (const extreme of [undefined, "most"]) {
      const request = { ...options, ...(extreme && { [extreme]: true }) };
      const rows = keptBy(distributionOf(weights), extreme);
      const shards = await Promise.all(range(3).map((share) => countShard({ ...request, shard: `${share}/3` })));
      expect((await mergeShards({ shards: shards })).byWeight).toEqual(rows);
      expect((await countTours({ ...request, symmetry: false, check: true })).byWeight).toEqual(rows);
    }
  }));

test("in each convention", () =>
  holds(async ({ options, weights, setting, ask }) => {
    if (ask.prefix || ask.clues || ask.to !== undefined || setting.arcs || setting.names.length === 1) return;
    const [convention, scaled] =
      ask.kind === "closed" ? ["directed", (count) => 2n * count] : ["undirected", (count) => count / 2n];
    expect((await countTours({ ...options, [convention]: true })).byWeight).toEqual(
      distributionOf(weights).map(({ weight, count }) => ({ weight, count: scaled(count) })),
    );
  }));

test("list, find and sample give the best tours, and verify weighs any", () =>
  holds(async ({ options, tours, weights, setting }) => {
    for (const [extreme, pick] of [
      ["least", Math.min],
      ["most", Math.max],
    ]) {
      const request = { ...options, [extreme]: true };
      const best = pick(...weights);
      const expected = tours
        .filter((_, index) => weights[index] === best)
        .map((path) => path.map((vertex) => setting.places[vertex]));
      const lines = Buffer.concat([...listText({ ...request, format: "json" })])
        .toString()
        .split("\n");
      const parsed = lines.slice(0, -1).map((line) => JSON.parse(line));
      for (const listed of [await listBestTours(request), [...listTours(request)], parsed])
        expect(listed.map(({ tour, tourWeight }) => [tour, tourWeight])).toEqual(expected.map((tour) => [tour, best]));
      const found = await findTour(request);
      expect([found.outcome, found.tourWeight]).toEqual(tours.length > 0 ? ["found", best] : ["impossible", undefined]);
      const limit = expected.length <= 12 ? 25 * expected.length + 1 : 10;
      const drawn = new Set((await sample({ ...request, limit, seed: 1 })).map(({ tour }) => String(tour)));
      expect(expected.map(String)).toEqual(expect.arrayContaining([...drawn]));
      if (expected.length <= 12) expect(drawn.size).toBe(expected.length);
    }
    for (const [index, path] of tours.slice(0, 3).entries()) {
      const tour = path.map((vertex) => setting.names[vertex]).join(" ");
      expect(verifyTour({ ...options, tour }).tourWeight, tour).toBe(weights[index]);
    }
  }));

test.each(SMALL_BOARDS.filter(isFlat).map((setting) => [setting.options, setting]))(
  "every weight, symmetry and start of %j",
  LONG,
  async (_, setting) => {
    const asks = [
      ...["open", "closed"].flatMap((kind) => [
        { kind },
        ...Object.keys(MOTIONS)
          .slice(1, 7)
          .map((invariant) => ({ kind, invariant })),
      ]),
      { kind: "open", strict: true },
      ...setting.names.slice(0, 3).map((_, start) => ({ kind: "open", prefix: [start] })),
    ];
    for (const scale of scalesOf(setting).slice(0, 7))
      for (const ask of asks)
        await expectDistributions(weighingOf(setting, ask, scale), [ask.invariant ? "auto" : "frontier"]);
  },
);

const requestOf = (line, weight) => ({ ...optionsOf(line.split(" ")[0], line), weight });
const rowsOf = async (plan, switches) => resultOfPlan(plan, await totalsOf(plan, switches), {}).byWeight;

test.each([
  ["6x7 --closed", "angle:90"],
  ["6x7 --closed", "step:1,2"],
  ["5x7 --open", "angle:180"],
  ["4x14 --closed --piece king", "turns"],
  ["5x5 --open --piece king", "angle:45"],
  ["6x16 --closed --piece wazir", "turns"],
  ["8x8 --open --piece wazir", "turns"],
  ["3x40 --closed", "angle:143"],
])(
  "the kernel's quick joins agree with its plainest, and with the count that has no weights: %s by %s",
  async (line, weight) => {
    const request = requestOf(line, weight);
    const plan = await planOf(request, { engine: "frontier" });
    const rows = await rowsOf(plan, { build: "checked" });
    expect(rows).toEqual(await rowsOf(plan, { plain: true }));
    expect(bigSum(rows.map(({ count }) => count))).toBe((await countTours({ ...request, weight: undefined })).count);
    for (const extreme of ["least", "most"]) {
      expect((await countTours({ ...request, [extreme]: true })).byWeight).toEqual(keptBy(rows, extreme));
      const [{ tourWeight }] = await sample({ ...request, [extreme]: true, seed: 1 });
      expect(tourWeight).toBe(keptBy(rows, extreme)[0].weight);
    }
  },
);

test.each([
  ["7x8 --closed", "angle:90"],
  ["6x10 --closed", "angle:180"],
])("joins of large blocks agree in two sweep orders: %s by %s", LONG, async (line, weight) => {
  const { count } = await countTours({ ...requestOf(line, weight), check: true });
  expect(count).toBe((await countTours(requestOf(line))).count);
});

test("the whirling tours of 10x10 have the coils that results/new-counts.md states", async () =>
  expect((await countTours(optionsOf("coils:10,10", "--closed --arcs --weight given"))).byWeight).toEqual(
    [226436n, 5196504n, 72217878n].map((count, index) => ({ weight: 7 + index, count })),
  ));

test("memory that cuts the tables changes no count", async () => {
  const plan = await planOf(requestOf("6x7 --open", "angle:90"), { engine: "frontier" });
  expect(await rowsOf(plan, { mostKernelBytes: 10e6, mostSmallBytes: 1e4 })).toEqual(await rowsOf(plan));
});

test.each(["6x8 --closed", "5x7 --open", "8x8 --closed --piece king"])(
  "the mean agrees with the counts by edge: %s",
  async (line) => {
    const step = line.includes("king") ? [1, 1] : [1, 2];
    const { byWeight } = await countTours(requestOf(line, `step:${step}`));
    const { byEdge } = await countTours({ ...requestOf(line), byEdge: true });
    const isStep = ({ from, to }) =>
      [1, -1].some(
        (way) => way * (from[1] - to[1]) === step[0] && way * (to.charCodeAt(0) - from.charCodeAt(0)) === step[1],
      );
    expect(bigSum(byWeight.map(({ weight, count }) => BigInt(weight) * count))).toBe(
      bigSum(byEdge.filter(isStep).map(({ count }) => count)),
    );
  },
);

test.each([false, true])("the table of subsets agrees with a sweep on complete graphs, with arcs: %s", async (arcs) => {
  for (const [order, spread] of [
    [7, 2],
    [9, 3],
    [10, 5000],
    [10, 1e12],
  ]) {
    const weights = fc.sample(fc.noBias(fc.integer({ min: -spread, max: spread })), {
      seed: order,
      numRuns: order ** 2,
    });
    const pairs = pairsOf(range(order)).flatMap(([a, b]) =>
      arcs
        ? [
            [a, b],
            [b, a],
          ]
        : [[a, b]],
    );
    const graph = { arcs, edges: pairs.map(([a, b]) => [a, b, weights[a * order + b]]) };
    for (const ask of [
      { kind: "closed", least: true },
      { kind: "open", most: true },
      { kind: "open", from: "2", least: true },
    ]) {
      const [table, sweep] = await Promise.all(
        ["subsets", "frontier"].map((engine) => countTours({ graph, ...ask, weight: "given", engine })),
      );
      expect(table.byWeight).toEqual(sweep.byWeight);
    }
  }
});

test.each([
  [{ weight: "length" }, "must be given, step:DR,DC, angle:DEG or turns"],
  [{ weight: "angle:45" }, "it has 37, 53, 90, 127, 143 and 180"],
  [{ weight: "step:1,1" }, "a step that the knight does not take"],
  [{ weight: "given" }, "needs a graph with weights"],
  [{ least: true }, "needs to know what a tour weighs"],
  [{ weight: "turns", least: true, most: true }, "choose one"],
  [{ weight: "turns", distinct: true }, "`distinct`"],
  [{ weight: "turns", byEdge: true }, "`byEdge`"],
  [{ weight: "step:1,2", board: "4x4", topology: "torus" }, "in two directions"],
  [{ weight: "turns", board: undefined, graph: { edges: [[1, 2]] } }, "needs a board"],
])("bad input: %j", (options, message) =>
  expect(countTours({ board: "6x6", kind: "closed", ...options })).rejects.toThrow(message),
);
