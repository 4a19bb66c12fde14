// The planner tries few layouts on a small board, and any of them on a large one. Here small boards get them all.

import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { seededRandom, shuffled } from "../../src/base/random.js";
import { parseProblem } from "../../src/count/problem.js";
import { sumFor } from "../../src/count/summands.js";
import { draftBacktrack } from "../../src/engine/backtrack/plan.js";
import { ANNEAL_JOB } from "../../src/engine/frontier/plan/anneal.js";
import { Candidates } from "../../src/engine/frontier/plan/candidates.js";
import { partOf, planFrontier } from "../../src/engine/frontier/plan/planner.js";
import { shardsFor } from "../../src/engine/frontier/plan/shards.js";
import { FrontierRunner } from "../../src/engine/frontier/run/runner.js";
import { withLocalHost } from "../../src/engine/local-host.js";
import { greedyOrder } from "../../src/graph/order.js";
import { isInvolution } from "../../src/graph/symmetry.js";
import { withEndsByColour } from "../../src/graph/term.js";
import { Workspace } from "../../src/index.js";
import { totalOf } from "../plans.js";
import { BOARDS } from "../small-boards.js";

class EveryCandidate extends Candidates {
  isWorthMore = true;
}

async function everyCandidate(summand) {
  const candidates = new EveryCandidate(withEndsByColour(summand), [], async () => {});
  await candidates.addScans([...summand.scans, greedyOrder(candidates.neighbours, 0)]);
  await candidates.addSearched(1, Infinity);
  for (const candidate of candidates.ranked) await candidates.refine(candidate);
  expect(candidates.ranked.length).toBeGreaterThan(0);
  return candidates;
}

const summandsOf = (request) => sumFor(parseProblem(request), { symmetry: true, obstacles: false }).summands;

function searchedCount(summand) {
  const searched = draftBacktrack({ ...summand, symmetries: summand.symmetries.slice(0, 1) }, new Workspace());
  return totalOf({ parts: [{ ...searched, times: 1, labels: [] }] });
}

const countOf = (part, changes = {}) =>
  withLocalHost({}, async (host) => {
    const runner = await FrontierRunner.open(part, undefined, host, { build: "shipped" });
    runner.workload = { ...runner.workload, ...changes };
    await runner.prepare(() => {});
    let total = 0n;
    await runner.countEach([...part.shards.keys()], (_, count) => {
      total += count;
    });
    return total;
  });

test.each([...BOARDS, ["a seam that a mirror fixes", { board: "4x5" }]])("every layout: %s", async (_, board) => {
  const requests = [{ kind: "closed" }, { kind: "open" }, { kind: "open", from: [1, 1] }];
  for (const summand of requests.flatMap((request) => summandsOf({ ...board, ...request }))) {
    const expected = await searchedCount(summand);
    const { graph, ranked } = await everyCandidate(summand);
    for (const candidate of ranked)
      expect(await countOf(partOf(graph, candidate)), JSON.stringify(candidate.recipe)).toBe(expected);
  }
});

test.each(BOARDS)("layouts that annealing makes, from any order: %s", async (_, board) => {
  const requests = [{ kind: "closed" }, { kind: "open" }, { kind: "open", from: [1, 1] }];
  for (const summand of requests.flatMap((request) => summandsOf({ ...board, ...request }))) {
    const candidates = new EveryCandidate(withEndsByColour(summand), [], async () => {});
    const { term, symmetries } = candidates.instance;
    const turns = [undefined, ...symmetries.slice(1).filter(isInvolution)];
    for (const seed of range(8)) {
      const scan = shuffled(range(term.order), seededRandom(seed));
      const start = { scan, turn: turns[seed % turns.length], lead: 0, flips: 0 };
      await candidates.add(ANNEAL_JOB.perform({ term, symmetries, start, trials: 20 * (1 + seed), seed }, {}));
    }
    const expected = await searchedCount(summand);
    expect(candidates.ranked.length).toBeGreaterThan(0);
    for (const candidate of candidates.ranked)
      expect(await countOf(partOf(candidates.graph, candidate)), JSON.stringify(candidate.recipe)).toBe(expected);
  }
});

test.each([
  [{ board: "3x4", kind: "open", piece: "wazir" }, 62n],
  [{ board: "3x5", kind: "closed", topology: "cylinder" }, 276n],
])(
  "a shard may fix a square whose slot a turned half has lent, with no trunk to hide it: %j",
  async (request, count) => {
    const { graph, ranked } = await everyCandidate(summandsOf(request)[0]);
    for (const candidate of ranked.filter(({ recipe }) => recipe.turn)) {
      const part = partOf(graph, candidate);
      const shards = shardsFor(graph, part, { depth: Math.min(5, part.seam.length), cost: 1 });
      expect(await countOf({ ...part, shards }, { trunkRounds: 0 }), JSON.stringify(candidate.recipe)).toBe(count);
    }
  },
);

test("links to the hub that have no twin leave turned halves a trunk to share", async () => {
  const shortestTrunk = async (kind) => {
    const { ranked } = await everyCandidate(summandsOf({ board: "6x9", kind })[0]);
    const turned = ranked.filter(({ recipe }) => recipe.turn);
    return Math.min(...turned.map(({ model }) => model.workload.trunkRounds));
  };
  expect(await shortestTrunk("open")).toBeGreaterThanOrEqual(await shortestTrunk("closed"));
});

test.each([
  [{ board: "5x6", kind: "open", topology: "cylinder" }, 7],
  [{ board: "4x7", kind: "closed", topology: "torus" }, 12],
  [{ board: "2x4x4", kind: "open" }, 9],
])("the planner finds a short seam that no row or column makes: %j", async (request, squares) => {
  const { seam } = await withLocalHost({}, (host) => planFrontier(summandsOf(request)[0], host));
  expect(seam.length).toBeLessThanOrEqual(squares);
});
