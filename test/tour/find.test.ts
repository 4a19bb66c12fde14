import fc from "fast-check";
import { expect, test } from "vitest";
import { graphOfBoard } from "../../src/board/labelled-graph.js";
import { rectangleObstacle } from "../../src/board/obstacle.js";
import { census, countTours, findTour, listTours, verifyTour } from "../../src/index.js";
import { parseBoard } from "../../src/read/board.js";
import { constructTour } from "../../src/tour/find/construct.js";
import { expectedCount, requests } from "../oracle.js";
import { SEEDED } from "../sizes.js";

test("find gives a tour exactly where a plain search has one", async () => {
  const property = fc.asyncProperty(requests, async ({ request, paths }) => {
    const [{ outcome, tour, reason }, all] = [await findTour(request), paths()];
    expect(outcome).toBe(all.length > 0 ? "found" : "impossible");
    if (tour)
      expect(all.filter((path) => path.every(([r, c], step) => r === tour[step][0] && c === tour[step][1]))).toEqual([
        tour,
      ]);
    else expect(reason).toMatch(/\w/);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 2 * SEEDED.numRuns });
});

test("list gives a plain search's tours, in its order", () => {
  const property = fc.property(requests, ({ request, paths }) => {
    const all = paths();
    const listed = [...listTours(request)].map(({ tour }) => String(tour));
    const isListed = new Set(listed);
    expect(listed).toEqual(all.map(String).filter((tour) => isListed.has(tour)));
    expect(BigInt(listed.length)).toBe(expectedCount(request, all));
  });
  fc.assert(property, SEEDED);
});

test.each([
  { board: "5x5", kind: "open", distinct: true },
  { board: "6x6", kind: "closed", distinct: true },
  { board: "5x6", kind: "closed", directed: true },
  { board: "5x6", kind: "open", undirected: true, strict: true },
])("list has as many tours as count says: %j", async (options) => {
  expect(BigInt([...listTours(options)].length)).toBe((await countTours(options)).count);
});

test("list reaches the chessboard lazily", () => {
  for (const kind of ["open", "closed"]) expect([...listTours({ board: "8x8", kind, limit: 1000 })]).toHaveLength(1000);
});

test("every rectangle past the smallest is constructed, from every possible start", () => {
  const sizes = fc.tuple(
    fc.oneof(fc.integer({ min: 3, max: 6 }), fc.integer({ min: 3, max: 100 })),
    fc.integer({ min: 13, max: 100 }),
  );
  const property = fc.property(
    sizes,
    fc.boolean(),
    fc.nat(),
    fc.constantFrom("open", "closed"),
    (sides, isTall, place, kind) => {
      const board = parseBoard({ board: (isTall ? sides.toReversed() : sides).join("x") });
      const start = place % (board.rows * board.cols);
      fc.pre(!rectangleObstacle(graphOfBoard(board), board, { kind, prefix: [start] }));
      const tour = constructTour(board, start, kind === "closed").map((cell) => [
        Math.floor(cell / board.cols),
        cell % board.cols,
      ]);
      const from = [Math.floor(start / board.cols), start % board.cols];
      expect(verifyTour({ tour, board: board.size, closed: kind === "closed", from }).fault).toBeNull();
    },
  );
  fc.assert(property, SEEDED);
});

test.each([
  { board: "1000x1000", kind: "closed" },
  { board: "3x333333" },
  { board: "250000x4" },
  { board: "60x60", from: "a1", to: "b1" },
  { board: "60x60", prefix: "a1,b3,c5", kind: "closed" },
  { board: "20x20", topology: "torus", kind: "closed" },
  { board: "6x6x6", kind: "closed" },
  { board: "10x10", piece: "zebra", kind: "closed" },
])("%j is found", async (options) => expect((await findTour({ ...options, timeLimit: 200 })).outcome).toBe("found"));

test.each([
  [{ board: "7x7", kind: "closed" }, /unequal colours/],
  [{ board: "101x101", from: "b1" }, /b1 is on the rarer colour/],
  [{ board: "4x100", kind: "closed" }, /two colourings of four rows/],
  [{ board: "3x3" }, /b2 cannot be reached/],
  [{ board: "2x100" }, /cannot be reached/],
  [{ board: "3x8", kind: "closed" }, /exhausted search/],
  [{ board: "8x8", prefix: "b3,d4,c2,e3" }, /a1 cannot be reached.*b3 and c2/],
  [{ board: "3x30", prefix: "a1,c2,e3,g2" }, /must end there, but a1 and a3 are of one colour/],
  [{ board: "3x30", prefix: "f3,d2,b1,c3" }, /forced moves are made, the tour must end at a3, and a1 has one way in/],
  [{ board: "5x6", prefix: "a5,c4,a3,c2" }, /exhausted search.*from a3 to c2/],
])("%j is impossible, with its reason", async (options, reason) => {
  expect(await findTour({ ...options, timeLimit: 200 })).toMatchObject({
    outcome: "impossible",
    tour: null,
    reason: expect.stringMatching(reason),
  });
});

test("giving up is not called impossible", async () => {
  expect((await findTour({ board: "60x60", piece: "2,5", kind: "closed", timeLimit: 1e-6 })).outcome).toBe("gave-up");
});

test("the census agrees with Schwenk's theorem", async () => {
  const entries = await census({ board: "14x14", timeLimit: 200 });
  expect(entries).toHaveLength(14 * 14);
  for (const { board, open, closed } of entries) {
    const [m, n] = board
      .split("x")
      .map(Number)
      .sort((a, b) => a - b);
    const hasClosed = !((m * n) % 2 === 1 || [1, 2, 4].includes(m) || (m === 3 && [4, 6, 8].includes(n)));
    const hasOpen = m > 2 ? !["3x3", "3x5", "3x6", "4x4"].includes(`${m}x${n}`) : n === 1;
    expect({ board, open, closed }).toEqual({ board, open: hasOpen, closed: hasClosed });
  }
});

test("a stall changes nothing that a search finds", async () => {
  const request = { board: "12x14", piece: "giraffe", kind: "closed" };
  const { tour } = await findTour(request);
  const stall = setTimeout(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400));
  expect(await findTour(request)).toMatchObject({ outcome: "found", tour });
  clearTimeout(stall);
});
