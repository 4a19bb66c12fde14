// Picks a layout for the frontier engine, and cuts it into shards. The dearer a count looks, the more is spent on it:
// first the board's own scans and a quick search, then wider searches, moved seams and annealing, and last probes of the best few.

import { overLimit } from "../../../base/errors.js";
import { sum, uniqueBy } from "../../../base/lists.js";
import { greedyOrder } from "../../../graph/order.js";
import type { Instance, Tally, Term } from "../../../graph/term.js";
import { withEndsByColour } from "../../../graph/term.js";
import type { Host } from "../../host.js";
import type { HubGraph } from "../model/hub-graph.js";
import { hubGraphOf } from "../model/hub-graph.js";
import type { Layout } from "../model/layout.js";
import { digitsFor } from "../model/program.js";
import { MOST_SLOTS } from "../model/steps.js";
import type { Candidate } from "./candidates.js";
import { Candidates, LAYOUT_COST, PLANNING_SHARE } from "./candidates.js";
import { CostModel } from "./cost.js";
import { Forecaster } from "./forecast.js";
import { FORECAST_ERROR } from "./prices.js";
import type { FrontierShard } from "./shards.js";
import { shardsFor } from "./shards.js";
import { isSaturated, LEAST_COST_TO_PROBE } from "./sizes.js";

export interface FrontierPart extends Layout {
  engine: "frontier";
  term: Term;
  shards: FrontierShard[];
}

const HOPELESS_STATES = 1e14;
const MOST_BYTES_TO_PLAN_FOR = 2 ** 44;
/** A larger board's own scans are trusted, unless the count is dear. */
const MOST_VERTICES_FOR_QUICK_SEARCH = 200;
/** A search gives up on a wider frontier, even for the sake of saying how wide it is. */
const MOST_SLOTS_TO_SEARCH = 300;
const BEAM_WIDTHS = [8, 64, 512];
/** In microseconds, for each vertex and each sweep in the beam. */
const SEARCH_COST = 60;
/** However dear the count, a search stops at this. A graph that fits no layout yet gets as much. */
const MOST_SEARCH_COST = 3e6;
const LAYOUTS_A_REFINEMENT = 10;
const MOST_REFINEMENTS = 8;
/** Each is run if it takes no more than the share of the count's cost, which is large since it often halves that. */
const ANNEALINGS = [
  { chains: 2, trials: 4000 },
  { chains: 4, trials: 12_000 },
  { chains: 8, trials: 50_000 },
];
const ANNEALING_SHARE = 0.2;
/** Past each of these costs, one more of the best forecasts is probed with care. */
const COSTS_FOR_MORE_RIVALS = [1e6, 3e6, 6e6, 1e7, 3e7, 1e8, 1e9];

const isHopeless = ({ model }: Candidate): boolean => model.peakStates > HOPELESS_STATES;

/** No machine holds the tables, so a better layout would only make a more precise refusal. */
const isBeyondAnyDisk = ({ model }: Candidate): boolean =>
  model.error !== undefined && model.workload.storeBytes > MOST_BYTES_TO_PLAN_FOR;

/** Mirror images have the same forecast, and need no effort of their own. */
export const withoutImages = (candidates: Candidate[]): Candidate[] =>
  uniqueBy(candidates, ({ forecast }) => forecast.toPrecision(5));

/** The count's cost as it looks so far. The forecast can be far out, so a probe sets its scale. */
async function costSoFar(candidates: Candidates, host: Host): Promise<number> {
  const [best] = candidates.ranked;
  if (!best) return Infinity;
  if (!isHopeless(best)) host.expect(best.forecast);
  if (best.forecast > LEAST_COST_TO_PROBE && best.model.error === undefined) await best.model.measure(host, 0);
  return best.model.workload.cost;
}

async function widen(candidates: Candidates, host: Host, ceiling: number): Promise<void> {
  const { term, scans } = candidates.instance;
  await costSoFar(candidates, host);
  // Without scans of its own, a graph's first order says little.
  if (scans.length > 0 && candidates.ranked.slice(0, 1).some(isBeyondAnyDisk)) return;
  for (const width of BEAM_WIDTHS) {
    const cost = await costSoFar(candidates, host);
    // A board's own scans are seldom beaten.
    const budget = Math.min(MOST_SEARCH_COST, Math.min(cost, ceiling) * PLANNING_SHARE) / (scans.length > 0 ? 4 : 1);
    if (candidates.narrowest > 3 * MOST_SLOTS || width * term.order * SEARCH_COST > budget) break;
    await candidates.addSearched(width, Math.min(2 * MOST_SLOTS, candidates.narrowest + 4));
  }
  const budget = Math.min(MOST_SEARCH_COST, Math.min(ceiling, await costSoFar(candidates, host)) * PLANNING_SHARE);
  const refinements = Math.min(MOST_REFINEMENTS, budget / (LAYOUTS_A_REFINEMENT * LAYOUT_COST * term.order));
  for (const candidate of withoutImages(candidates.ranked).slice(0, Math.floor(refinements)))
    await candidates.refine(candidate);
}

async function anneal(candidates: Candidates, host: Host, ceiling: number): Promise<void> {
  const { term, scans } = candidates.instance;
  for (const [stage, { chains, trials }] of ANNEALINGS.entries()) {
    const [best] = candidates.ranked;
    if (!best || term.order > MOST_VERTICES_FOR_QUICK_SEARCH) return;
    const cost = Math.min(ceiling, await costSoFar(candidates, host));
    // A board that its own scan cuts into two like halves is seldom beaten.
    const isSettled = isHopeless(best) || isBeyondAnyDisk(best) || (scans.length > 0 && best.recipe.turn);
    if (
      (isSettled && stage > 0) ||
      chains * trials * candidates.trialCost > (cost * ANNEALING_SHARE) / (isSettled ? 20 : 1)
    )
      return;
    await candidates.addAnnealed(chains, trials, host);
  }
}

/** The layouts that were weighed against each other, the chosen one first. */
export async function rankLayouts(
  instance: Instance,
  host: Host,
  unlike: readonly Layout[],
  ceiling = Infinity,
): Promise<[HubGraph, Candidate[]]> {
  const candidates = new Candidates(withEndsByColour(instance), unlike, host.yieldToEvents);
  const { scans, term } = instance;
  const isSmall = term.order <= MOST_VERTICES_FOR_QUICK_SEARCH;
  await candidates.addScans(isSmall ? [...scans, greedyOrder(candidates.neighbours, scans[0]?.[0] ?? 0)] : scans);
  if ((isSmall || scans.length === 0) && candidates.isWorthMore) await candidates.addSearched(1, MOST_SLOTS_TO_SEARCH);
  await widen(candidates, host, ceiling);
  await anneal(candidates, host, ceiling);
  const cost = await costSoFar(candidates, host);
  const { ranked, graph } = candidates;
  if (ranked.length === 0) throw tooWide(candidates.leastSlots, instance);
  const [best] = ranked;
  if (cost < COSTS_FOR_MORE_RIVALS[1] || cost > 10 * ceiling || isHopeless(best) || isBeyondAnyDisk(best))
    return [graph, ranked];
  // Probes do not reach the tables that a long board's time goes on.
  if (isSaturated(best.model.layout.halves[0].length, best.model.slots)) return [graph, ranked];

  host.expect(cost);
  const distinct = withoutImages(ranked);
  const rivals = distinct.slice(0, COSTS_FOR_MORE_RIVALS.filter((least) => cost > least).length);
  await Promise.all(rivals.map(({ model }) => model.measure(host, cost / rivals.length)));
  const noise = sum(rivals.map(({ model }) => Math.min(2, model.error ?? 2) ** 2)) / rivals.length;
  // A noisier probe has less of a say.
  const trust = 1 / (1 + noise / FORECAST_ERROR ** 2);
  const score = ({ model, forecast }: Candidate): number => model.workload.cost ** trust * forecast ** (1 - trust);
  return [graph, [...rivals.sort((a, b) => score(a) - score(b)), ...distinct.slice(rivals.length)]];
}

function tooWide(width: number, { words }: Instance): Error {
  const size = width === Infinity ? `over ${MOST_SLOTS_TO_SEARCH}` : width;
  return overLimit(
    `the ${words.whole} is too wide to count: its frontier has ${size} ${words.vertices}, and the limit is ${MOST_SLOTS}; try approximate`,
  );
}

/** By a layout's halves, since plans hold no more than they must. */
const models = new WeakMap<object, CostModel>();

/** That of a part which was just planned, or else a new one. */
export async function modelOf(part: FrontierPart, host: Host, mayProbe: boolean): Promise<CostModel> {
  const known = models.get(part.halves);
  const model = known ?? new CostModel(new Forecaster(hubGraphOf(part.term)), part);
  const cost = sum(part.shards.map((shard) => shard.cost));
  if (!known && mayProbe && cost > LEAST_COST_TO_PROBE) await model.measure(host, cost / 2);
  models.set(part.halves, model);
  return model;
}

export function partOf(graph: HubGraph, { model }: Pick<Candidate, "model">): FrontierPart {
  models.set(model.layout.halves, model);
  return {
    engine: "frontier",
    term: graph.term,
    ...model.layout,
    shards: shardsFor(graph, model.layout, model.workload),
  };
}

/** The kernel has 16 lanes. */
export const MOST_TALLIES = 15;

/** The same sweep with tallies, and the bits that each number has in its answer. */
export async function withTallies(part: FrontierPart, tallies: Tally[], host: Host): Promise<[FrontierPart, number]> {
  const graph = hubGraphOf({ ...part.term, tallies });
  const { halves, seam, turn, compared, symmetries } = part;
  const model = new CostModel(new Forecaster(graph), { halves: [...halves], seam, turn, compared, symmetries });
  model.adopt(await modelOf(part, host, false));
  return [partOf(graph, { model }), 16 * digitsFor(graph)];
}

/**
 * For an independent check, the plan avoids the orders of the layouts in `unlike`, if it can.
 * `ceiling` is what another engine would cost, which bounds what is worth spending here.
 */
export async function planFrontier(
  instance: Instance,
  host: Host,
  unlike: readonly Layout[] = [],
  ceiling = Infinity,
): Promise<FrontierPart> {
  const [graph, [best]] = await rankLayouts(instance, host, unlike, ceiling);
  if (!isHopeless(best)) return partOf(graph, best);
  const { slots, peakStates } = best.model;
  const { whole, vertices } = instance.words;
  throw overLimit(
    `the ${whole} is out of reach: a frontier of ${slots} ${vertices} means tables of about 10^${Math.round(Math.log10(peakStates))} states; try approximate`,
  );
}
