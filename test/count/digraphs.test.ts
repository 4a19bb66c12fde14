// The frontier engine keeps directions in its profiles. The other engines split each vertex in three, and so check it.

import { expect, test } from "vitest";
import { planningOn } from "../../bench/planning.js";
import { product, range } from "../../src/base/lists.js";
import { seededRandom, shuffled } from "../../src/base/random.js";
import { namedGraph } from "../../src/compare/graphs.js";
import { Candidates } from "../../src/engine/frontier/plan/candidates.js";
import { partOf } from "../../src/engine/frontier/plan/planner.js";
import { shardsFor } from "../../src/engine/frontier/plan/shards.js";
import { withArcsJoined } from "../../src/graph/reduce.js";
import { withEndsByColour } from "../../src/graph/term.js";
import { countTours } from "../../src/index.js";
import { countOfPart, planOf, reductionsOf } from "../plans.js";
import { LONG } from "../sizes.js";

const digraph = (edges) => ({ graph: { edges, arcs: true } });

const circulant = (order, steps) => range(order).flatMap((from) => steps.map((step) => [from, (from + step) % order]));

/** Both ways along each row, and across them by one step or a knight's. It has a mirror and a half turn. */
const ladder = (rows, cols) =>
  product([range(rows * cols), range(rows * cols)]).filter(([from, to]) => {
    const [row, across] = [Math.floor(from / cols), Math.abs((from % cols) - (to % cols))];
    const isOuter = from % cols === 0 || from % cols === cols - 1;
    return (
      across ** 2 + (row - Math.floor(to / cols)) ** 2 === 1 ||
      (isOuter && across === 1 && Math.abs(row - Math.floor(to / cols)) === 1)
    );
  });

const GRAPHS = [
  ["a circulant", circulant(12, [1, 2, 9, 11])],
  ["a complete digraph", circulant(6, [1, 2, 3, 4, 5])],
  ["the knight and wazir", namedGraph("knight-and-wazir:4,5").edges],
  ["the whirling knight", namedGraph("whirling:6").edges],
  ["a ladder", ladder(6, 3)],
];

test.each(GRAPHS)("every layout, cut deep and swept in phases, agrees with a search: %s", async (_, edges) => {
  for (const kind of ["closed", "open"]) {
    for (const split of reductionsOf({ ...digraph(edges), kind })) {
      const { count: expected } = await countTours({ ...digraph(edges), kind, engine: "multipath" });
      const host = { async yieldToEvents() {}, run: async (job, task) => job.perform(task) };
      const candidates = new Candidates(withEndsByColour(withArcsJoined(split)[0]), planningOn(host));
      await candidates.addSearched(1, Infinity);
      for (const trials of [20, 2000]) await candidates.addAnnealed(trials);
      for (const { model } of candidates.ranked) {
        const part = partOf(candidates.graph, { model });
        const shards = shardsFor(candidates.graph, part, { depth: Math.min(3, part.seam.length), cost: 1e4 });
        expect(await countOfPart(part, { build: "checked", plain: true })).toBe(expected);
        expect(await countOfPart({ ...part, shards }, { build: "checked", mostSmallBytes: 0 })).toBe(expected);
      }
    }
  }
});

const countsBy = async (engine, request) => {
  const { count, byStart, byEdge } = await countTours({ ...request, engine, threads: 1 });
  return { count, byStart, byEdge };
};

async function expectAgreement(request) {
  expect(await countsBy("frontier", request), JSON.stringify(request)).toEqual(await countsBy("backtrack", request));
}

test("random digraphs agree, with every measure and constraint", async () => {
  for (const seed of range(25)) {
    const random = seededRandom(seed);
    const order = 3 + (seed % 8);
    const others = product([range(order), range(order)]).filter(
      ([from, to]) => to !== from && to !== (from + 1) % order,
    );
    const edges = [...circulant(order, [1]), ...shuffled(others, random).slice(0, 2 * order)];
    const move = edges[Math.floor(random() * edges.length)].map(String);
    for (const more of [
      { kind: "closed", byEdge: true },
      { kind: "closed", through: [move] },
      { kind: "open", byStart: true },
      { kind: "open", byEdge: true, without: [move] },
      { kind: "open", from: "0", to: "2" },
      { kind: "open", prefix: move },
    ])
      await expectAgreement({ ...digraph(edges), ...more });
  }
});

async function expectAllAgree(order) {
  const arcs = product([range(order), range(order)]).filter(([from, to]) => from !== to);
  for (const set of range(2 ** arcs.length)) {
    const edges = arcs.filter((_, bit) => (set >> bit) & 1);
    if (new Set(edges.flat()).size < order) continue;
    for (const kind of ["closed", "open"]) await expectAgreement({ ...digraph(edges), kind });
  }
}

test("every digraph on three vertices agrees", () => expectAllAgree(3));

test("every digraph on four vertices agrees", LONG, () => expectAllAgree(4));

test("a plan has one vertex for each of the digraph's", async () => {
  const { parts } = await planOf(
    { ...digraph(namedGraph("knight-and-wazir:6,6").edges), kind: "closed" },
    { engine: "frontier" },
  );
  expect(parts[0].term).toMatchObject({ order: 36, isDirected: true });
  expect(await countOfPart(parts[0])).toBe(5350996n);
});
