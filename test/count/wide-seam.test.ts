// The kernel's paths for well-filled blocks of many ends, which only boards too large for a test would reach.

import { describe, expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { seededRandom, shuffled } from "../../src/base/random.js";
import { countOfPart, totalsOf } from "../plans.js";
import { LONG } from "../sizes.js";

/** Each half's vertices are joined to some of the seam, at random. The one shard has a path end all along the seam. */
function partWithSeam(ends, degrees) {
  const random = seededRandom(ends);
  const halves = [0, 1].map((side) => range(ends / 2).map((index) => ends + (side * ends) / 2 + index));
  const edges = halves.flatMap((half, side) =>
    half.flatMap((vertex, index) => {
      const own = [2 * index, 2 * index + 1].map((place) => (place + side) % ends);
      const others = shuffled(
        range(ends).filter((place) => !own.includes(place)),
        random,
      );
      return [...own, ...others].slice(0, degrees[side]).map((place) => [place, vertex]);
    }),
  );
  const settles = (place) => Math.max(...edges.filter(([own]) => own === place).map(([, to]) => to % (ends / 2)));
  const seam = range(ends).sort((a, b) => settles(a) - settles(b));
  const layout = { halves, seam, compared: [], symmetries: [] };
  const shards = [{ degrees: seam.map(() => 1), cost: 1 }];
  return { engine: "frontier", term: { order: 2 * ends, edges, ends: [] }, ...layout, shards };
}

async function expectAsPlain(ends, degrees) {
  const part = partWithSeam(ends, degrees);
  const count = await countOfPart(part, { build: "checked", plain: true });
  expect(count).toBeGreaterThan(0n);
  expect([await countOfPart(part, {}), await countOfPart(part, { build: "checked" })]).toEqual([count, count]);
}

async function expectTallies(ends, degrees) {
  const part = partWithSeam(ends, degrees);
  const { edges } = part.term;
  const countWith = (term) => totalsOf({ parts: [{ ...part, term: { ...part.term, ...term } }] }, { build: "checked" });
  const chosen = [0, 1, edges.length - 2];
  const [total] = await countWith({});
  const expected = [total];
  for (const edge of chosen) expected.push(total - (await countWith({ edges: edges.toSpliced(edge, 1) }))[0]);
  const tallied = await countWith({ tallies: chosen.map((edge) => ({ edges: [edge], ends: [] })) });
  expect(expected).not.toContain(0n);
  expect(tallied).toEqual(expected);
}

describe.each([
  [12, [7, 6], {}],
  [14, [7, 6], LONG],
  [16, [8, 3], LONG],
])("a seam of %i ends", (ends, degrees, size) => {
  test("is merged and joined as the plain kernel does it", size, () => expectAsPlain(ends, degrees));
  test("has tallies that are the tours which their edges add", size, () => expectTallies(ends, degrees));
});

test("so has a seam of 22 ends, whose ranks are long", () => expectTallies(22, [3, 3]));
