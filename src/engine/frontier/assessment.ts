// What a layout will take: the forecast of its tables, corrected by probes of a few of them.
// It is counted in states and blocks at fixed prices, never by the clock, so every machine plans alike.

import { largest, range, sum, uniqueBy } from "../../base/lists.js";
import type { Term } from "../../graph/term.js";
import type { Host } from "../host.js";
import type { Forecast, Load } from "./forecast.js";
import { combined, Forecaster, MOST_SLOTS, withLimbs } from "./forecast.js";
import type { Move } from "./hub-graph.js";
import { hubGraphOf } from "./hub-graph.js";
import type { Layout } from "./layout.js";
import type { Probe } from "./probe.js";
import { PROBE_JOB } from "./probe.js";
import { keptNodes } from "./slots.js";
import type { BoughPrice, Workload } from "./workload.js";
import { Timetable, TOO_WIDE } from "./workload.js";

/** Below this cost, in microseconds, a count is over before a probe could tell much. */
export const LEAST_COST_TO_PROBE = 150_000;
/** For each microsecond of the count. A transition takes about a hundredth of one. */
const PROBE_TRANSITIONS = 0.6;
const [LEAST_PROBE_TRANSITIONS, MOST_PROBE_TRANSITIONS] = [3e5, 6e7];
/** Larger probes go to other threads. */
const LARGE_PROBE_TRANSITIONS = 3e6;
/** A half that is this many frontiers deep has saturated, and is as dear to probe as to sweep. */
const SATURATING_DEPTH = 4;
const MOST_DEPTH_TO_PROBE = 10;

/** How far a probe may lower the logarithm of a forecast. A few runs miss the heavy tail, and may find no state at all. */
const mostFall = (error: number): number => 3 * Math.max(0, 1 - error) * Math.log(1 + 1 / error ** 2);

/** The forecast, scaled to the probes: between two of them by a ratio that moves evenly, and past the last by its own. */
function corrected({ loads, countBits }: Forecast, probes: [round: number, Probe][]): Load[] {
  const points: [number, Load][] = [[-1, combined(() => 1)]];
  for (const [round, { load, error }] of probes) {
    const [, before] = points[points.length - 1];
    // A probe moves the ratio only as far as its error allows.
    const ratioOf = (field: keyof Load): number => {
      const surprise = Math.log(Math.max(load[field], 1e-3) / Math.max(loads[round][field], 1e-3) / before[field]);
      const doubt = Math.sign(surprise) * error * Math.min(1, Math.abs(surprise) * error * 2);
      return before[field] * Math.exp(Math.max(surprise - doubt, -mostFall(error)));
    };
    points.push([round, combined(ratioOf)]);
  }
  return loads.map((load, round) => {
    if (probes.length === 0) return withLimbs(load, countBits[round]);
    const index = points.findLastIndex(([at]) => at <= round);
    const [[from, before], [to, after]] = [points[index], points[index + 1] ?? [Infinity, points[index][1]]];
    const share = (round - from) / (to - from);
    const ratio = combined((field) => before[field] ** (1 - share) * after[field] ** share);
    return withLimbs(
      combined((field) => load[field] * ratio[field]),
      Math.max(0, countBits[round] - Math.log2(ratio.states)),
    );
  });
}

/** One sweep's loads, and the error of its last probe. `rounds` matter most, and the count's `cost` pays for the probes. */
export async function measureSweep(
  term: Term,
  moves: Move[],
  forecast: Forecast,
  rounds: number[],
  cost: number,
  host: Host,
): Promise<[Load[], number]> {
  const { slots } = forecast;
  const wanted = rounds.map((round) => (round > MOST_DEPTH_TO_PROBE * slots ? SATURATING_DEPTH * slots : round));
  const transitions = Math.min(MOST_PROBE_TRANSITIONS, Math.max(LEAST_PROBE_TRANSITIONS, cost * PROBE_TRANSITIONS));
  const probe = async (round: number): Promise<[number, Probe][]> => {
    const task = { term, moves: moves.slice(0, round + 1), transitions };
    const found = await host.run(PROBE_JOB, task, transitions > LARGE_PROBE_TRANSITIONS);
    if (found) return [[round, found]];
    return round > slots ? probe(Math.floor(round * 0.6)) : [];
  };
  const found = (await Promise.all([...new Set(wanted)].filter((round) => round >= 0).map(probe))).flat();
  const probes = uniqueBy(found, ([round]) => String(round)).sort(([a], [b]) => a - b);
  return [corrected(forecast, probes), probes.at(-1)?.[1].error ?? Infinity];
}

export const unmeasured = (forecast: Forecast): Load[] => corrected(forecast, []);

/** A layout with its tables' sizes, as well as they are known. */
export class Assessment {
  readonly #forecasts: Forecast[];
  readonly #timetable: Timetable;
  readonly slots: number;
  /** After each round, by half. */
  halves: Load[][];
  /** With the shards that suit it. Its cost is infinite if the slots are too many. */
  workload: Workload;
  /** The relative error of the probes, or undefined if there have been none. */
  error: number | undefined;

  constructor(
    readonly forecaster: Forecaster,
    readonly layout: Layout,
  ) {
    const kept = keptNodes(forecaster.graph, layout);
    const lower = forecaster.forecast(layout.halves[0], kept);
    this.#forecasts = [lower, layout.turn ? lower : forecaster.forecast(layout.halves[1], kept)];
    this.slots = largest(this.#forecasts.map(({ slots }) => slots));
    this.#timetable = new Timetable(forecaster.graph, layout);
    this.halves = this.#forecasts.map(unmeasured);
    this.workload = this.slots > MOST_SLOTS ? TOO_WIDE : this.#timetable.suitedWorkload(this.halves);
  }

  /** The largest table that the halves would make if they were not split. */
  get peakStates(): number {
    return largest(this.halves.flat().map(({ states }) => states));
  }

  /** With shards that fix `depth` vertices. */
  workloadAt(depth: number): Workload {
    return this.#timetable.workloadAt(this.halves, depth);
  }

  boughPrices(workload: Workload): BoughPrice[] {
    return this.#timetable.boughPrices(this.halves, workload);
  }

  /** Probes the tables at the end of the trunk and at the seam, as thoroughly as a count of `cost` can afford. */
  async measure(host: Host, cost: number): Promise<void> {
    const { halves, turn } = this.layout;
    const { term } = this.forecaster.graph;
    const rounds = [this.#timetable.shortestTrunk - 1, halves[0].length - 1];
    const [lower, upper = lower] = await Promise.all(
      range(turn ? 1 : 2).map((side) => measureSweep(term, halves[side], this.#forecasts[side], rounds, cost, host)),
    );
    this.halves = [lower[0], upper[0]];
    this.error = Math.max(lower[1], upper[1]);
    this.workload = this.#timetable.suitedWorkload(this.halves);
  }
}

/** By a layout's halves, since plans hold no more than they must. */
const known = new WeakMap<object, Assessment>();

export function remember(assessment: Assessment): void {
  known.set(assessment.layout.halves, assessment);
}

/** That of a part which was just planned, or else a new one. */
export async function assessmentOf(
  part: Layout & { term: Term; shards: { cost: number }[] },
  host: Host,
  mayProbe: boolean,
): Promise<Assessment> {
  if (!known.has(part.halves)) {
    const assessment = new Assessment(new Forecaster(hubGraphOf(part.term)), part);
    const cost = sum(part.shards.map((shard) => shard.cost));
    if (mayProbe && cost > LEAST_COST_TO_PROBE) await assessment.measure(host, cost / 2);
    remember(assessment);
  }
  return known.get(part.halves) as Assessment;
}
