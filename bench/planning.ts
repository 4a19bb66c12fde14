// What the frontier planner is told when a benchmark or a test calls it with no auction.

import type { Planning } from "../src/engine/frontier/plan/candidates.js";
import type { Host } from "../src/host/host.js";
import { planningBudget } from "../src/run/plan.js";

export const planningOn = (host: Host): Planning => ({
  host,
  budget: planningBudget(),
  unlike: [],
  ceiling: Infinity,
  purpose: "one machine",
  lanes: 1,
});
