import { expect, test } from "vitest";
import { countRange, recurrence } from "../../src/index.js";

/** The coefficients of the generating function, from z^1. */
function termsOf({ numerator, denominator, modulo }, length) {
  const terms = [];
  for (let n = 0; n <= length; n++) {
    const term = denominator.reduce(
      (sum, value, back) => sum - (back ? value * (terms[n - back] ?? 0n) : 0n),
      numerator[n] ?? 0n,
    );
    terms.push(modulo ? ((term % BigInt(modulo)) + BigInt(modulo)) % BigInt(modulo) : term);
  }
  return terms.slice(1);
}

test.each([
  { board: "3xN", kind: "closed" },
  { board: "3xN", kind: "open" },
  { board: "Nx4", kind: "open", undirected: true, modulo: 1_000_000_007 },
  { board: "1xN", kind: "open", piece: "wazir" },
  { board: "4xN", kind: "closed", piece: "wazir", directed: true },
  { board: "3xN", kind: "open", piece: "king", modulo: 7 },
  { board: "Nx3", kind: "closed", piece: "wazir", topology: "cylinder" },
  { board: "Nx4", kind: "open", piece: "wazir", topology: "cylinder" },
  { board: "2x2xN", kind: "open", piece: "wazir" },
  { board: "2x2xN", kind: "closed", piece: "knight+wazir", modulo: 1_000_000_007 },
])("the series has the counts of a sweep: %j", async (options) => {
  const result = await recurrence(options);
  const length = Math.min(300, 2 * result.degree + 30);
  const counts = await countRange({ ...options, modulo: undefined, board: options.board.replace("N", `1..${length}`) });
  const expected = counts.map(({ count }) => (options.modulo ? count % BigInt(options.modulo) : count));
  expect([result.denominator[0], termsOf(result, length)]).toEqual([1n, expected]);
});

test("three rows have their published order and growth", async () => {
  expect(await recurrence({ board: "3xN", kind: "closed" })).toMatchObject({
    degree: 42,
    growth: 3.11949,
    proved: true,
  });
  expect(await recurrence({ board: "3xN", kind: "open" })).toMatchObject({ growth: 3.45059, proved: true });
});

test.each([
  [{ board: "3x4" }, /write N/],
  [{ board: "3xN", modulo: 1000 }, /must be a prime/],
  [{ board: "3xN", topology: "torus" }, /two ends/],
  [{ board: "3xN", piece: "rook" }, /rides/],
  [{ board: "5xN" }, /`modulo/],
])("%j is refused", (options, cause) => expect(recurrence({ kind: "closed", ...options })).rejects.toThrow(cause));
