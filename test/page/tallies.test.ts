import { expect, onTestFinished, test, vi } from "vitest";
import { positionAt } from "../../src/page/position.js";
import { countMoves } from "../../src/page/work/tallies.js";

async function exactHints(address) {
  const replies = [];
  await countMoves(positionAt(address), (reply) => replies.push(reply));
  return replies;
}

test("whether a hint is exact depends on its cost, and not on the clock", async () => {
  expect(await exactHints("board=12x12&moves=a1")).toEqual([]);
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 1e5));
  onTestFinished(() => clock.mockRestore());
  const [{ squares, tally }] = await exactHints("board=6x6&moves=a1");
  expect([squares.toSorted(), tally]).toEqual([["b3", "c2"], { count: 262243n }]);
});
