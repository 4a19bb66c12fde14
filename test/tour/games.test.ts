import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { maximumMatching } from "../../src/graph/matching.js";
import { duel, warnsdorff } from "../../src/index.js";
import { boards, graphOf, requests } from "../oracle.js";
import { SEEDED } from "../sizes.js";

const unused = (neighbours, path) => neighbours[path.at(-1)].filter((next) => !path.includes(next));
const moverWins = (neighbours, path) =>
  unused(neighbours, path).some((next) => !moverWins(neighbours, [...path, next]));

describe("duel", () => {
  test.each([
    ["5x5", 12],
    ["7x7", 24],
    ["6x6", 36],
    ["8x8", 64],
    ["101x101", 5100],
  ])("%s has %i winning starts", (board, starts) => {
    expect(duel({ board }).winningStarts).toHaveLength(starts);
  });

  test("it agrees with the whole game tree, and its move wins", () => {
    const property = fc.property(requests, ({ request: { board, piece, topology, prefix } }) => {
      const { squares, neighbours } = graphOf({ board, piece, topology });
      const names = squares.map(([row, col]) => "abcde"[col] + (board.trim().split("\n").length - row));
      const result = duel({ board, piece, topology, prefix });
      const path = prefix?.map((square) => squares.map(String).indexOf(String(square)));
      if (!path) expect(result.winningStarts).toEqual(names.filter((_, start) => moverWins(neighbours, [start])));
      else expect(result.moverWins).toBe(moverWins(neighbours, path));
      if (result.move)
        expect(unused(neighbours, path).filter((next) => !moverWins(neighbours, [...path, next]))).toContain(
          names.indexOf(result.move),
        );
    });
    fc.assert(property, SEEDED);
  });

  test("matching handles odd cycles within odd cycles", () => {
    const vertices = [...Array(13).keys()];
    const property = fc.property(
      fc.array(fc.tuple(fc.nat(12), fc.nat(12)), { minLength: 8, maxLength: 22 }),
      (edges) => {
        const neighbours = vertices.map((a) =>
          vertices.filter((b) => a !== b && edges.some((edge) => edge.includes(a) && edge.includes(b))),
        );
        expect([...maximumMatching(neighbours).avoidable].sort((a, b) => a - b)).toEqual(
          vertices.filter((start) => !moverWins(neighbours, [start])),
        );
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 5 * SEEDED.numRuns });
  });
});

describe("warnsdorff", () => {
  test("the chessboard's exact rates", async () => {
    const { successRate, byStart, exact } = await warnsdorff({ board: "8x8" });
    const figures = [successRate, Math.min(...byStart.flat()), Math.max(...byStart.flat())];
    expect([exact, ...figures.map((rate) => rate.toFixed(6))]).toEqual([true, "0.979074", "0.969345", "0.989060"]);
  });

  test("it agrees with following the rule plainly", async () => {
    const chance = (neighbours, path, ties) => {
      if (path.length === neighbours.length) return 1;
      const onward = (next) => unused(neighbours, [...path, next]).length;
      const moves = unused(neighbours, path);
      const best = moves
        .filter((next) => onward(next) === Math.min(...moves.map(onward)))
        .slice(0, ties === "first" ? 1 : undefined);
      return best.reduce((total, next) => total + chance(neighbours, [...path, next], ties) / best.length, 0);
    };
    const property = fc.asyncProperty(boards, fc.constantFrom("random", "first"), async (options, ties) => {
      const { squares, neighbours } = graphOf(options);
      const { byStart } = await warnsdorff({ ...options, ties });
      for (const [start, [row, col]] of squares.entries())
        expect(byStart[row][col]).toBeCloseTo(chance(neighbours, [start], ties), 9);
    });
    await fc.assert(property, SEEDED);
  });

  test("a large board gets a seeded sample with its error", async () => {
    const [one, same, other] = await Promise.all(
      [1, 1, 2].map((seed) => warnsdorff({ board: "16x16", prefix: "a1", seed })),
    );
    expect(one).toEqual(same);
    expect(one.exact).toBe(false);
    expect(one.successRate).not.toBe(other.successRate);
    expect(Math.abs(one.successRate - other.successRate)).toBeLessThan(6 * one.standardError);
  });

  test("a prefix shows the onward moves", async () => {
    const { moves } = await warnsdorff({ board: "8x8", prefix: "a1,b3", ties: "outermost" });
    expect(Object.fromEntries(moves.map(({ square, onward }) => [square, onward]))).toEqual({
      a5: 3,
      c1: 3,
      d2: 5,
      c5: 7,
      d4: 7,
    });
  });
});

test.each([
  ["8x8", 62],
  ["5x5", 11],
])("with ties broken by a move order, Warnsdorff's rule succeeds on %s from %i squares", async (board, squares) => {
  const { byStart } = await warnsdorff({ board, moveOrder: "1,2 2,1 -1,2 -2,1 1,-2 2,-1 -1,-2 -2,-1" });
  expect(byStart.flat().filter((rate) => rate === 1)).toHaveLength(squares);
});
