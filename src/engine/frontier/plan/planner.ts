// Picks a layout for the frontier engine, by probing the best few that a search finds, and cuts it into shards.

import { overLimit } from "../../../base/errors.js";
import { sum } from "../../../base/lists.js";
import type { Instance, Tally, Term } from "../../../graph/term.js";
import { withEndsByColour } from "../../../graph/term.js";
import type { Host } from "../../host.js";
import type { HubGraph } from "../model/hub-graph.js";
import { hubGraphOf } from "../model/hub-graph.js";
import type { Layout } from "../model/layout.js";
import { digitsFor } from "../model/program.js";
import { MOST_SLOTS } from "../model/steps.js";
import type { Candidate } from "./candidates.js";
import { Candidates } from "./candidates.js";
import { CostModel } from "./cost.js";
import { Forecaster } from "./forecast.js";
import { FORECAST_ERROR } from "./prices.js";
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
import { isSaturated, LEAST_COST_TO_PROBE } from "./sizes.js";

export interface FrontierPart extends Layout {
  engine: "frontier";
  term: Term;
  shards: FrontierShard[];
}

/** Past each of these costs, one more of the best forecasts is probed with care. */
const COSTS_FOR_MORE_RIVALS = [1e6, 3e6, 6e6, 1e7, 3e7, 1e8, 1e9];

/** The layouts that were weighed against each other, the chosen one first. */
export async function rankLayouts(
  instance: Instance,
  host: Host,
  unlike: readonly Layout[],
  ceiling = Infinity,
): Promise<[HubGraph, Candidate[]]> {
  const candidates = new Candidates(withEndsByColour(instance), unlike, host.yieldToEvents);
  await searchLayouts(candidates, host, ceiling);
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
