// Faults of symmetry hide in rare cases, so these tests try every case on boards of every topology and group.

import { expect, test } from "vitest";
import { countTours } from "../../src/index.js";
import { graphOf, pathsByEnd } from "../oracle.js";

const whole = (rows, cols) => `${".".repeat(cols)}\n`.repeat(rows);

const BOARDS = [
  ["mirrors and a half turn", whole(3, 4), "1,2", "plane"],
  ["the square's eight", whole(3, 3), "king", "plane"],
  ["the square's eight, with two colours", "#..#\n....\n....\n#..#\n", "0,1", "plane"],
  ["one mirror", "#..#\n....\n....\n", "king", "plane"],
  ["one diagonal", "#..\n...\n...\n", "king", "plane"],
  ["a half turn", "#...\n....\n...#\n", "king", "plane"],
  ["quarter turns", "#.##\n#...\n...#\n##.#\n", "king", "plane"],
  ["no symmetry", ".#..\n....\n....\n", "king", "plane"],
  ["an even cylinder", whole(3, 4), "1,2", "cylinder"],
  ["an odd cylinder", whole(3, 5), "1,2", "cylinder"],
  ["a tall cylinder", whole(5, 3), "0,1", "cylinder"],
  ["a cylinder with holes", "#.#.\n....\n....\n", "1,2", "cylinder"],
  ["a square torus", whole(3, 3), "1,2", "torus"],
  ["an oblong torus", whole(3, 4), "1,2", "torus"],
  ["a thin torus", whole(6, 2), "1,2", "torus"],
  ["a torus with a hole", "#..\n...\n...\n...\n", "1,3", "torus"],
].map(([name, board, piece, topology]) => [name, { board, piece, topology }]);

const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

async function expectCount(options, expected) {
  for (const engine of ["frontier", "backtrack"]) {
    const { count } = await countTours({ ...options, engine });
    expect(count, JSON.stringify({ ...options, engine })).toBe(BigInt(expected));
  }
}

test.each(BOARDS)("every start, end and pair of ends: %s", async (_, board) => {
  const { squares, neighbours } = graphOf(board);
  const open = { ...board, kind: "open" };
  let tours = 0;
  for (const [start, from] of squares.entries()) {
    const byEnd = pathsByEnd(neighbours, [start]);
    const apart = byEnd.filter((_, end) => !neighbours[start].includes(end));
    await expectCount({ ...open, from }, total(byEnd));
    await expectCount({ ...open, to: from, strict: true }, total(apart));
    for (const [end, to] of squares.entries()) await expectCount({ ...open, from, to }, byEnd[end]);
    tours += total(byEnd);
  }
  await expectCount(open, tours);
});

test.each(BOARDS)("every prefix of two or three squares: %s", async (_, board) => {
  const { squares, neighbours } = graphOf(board);
  const longer = (paths) =>
    paths.flatMap((path) => neighbours[path.at(-1)].filter((to) => !path.includes(to)).map((to) => [...path, to]));
  const pairs = longer([...squares.keys()].map((start) => [start]));
  // Every square of a wrapped board has images in the first column, and prefixes of three are many.
  const triples = longer(pairs).filter(([start]) => board.topology === "plane" || squares[start][1] === 0);
  for (const path of [...pairs, ...triples]) {
    const byEnd = pathsByEnd(neighbours, path);
    const prefix = path.map((vertex) => squares[vertex]);
    await expectCount({ ...board, kind: "open", prefix }, total(byEnd));
    await expectCount({ ...board, kind: "closed", prefix }, total(neighbours[path[0]].map((end) => byEnd[end])));
  }
});

test.each([
  [{ board: "4x5", topology: "torus", from: "e3", to: "e2" }, 1_829_380],
  [{ board: "3x4", topology: "cylinder", from: "d2", to: "a2" }, 2],
  [{ board: "6x3", piece: "camel", topology: "torus", strict: true, to: "(5,2)", byStart: true }, 8416],
])("a turn that does not mirror the seam's links: %j", (options, count) =>
  expectCount({ ...options, kind: "open" }, count),
);
