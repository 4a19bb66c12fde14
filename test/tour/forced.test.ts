// What forced moves are said to lead to must be a proof.

import fc from "fast-check";
import { expect, test } from "vitest";
import { forcedObstacle } from "../../src/graph/forced.js";
import { findTour } from "../../src/index.js";
import { parseProblem } from "../../src/problem/problem.js";
import { requests } from "../oracle.js";
import { SEEDED } from "../sizes.js";

test("forced moves fail only where a plain search finds no tour", () =>
  fc.assert(
    fc.property(requests, ({ request, paths }) => {
      fc.pre(request.prefix?.length > 1 && !request.strict);
      const { graph, demands } = parseProblem(request);
      if (graph.order > 2 && forcedObstacle(graph, demands)) expect(paths()).toEqual([]);
    }),
    { ...SEEDED, numRuns: 5 * SEEDED.numRuns },
  ));

test("find names the loop at which they fail", async () =>
  expect(await findTour({ board: "6x6", kind: "closed", prefix: "a1,b3,d4,e2,c3,d5" })).toMatchObject({
    cause: "dead-ends",
    blamed: ["c1", "a2", "b4", "a6", "c5", "e6", "f4", "d3"],
  }));
