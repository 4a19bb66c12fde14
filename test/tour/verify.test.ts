import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findTour, formatTour, listTours, TourcountError, verifyTour, verifyTours } from "../../src/index.js";
import { boards } from "../oracle.js";
import { fixture } from "../processes.js";
import { SEEDED } from "../sizes.js";

const sample = (name) => readFileSync(fixture(`tours/${name}`), "utf8");
const expected = readFileSync(fixture("expected.tsv"), "utf8")
  .split("\n")
  .map((line) => line.split("\t"));

test.each(expected.filter(([, answer]) => answer?.startsWith("valid")))("%s is %s", (name, answer) => {
  const [, board, kind] = answer.split(" ");
  expect(verifyTour({ file: fixture(name) })).toMatchObject({
    valid: true,
    board,
    closed: kind === "closed",
    fault: null,
  });
});

test.each([
  [sample("illegal-move.txt"), "10 (b1) to 11 (d4) is not a knight's move"],
  [sample("number-twice.txt"), "3 appears twice and 8 is missing"],
  [sample("stops-short.txt"), "c5 is never visited"],
  [sample("algebraic.txt").replace("b2 d1", "d1 b2").toUpperCase(), "A4 to D1 is not a knight's move"],
  [`${sample("algebraic.txt")} a4`, "b4 back to a4 is not a knight's move"],
  [sample("pairs-from-1.txt").replace(/1 2\n$/, ""), "(1,2) is never visited"],
  [sample("square-numbers.txt").replace("14,5", "5,14"), "square 25 to square 5 is not a knight's move"],
  [sample("grid-from-1.txt").replace("20", "-1"), "b4 is never visited"],
  [sample("grid-from-1.txt").replace(/20|19/g, " 0"), "b4 and a2 are never visited"],
])("the first fault is named in the user's notation: %#", (tour, fault) => {
  expect(verifyTour({ tour })).toMatchObject({ valid: false, fault, faultKind: "not-a-tour" });
});

test("a wrong start, or ends that do not meet, are apart from not being a tour", () => {
  const tour = sample("algebraic.txt");
  expect(verifyTour({ tour, from: "a1" })).toMatchObject({
    faultKind: "wrong-start",
    fault: "it starts at a4, not a1",
  });
  expect(verifyTour({ tour, closed: true })).toMatchObject({ faultKind: "not-closed", closed: false });
  expect(verifyTour({ tour, board: "5x5" }).fault).toMatch(/never visited/);
});

describe("close relatives", () => {
  const grid = sample("grid-from-1.txt")
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/ +/));
  const moves = sample("algebraic.txt").trim().split(" ");
  const pairs = JSON.parse(
    `[${sample("pairs-from-0.txt").replaceAll("->", ",").replaceAll("(", "[").replaceAll(")", "]")}]`,
  );
  const rows = (each, gap = "\n") => grid.map(each).join(gap);
  test.each([
    rows((row) => `| ${row.join(" | ")} |`, "\n+---+---+\n"),
    rows((row) => row.join("\t"), "\r\n\r\n"),
    `,0,1,2,3,4\n${rows((row, index) => [index, ...row])}`,
    `[${rows((row) => `[${row.map((cell) => `${cell}.`).join(" ")}]`)}]`,
    `int tour[4][5] = {${rows((row) => `{${row}}`, ",\n")}};`,
    `4 5\n${rows((row) => row.join(" "))}\nFound in 0.3 seconds`,
    JSON.stringify(grid, null, 2),
    moves.map((move, step) => `${step + 1}. N${move}`).join(" "),
    moves.join("\n"),
    `Path: ${moves.slice(0, 12).join("-")}\n${moves.slice(12).join("-")}`,
    JSON.stringify(moves),
    `Exported 2024-03-05 10:15\n${rows((row) => row.join(";"))}`,
    JSON.stringify(pairs),
    pairs.join(" "),
    `row,col\n${pairs.join("\n")}`,
    pairs.map((pair, step) => `Step ${step + 1}: (${pair.join(", ")})`).join("\n"),
  ])("%j", (tour) => expect(verifyTour({ tour })).toMatchObject({ valid: true, board: "4x5" }));

  test("a flat list says which reading held", () => {
    expect(verifyTour({ tour: grid.flat().join() })).toMatchObject({
      valid: true,
      reading: expect.stringMatching(/flat grid/),
    });
    expect(verifyTour({ tour: sample("square-numbers.txt") }).reading).toMatch(/visiting order/);
  });
});

test("one bad tour among many is found, and a garbled line is not skipped", () => {
  const lines = [...listTours({ board: "3x4" })].map((tour) => formatTour(tour, "algebraic"));
  const verdicts = verifyTours({ tour: lines.with(6, lines[6].replace(/^\w+ /, "")).join("\n") });
  expect([verdicts.length, verdicts.filter(({ valid }) => !valid).map(({ line }) => line)]).toEqual([16, [7]]);
  expect(() => verifyTours({ tour: lines.with(6, `${lines[6]} oops`).join("\n") })).toThrow(/line 7: "oops"/);
});

test("what find and list print reads back", async () => {
  const sizes = ["1x1", "4x3", "3x7", "7x3", "30x30", "2x3x4", "3x4x2", "3x3x4"].map((board) => ({ board }));
  for (const options of [...sizes, ...fc.sample(boards, SEEDED)]) {
    const found = await findTour(options);
    if (!found.tour) continue;
    const listed = found.tour.length <= 24 ? [...listTours({ ...options, limit: 5 })] : [];
    for (const tours of [[found], listed].filter(({ length }) => length > 0)) {
      const texts = [
        {
          tour: tours.map((tour) => formatTour(tour, "grid")).join("\n\n"),
          piece: options.piece,
          topology: options.topology,
        },
        { tour: tours.map((tour) => formatTour(tour, "algebraic")).join("\n"), ...options },
        { tour: tours.map((tour) => JSON.stringify(tour)).join("\n") },
      ];
      for (const text of texts) {
        expect(verifyTours(text), JSON.stringify(text)).toMatchObject(
          tours.map(({ closed }) => ({ valid: true, closed })),
        );
      }
    }
  }
});

test("any text gets a verdict or a refusal, never a crash", () => {
  const pieces = [
    ..."0123456789abz ,;|\t\n\n()[]{}#.-x:",
    "->",
    "layer 1\n",
    "99999999999999999999999",
    '{"board":',
    "\ufeff",
  ];
  const mutated = fc
    .tuple(
      fc.constantFrom(...expected.map(([name]) => name).filter((name) => name.startsWith("tours/"))),
      fc.nat(90),
      fc.nat(9),
      fc.constantFrom(...pieces),
    )
    .map(([name, at, cut, piece]) => [...readFileSync(fixture(name), "utf8")].toSpliced(at, cut, piece).join(""));
  const texts = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces), size: "medium" }),
    fc.string({ unit: "binary" }),
    mutated,
  );
  const property = fc.property(texts, fc.constantFrom(undefined, "4x5", "2x3x4"), (tour, board) => {
    try {
      return verifyTours({ tour, board }).every(({ valid, fault }) => valid === (fault === null));
    } catch (error) {
      if (error instanceof TourcountError) return !error.message.includes("\n");
      throw error;
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 20 * SEEDED.numRuns });
});

test("a tour is read back however its JSON is indented", async () => {
  const found = await findTour({ board: "5x6" });
  const grid = formatTour(found)
    .split("\n")
    .map((row) => row.trim().split(/ +/).map(Number));
  for (const value of [
    found.tour,
    [found.tour, found.tour.toReversed()],
    grid,
    formatTour(found, "algebraic").split(" "),
    found,
  ]) {
    for (const indent of [0, 2, "\t"]) {
      const verdicts = verifyTours({ tour: JSON.stringify(value, null, indent) });
      expect(verdicts.map(({ valid, board }) => valid && board)).toEqual(value.length === 2 ? ["5x6", "5x6"] : ["5x6"]);
    }
  }
});

test.each([0, 1, 3])("a grid's row %i, all dots, is a row that was never visited", (row) => {
  const rows = ["1 4 7 10", "12 9 2 5", "3 6 11 8"].toSpliced(row, 0, ". . . .");
  expect(verifyTour({ tour: rows.join("\n") })).toMatchObject({ valid: false, board: "4x4" });
});

test("a cycle ends on its last square, or on the first, to which it returns", async () => {
  const squares = ["a1", "b3", "c3", "f5"];
  for (const to of squares)
    for (const from of [undefined, ...squares]) {
      const options = { board: "5x6", kind: "closed", from, to };
      const { tour } = await findTour(options);
      if (from === undefined || from === to) expect(tour).not.toBeNull();
      if (tour) expect(verifyTour({ ...options, tour }).valid, `${from} to ${to}`).toBe(true);
    }
  const { tour } = await findTour({ board: "5x6", kind: "closed", from: "a1", to: "b3" });
  const isValid = (kind, to) => verifyTour({ board: "5x6", tour, kind, to }).valid;
  expect(["a1", "b3", "c2"].map((to) => isValid("closed", to))).toEqual([true, true, false]);
  expect(["a1", "b3", "c2"].map((to) => isValid("open", to))).toEqual([false, true, false]);
});
