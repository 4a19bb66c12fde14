// Tours inside other text. What surrounds a tour must never turn a verdict.

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatTour, listTours, TourcountError, verifyTours } from "../../src/index.js";
import { fixture } from "../processes.js";
import { SEEDED } from "../sizes.js";

const rows = readFileSync(fixture("pasted/expected.tsv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"));

test.each(rows)("%s", (name, tours, board, holes, closed) => {
  const verdicts = verifyTours({ file: fixture(`pasted/${name}`) });
  expect(verdicts.map((verdict) => [verdict.valid, verdict.board, verdict.holes.length, verdict.closed])).toEqual(
    Array(Number(tours)).fill([true, board, Number(holes), closed === "closed"]),
  );
});

test("the verdict says which lines were read, and --lines settles a doubt", () => {
  expect(verifyTours({ file: fixture("pasted/solver-stats.txt") })).toMatchObject([{ line: 3, lastLine: 7 }]);
  const tour = `7 7 7 7\n${formatTour([...listTours({ board: "3x4" })][0])}`;
  expect(() => verifyTours({ tour })).toThrow(/ambiguous.*`lines: "2-4"`/);
  expect(verifyTours({ tour, lines: "2-4" })).toMatchObject([{ valid: true, line: 2, lastLine: 4 }]);
});

const TOURS = ["5x5", "4x5", "3x7", "6x6"].flatMap((board) =>
  [...listTours({ board, limit: 40 })].map(({ tour }) => ({ sides: board.split("x").map(Number), squares: tour })),
);

const gridOf = ([height, width], squares) => {
  const grid = Array.from({ length: height }, () => Array(width).fill(0));
  for (const [step, [row, col]] of squares.entries()) grid[row][col] = step + 1;
  return grid;
};
const namesOf = ([height], squares) => squares.map(([row, col]) => `${"abcdefg"[col]}${height - row}`);
const LIST_NOTATIONS = [
  (sides, squares) => [namesOf(sides, squares).join(" ")],
  (sides, squares) => [`Path: ${namesOf(sides, squares).join(" -> ")}`],
  (sides, squares) => namesOf(sides, squares).map((name, step) => `Move ${step + 1}: knight to ${name}`),
  (_, squares) => [squares.map((square) => `(${square})`).join(" ")],
  (_, squares) => squares.map(([row, col], step) => `step ${step} at (${row}, ${col})`),
  (_, squares) => [squares.map(([row, col]) => `${row + 1}/${col + 1}`).join(" ")],
];
const GRID_NOTATIONS = [
  (sides, squares) => gridOf(sides, squares).map((row) => row.map((cell) => String(cell).padStart(3)).join("")),
  (sides, squares) => gridOf(sides, squares).map((row) => row.join()),
  (sides, squares) => gridOf(sides, squares).map((row) => `vec![${row.join(", ")}],`),
];

const remark = fc
  .tuple(
    fc.constantFrom(
      "Backtracks: %",
      "Enter the board size: %",
      "Solved in 0.% seconds",
      "$ python3 tour.py %",
      "nodes visited = %, depth = %",
      "Starting from a1",
      "Start square: (0, 0)",
      "Done.",
      "-----",
      "",
    ),
    fc.nat(500),
  )
  .map(([text, number]) => text.replaceAll("%", String(number)));
const surroundings = fc.record({
  before: fc.array(remark, { maxLength: 3 }),
  after: fc.array(remark, { maxLength: 3 }),
  mark: fc.constantFrom("", "", "// ", "> ", "2026-01-05 10:15:02 INFO "),
  ending: fc.constantFrom("\n", "\r\n"),
});
const surrounded = (lines, { before, after, mark, ending }) =>
  [...before, ...lines, ...after].map((line) => mark + line).join(ending);

function validities(tour) {
  try {
    return verifyTours({ tour }).map(({ valid }) => valid);
  } catch (error) {
    if (error instanceof TourcountError) return error.message;
    throw error;
  }
}

const tours = fc.constantFrom(...TOURS);
const notations = fc.constantFrom(...LIST_NOTATIONS, ...GRID_NOTATIONS);
const OFTEN = { ...SEEDED, numRuns: 5 * SEEDED.numRuns };

test("a valid tour stays valid in any surroundings", () => {
  const property = fc.property(tours, notations, surroundings, ({ sides, squares }, notation, around) => {
    const text = surrounded(notation(sides, squares), around);
    expect(validities(text), text).toEqual([true]);
  });
  fc.assert(property, OFTEN);
});

test("a spoilt tour is never valid, whatever is left out", () => {
  // A move changes colour, so two steps in a row cannot trade places, and no step can be dropped or repeated.
  const SPOILS = {
    swap: (squares, at) => squares.toSpliced(at, 2, squares[at + 1], squares[at]),
    drop: (squares, at) => squares.toSpliced(at, 1),
    repeat: (squares, at) => squares.toSpliced(at, 0, squares[at]),
    overrun: (squares, at) => [...squares, squares[at]],
  };
  const spoils = fc.constantFrom(...Object.keys(SPOILS));
  const property = fc.property(
    tours,
    notations,
    surroundings,
    spoils,
    fc.nat(99),
    (tour, notation, around, spoil, at) => {
      const spoilt = SPOILS[spoil](tour.squares, 1 + (at % (tour.squares.length - 3)));
      const text = surrounded(notation(tour.sides, spoilt), around);
      // A grid that has lost a number may show a board with an unvisited square, but never a whole tour.
      expect(validities(text), text).not.toEqual([true]);
    },
  );
  fc.assert(property, OFTEN);
});

test("a long file is read in windows, and no tour is lost or cut at their edges", () => {
  const all = [...listTours({ board: "5x5" })];
  for (const [format, gap] of [
    ["grid", "\n\n"],
    ["algebraic", "\r\n"],
    ["numbers", "\n"],
  ]) {
    const texts = all.map((tour) => formatTour(tour, format));
    const spoilt = texts[1500].replace(/(\w+)([ ,]+)(\w+)/, "$3$2$1");
    const verdicts = verifyTours({ tour: texts.with(1500, spoilt).join(gap) });
    expect([verdicts.length, verdicts.flatMap(({ valid }, index) => (valid ? [] : [index]))]).toEqual([1728, [1500]]);
  }
});

test("a grid as NumPy saves it is read", () => {
  const grid = readFileSync(fixture("tours/grid-from-1.txt"), "utf8");
  const tour = grid.replace(/\d+/g, (number) => Number(number).toExponential(18).replace("+", "+0"));
  expect(verifyTours({ tour })).toMatchObject([{ valid: true, board: "4x5" }]);
});
