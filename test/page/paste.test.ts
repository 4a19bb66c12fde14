// What is pasted into the page.

import { expect, test } from "vitest";
import { findTour, formatTour } from "../../src/index.js";
import { positionAt } from "../../src/page/position.js";
import { checkText } from "../../src/page/work/paste.js";
import { addressOf } from "../../src/render/address.js";

function pasted(text, onScreen = "board=8x8") {
  const replies = [];
  checkText({ text, position: positionAt(onScreen) }, (reply) => replies.push(reply));
  const [{ position, words }] = replies;
  expect(words).not.toMatch(/`|--|the lines\b/);
  return { address: position && addressOf(position), words };
}

const [open, closed] = [await findTour({ board: "5x5" }), await findTour({ board: "6x6", kind: "closed" })];
const [moves, cycle] = [open, closed].map((tour) => formatTour(tour, "algebraic"));
const copy = `# board=5x5\n${moves}\n`;
const link = `board=5x5&moves=${moves.replaceAll(" ", ",")}`;

test.each([
  ["as it is", copy],
  ["under a greeting", `Hi Ann,\n\nhere is my 2nd try:\n${copy}`],
  ["in a code fence", `\`\`\`text\n${copy}\`\`\``],
  ["above a signature", `${copy}\nSent from my phone`],
  [
    "quoted and wrapped",
    `On Monday, Bo wrote:\r\n> # board=5x5\r\n>\r\n> ${moves.slice(0, 29)}\r\n> ${moves.slice(30)}\r\n`,
  ],
  ["on one line", `Look: # board=5x5 ${moves} Sent from my phone`],
  ["as a link in a sentence", `See [this](https://example.org/tour.html#${link}). Thanks!`],
])("a copy is found %s, whatever board is on screen", (_, text) =>
  expect(pasted(text, "board=5x5&topology=torus")).toEqual({
    address: link,
    words: "That is a knight's tour of 5x5, not closed.",
  }),
);

test("each of several is judged on its own board, and every bad one is named", () => {
  expect(pasted(`${copy}# board=6x6\n${cycle}`).words).toBe("Of 2 tours, all are valid. The one at line 1 is shown.");
  const { address, words } = pasted(
    `# board=4x4\na1 b3 b4\n${copy}\n# board=3x4\na1 xx b3\n# board=99x1\nand bare:\n\n${cycle}`,
  );
  expect([address, words]).toEqual([
    link,
    expect.stringMatching(/^Of 5 tours, 2 valid: at line 1.*"b4".*line 6.*"xx".*line 8.*99x1/),
  ]);
});

test.each([`# board=6x6\n${cycle}`, cycle, `#board=6x6&moves=${cycle.replaceAll(" ", ",")},`])(
  "a closed tour may repeat its first square: %j",
  (text) =>
    expect(pasted(`${text}${text.endsWith(",") ? "" : " "}${cycle.split(" ")[0]}`).words).toBe(
      "That is a knight's tour of 6x6, closed.",
    ),
);

test.each([
  ["a1", /^That is an unfinished tour of 8x8/],
  ["a1 b3 c5", /^That is an unfinished tour of 8x8/],
  [formatTour(open).replace(/\b7\b/, "9"), /^That is not a tour of 5x5/],
  [formatTour(open).replace(/\b1\b/, "2"), /^That is not a tour of 5x5/],
  [`# board=5x5\na1 ${"x".repeat(5000)}9 b3`, /^.{1,140}$/],
  [`a1 b3 c5\n1 2 3 4 5 6 7 8 9 10 11 12 13`, /^.{1,200}$/],
  ["hello", /^That is not readable: there is no tour in the text/],
])("%j gets its true cause, briefly", (text, words) => expect(pasted(text).words).toMatch(words));
