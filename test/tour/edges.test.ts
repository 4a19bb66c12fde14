// Tours that are given as their edges, and readings that must not pass a bad tour.

import { expect, test } from "vitest";
import { seededRandom, shuffled } from "../../src/base/random.js";
import { countTours, findTour, listTours, moveGraph, verifyTour, verifyTours } from "../../src/index.js";
import { run } from "../processes.js";

const graph = { edges: ["PQ", "QR", "RS", "ST", "TP", "PR", "QT"].map((pair) => [...pair]) };

test.each(
  [
    "P-Q P-T Q-R R-S S-T",
    "P Q\nP T\nQ R\nR S\nS T",
    "P -- Q, P -- T, Q -- R,\nR -- S, S -- T",
    "[('P', 'Q'), ('P', 'T'), ('Q', 'R'), ('R', 'S'), ('S', 'T')]",
    '[["P","Q"],["T","P"],["Q","R"],["S","R"],["S","T"]]',
    ["PQ", "PT", "QR", "RS", "ST"].map((pair) => [...pair]),
  ].map((tour) => [tour]),
)("%j is a cycle", (tour) =>
  expect(verifyTour({ graph, tour, closed: true, from: "R", to: "Q" })).toMatchObject({ valid: true, closed: true }),
);

test.each([
  ["P-Q Q-R P-R S-T", /in pieces/],
  ["P-Q P-T P-R R-S", /3 edges meet at P/],
  ["P-S P-T Q-R R-S Q-T", /P to S is not an edge/],
  ["Q-R P-T P-Q S-T", null],
])("the edges %s", (tour, fault) =>
  expect(verifyTour({ graph, tour }).fault).toEqual(fault && expect.stringMatching(fault)),
);

test("arcs must all go one way round, and two lists are still two tours", () => {
  const arcs = { ...graph, arcs: true };
  expect(verifyTour({ graph: arcs, tour: "R->S P->Q T->P Q->R S->T", closed: true }).valid).toBe(true);
  expect(verifyTour({ graph: arcs, tour: "P-Q P-T Q-R R-S S-T" }).fault).toBe("two arcs leave P");
  expect(verifyTours({ graph, tour: "P Q R S T\nQ R S T P" }).map(({ valid }) => valid)).toEqual([true, true]);
});

test.each(["open", "closed"])("a board's %s tours are read from their shuffled moves", (kind) => {
  const random = seededRandom(1);
  for (const { tour } of listTours({ board: "5x6", kind, limit: 8 })) {
    const moves = tour
      .map((square, step) => shuffled([square, tour.at(step - 1)], random))
      .slice(Number(kind === "open"));
    const named = shuffled(moves, random).map((move) => move.map(([row, col]) => "abcdef"[col] + (5 - row)).join("-"));
    for (const given of [moves, named.join(" "), named.join("\n")])
      expect(verifyTour({ tour: given, kind, prefix: tour.slice(0, 3) }).valid).toBe(true);
  }
});

test("squares that are given as values are never read transposed, nor text where both ways fit", async () => {
  const board = { board: "5x5", topology: "cylinder" };
  const flat = moveGraph({ board: "5x5" });
  const { tour } = await findTour({ ...board, prefix: "a5,e3" });
  expect(flat.neighbours[0]).not.toContain(14);
  const transposed = tour.map((square) => square.toReversed());
  expect([tour, transposed].map((own) => verifyTour({ ...board, tour: own }).valid)).toEqual([true, false]);
  expect(() => verifyTour({ ...board, tour: JSON.stringify(transposed) })).toThrow(/ambiguous.*column first/);
  expect(verifyTour({ ...board, tour: tour.map((square) => square.map((at) => at + 1)) }).valid).toBe(false);
});

test("an open tour is held to the constraints as count holds it", async () => {
  const path = { graph, tour: [..."PQRST"], through: ["T,P"] };
  expect(
    [{}, { kind: "open" }, { open: true }, { closed: true }].map((own) => verifyTour({ ...path, ...own }).valid),
  ).toEqual([true, false, false, true]);
  const board = { board: "3x4", piece: "wazir", kind: "open" };
  const invariant = "left-right-mirror";
  const passed = [...listTours(board)].filter(({ tour }) => verifyTour({ ...board, tour, invariant }).valid);
  expect(BigInt(passed.length)).toBe((await countTours({ ...board, invariant })).count);
  const input = "a1 a2 b2 b1";
  expect((await run("verify --piece wazir --through a1,b1 --open", { input })).status).toBe(1);
  expect((await run("verify --piece wazir --open --closed", { input })).status).toBe(2);
});
