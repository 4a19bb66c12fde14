// Counts by start and by move come from one sweep. The plain route is a count for each.

import { expect, test } from "vitest";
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
