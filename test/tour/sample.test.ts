import fc from "fast-check";
import { expect, test } from "vitest";
import { listTours, sample, verifyTour } from "../../src/index.js";
import { requests } from "../oracle.js";
import { SEEDED } from "../sizes.js";

const DRAWS_A_TOUR = 25;

test.each([
  { board: "5x6", kind: "closed" },
  { board: "3x10", kind: "closed", directed: true },
  { board: "4x4", kind: "closed", piece: "wazir" },
  { board: "3x3", kind: "closed", piece: "king", from: "b2" },
  { board: "3x4", kind: "closed", topology: "cylinder" },
  { board: "3x3", kind: "closed", topology: "torus" },
  { board: "4x5", kind: "open", undirected: true },
  { board: "5x5", kind: "open", from: "c3" },
  { board: "5x5", kind: "open", from: "a1", to: "e5" },
  { board: "5x5", kind: "open", to: "b2" },
  { board: "4x4", kind: "open", piece: "wazir", strict: true, undirected: true },
  { board: "4x6", kind: "closed", piece: "wazir", prefix: "a1,b1,c1" },
])("every tour is as likely as any other, by chi-square: %j", async (options) => {
  const seen = new Map([...listTours(options)].map(({ tour }) => [String(tour), 0]));
  const tours = seen.size;
  for (const { tour } of await sample({ ...options, limit: tours * DRAWS_A_TOUR, seed: SEEDED.seed }))
    seen.set(String(tour), seen.get(String(tour)) + 1);
  const chiSquare = [...seen.values()].reduce((sum, times) => sum + (times - DRAWS_A_TOUR) ** 2 / DRAWS_A_TOUR, 0);
  expect([seen.size, tours > 1]).toEqual([tours, true]);
  // Four standard deviations above its mean.
  expect(chiSquare).toBeLessThan(tours - 1 + 4 * Math.sqrt(2 * (tours - 1)));
});

test("any request gets tours that meet it, or none if there are none", async () => {
  const property = fc.asyncProperty(requests, async ({ request, paths }) => {
    const all = new Set(paths().map(String));
    const drawn = await sample({ ...request, limit: 3, seed: 1 });
    expect(drawn.map(({ tour }) => all.has(String(tour)))).toEqual(all.size > 0 ? [true, true, true] : []);
  });
  await fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 2) });
});

test("a seed gives the same tours on any threads and memory", async () => {
  const options = { board: "7x8", kind: "closed", limit: 20, seed: 5 };
  const tours = await sample({ ...options, threads: 1 });
  expect(await sample({ ...options, threads: 3, memory: "1G" })).toEqual(tours);
  expect(tours.map((tour) => verifyTour({ tour, closed: true }).valid)).toEqual(Array(20).fill(true));
});

test("a board that cannot be counted is refused", () =>
  expect(sample({ board: "14x14", kind: "closed" })).rejects.toThrow(/out of reach/));
