// The sizes of one sweep's tables: their forecast, corrected by probes of a few of them.

import { uniqueBy } from "../../../base/lists.js";
import type { Term } from "../../../graph/term.js";
import type { Host } from "../../../host/host.js";
import type { Move } from "../model/hub-graph.js";
import type { Forecast } from "./forecast.js";
import type { Load } from "./load.js";
import { combined, withDigits } from "./load.js";
import { FORECAST_ERROR } from "./prices.js";
import type { Probe, ProbeTask } from "./probe.js";
import { PROBE_JOB } from "./probe.js";

/** Below this cost, in microseconds, a count is over before a probe could tell much. */
export const LEAST_COST_TO_PROBE = 600_000;
/** The share of a count's cost that probes may take. One layout has about this many of them. */
export const PROBING_SHARE = 0.04;
const PROBES_A_LAYOUT = 4;
const [LEAST_PROBE_TRANSITIONS, MOST_PROBE_TRANSITIONS] = [3e5, 6e7];
/** With its thinning, a probe makes this many a microsecond. */
const TRANSITIONS_A_COST = 30;
/** In microseconds, for the roughest probes of one layout. */
export const LEAST_PROBING = (PROBES_A_LAYOUT * 2 * LEAST_PROBE_TRANSITIONS) / TRANSITIONS_A_COST;
/** A half that is this many frontiers deep has saturated, and is as expensive to probe as to sweep. */
const SATURATING_DEPTH = 4;
const MOST_DEPTH_TO_PROBE = 5;
/** Where a probe gives up, the next goes this share as far. */
const RETREAT = 0.6;

export const isSaturated = (round: number, slots: number): boolean => round > MOST_DEPTH_TO_PROBE * slots;

/** How far a probe may lower the logarithm of a forecast. A few runs miss the heavy tail, and may find no state at all. */
const mostFall = (error: number): number => 3 * Math.max(0, 1 - error) * Math.log(1 + 1 / error ** 2);

/** The forecast, scaled to the probes: between two of them by a ratio that moves evenly, and past the last by its own. */
function corrected({ loads, countBits, workShares }: Forecast, probes: [round: number, Probe][]): Load[] {
  const points: [number, Load][] = [[-1, combined(() => 1)]];
  for (const [round, { load, error }] of probes) {
    const [, before] = points[points.length - 1];
    // A probe moves the ratio only as far as its error allows.
    const ratioOf = (field: keyof Load): number => {
      const surprise = Math.log(Math.max(load[field], 1e-3) / Math.max(loads[round][field], 1e-3) / before[field]);
      const doubt = Math.sign(surprise) * Math.min(2 * error, Math.abs(surprise) / (1 + (FORECAST_ERROR / error) ** 2));
      return before[field] * Math.exp(Math.max(surprise - doubt, -mostFall(error)));
    };
    points.push([round, combined(ratioOf)]);
  }
  const scaled = loads.map((load, round) => {
    if (probes.length === 0) return withDigits(load, countBits[round]);
    const index = points.findLastIndex(([at]) => at <= round);
    const [[from, before], [to, after]] = [points[index], points[index + 1] ?? [Infinity, points[index][1]]];
    const share = (round - from) / (to - from);
    const ratio = combined((field) => before[field] ** (1 - share) * after[field] ** share);
    return withDigits(
      combined((field) => load[field] * ratio[field]),
      Math.max(0, countBits[round] - Math.log2(ratio.states)),
    );
  });
  return scaled.map((load, round) => ({ ...load, work: load.work * workShares[round] }));
}

const probesByTerm = new WeakMap<Term, Map<string, Promise<Probe | undefined>>>();

/** Rival layouts often make the same moves in another order, which leads to the same table. */
function probeOnce(task: ProbeTask, host: Host): Promise<Probe | undefined> {
  const { term, moves, transitions } = task;
  const known = probesByTerm.get(term) ?? new Map<string, Promise<Probe | undefined>>();
  const key = `${transitions} ${moves.toSorted()}`;
  const cost = transitions > LEAST_PROBE_TRANSITIONS ? transitions / TRANSITIONS_A_COST : 0;
  const probe = known.get(key) ?? host.run(PROBE_JOB, task, cost);
  probesByTerm.set(term, known.set(key, probe));
  return probe;
}

/** One sweep's loads, and the error of its last probe. `rounds` matter most, and `cost` is what a layout's probes may take. */
export async function measureSweep(
  term: Term,
  moves: Move[],
  forecast: Forecast,
  rounds: number[],
  cost: number,
  host: Host,
): Promise<[Load[], number]> {
  const { slots } = forecast;
  const wanted = rounds.map((round) => (isSaturated(round, slots) ? SATURATING_DEPTH * slots : round));
  const transitions = Math.min(
    MOST_PROBE_TRANSITIONS,
    Math.max(LEAST_PROBE_TRANSITIONS, (cost / PROBES_A_LAYOUT) * TRANSITIONS_A_COST),
  );
  const probe = async (round: number): Promise<[number, Probe][]> => {
    const found = await probeOnce({ term, moves: moves.slice(0, round + 1), transitions }, host);
    if (found) return [[round, found]];
    return round > slots ? probe(Math.floor(round * RETREAT)) : [];
  };
  const found = (await Promise.all([...new Set(wanted)].filter((round) => round >= 0).map(probe))).flat();
  const probes = uniqueBy(found, ([round]) => String(round)).sort(([a], [b]) => a - b);
  return [corrected(forecast, probes), probes.at(-1)?.[1].error ?? Infinity];
}

export const unmeasured = (forecast: Forecast): Load[] => corrected(forecast, []);
