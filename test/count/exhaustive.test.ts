// Faults of symmetry hide in rare cases, so these tests try every case on boards of every topology and group.

import { expect, test } from "vitest";
import { countTours } from "../../src/index.js";
import { graphOf, pathsByEnd } from "../oracle.js";
import { LONG } from "../sizes.js";
import { BOARDS } from "../small-boards.js";

const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

async function expectCount(options, expected) {
  for (const engine of ["frontier", "backtrack", "multipath"]) {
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

test.each(BOARDS)("every prefix of two or three squares: %s", LONG, async (_, board) => {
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
  [{ board: "3x3", piece: "wazir", topology: "cylinder" }, 288],
  [{ board: "3x5", piece: "wazir", topology: "cylinder" }, 3320],
  [{ board: "4x8", piece: "wazir", topology: "torus", kind: "closed" }, 538_744],
])("a turn that does not mirror the seam's links: %j", (options, count) =>
  expectCount({ kind: "open", ...options }, count),
);
