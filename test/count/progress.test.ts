import { expect, test, vi } from "vitest";
import { progressReporter } from "../../src/base/progress.js";

/** The seconds left that each report gives, for these seconds and fractions. */
function secondsLeftAfter(reports) {
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  const left = [];
  const report = progressReporter(({ secondsLeft }) => left.push(secondsLeft && Math.round(secondsLeft)));
  for (const [seconds, fraction] of reports) {
    clock.mockReturnValue(1000 * seconds);
    report(fraction);
  }
  clock.mockRestore();
  return left;
}

test("the time left is true for steady work, and unknown before any", () =>
  expect(secondsLeftAfter([0, 10, 20, 40, 80].map((seconds) => [seconds, seconds / 100]))).toEqual([
    undefined,
    90,
    80,
    60,
    20,
  ]));

test("the time left forgets a slow start", () =>
  expect(
    secondsLeftAfter([
      [100, 0.1],
      [200, 0.55],
    ]),
  ).toEqual([900, 100]));

test("the time left does not leap during a stall", () =>
  expect(
    secondsLeftAfter([
      [100, 0.49],
      [200, 0.5],
    ]),
  ).toEqual([104, 200]));

test("the time left is unknown while a count is starting", () =>
  expect(
    secondsLeftAfter([
      [0.1, 0.000001],
      [1, 0.1],
    ]),
  ).toEqual([undefined, 5]));
