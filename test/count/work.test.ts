// A right count does not show that it was made with no more work than before. A change to these figures needs its reason.

import { expect, test } from "vitest";
import { optionsOf } from "../../src/compare/published.js";
import { costOf, everyShard } from "../../src/count/plan.js";
import { runPlan } from "../../src/count/run.js";
import { withLocalHost } from "../../src/engine/local-host.js";
import { planOf } from "../plans.js";
import { LONG } from "../sizes.js";

const planFor = (line) => planOf(optionsOf(line.split(" ")[0], line), { engine: "frontier" });

test.each([
  "7x8 --closed",
  "6x20 --closed",
  "3x300 --closed",
  "7x7 --open",
  "6x9 --open",
  "6x7 --open --from a1",
  "7x8 --closed --prefix a1,b3,c5",
  "6x6 --closed --distinct",
  "8x8 --closed --piece king",
  "10x10 --open --piece wazir",
  "5x6 --closed --topology torus",
  "2x4x4 --open",
  "hypercube:5 --closed",
])("the work of %s is pinned", async (line) => {
  const plan = await planFor(line);
  const { transitions, peakStates } = await withLocalHost({ memory: "1G" }, async (host) => {
    await runPlan({ plan, host }, everyShard(plan), {});
    return host.usage;
  });
  expect({ transitions, peakStates }).toMatchSnapshot();
});

test.each(["9x10 --closed", "9x9 --open", "10x10 --closed"])("the plan for %s is pinned", LONG, async (line) => {
  const { parts } = await planFor(line);
  const [{ halves, seam, shards }] = parts;
  const seconds = Number((costOf(parts) / 1e6).toPrecision(3));
  expect({ halves: halves.map(String), seam: String(seam), shards: shards.length, seconds }).toMatchSnapshot();
});
