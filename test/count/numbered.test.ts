// Numbered squares on a bitboard, against the search that narrows each step's set, for every pair of clues on small boards.

import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { countTours, moveGraph, Workspace } from "../../src/index.js";

test.each([
  { board: "3x4", kind: "open" },
  { board: "2x3", piece: "king", kind: "open", strict: true },
  { board: "2x4", piece: "wazir", kind: "closed" },
  { board: "2x3", piece: "king", kind: "closed", without: [["a1", "b2"]] },
])("every two clues on %j", async (request) => {
  const { names: squares } = moveGraph({ board: request.board });
  const workspace = new Workspace();
  let total = 0n;
  for (const other of squares.slice(2, 5)) {
    for (const [first, second] of range(squares.length).flatMap((a) =>
      range(squares.length).map((b) => [a + 1, b + 1]),
    )) {
      const options = { ...request, workspace, clues: { [squares[1]]: first, [other]: second } };
      const result = await countTours({ ...options, engine: "backtrack" });
      // Clues that only say how a tour begins and ends are no numbering.
      const isPlain = ["1,2", `1,${squares.length}`].includes(String([first, second].sort((a, b) => a - b)));
      if (result.engine !== "backtrack" || isPlain) continue;
      expect((await countTours({ ...options, engine: "clues" })).count, JSON.stringify(options.clues)).toBe(
        result.count,
      );
      total += result.count;
    }
  }
  expect(total).toBeGreaterThan(0n);
});

test("Knuth's tours with the squares along the top row", async () => {
  const clues = "a8=1,b8=4,c8=9,d8=16,e8=25,f8=36,g8=49,h8=64";
  expect((await countTours({ board: "8x8", kind: "open", clues })).count).toBe(41_366n);
});
