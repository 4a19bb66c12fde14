// A right count does not show that it was made with no more work than before. Raising one of these bounds needs its reason.

import { expect, test } from "vitest";
import { optionsOf } from "../../src/compare/published.js";
import { withLocalHost } from "../../src/host/local-host.js";
import { everyShard } from "../../src/run/plan.js";
import { runPlan } from "../../src/run/run.js";
import { planOf } from "../plans.js";
import { LONG } from "../sizes.js";

const planFor = (line) => planOf(optionsOf(line.split(" ")[0], line), { engine: "frontier" });

test.each([
  ["2x4x4 --open", 2.9e6, 1.4e4],
  ["3x300 --closed", 4.8e4, 1e2],
  ["5x6 --closed --topology torus", 8.5e7, 5.1e6],
  ["6x6 --closed --distinct", 8e3, 5e2],
  ["6x7 --open --from a1", 3.2e6, 1.2e5],
  ["6x9 --open", 7.4e7, 3.7e6],
  ["6x20 --closed", 2.9e7, 3.7e5],
  ["7x7 --open", 5.8e7, 2.2e5],
  ["7x8 --closed --prefix a1,b3,c5", 2.2e7, 7e5],
  ["7x8 --closed", 1.2e7, 4e5],
  ["8x8 --closed --piece king", 1.1e6, 1.9e4],
  ["10x10 --open --piece wazir", 1.2e6, 2.3e4],
  ["hypercube:5 --closed", 4.5e6, 8.2e5],
])("%s takes at most %d transitions, and tables of %d states", async (line, mostTransitions, mostStates) => {
  const plan = await planFor(line);
  const { transitions, peakStates } = await withLocalHost({ memory: "1G" }, async (host) => {
    await runPlan({ plan, host }, everyShard(plan), {});
    return host.usage;
  });
  expect(transitions).toBeLessThan(mostTransitions);
  expect(peakStates).toBeLessThan(mostStates);
});

test.each([
  ["9x10 --closed", 18],
  ["9x9 --open", 18],
  ["10x10 --closed", 20],
])("the seam of %s has at most %i vertices", LONG, async (line, vertices) => {
  expect((await planFor(line)).parts[0].seam.length).toBeLessThanOrEqual(vertices);
});
