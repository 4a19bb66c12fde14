import fc from "fast-check";
import { expect, test } from "vitest";
import { studentFactor, withSupportedDigits } from "../../src/approximate/approximate.js";
import { approximate, countTours } from "../../src/index.js";
import { expectedCount, requests } from "../oracle.js";
import { run } from "../processes.js";
import { LONG, SEEDED } from "../sizes.js";

test("a run that can keep every state gives the count", async () => {
  const property = fc.asyncProperty(requests, async ({ request, paths }) => {
    const { log10 } = await approximate({ ...request, runs: 2, states: 50_000 });
    expect(log10 === null ? 0n : BigInt(Math.round(10 ** log10))).toBe(expectedCount(request, paths()));
  });
  await fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 2) });
});

test("about 95% of estimates are within two standard errors, and they have no bias", LONG, async () => {
  const scores = [];
  for (const problem of [
    { board: "6x7", kind: "closed" },
    { board: "6x6", kind: "open" },
    { board: "5x8", kind: "open", from: "a1" },
    { board: "6x6", kind: "closed", piece: "king" },
  ]) {
    const count = Number((await countTours(problem)).count);
    for (let seed = 0; seed < 40; seed++) {
      const { log10, relativeError } = await approximate({ ...problem, runs: 30, states: 64, seed });
      scores.push((1 - count / 10 ** log10) / relativeError);
    }
  }
  const coverage = scores.filter((score) => Math.abs(score) < 2).length / scores.length;
  expect(coverage).toBeGreaterThan(0.89);
  expect(coverage).toBeLessThan(0.995);
  expect(Math.abs(scores.reduce((sum, score) => sum + score) / scores.length)).toBeLessThan(0.3);
});

test("a seed and a number of runs fix the answer, on any threads", async () => {
  const figures = async (threads, seed) => {
    const result = await approximate({ board: "10x10", kind: "closed", runs: 32, states: 1000, threads, seed });
    return [result.log10, result.relativeError];
  };
  const first = await figures(1, 7);
  expect(await figures(3, 7)).toEqual(first);
  expect(await figures(3, 8)).not.toEqual(first);
});

test("it shows only the digits that its error supports, and never looks like a count", async () => {
  expect([0.3, 0.03, 0.003].map((error) => withSupportedDigits(26.0298, error))).toEqual([
    "1.1e26",
    "1.07e26",
    "1.071e26",
  ]);
  const { stdout } = await run("approximate 16x16 --closed --runs 2 --states 3000");
  expect(stdout).toMatch(/^About \d(\.\d)?e\d+ .*an estimate, not a count.*not to be trusted/s);
});

test("no tour found is not a count of zero, and a proved zero says why", async () => {
  expect(await approximate({ board: "3x8", kind: "closed", runs: 4 })).toMatchObject({
    approximate: null,
    warning: expect.stringMatching(/does not show that there is none/),
  });
  expect(await approximate({ board: "9x9", kind: "closed" })).toMatchObject({ approximate: "0", reason: /colours/ });
  await expect(countTours({ board: "14x14", kind: "closed" })).rejects.toThrow(/try approximate/);
});

test("an error from few runs is widened as Student's t says", () =>
  expect([1, 3, 7, 30].map((freedom) => 2 * studentFactor(freedom))).toEqual(
    [13.97, 3.31, 2.43, 2.09].map((t) => expect.closeTo(t, 1)),
  ));
