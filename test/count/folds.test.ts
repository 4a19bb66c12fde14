// Tables that are folded by a mirror, against the same sweeps with whole tables.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { hubGraphOf } from "../../src/engine/frontier/model/hub-graph.js";
import { layOut } from "../../src/engine/frontier/model/layout.js";
import { turnedSlotsClash } from "../../src/engine/frontier/model/slots.js";
import { CostModel } from "../../src/engine/frontier/plan/cost.js";
import { Forecaster } from "../../src/engine/frontier/plan/forecast.js";
import { partOf } from "../../src/engine/frontier/plan/planner.js";
import { shardsFor } from "../../src/engine/frontier/plan/shards.js";
import { isInvolution } from "../../src/graph/symmetry.js";
import { withEndsByColour } from "../../src/graph/term.js";
import { withLocalHost } from "../../src/host/local-host.js";
import { countRange, countTours } from "../../src/index.js";
import { runnerFor } from "../../src/run/execute.js";
import { planOf, reductionsOf, totalsOf } from "../plans.js";
import { scratch } from "../processes.js";
import { LONG } from "../sizes.js";

/** Every layout of the board's own scans that has a mirror, with each turn and with none. */
function mirroredParts(request) {
  const { term, symmetries, scans } = withEndsByColour(reductionsOf(request)[0]);
  const graph = hubGraphOf(term);
  return scans
    .flatMap((scan) =>
      [undefined, ...symmetries.slice(1).filter(isInvolution)].map((turn) =>
        layOut(graph, symmetries, { scan, turn, lead: 0, flips: 0 }),
      ),
    )
    .filter((layout) => layout.mirror && layout.halves[0].length > 4 && !turnedSlotsClash(graph, layout))
    .map((layout) => new CostModel(new Forecaster(graph), layout))
    .filter(({ workload }) => workload.cost < 20_000)
    .map((model) => ({ ...partOf(graph, { model }), shards: shardsFor(graph, model.layout, { depth: 2, cost: 1e4 }) }));
}

function countedWith(part, switches, fewerRounds) {
  return withLocalHost({}, async (host) => {
    const shards = range(part.shards.length);
    const runner = await runnerFor({ parts: [part] }, 0, host, { build: "checked", ...switches }, shards);
    runner.workload = { ...runner.workload, trunkRounds: Math.max(0, runner.workload.trunkRounds - fewerRounds) };
    await runner.prepare(() => {});
    const { transitions } = host.usage;
    const counts = [];
    await runner.countEach(shards, (shard, own) => counts.push([shard, own]));
    return { counts: counts.sort(([a], [b]) => a - b), transitions };
  });
}

test.each([
  { board: "3x10", kind: "closed" },
  { board: "4x8", kind: "open" },
  { board: "5x8", kind: "closed" },
  { board: "5x7", kind: "open" },
  { board: "6x6", kind: "closed" },
  { board: "5x7", kind: "open", from: "a3", to: "g3" },
  { board: "6x6", kind: "open", from: "a1", to: "f1" },
  { board: "6x8", kind: "open", piece: "wazir" },
  { board: "7x8", kind: "closed", piece: "wazir" },
  { board: "6x7", kind: "closed", piece: "king" },
  { board: "8x6", kind: "closed", piece: "wazir", topology: "cylinder" },
])("a folded trunk of any length changes no shard's count: %j", async (request) => {
  const savings = [];
  for (const part of mirroredParts(request)) {
    const plain = await countedWith(part, { plain: true, mostSmallBytes: 0 }, 0);
    for (const fewerRounds of range(4)) {
      const folded = await countedWith(part, { mostSmallBytes: 0 }, fewerRounds);
      expect(folded.counts).toEqual(plain.counts);
      if (fewerRounds === 0) savings.push(plain.transitions - folded.transitions);
    }
  }
  expect(Math.max(...savings)).toBeGreaterThan(0);
});

test.each([{ byStart: true }, { byEdge: true }])("tallies are folded with their counts: %j", async (measure) => {
  const plan = await planOf({ board: "5x10", kind: "open", ...measure }, { engine: "frontier" });
  expect(plan.parts.some(({ mirror, term }) => mirror && term.tallies)).toBe(true);
  expect(await totalsOf(plan, { mostSmallBytes: 0 })).toEqual(await totalsOf(plan, { plain: true }));
});

test.each([
  ["5x6..16", "open"],
  ["6x5..12", "closed"],
])("a folded range passes the count of every board: %s %s", async (board, kind) => {
  for (const { board: own, count } of await countRange({ board, kind }))
    expect(count).toBe((await countTours({ board: own, kind, engine: "frontier", symmetry: false })).count);
});

test("a sweep that is stopped with a folded table on disk goes on from it", LONG, async () => {
  const options = { board: "7x14", kind: "closed", tables: scratch()("tables") };
  const stop = new AbortController();
  const onProgress = ({ fraction }) => fraction > 0.3 && stop.abort();
  await expect(countTours({ ...options, signal: stop.signal, onProgress })).rejects.toThrow();
  const manifests = readdirSync(options.tables, { recursive: true }).filter((name) => /lower-\d+\.json$/.test(name));
  expect(JSON.parse(readFileSync(join(options.tables, manifests[0])))).toMatchObject({ isLast: false, fold: {} });
  expect((await countTours(options)).count).toBe(
    (await countTours({ board: "7x14", kind: "closed", symmetry: false })).count,
  );
});
