// Counts by start and by move come from one sweep. The plain route is a count for each.

import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { optionsOf } from "../../src/compare/published.js";
import { resultOfPlan } from "../../src/run/result.js";
import { planOf, totalsOf } from "../plans.js";
import { BOARDS } from "../small-boards.js";

async function figuresOf(plan, switches) {
  const { count, byStart, byEdge } = resultOfPlan(plan, await totalsOf(plan, switches), {});
  return { count, byStart, byEdge };
}

async function expectAgreement(request, switches = {}) {
  const plan = await planOf(request, { engine: "frontier" });
  const plain = await figuresOf(await planOf(request, { engine: "frontier" }, { ignoreTallies: true }));
  expect(await figuresOf(plan, { build: "checked", ...switches }), JSON.stringify(request)).toEqual(plain);
  return plan;
}

test.each(BOARDS)("tallies agree with a count for each: %s", async (_, board) => {
  for (const request of [
    { kind: "closed", byEdge: true },
    { kind: "open", byEdge: true },
    { kind: "open", byEdge: true, from: [1, 1] },
    { kind: "open", byStart: true },
    { kind: "open", byStart: true, to: [1, 1] },
  ])
    await expectAgreement({ ...board, ...request });
});

test.each([
  ["3x14 --closed --piece king", { byEdge: true }],
  ["4x22 --closed --piece king", { byEdge: true }],
  ["4x24 --open --piece king", { byStart: true }],
  ["5x16 --closed", { byEdge: true }],
])("so they do where counts take several planes, and tallies several sweeps: %s", async (line, request) => {
  const { parts } = await expectAgreement({ ...optionsOf(line.split(" ")[0], line), ...request });
  expect(parts.length).toBeGreaterThan(1);
  expect(parts.every(({ term }) => term.tallies)).toBe(true);
});

test("so they do when memory cuts the tables", async () => {
  const { parts } = await expectAgreement({ board: "6x7", kind: "open", byStart: true }, { mostKernelBytes: 10e6 });
  expect(parts).toHaveLength(1);
});

const CIRCULANT = range(13).flatMap((from) => [1, 2, 5].map((step) => [`v${from}`, `v${(from + step) % 13}`]));

test.each([
  { board: "5x8", kind: "closed" },
  { board: "4x10", kind: "open" },
  { board: "4x5", piece: "king", kind: "open", undirected: true },
  { board: "4x4", kind: "closed", piece: "king" },
  { board: "4x4", kind: "open", piece: "king" },
  { board: "7x7", kind: "open", piece: "wazir" },
  { board: "4x5", kind: "closed", piece: "king", topology: "cylinder" },
  { graph: { edges: CIRCULANT }, arcs: true, kind: "closed" },
  { graph: { edges: CIRCULANT }, arcs: true, kind: "open" },
])(
  "the tours with one move or without it come from a tally of its images, for every move: case %#",
  async (problem) => {
    const { byEdge } = await figuresOf(await planOf({ ...problem, byEdge: true }, { engine: "frontier" }));
    let tallied = 0;
    for (const { from, to } of byEdge) {
      for (const demand of ["through", "without"]) {
        const request = { ...problem, [demand]: [[from, to]] };
        const plan = await planOf(request, { engine: "frontier" });
        const plain = await planOf(request, { engine: "frontier", symmetry: false });
        expect(plain.parts.some(({ term }) => term.tallies)).toBe(false);
        tallied += plan.parts.filter(({ term }) => term.tallies).length;
        expect(await figuresOf(plan), JSON.stringify(request)).toEqual(await figuresOf(plain));
      }
    }
    expect(tallied).toBeGreaterThan(20);
  },
);
