// Engine against engine and against a plain search, on seeded random boards and graphs.

import fc from "fast-check";
import { expect, test } from "vitest";
import { planningOn } from "../../bench/planning.js";
import { RULES } from "../../src/engine/backtrack/rules.js";
import { hubGraphOf } from "../../src/engine/frontier/model/hub-graph.js";
import { layOut } from "../../src/engine/frontier/model/layout.js";
import { planFrontier } from "../../src/engine/frontier/plan/planner.js";
import { withLocalHost } from "../../src/host/local-host.js";
import { countRange, countTours } from "../../src/index.js";
import { allPaths, boards, expectedCount, graphOf, isCycle, requests } from "../oracle.js";
import { countOfPart, planOf, reductionsOf, searchPartOf, totalOf } from "../plans.js";
import { LONG, SEEDED } from "../sizes.js";

const ENGINES = ["backtrack", "frontier", "multipath"];

const switches = fc.record({
  build: fc.constantFrom("shipped", "checked"),
  plain: fc.boolean(),
  rules: fc.subarray([...RULES]),
});

test("random requests, whatever the engine, build, rules, symmetry and proofs of zero", async () => {
  const property = fc.asyncProperty(
    requests,
    switches,
    fc.boolean(),
    fc.boolean(),
    async ({ request, paths }, own, symmetry, detour) => {
      const expected = expectedCount(request, paths());
      for (const engine of ENGINES) {
        const usual = await planOf(request, { engine, symmetry });
        const plan = detour
          ? await planOf(request, { engine, symmetry }, { ignoreObstacles: true, unlike: usual })
          : usual;
        expect(await totalOf(plan, own)).toBe(expected);
      }
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: 3 * SEEDED.numRuns });
});

test("random graphs", async () => {
  const graphs = fc.integer({ min: 3, max: 11 }).chain((order) => {
    const pairs = [...Array(order).keys()].flatMap((b) => [...Array(b).keys()].map((a) => [a, b]));
    return fc.record({
      order: fc.constant(order),
      edges: fc.shuffledSubarray(pairs, { maxLength: Math.min(pairs.length, 28) }),
    });
  });
  const property = fc.asyncProperty(graphs, fc.boolean(), switches, async ({ order, edges }, isOpen, own) => {
    const vertices = [...Array(order).keys()];
    const neighbours = vertices.map((vertex) =>
      edges.filter((edge) => edge.includes(vertex)).map(([a, b]) => a + b - vertex),
    );
    const paths = allPaths(neighbours);
    const expected = isOpen ? paths.length / 2 : paths.filter((path) => isCycle(neighbours, path)).length / 2 / order;
    const reduction = {
      term: { order, edges, ends: isOpen ? [vertices] : [] },
      symmetries: [vertices],
      scans: [],
    };
    for (const part of [
      searchPartOf(reduction),
      await withLocalHost({}, (host) => planFrontier(reduction, planningOn(host))),
    ]) {
      expect(await countOfPart(part, own)).toBe(BigInt(expected));
    }
  });
  await fc.assert(property, SEEDED);
});

test("a frontier of 24 squares, from sweeping a strip the wrong way", async () => {
  const options = { board: "3x24", kind: "closed", piece: "wazir" };
  const [{ term, scans, symmetries }] = reductionsOf(options, {});
  const layout = layOut(hubGraphOf(term), symmetries, { scan: scans[1], lead: 0, flips: 0 });
  const part = { engine: "frontier", term, ...layout, shards: [{ degrees: [], cost: 1 }] };
  expect(layout.seam.length).toBeGreaterThanOrEqual(24);
  expect(await countOfPart(part, { build: "checked" })).toBe(2n ** 11n);
});

test("counts by start", async () => {
  const property = fc.asyncProperty(requests, fc.constantFrom(...ENGINES), async ({ request, paths }, engine) => {
    fc.pre(request.kind === "open" && !request.prefix);
    const { byStart } = await countTours({ ...request, byStart: true, engine });
    const starts = paths().map(([start]) => start);
    expect(byStart).toEqual(
      byStart.map((row, r) => row.map((_, c) => BigInt(starts.filter(([row, col]) => row === r && col === c).length))),
    );
  });
  await fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 2) });
});

/** A tour as a set of moves, in the least of its eight turned and mirrored forms. */
function shapeOf(squares, isClosed) {
  const forms = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
    const [rows, cols] = [0, 1].map((axis) => {
      const places = squares.map((square) => square[axis ^ (bits >> 2)] * ((bits >> axis) & 1 ? -1 : 1));
      const least = Math.min(...places);
      return places.map((place) => place - least);
    });
    const cells = rows.map((row, step) => 8 * row + cols[step]);
    const moves = cells.map(
      (cell, step) => 64 * Math.min(cell, cells.at(step - 1)) + Math.max(cell, cells.at(step - 1)),
    );
    return String.fromCharCode(...new Uint16Array(moves.slice(isClosed ? 0 : 1)).sort());
  });
  return forms.sort()[0];
}

test("distinct tours, against sorting every tour into its class", async () => {
  const flat = boards.filter(({ topology }) => topology === "plane");
  const property = fc.asyncProperty(flat, fc.constantFrom("closed", "open", "strict"), async (options, wanted) => {
    const { squares, neighbours } = graphOf(options);
    const fits = {
      open: () => true,
      closed: (path) => isCycle(neighbours, path),
      strict: (path) => !neighbours[path[0]].includes(path.at(-1)),
    };
    // The others repeat these, backwards or from another start.
    const isFirstListing = (path) => path[0] <= path.at(-1) && (wanted !== "closed" || path[0] === 0);
    const shapes = allPaths(neighbours)
      .filter((path) => isFirstListing(path) && fits[wanted](path))
      .map((path) =>
        shapeOf(
          path.map((vertex) => squares[vertex]),
          wanted === "closed",
        ),
      );
    const request = {
      ...options,
      kind: wanted === "closed" ? "closed" : "open",
      strict: wanted === "strict",
      distinct: true,
    };
    for (const engine of ENGINES)
      expect((await countTours({ ...request, engine })).count).toBe(BigInt(new Set(shapes).size));
  });
  await fc.assert(property, SEEDED);
});

test.each([
  { board: "1..9x3", kind: "open" },
  { board: "4x1..7", kind: "closed", piece: "king", directed: true },
  { board: "1..6x4", kind: "open", topology: "cylinder" },
  { board: "2x3x1..5", kind: "closed" },
  { board: "1x1..6", kind: "open", piece: "wazir", undirected: true },
  { board: "3x200..204", kind: "open" },
])("a range in one sweep equals its boards one by one: %j", async (options) => {
  const results = await countRange(options);
  const [first, last] = /(\d+)\.\.(\d+)/.exec(options.board).slice(1).map(Number);
  expect(results.map(({ n }) => n - first)).toEqual([...Array(last - first + 1).keys()]);
  for (const { board, count } of results) expect(count).toBe((await countTours({ ...options, board })).count);
});

test.each([
  { board: "5x40", kind: "closed" },
  { board: "6x14", kind: "closed" },
  { board: "6x7", kind: "open" },
  { board: "7x8", kind: "closed" },
  { board: "5x5", kind: "closed", topology: "torus" },
])("the frontier kernel's fast paths change nothing on %j", LONG, async (options) => {
  const plan = await planOf(options, { engine: "frontier" });
  const count = await totalOf(plan, {});
  expect(count).toBeGreaterThan(0n);
  expect([await totalOf(plan, { build: "checked" }), await totalOf(plan, { build: "checked", plain: true })]).toEqual([
    count,
    count,
  ]);
});
