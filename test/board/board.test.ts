import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TourcountError } from "../../src/base/errors.js";
import { graphOfBoard } from "../../src/board/labelled-graph.js";
import { fileIndex, fileName, nameOf, parseSquare } from "../../src/board/notation.js";
import { parseSize } from "../../src/board/size.js";
import { countTours, moveGraph, readPicture } from "../../src/index.js";
import { readRun } from "../../src/problem/constraints/squares.js";
import { parseBoard } from "../../src/read/board.js";
import { parseGraph } from "../../src/read/input.js";
import { parsePicture, printPicture } from "../../src/read/picture.js";
import { boards } from "../oracle.js";
import { fixture, scratch } from "../processes.js";
import { SEEDED } from "../sizes.js";

test.each(["6x8", "6X8", "6×8", "6 x 8"])("%s is a size", (text) => expect(parseSize(text)).toEqual([6, 8]));

describe("squares", () => {
  test("names round-trip", () => {
    const board = parseBoard({ board: "30x800" });
    fc.assert(
      fc.property(fc.nat(23_999), (cell) => parseSquare(board, nameOf(board, cell), "from") === cell),
      SEEDED,
    );
    expect([fileName(26), fileIndex("aa"), nameOf(board, 0)]).toEqual(["aa", 26, "a30"]);
  });

  test("faults are named", () => {
    const board = parseBoard({ board: "#..../...../....." });
    expect(() => parseSquare(board, "f1", "from")).toThrow("f1 is off the 3x5 board");
    expect(() => parseSquare(board, "(0,0)", "to")).toThrow("(0,0) is a hole");
    expect(() => readRun(graphOfBoard(board), "a1,b3,b2", "prefix")).toThrow("b3 to b2 is not a knight's move");
    expect(() => readRun(graphOfBoard(board), "a1,b3,a1", "prefix")).toThrow("a1 is visited twice");
  });
});

describe("pictures", () => {
  test.each([
    ["dots-and-hashes.txt"],
    ["spaced-windows.txt"],
    ["blank-holes.txt"],
    ["x-and-dot.txt", "."],
    ["ones-and-zeros.csv", "0"],
  ])("%s has 856 open tours", async (name, holes) => {
    const file = fixture(`boards/${name}`);
    expect((await countTours({ file, holes, kind: "open" })).count).toBe(856n);
    if (holes) expect(() => readPicture(readFileSync(file, "utf8"))).toThrow(/ambiguous.*`holes/);
  });

  test.each([
    ["pandas-index.csv", "0", "4x5", 856n],
    ["labelled.txt", "#", "4x5", 856n],
    ["pandas-header.csv", "0", "5x4", 0n],
  ])("the labels in %s are no squares", async (name, holes, board, count) =>
    expect(await countTours({ file: fixture(`boards/${name}`), holes, kind: "open" })).toMatchObject({ board, count }),
  );

  const plain = readFileSync(fixture("boards/dots-and-hashes.txt"), "utf8");
  const spread = (gap) => plain.replace(/(?<=\S)(?=\S)/g, gap);
  test.each([plain.replaceAll("\n", "\r\n"), `\ufeff${plain}`, spread("\t"), spread(","), `My garden\n\n${plain}\n\n`])(
    "the way that it was saved changes nothing: %j",
    (text) => expect(parsePicture(text).squares).toEqual(parsePicture(plain).squares),
  );

  test.each(["utf8", "utf16le", "latin1"])("a file in %s is read", (encoding) => {
    const path = scratch()("board.txt");
    writeFileSync(path, `${encoding === "latin1" ? "" : "\ufeff"}Mon château\n${plain.replaceAll(".", "·")}`, encoding);
    expect(moveGraph({ file: path })).toEqual(moveGraph({ board: plain }));
  });

  test("two characters that are not UTF-8 are never taken for one", () => {
    const path = scratch()("board.txt");
    writeFileSync(path, plain.replaceAll(".", "·").replaceAll("#", "×"), "latin1");
    expect(() => moveGraph({ file: path, holes: "×" })).toThrow(/save it as UTF-8/);
  });

  test("a spreadsheet's error is not taken for a title, nor a full-width digit for a square", () => {
    expect(() => parsePicture("#DIV/0!,1,1,0\n1,1,1,1\n1,1,1,1", "0")).toThrow(/cell "#DIV/);
    expect(parsePicture("```\n０,1\n1,0\n```", "0")).toEqual(parsePicture("#.\n.#"));
  });

  test("ones and zeros as NumPy saves them are read", () =>
    expect(parsePicture("0.000e+00 1.000e+00\n1.000e+00 1.000e+00", "0")).toEqual(parsePicture("#.\n..")));

  test("printing and parsing round-trip", () => {
    fc.assert(
      fc.property(boards, ({ board }) => `${printPicture(parsePicture(board))}\n` === board),
      SEEDED,
    );
  });

  const cellsOf = (board, square, hole) =>
    board
      .trim()
      .split("\n")
      .map((row) => [...row].map((mark) => (mark === "." ? square : hole)));
  const spaced = (rows) => `${rows.map((row) => row.join(" ")).join("\n")}\n`;
  test.each([
    ["JSON", "1", (board) => JSON.stringify(cellsOf(board, 0, 1))],
    ["indented JSON", "false", (board) => JSON.stringify(cellsOf(board, true, false), null, 2)],
    ["a list of strings", "#", (board) => JSON.stringify(board.trim().split("\n"))],
    ["wide cells", "-1", (board) => spaced(cellsOf(board, 0, -1))],
    ["a line of sizes", "1", (board, rows = cellsOf(board, 0, 1)) => spaced([[rows.length, rows[0].length], ...rows])],
  ])("a board as %s is read back", (_, holes, print) => {
    const wide = boards.filter(({ board }) => board.indexOf("\n") > 1);
    fc.assert(
      fc.property(wide, ({ board }) => readPicture(print(board), holes) === board),
      SEEDED,
    );
  });

  test.each([
    ["3 4\n....\n....\n", /line 1.*3x4.*2x4/],
    ["0 0 0\n0 0\n0 0 1\n", /row 2.*short/, "1"],
    ["1 . .\n. 12 .\n. . #\n", /clues/],
    ["1 _ 3\n_ 12 _\n7 _ #\n", /clues/],
    ["S..\n...\n#.E\n", /`from` and `to`/, "#"],
  ])("%j is refused by its cause", (text, cause, holes) => expect(() => readPicture(text, holes)).toThrow(cause));

  test("any text is read or refused", () => {
    const texts = fc.string({ unit: fc.constantFrom(...".#  \n\n\t,;xO01é") });
    const isHandled = (text) => {
      try {
        return parsePicture(text).squares.flat().includes(true);
      } catch (error) {
        return error instanceof TourcountError;
      }
    };
    fc.assert(fc.property(texts, isHandled), SEEDED);
  });
});

test.each([
  [{ board: "6x6" }, 8],
  [{ board: "5x6" }, 4],
  [{ board: "#..../...../...../...../....#" }, 4],
  [{ board: ".#.../...../....." }, 1],
  [{ board: "3x3x3" }, 48],
  [{ board: "5x5", topology: "torus" }, 200],
])("%j has %i symmetries", (options, order) => expect(parseGraph(options).symmetries()).toHaveLength(order));
