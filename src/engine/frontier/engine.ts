// The frontier engine sweeps a graph from both ends, keeps a count for each way that paths can cross the frontier,
// and joins the two halves at a seam. It suits graphs that are narrow, however many tours they have.

import * as v from "valibot";
import { range } from "../../base/lists.js";
import { Integer, shardsWith, Whole, Wholes } from "../../base/shapes.js";
import { adjacencyOf } from "../../graph/graph.js";
import { widthOf } from "../../graph/order.js";
import { withArcsJoined } from "../../graph/reduce.js";
import { hasParallelEdges, type Reduction, type Tally, type Term } from "../../graph/term.js";
import { ceilingOf, costOf, type Engine, objectionToConditions } from "../engine.js";
import type { KernelSwitches } from "./kernel/request.js";
import { hubGraphOf } from "./model/hub-graph.js";
import { shareAnOrder } from "./model/layout.js";
import { labellingsOf, seamWeighingOf } from "./model/program.js";
import { objectionToWeights } from "./model/scores.js";
import { turnedSlotsClash } from "./model/slots.js";
import { ANNEAL_JOB } from "./plan/anneal.js";
import { Forecaster } from "./plan/forecast.js";
import { type FrontierPart, planFrontier, withTallies } from "./plan/planner.js";
import { PROBE_JOB } from "./plan/probe.js";
import { SLANT_JOB } from "./plan/slant.js";
import { estimateFrontier } from "./run/estimate.js";
import { FrontierRunner } from "./run/runner.js";
import { MEET_JOB, SWEEP_JOB } from "./run/tasks.js";
import { DRAW_JOB } from "./sample/draw.js";
import { openDrawer } from "./sample/drawer.js";
import { openPicker, PICK_JOB } from "./sample/pick.js";
import { TRACE_JOB } from "./sample/trace.js";

/** In microseconds: a plan takes about the first, and waits for the second on a term that may suit a search better. */
const [COST_TO_PLAN, COST_TO_PLAN_LATE] = [5000, 20_000];
const MOST_NARROW_WIDTH = 14;
const [SMALL_ORDER, MANY_TOURS] = [200, 1e10];

/** Whether it has a narrow scan, or is small and has about so many tours that no search is likely to be quicker. */
function isPromising({ term, scans }: Reduction): boolean {
  const neighbours = adjacencyOf(term.order, term.edges);
  if (scans.some((scan) => widthOf(neighbours, scan) <= MOST_NARROW_WIDTH)) return true;
  return term.order <= SMALL_ORDER && new Forecaster(hubGraphOf(term)).coverings > MANY_TOURS;
}

/** A sweep cannot be traced back over a quotient's edges. */
const isTraceable = (term: Term): boolean => !term.twisted && !hasParallelEdges(term);

export const FRONTIER: Engine<FrontierPart, KernelSwitches> = {
  name: "frontier",
  // The kernel has 16 lanes.
  mostTallies: 15,
  weighs: true,
  jobs: [SWEEP_JOB, MEET_JOB, PROBE_JOB, ANNEAL_JOB, SLANT_JOB, DRAW_JOB, PICK_JOB, TRACE_JOB],
  stored() {
    const [lower, upper] = range(2).map(() => v.array(v.nullable(Integer)));
    return {
      halves: v.strictTuple([lower, upper]),
      seam: Wholes,
      turn: v.optional(Wholes),
      mirror: v.optional(Wholes),
      compared: Wholes,
      symmetries: v.array(v.object({ sources: Wholes, swaps: v.boolean() })),
      shards: shardsWith({ degrees: Wholes, group: v.optional(Whole) }),
    };
  },
  faultIn: (part) => (turnedSlotsClash(hubGraphOf(part.term), part) ? "tourcount 1.0.0 counts wrongly" : undefined),

  // A cycle through the hub and fewer than three other vertices can double an edge, which a sweep does not allow for.
  objectionTo: (term) =>
    objectionToConditions(term) ?? objectionToWeights(term) ?? (term.order < 3 ? "needs three vertices" : undefined),

  async *bid(given, auction) {
    const { host, budget, unlike, purpose, lanes } = auction;
    yield COST_TO_PLAN;
    // A sweep keeps directions in its profiles, which takes a third of the vertices. Tours are traced in the term as it is.
    const [reduction, tallyFor] = (purpose !== "drawing" && withArcsJoined(given)) || [given, (own: Tally) => own];
    if (!isPromising(reduction)) yield COST_TO_PLAN_LATE;
    const part = await planFrontier(reduction, { host, budget, unlike, purpose, lanes, ceiling: ceilingOf(auction) });
    if (part.term.weights) seamWeighingOf(labellingsOf(part), part.seam);
    auction.offer({
      cost: costOf(part),
      part: (tallies) => (tallies ? withTallies(part, tallies.map(tallyFor), auction) : part),
    });
  },

  open: (part, { subject, host, settings, wanted }) => FrontierRunner.open(part, subject, host, settings, wanted),
  estimate: (part, { host }, { deadline, cutOff }) => estimateFrontier(part, host, deadline, cutOff),
  routes: { areAlike: shareAnOrder, difference: "in another sweep order" },
  drawing: { takes: isTraceable, open: openDrawer },
  picking: { takes: isTraceable, open: openPicker },
};
