// Picks a layout for the frontier engine, by probing the best few that a search finds, and cuts it into shards.

import { overLimit } from "../../../base/errors.js";
import { sum } from "../../../base/lists.js";
import type { Reduction, Tally, Term } from "../../../graph/term.js";
import { withEndsByColour } from "../../../graph/term.js";
import type { Host } from "../../../host/host.js";
import type { HubGraph } from "../model/hub-graph.js";
import { hubGraphOf } from "../model/hub-graph.js";
import type { Layout } from "../model/layout.js";
import { MOST_SLOTS } from "../model/steps.js";
import type { Candidate, Planning } from "./candidates.js";
import { Candidates, LAYOUT_COST } from "./candidates.js";
import { CostModel } from "./cost.js";
import { Forecaster } from "./forecast.js";
import { FORECAST_ERROR } from "./prices.js";
import { withRoom } from "./room.js";
import {
  costSoFar,
  isBeyondAnyDisk,
  isHopeless,
  MOST_SLOTS_TO_SEARCH,
  searchLayouts,
  withoutImages,
} from "./search.js";
import type { FrontierShard } from "./shards.js";
import { shardsFor } from "./shards.js";
import { isSaturated, LEAST_COST_TO_PROBE, LEAST_PROBING, PROBING_SHARE } from "./sizes.js";
import { deepened, groupDepthOf } from "./workload.js";

export interface FrontierPart extends Layout {
  engine: "frontier";
  term: Term;
  shards: FrontierShard[];
}

/** Past each of these costs, one more of the best forecasts is probed with care. */
const COSTS_FOR_MORE_RIVALS = [1e6, 1e7, 3e7, 1e8, 1e9];

/** The layouts that were weighed against each other, the chosen one first. */
export async function rankLayouts(reduction: Reduction, planning: Planning): Promise<[Candidates, Candidate[]]> {
  const { host, budget, ceiling } = planning;
  const candidates = new Candidates(withEndsByColour(reduction), planning);
  await searchLayouts(candidates);
  const cost = await costSoFar(candidates);
  const { ranked } = candidates;
  if (ranked.length === 0) throw tooWide(candidates.leastSlots, reduction);
  const [best] = ranked;
  if (cost > 10 * ceiling || isHopeless(best) || isBeyondAnyDisk(candidates)) return [candidates, ranked];
  // Probes do not reach the tables that a long board's time goes on.
  if (cost < COSTS_FOR_MORE_RIVALS[1] || isSaturated(best.model.layout.halves[0].length, best.model.slots)) {
    if (cost > LEAST_COST_TO_PROBE && best.model.error === undefined && budget.affords(LEAST_PROBING))
      await best.model.measure(host, 0);
    return [candidates, ranked];
  }

  host.expect(cost);
  const distinct = withoutImages(ranked);
  const rivals = distinct.slice(0, COSTS_FOR_MORE_RIVALS.filter((least) => cost > least).length);
  const probing = Math.min(cost * PROBING_SHARE, budget.left / 2) / rivals.length;
  budget.spend(probing * rivals.length);
  await Promise.all(rivals.map(({ model }) => model.measure(host, probing)));
  const noise = sum(rivals.map(({ model }) => Math.min(2, model.error ?? 2) ** 2)) / rivals.length;
  // A noisier probe has less of a say.
  const trust = 1 / (1 + noise / FORECAST_ERROR ** 2);
  const score = ({ model, forecast }: Candidate): number => model.workload.cost ** trust * forecast ** (1 - trust);
  return [candidates, [...rivals.sort((a, b) => score(a) - score(b)), ...distinct.slice(rivals.length)]];
}

function tooWide(width: number, { graph: { words } }: Reduction): Error {
  const size = width === Infinity ? `over ${MOST_SLOTS_TO_SEARCH}` : width;
  return overLimit(
    `the ${words.whole} is too wide to count: its frontier has ${size} ${words.vertices}, and the limit is ${MOST_SLOTS}; try approximate`,
  );
}

/** In microseconds, for a plan that was read from a file. */
const MOST_LATE_PROBING = 2e6;

/** By a layout's halves, since plans hold no more than they must. */
const models = new WeakMap<object, CostModel>();

/** That of a part which was just planned, or else a new one. */
export async function modelOf(part: FrontierPart, host: Host, mayProbe: boolean): Promise<CostModel> {
  const known = models.get(part.halves);
  const model = known ?? new CostModel(new Forecaster(hubGraphOf(part.term)), part);
  const cost = sum(part.shards.map((shard) => shard.cost));
  if (!known && mayProbe && cost > LEAST_COST_TO_PROBE)
    await model.measure(host, Math.min(MOST_LATE_PROBING, (cost * PROBING_SHARE) / 2));
  models.set(part.halves, model);
  return model;
}

export function partOf(graph: HubGraph, { model }: Pick<Candidate, "model">): FrontierPart {
  models.set(model.layout.halves, model);
  return {
    engine: "frontier",
    term: graph.term,
    ...model.layout,
    shards: shardsFor(graph, model.layout, model.workload, groupDepthOf(model, model.workload)),
  };
}

/** The same sweep with tallies. Its shards suit their larger tables, if the budget allows. */
export async function withTallies(
  part: FrontierPart,
  tallies: Tally[],
  { host, budget }: Pick<Planning, "host" | "budget">,
): Promise<FrontierPart> {
  const { halves, seam, turn, mirror, compared, symmetries } = part;
  const term = { ...part.term, tallies };
  if (!budget.affords(LAYOUT_COST * term.order)) return { ...part, term, halves: [...halves] };
  const graph = hubGraphOf(term);
  const model = new CostModel(new Forecaster(graph), { halves: [...halves], seam, turn, mirror, compared, symmetries });
  model.adopt(await modelOf(part, host, false));
  return partOf(graph, { model });
}

export async function planFrontier(reduction: Reduction, planning: Planning): Promise<FrontierPart> {
  const [candidates, [best]] = await rankLayouts(reduction, planning);
  if (!isHopeless(best)) {
    const chosen = await withRoom(candidates, best);
    if (planning.purpose === "many machines") chosen.model.workload = deepened(chosen.model, chosen.model.workload);
    return partOf(candidates.graph, chosen);
  }
  const { slots, peakStates } = best.model;
  const { whole, vertices } = reduction.graph.words;
  throw overLimit(
    `the ${whole} is out of reach: a frontier of ${slots} ${vertices} means tables of about 10^${Math.round(Math.log10(peakStates))} states; try approximate`,
  );
}
