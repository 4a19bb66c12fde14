// The planner tries few layouts on a small board, and any of them on a large one. Here small boards get them all.

import { expect, test } from "vitest";
import { reordered } from "../../bench/closed-10x10.js";
import { planningOn } from "../../bench/planning.js";
import { range } from "../../src/base/lists.js";
import { seededRandom, shuffled } from "../../src/base/random.js";
import { retires } from "../../src/engine/frontier/model/hub-graph.js";
import { ANNEAL_JOB, recipeOf } from "../../src/engine/frontier/plan/anneal.js";
import { Candidates } from "../../src/engine/frontier/plan/candidates.js";
import { partOf, planFrontier } from "../../src/engine/frontier/plan/planner.js";
import { shardsFor } from "../../src/engine/frontier/plan/shards.js";
import { SLANT_JOB } from "../../src/engine/frontier/plan/slant.js";
import { FrontierRunner } from "../../src/engine/frontier/run/runner.js";
import { greedyOrder } from "../../src/graph/order.js";
import { withEndsByColour } from "../../src/graph/term.js";
import { withLocalHost } from "../../src/host/local-host.js";
import { countOfPart, reductionsOf, searchPartOf } from "../plans.js";
import { BOARDS } from "../small-boards.js";

class EveryCandidate extends Candidates {
  isWorthMore = true;
}

async function everyCandidate(reduction) {
  const candidates = new EveryCandidate(withEndsByColour(reduction), planningOn({ async yieldToEvents() {} }));
  await candidates.addScans([...reduction.scans, greedyOrder(candidates.neighbours, 0)]);
  await candidates.addSearched(1, Infinity);
  for (const candidate of candidates.ranked) await candidates.refine(candidate);
  expect(candidates.ranked.length).toBeGreaterThan(0);
  return candidates;
}

const searchedCount = (reduction) =>
  countOfPart(searchPartOf({ ...reduction, symmetries: reduction.symmetries.slice(0, 1) }));

const countOf = (part, changes = {}) =>
  withLocalHost({}, async (host) => {
    const runner = await FrontierRunner.open(part, undefined, host, { build: "shipped" });
    runner.workload = { ...runner.workload, ...changes };
    await runner.prepare(() => {});
    let total = 0n;
    await runner.countEach([...part.shards.keys()], (_, [count]) => {
      total += count;
    });
    return total;
  });

test.each([...BOARDS, ["a seam that a mirror fixes", { board: "4x5" }]])("every layout: %s", async (_, board) => {
  const requests = [{ kind: "closed" }, { kind: "open" }, { kind: "open", from: [1, 1] }];
  for (const reduction of requests.flatMap((request) => reductionsOf({ ...board, ...request }))) {
    const expected = await searchedCount(reduction);
    const { graph, ranked } = await everyCandidate(reduction);
    for (const candidate of ranked)
      expect(await countOf(partOf(graph, candidate)), JSON.stringify(candidate.recipe)).toBe(expected);
  }
});

test.each(BOARDS)("layouts that annealing makes, from any order: %s", async (_, board) => {
  const requests = [{ kind: "closed" }, { kind: "open" }, { kind: "open", from: [1, 1] }];
  for (const reduction of requests.flatMap((request) => reductionsOf({ ...board, ...request }))) {
    const candidates = new EveryCandidate(withEndsByColour(reduction), planningOn({ async yieldToEvents() {} }));
    const { term, symmetries } = candidates.reduction;
    for (const seed of range(4)) {
      const scans = [shuffled(range(term.order), seededRandom(seed))];
      const task = { term, symmetries: symmetries.slice(0, [1, 2, 4, 64][seed]), scans, trials: 30 * 4 ** seed, seed };
      for (const recipe of ANNEAL_JOB.perform(task, {})) await candidates.add(recipe);
    }
    const expected = await searchedCount(reduction);
    expect(candidates.ranked.length).toBeGreaterThan(0);
    for (const candidate of candidates.ranked)
      expect(await countOf(partOf(candidates.graph, candidate)), JSON.stringify(candidate.recipe)).toBe(expected);
  }
});

test.each(BOARDS)("slanted orders, with each turn: %s", async (_, board) => {
  const requests = [{ kind: "closed" }, { kind: "open" }, { kind: "open", from: [1, 1] }];
  for (const reduction of requests.flatMap((request) => reductionsOf({ ...board, ...request }))) {
    const expected = await searchedCount(reduction);
    const candidates = await everyCandidate(reduction);
    const { term, symmetries } = candidates.reduction;
    for (const [seed, { recipe, model }] of candidates.ranked.slice(0, 6).entries()) {
      const task = { term, symmetries, halves: model.layout.halves, turn: recipe.turn, machines: 4 ** seed, width: 2 };
      const slanted = await candidates.add(recipeOf(term.order, SLANT_JOB.perform(task).orders, recipe.turn));
      if (slanted)
        expect(await countOf(partOf(candidates.graph, slanted)), JSON.stringify(slanted.recipe)).toBe(expected);
    }
  }
});

test.each([
  [{ board: "3x4", kind: "open", piece: "wazir" }, 62n],
  [{ board: "3x5", kind: "closed", topology: "cylinder" }, 276n],
])(
  "a shard may fix a square whose slot a turned half has lent, with no trunk to hide it: %j",
  async (request, count) => {
    const { graph, ranked } = await everyCandidate(reductionsOf(request)[0]);
    for (const candidate of ranked.filter(({ recipe }) => recipe.turn)) {
      const part = partOf(graph, candidate);
      const shards = shardsFor(graph, part, { depth: Math.min(5, part.seam.length), cost: 1 });
      expect(await countOf({ ...part, shards }, { trunkRounds: 0 }), JSON.stringify(candidate.recipe)).toBe(count);
    }
  },
);

test("links to the hub that have no twin leave turned halves a trunk to share", async () => {
  const shortestTrunk = async (kind) => {
    const { ranked } = await everyCandidate(reductionsOf({ board: "6x9", kind })[0]);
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
  const { seam } = await withLocalHost({}, (host) => planFrontier(reductionsOf(request)[0], planningOn(host)));
  expect(seam.length).toBeLessThanOrEqual(squares);
});

test.each(["5x6", "6x6", "6x7"])(
  "the order that checks closed 10x10 is another, with the same count: %s",
  async (board) => {
    const [reduction] = reductionsOf({ board, kind: "closed" });
    const part = await withLocalHost({}, (host) => planFrontier(reduction, planningOn(host)));
    const other = reordered(part);
    const moved = part.halves[0].filter((move, round) => move !== other.halves[0][round]);
    expect(moved.length).toBeGreaterThan(part.halves[0].filter(retires).length / 2);
    expect(await countOf(other)).toBe(await countOf(part));
  },
);
