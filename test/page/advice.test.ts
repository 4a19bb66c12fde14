import { expect, onTestFinished, test, vi } from "vitest";
import { positionAt } from "../../src/page/position.js";
import { finishTour } from "../../src/page/work/advice.js";

async function finish(address) {
  const replies = [];
  await finishTour(positionAt(address), (reply) => replies.push(reply));
  return replies.at(-1);
}

test("only a proof says that a board has no tour", async () => {
  expect(await finish("board=4x4&moves=a1,b3")).toMatchObject({ isBoardHopeless: true });
  // Time flies, so every search that is not settled at once gives up.
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 1e5));
  onTestFinished(() => clock.mockRestore());
  expect(await finish("board=13x14&piece=zebra&moves=c10,f8,d11,a13")).toMatchObject({ isBoardHopeless: false });
});
