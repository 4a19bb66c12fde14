// Counts and tours on graphs that are no boards, and of pieces that ride.

import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutPausing } from "../../src/base/events.js";
import { narrowOrder, searchBackwards, widthOf } from "../../src/graph/order.js";
import { countGraphs, countTours, findTour, listTours, moveGraph, verifyTour } from "../../src/index.js";
import { graphs, pathsByEnd } from "../oracle.js";
import { SEEDED } from "../sizes.js";

const total = (counts) => BigInt(counts.reduce((sum, count) => sum + count, 0));
const neighboursOf = ({ order, edges }) =>
  Array.from({ length: order }, (_, vertex) =>
    edges.flatMap(([a, b]) => (a === vertex ? [b] : b === vertex ? [a] : [])),
  );
const cyclesIn = (neighbours) =>
  neighbours.length < 3 ? 0n : total(neighbours[0].map((end) => pathsByEnd(neighbours, [0])[end])) / 2n;

test("both engines, find and list agree with a sum over subsets", async () => {
  const property = fc.asyncProperty(graphs(10), async ({ order, edges }) => {
    const graph = { edges, vertices: order };
    const neighbours = neighboursOf({ order, edges });
    const byStart = neighbours.map((_, start) => total(pathsByEnd(neighbours, [start])));
    const cycles = cyclesIn(neighbours);
    for (const engine of ["frontier", "backtrack"]) {
      expect((await countTours({ graph, kind: "closed", engine })).count).toBe(cycles);
      expect((await countTours({ graph, kind: "open", byStart: true, engine })).byStart.flat()).toEqual(byStart);
    }
    const found = await findTour({ graph, kind: "closed" });
    expect(found.tour !== null && verifyTour({ graph, tour: found.tour, closed: true }).valid).toBe(cycles > 0n);
    expect([...listTours({ graph, kind: "closed", limit: 50 })].length).toBe(Math.min(50, Number(cycles)));
  });
  await fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 2) });
});

test("an order is found for a graph whose vertices come shuffled", async () => {
  const name = (vertex) => `v${(vertex * 97) % 211}`;
  const ring = Array.from({ length: 211 }, (_, vertex) => [name(vertex), name(vertex + 1)]).sort();
  expect((await countTours({ graph: { edges: ring }, kind: "closed" })).count).toBe(1n);
  const cells = [...Array(100).keys()];
  const grid = cells.flatMap((cell) => [cell % 10 < 9 && [cell, cell + 1], cell < 90 && [cell, cell + 10]]);
  const edges = grid.filter(Boolean).map((edge) => edge.map(name));
  expect((await countTours({ graph: { edges: edges.sort() }, kind: "closed" })).count).toBe(467260456608n);
});

test("searching backwards leaves the corner that lures a beam on the king's graph", () => {
  const { neighbours } = moveGraph({ board: "12x12", piece: "king" });
  const first = withoutPausing(narrowOrder(neighbours, 8, 60));
  const second = withoutPausing(searchBackwards(neighbours, first, 8, 60));
  expect(second.toSorted((a, b) => a - b)).toEqual([...neighbours.keys()]);
  expect(widthOf(neighbours, second)).toBeLessThanOrEqual(widthOf(neighbours, first) - 4);
});

test("a graph that is too wide is refused with its width", async () => {
  const edges = [...Array(70).keys()].flatMap((b) => [...Array(b).keys()].map((a) => [a, b]));
  await expect(countTours({ graph: { edges }, kind: "closed" })).rejects.toThrow(/graph is too wide.* \d+ vertices/);
});

test.each([
  ["rook", (down, right) => down === 0 || right === 0],
  ["bishop+wazir", (down, right) => Math.abs(down) === Math.abs(right) || Math.abs(down) + Math.abs(right) === 1],
  ["queen", (down, right) => down === 0 || right === 0 || Math.abs(down) === Math.abs(right)],
])("a %s rides over squares, and a hole stops it", async (piece, isInLine) => {
  const rows = ["..#.", "....", ".#.."];
  const squares = rows.flatMap((line, row) => [...line].flatMap((mark, col) => (mark === "." ? [[row, col]] : [])));
  const isMove = ([row, col], [toRow, toCol]) => {
    const [down, right] = [toRow - row, toCol - col];
    const steps = [...Array(Math.max(Math.abs(down), Math.abs(right))).keys()];
    const isClear = (step) => rows[row + step * Math.sign(down)][col + step * Math.sign(right)] === ".";
    return steps.length > 0 && isInLine(down, right) && steps.every(isClear);
  };
  const neighbours = squares.map((from) => [...squares.keys()].filter((to) => isMove(from, squares[to])));
  const { count } = await countTours({ board: rows.join("/"), piece, kind: "closed", check: true });
  expect([count, count > 0n]).toEqual([cyclesIn(neighbours), true]);
});

test("find does not give up where counting is quick", async () => {
  expect(await findTour({ board: "9x10", piece: "giraffe", kind: "closed" })).toMatchObject({ outcome: "found" });
});

test("a wheel's hub stays on the frontier, and has no say in the order", async () => {
  const edges = [...Array(3000).keys()].flatMap((vertex) => [
    [vertex, (vertex + 1) % 3000],
    [vertex, "hub"],
  ]);
  expect((await countTours({ graph: { edges }, kind: "closed", engine: "frontier" })).count).toBe(3000n);
  expect((await countTours({ graph: { edges }, kind: "open", from: "hub", engine: "frontier" })).count).toBe(6000n);
});

test("a stream counts sparse graphs as each is counted by itself", async () => {
  const lines = [
    "Q??????wF?R?U?D_?w?L?AW?`_?",
    "Q???C@?g?oU?ICD_@oAI??Y@A_?",
    "Q?AA@?OACGGOh?OoAH@`?AK?GS?",
    "Ob?[_O@O??aI?g_@?G_{?",
    "QG?K?l?gH@UOcGAC@h?WOO_pO@O",
  ];
  const results = [];
  await countGraphs({ graphs: lines, onResults: (some) => results.push(...some) });
  expect(results).toHaveLength(2 * lines.length);
  for (const { graph6, kind, count } of results)
    expect((await countTours({ board: `${graph6}\n`, graph: "graph6", kind, engine: "frontier" })).count).toBe(count);
  expect(results.some(({ engine, count }) => engine === "backtrack" && count > 0n)).toBe(true);
});
