import fc from "fast-check";
import { expect, test } from "vitest";
import { countTours, findTour, listTours, sample, verifyTour } from "../../src/index.js";
import { expectRefusal, fixture, run } from "../processes.js";
import { SEEDED } from "../sizes.js";

const BOARDS = [
  { board: "3x4", piece: "wazir" },
  { board: "3x3", piece: "king" },
  { board: "3x7" },
  { graph: { edges: [0, 1, 2, 3, 4, 5].flatMap((a) => [1, 2, 4].map((step) => [a, (a + step) % 6])), arcs: true } },
];

test.each(BOARDS)("every command keeps the paths that a filter keeps: %j", async (board) => {
  const all = [...listTours(board)].map(({ tour }) => tour);
  const property = fc.asyncProperty(
    fc.shuffledSubarray(all[0], { minLength: 2, maxLength: 5 }),
    fc.nat(),
    fc.boolean(),
    async (some, pick, isSound) => {
      const metBy = (tour) => tour.filter((square) => some.some((own) => String(own) === String(square)));
      const model = all[pick % all.length];
      const waypoints = isSound ? [...new Set([model[0], ...metBy(model), model.at(-1)])] : some;
      const [names, options] = [waypoints.map(String), { ...board, waypoints }];
      const meets = (tour) => {
        const own = tour.map(String);
        return (
          own[0] === names[0] &&
          own.at(-1) === names.at(-1) &&
          String(own.filter((name) => names.includes(name))) === String(names)
        );
      };
      const kept = all.filter(meets);
      expect((await countTours({ ...options, kind: "open", check: true })).count).toBe(BigInt(kept.length));
      expect([...listTours(options)].map(({ tour }) => tour)).toEqual(kept);
      expect((await findTour(options)).outcome).toBe(kept.length > 0 ? "found" : "impossible");
      expect((await sample({ ...options, limit: 3 })).filter(({ tour }) => meets(tour))).toHaveLength(
        kept.length > 0 ? 3 : 0,
      );
      expect(verifyTour({ ...options, tour: model }).valid).toBe(meets(model));
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 3) });
});

test("a file is a grid, numbered from 1", async () => {
  const command = `count 4x4 --piece wazir --waypoints ${fixture("inputs/waypoints.txt")}`;
  expect((await run(command)).stdout).toMatch(/^5 open .* by way of a4, c3, a2 and a1/);
  expectRefusal(await run(`${command} --closed`), /--waypoints cannot be used with --closed/);
});

test.each([
  ["1 . .\n. 3 .\n. . 4\n", /has no 2/],
  ["1 . .\n. 2 .\n. . 2\n", /has 2 twice/],
  ["a1", /needs two squares/],
  ["a1,b2,a1", /a1 is visited twice/],
])("%j is refused by its cause", async (waypoints, cause) => {
  await expect(countTours({ board: "3x3", piece: "king", kind: "open", waypoints })).rejects.toThrow(cause);
});
