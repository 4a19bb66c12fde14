// How much is spent on finding layouts. The more expensive a count looks, the more: first the board's own scans and a quick
// search, then wider searches and annealing, and last moved seams.

import { uniqueBy } from "../../../base/lists.js";
import { greedyOrder } from "../../../graph/order.js";
import { MOST_SLOTS } from "../model/steps.js";
import type { Candidate, Candidates } from "./candidates.js";
import { KNOCKOUTS, PLANNING_SHARE } from "./candidates.js";
import { LEAST_COST_TO_PROBE, LEAST_PROBING } from "./sizes.js";

/** One probe serves for layouts that look up to so many times cheaper. */
const GAUGE_REACH = 8;
const HOPELESS_STATES = 1e14;
const MOST_BYTES_TO_PLAN_FOR = 2 ** 44;
/** A larger board's own scans are trusted, unless the count is expensive. */
const MOST_VERTICES_FOR_QUICK_SEARCH = 200;
/** A search gives up on a wider frontier, even for the sake of saying how wide it is. */
export const MOST_SLOTS_TO_SEARCH = 300;
const BEAM_WIDTHS = [8, 64, 512];
/** In microseconds, for each vertex and each sweep in the beam. */
const SEARCH_COST = 60;
/** However expensive the count, a step takes no more than this share of what is left of the budget. */
const SEARCH_SHARE = 0.6;
const LAYOUTS_A_REFINEMENT = 10;
const MOST_REFINEMENTS = 8;
/** Each annealing has so many times the trials of the last, for as long as it takes no more than a share of the count's cost. */
const [FIRST_TRIALS_A_VERTEX, TRIALS_GROWTH] = [30, 4];
/** The share is less once an annealing has gained less than the last figure. */
const [ANNEALING_SHARE, SETTLED_SHARE, LEAST_GAIN] = [0.1, 0.025, 1.05];

export const isHopeless = ({ model }: Candidate): boolean => model.peakStates > HOPELESS_STATES;

/** No machine holds the tables, so a better layout would only make a more precise refusal. */
export const isBeyondAnyDisk = ({ gauge }: Candidates): boolean =>
  gauge !== undefined && gauge.model.workload.storeBytes > MOST_BYTES_TO_PLAN_FOR;

/** Mirror images have the same forecast, and need no effort of their own. */
export const withoutImages = (candidates: Candidate[]): Candidate[] =>
  uniqueBy(candidates, ({ forecast }) => forecast.toPrecision(5));

/** The count's cost as it looks so far. The forecast can be far out, so a probe sets its scale. */
export async function costSoFar(candidates: Candidates): Promise<number> {
  const { ranked, planning } = candidates;
  const [best] = ranked;
  if (!best) return Infinity;
  const isStale = !candidates.gauge || candidates.gauge.forecast > GAUGE_REACH * best.forecast;
  if (!isHopeless(best)) planning.host.expect(best.forecast);
  if (isStale && best.forecast > LEAST_COST_TO_PROBE && planning.budget.affords(LEAST_PROBING)) {
    await best.model.measure(planning.host, 0);
    candidates.gauge = best;
  }
  const { gauge = best } = candidates;
  return best.forecast < LEAST_COST_TO_PROBE
    ? best.forecast
    : (best.forecast * gauge.model.workload.cost) / gauge.forecast;
}

/** What the next step may take: a share of the count's cost, and of the budget. */
async function allowanceFor(candidates: Candidates, shareOfCost: number, shareOfBudget: number): Promise<number> {
  const { budget, ceiling } = candidates.planning;
  const cost = Math.min(ceiling, await costSoFar(candidates));
  return Math.min(cost * shareOfCost, budget.left * shareOfBudget);
}

async function widen(candidates: Candidates): Promise<void> {
  const { scans } = candidates.reduction;
  await costSoFar(candidates);
  // Without scans of its own, a graph's first order says little.
  if (scans.length > 0 && isBeyondAnyDisk(candidates)) return;
  for (const width of BEAM_WIDTHS) {
    // A board's own scans are seldom beaten.
    const allowance = (await allowanceFor(candidates, PLANNING_SHARE, SEARCH_SHARE)) / (scans.length > 0 ? 4 : 1);
    const cost = width * candidates.size * SEARCH_COST;
    if (candidates.narrowest > 3 * MOST_SLOTS || cost > allowance) break;
    candidates.planning.budget.spend(cost);
    await candidates.addSearched(width, Math.min(2 * MOST_SLOTS, candidates.narrowest + 4));
  }
}

async function refine(candidates: Candidates): Promise<void> {
  const allowance = await allowanceFor(candidates, PLANNING_SHARE, SEARCH_SHARE);
  // The first often saves a third, so it may take twice its share.
  const refinements = Math.min(MOST_REFINEMENTS, 0.5 + allowance / (LAYOUTS_A_REFINEMENT * candidates.layoutCost));
  for (const candidate of withoutImages(candidates.ranked).slice(0, Math.floor(refinements)))
    await candidates.refine(candidate);
}

async function anneal(candidates: Candidates): Promise<void> {
  const { order } = candidates.reduction.term;
  // An order that has no turn is the likeliest to be beaten.
  let share = ANNEALING_SHARE * (candidates.ranked[0]?.recipe.turn ? 1 : 2);
  for (let trials = FIRST_TRIALS_A_VERTEX * order; ; trials *= TRIALS_GROWTH) {
    const [best] = candidates.ranked;
    if (!best || order > MOST_VERTICES_FOR_QUICK_SEARCH) return;
    const cost = KNOCKOUTS * trials * candidates.trialCost;
    if (cost > (await allowanceFor(candidates, share, SEARCH_SHARE))) return;
    candidates.planning.budget.spend(cost);
    await candidates.addAnnealed(trials);
    const [next] = candidates.ranked;
    if (isHopeless(next) || isBeyondAnyDisk(candidates)) return;
    share = best.forecast > LEAST_GAIN * next.forecast ? ANNEALING_SHARE : SETTLED_SHARE;
  }
}

export async function searchLayouts(candidates: Candidates): Promise<void> {
  const { scans, term } = candidates.reduction;
  const isSmall = term.order <= MOST_VERTICES_FOR_QUICK_SEARCH;
  await candidates.addScans(isSmall ? [...scans, greedyOrder(candidates.neighbours, scans[0]?.[0] ?? 0)] : scans);
  if ((isSmall || scans.length === 0) && candidates.isWorthMore) {
    candidates.planning.budget.spend(candidates.size * SEARCH_COST);
    await candidates.addSearched(1, MOST_SLOTS_TO_SEARCH);
  }
  await widen(candidates);
  await anneal(candidates);
  await refine(candidates);
}
