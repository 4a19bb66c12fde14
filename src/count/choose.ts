// Chooses the engine for one term. Each is sized up for no longer than the best so far would take to count.

import { isOverLimit, overLimit, withinLimits } from "../base/errors.js";
import { finish } from "../base/events.js";
import { leastBy, smallest, sum } from "../base/lists.js";
import { MOST_VERTICES } from "../engine/backtrack/kernel.js";
import type { BacktrackPart } from "../engine/backtrack/plan.js";
import { draftBacktrack, splitByPrefix } from "../engine/backtrack/plan.js";
import type { SubsetsPart } from "../engine/backtrack/subsets.js";
import { subsetsPartOf } from "../engine/backtrack/subsets.js";
import { hubGraphOf } from "../engine/frontier/model/hub-graph.js";
import type { Layout } from "../engine/frontier/model/layout.js";
import { Forecaster } from "../engine/frontier/plan/forecast.js";
import type { FrontierPart } from "../engine/frontier/plan/planner.js";
import { planFrontier } from "../engine/frontier/plan/planner.js";
import type { Host } from "../engine/host.js";
import { forMultipath } from "../engine/multipath/cycle-graph.js";
import type { MultipathPart } from "../engine/multipath/plan.js";
import { multipathPartOf } from "../engine/multipath/plan.js";
import { Scout } from "../engine/multipath/scout.js";
import { adjacencyOf } from "../graph/graph.js";
import { widthOf } from "../graph/order.js";
import { hasParallelEdges, type Instance } from "../graph/term.js";

export const ENGINES = ["backtrack", "frontier", "multipath"] as const;
export type Engine = (typeof ENGINES)[number];

export type TermPart = BacktrackPart | SubsetsPart | FrontierPart | MultipathPart;

/** What another count of the same problem has used, and this one avoids if it can. */
export interface Unlike {
  layouts: readonly Layout[];
  orders: readonly number[][];
}

/** Costs are in microseconds. Below this one, sizing up another engine would take longer than counting. */
const TRIVIAL_COST = 5000;
/** Centuries, and for a forecast that is as rough as the multi-path engine's, years. */
const [HOPELESS_SEARCH, HOPELESS_MULTIPATH] = [1e16, 1e14];
/** A board that has so narrow a scan is swept, since the other engines could save little. */
const MOST_NARROW_WIDTH = 14;
/** So is a small graph with about so many tours, unless the sweep is so dear that sizing up a search adds little. */
const [SMALL_ORDER, MANY_TOURS, LEAST_COST_TO_SCOUT] = [200, 1e10, 10e6];
/** A multi-path search that looks this cheap is finished at once. */
const CHEAP_MULTIPATH = 150_000;
/** Otherwise it may go on for this share of the best other cost, up to a most, if its forecast is within a factor of that. */
const [TRIAL_SHARE, MOST_TRIAL_COST, FORECAST_MARGIN] = [0.25, 400_000, 30];

export const costOfPart = ({ shards }: { shards: readonly { cost: number }[] }): number =>
  sum(shards.map(({ cost }) => cost));

function searchPart(instance: Instance, host: Host): BacktrackPart {
  const { order } = instance.term;
  if (order > MOST_VERTICES)
    throw overLimit(
      `--engine backtrack takes ${MOST_VERTICES} vertices at most, and --through or --arcs makes ${order} of these`,
    );
  return splitByPrefix(draftBacktrack(instance, host.workspace), host.workspace);
}

/** Cutting a search into cases by symmetry takes longer than choosing an engine should. */
function roughSearchCost(instance: Instance, host: Host): number {
  const { term, symmetries } = instance;
  // A bitboard cannot hold parallel or twisted edges, so it would list such a term's tours.
  if (term.order > MOST_VERTICES || (term.order >= 3 && (term.twisted || hasParallelEdges(term)))) return Infinity;
  return (
    costOfPart(draftBacktrack({ ...instance, symmetries: symmetries.slice(0, 1) }, host.workspace)) /
    Math.min(8, symmetries.length)
  );
}

async function withScout<T>(
  instance: Instance,
  host: Host,
  unlike: Unlike,
  work: (scout: Scout) => Promise<T>,
): Promise<T> {
  const scout = new Scout(forMultipath(instance), host.workspace, unlike.orders);
  try {
    await finish(scout.race(), host.yieldToEvents);
    if (scout.cost < CHEAP_MULTIPATH) await finish(scout.runTo(CHEAP_MULTIPATH), host.yieldToEvents);
    return await work(scout);
  } finally {
    scout.release();
  }
}

/** The cost, once the scout has had its say against a rival's. */
async function settledCost(scout: Scout, rivalCost: number, host: Host): Promise<number> {
  if (scout.best.isDone) return 0;
  const allowance = Math.min(MOST_TRIAL_COST, TRIAL_SHARE * rivalCost);
  if (allowance > CHEAP_MULTIPATH / 2) await finish(scout.challenge(), host.yieldToEvents);
  if (scout.cost < FORECAST_MARGIN * Math.min(rivalCost, MOST_TRIAL_COST))
    await finish(scout.runTo(allowance), host.yieldToEvents);
  return scout.best.isDone ? 0 : scout.cost;
}

const outOfReach = ({ words }: Instance): Error =>
  overLimit(`the ${words.whole} is out of reach: a search would take years; try approximate`);

async function bestPart(instance: Instance, host: Host, unlike: Unlike): Promise<TermPart> {
  const { term, scans } = instance;
  const searchCost = roughSearchCost(instance, host);
  if (searchCost < TRIVIAL_COST || term.order < 3) return searchPart(instance, host);
  const subsets = subsetsPartOf(term);
  if (subsets && costOfPart(subsets) < TRIVIAL_COST) return subsets;

  let refusal = outOfReach(instance);
  const rivals: { cost: number; part(): TermPart }[] = [];
  const leastCost = (): number => smallest(rivals.map(({ cost }) => cost));
  if (searchCost < HOPELESS_SEARCH) rivals.push({ cost: searchCost, part: () => searchPart(instance, host) });
  if (subsets) rivals.push({ cost: costOfPart(subsets), part: () => subsets });
  const addSweep = async (ceiling: number): Promise<void> => {
    try {
      const part = await planFrontier(instance, host, unlike.layouts, ceiling);
      rivals.push({ cost: costOfPart(part), part: () => part });
    } catch (error) {
      if (!isOverLimit(error)) throw error;
      refusal = error;
    }
  };
  const chosen = (): TermPart => {
    if (rivals.length === 0) throw refusal;
    return leastBy(rivals, ({ cost }) => cost).part();
  };

  const neighbours = adjacencyOf(term.order, term.edges);
  const isNarrow = scans.some((scan) => widthOf(neighbours, scan) <= MOST_NARROW_WIDTH);
  const isDense = subsets && term.edges.length > 3 * term.order;
  if (isNarrow || isDense) {
    await addSweep(leastCost());
    return chosen();
  }
  let hasSweep = term.order <= SMALL_ORDER && new Forecaster(hubGraphOf(term)).coverings > MANY_TOURS;
  if (hasSweep) await addSweep(leastCost());
  if (hasSweep && leastCost() < LEAST_COST_TO_SCOUT) return chosen();
  const scouted = await withinLimits(() =>
    withScout(instance, host, unlike, async (scout) => {
      if (!scout.best.isDone && !hasSweep) await addSweep(Math.min(leastCost(), FORECAST_MARGIN * scout.cost));
      hasSweep = true;
      const cost = await settledCost(scout, leastCost(), host);
      if (cost < HOPELESS_MULTIPATH) rivals.push({ cost, part: () => multipathPartOf(scout) });
      return rivals.length > 0 ? chosen() : undefined;
    }),
  );
  if (scouted) return scouted;
  if (!hasSweep) await addSweep(leastCost());
  return chosen();
}

export async function partFor(
  instance: Instance,
  engine: Engine | "auto",
  host: Host,
  unlike: Unlike,
): Promise<TermPart> {
  if (engine === "auto") return bestPart(instance, host, unlike);
  // A cycle through the hub and fewer than three other vertices can double an edge, which a sweep does not allow for.
  if (engine === "backtrack" || instance.term.order < 3) return searchPart(instance, host);
  if (engine === "frontier") return planFrontier(instance, host, unlike.layouts);
  return withScout(instance, host, unlike, async (scout) => {
    if ((await settledCost(scout, Infinity, host)) > HOPELESS_MULTIPATH) throw outOfReach(instance);
    return multipathPartOf(scout);
  });
}
