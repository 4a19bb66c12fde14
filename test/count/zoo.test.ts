// Planning has a budget and gives way, whatever the graph. `npm run bench -- waits` measures how long each takes.

import { expect, test } from "vitest";
import { ZOO } from "../../bench/zoo.js";
import { approximate, countTours, estimateCount, findTour, sample } from "../../src/index.js";
import { planOf } from "../plans.js";
import { LONG } from "../sizes.js";

const QUICK = ["the complete graph on 100", "the Paley graph on 101", "a ring of 150", "the wazir's 12x12"];
const REQUESTS = [{ kind: "closed" }, { kind: "open" }, { kind: "closed", distinct: true }];

for (const [name, graphOf] of Object.entries(ZOO)) {
  const size = QUICK.includes(name) ? {} : LONG;

  test(`${name} gets a plan or a refusal`, size, async () => {
    for (const request of REQUESTS) {
      const outcome = await planOf({ ...graphOf(), ...request }).catch((error) => error);
      expect(outcome).toMatchObject(outcome instanceof Error ? { code: "limit", isFault: false } : { formula: {} });
    }
  });

  test(`work on ${name} ends, or stops with the signal's reason`, size, async () => {
    for (const command of [countTours, estimateCount, approximate, findTour, sample]) {
      const signal = AbortSignal.timeout(150);
      const error = await command({ ...graphOf(), kind: "closed", signal }).then(
        () => undefined,
        (reason) => reason,
      );
      expect(error === undefined || error === signal.reason || error.code === "limit", String(error)).toBe(true);
    }
  });
}

test.each(["a ring of 150", "the wazir's 2x75 cylinder"])("%s has one distinct cycle, by two routes", async (name) => {
  const result = await countTours({ ...ZOO[name](), kind: "closed", distinct: true, check: true });
  expect(result).toMatchObject({ count: 1n, checkedBy: expect.stringMatching(/engine/) });
});

test("a move's count may follow from thousands of others", async () => {
  const { byEdge } = await countTours({ ...ZOO["a ring of 20,000"](), kind: "closed", byEdge: true, symmetry: false });
  expect(new Set(byEdge.map(({ count }) => count))).toEqual(new Set([1n]));
});
