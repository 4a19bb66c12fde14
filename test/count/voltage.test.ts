// The voltage engine against listing, on every small multigraph that chance gives.

import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { countClimbs } from "../../src/engine/voltage/sweep.js";
import { countTours } from "../../src/index.js";
import { countOfPart, planOf, searchPartOf } from "../plans.js";
import { SEEDED } from "../sizes.js";

const terms = fc.tuple(fc.integer({ min: 3, max: 7 }), fc.constantFrom(3, 5, 6, 9, 12)).chain(([order, period]) =>
  fc
    .array(fc.tuple(fc.nat(order - 1), fc.nat(order - 2), fc.nat(period - 1)), {
      minLength: 2 * order,
      maxLength: 4 * order,
    })
    .map((links) => ({
      order,
      edges: links.map(([a, step]) => [a, (a + 1 + step) % order]),
      ends: [],
      voltages: { period, climbs: links.map(([, , climb]) => climb) },
    })),
);

test("a sweep in either order counts what listing does", async () => {
  const property = fc.asyncProperty(terms, async (term) => {
    const vertices = range(term.order);
    const listed = await countOfPart(searchPartOf({ term, symmetries: [vertices] }));
    expect([vertices, vertices.toReversed()].map((order) => countClimbs(term, order))).toEqual([listed, listed]);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 5 * SEEDED.numRuns });
});

test("a second count takes another engine for such a term", async () => {
  const request = { board: "6x5", piece: "wazir", topology: "torus", kind: "closed", distinct: true };
  const enginesOf = ({ parts }) => new Set(parts.filter(({ term }) => term.voltages).map(({ engine }) => engine));
  const first = await planOf(request);
  expect(enginesOf(first)).toEqual(new Set(["voltage"]));
  expect(enginesOf(await planOf(request, { engine: "frontier" }, { unlike: first }))).toEqual(new Set(["backtrack"]));
  expect((await countTours({ ...request, check: true })).checkedBy).toMatch(/engine/);
});
