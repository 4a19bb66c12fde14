// The one model of size and cost, which serves the planner, the estimate, the progress bar and refusals.
// A slice that fixes a vertex before it has settled shares states with other slices, and repeats their work.

import { largest, leastBy, range, smallest, sum } from "../../../base/lists.js";
import type { Host } from "../../../host/host.js";
import type { HubGraph, Move } from "../model/hub-graph.js";
import { linkImage, linksByMove, nodesAt } from "../model/hub-graph.js";
import type { Layout } from "../model/layout.js";
import { foldEnds } from "../model/mirror.js";
import { keptNodes } from "../model/slots.js";
import { MOST_SLOTS } from "../model/steps.js";
import type { Forecast, Forecaster } from "./forecast.js";
import type { Load } from "./load.js";
import { withFolds, withLanes } from "./load.js";
import { BOUNDLESS, type Course, courseOf, LEAST_COST_TO_NEST, type Level, type Room } from "./nesting.js";
import {
  DEGREE_SHARES,
  KERNEL_BYTES_A_PACKED_BYTE,
  READING,
  REPEATS,
  SETTLED,
  SLICE_SHARES,
  STORE_SURCHARGE,
  TIE_CHANCE,
} from "./prices.js";
import { measureSweep, unmeasured } from "./sizes.js";
import { withWeights } from "./weighed-load.js";
import { suitedWorkload, type Trunk, type Workload } from "./workload.js";

const TOO_WIDE: Workload = { depth: 0, trunkRounds: 0, cost: Infinity, trunkCost: 0, storeBytes: 0 };

/** Slices within slices take room, and have measured more expensive than their estimated cost. */
const NESTING_MARGIN = 1.1;
/** Each further cut repeats work, so past these a count would not end. */
export const MOST_EXTRA_DEGREES = 9;

/** A trunk goes past the first settled vertex only while its tables stay below this, or hardly grow. */
const [ROOMY_BYTES, ROOMY_GROWTH, MOST_FURTHER_ROUNDS] = [2 ** 26, 1.3, 12];
/** The most expensive table is probed if it is this many times more expensive than the others that are. */
const LEAST_PEAK = 2;

/** How many rounds the upper half spends copying the lower. */
function mirroredRounds(graph: HubGraph, [lower, upper]: Move[][], turn: number[]): number {
  const turned = (move: Move): Move => (move === null ? null : move >= 0 ? turn[move] : ~linkImage(graph, turn, ~move));
  const first = lower.findIndex((move, round) => upper[round] !== turned(move));
  return first < 0 ? lower.length : first;
}

/** For each seam vertex, the rounds in which a half decides a link there. */
function visitsTo(graph: HubGraph, moves: Move[], seam: number[]): number[][] {
  const visits = new Map(seam.map((vertex): [number, number[]] => [vertex, []]));
  linksByMove(graph, moves).forEach((links, round) => {
    for (const node of nodesAt(graph, links)) visits.get(node)?.push(round);
  });
  return [...visits.values()];
}

/** The largest table, and a little more while the next is made from it. */
export const heldBytes = (loads: readonly Load[]): number => 1.15 * largest([0, ...loads.map(({ bytes }) => bytes)]);

export class CostModel {
  readonly #forecasts: Forecast[];
  readonly #visits: number[][][];
  readonly #settles: number[];
  /** The rounds before the first vertex settles, and before turned halves part ways. A trunk usually ends between them. */
  readonly #shortestTrunk: number;
  readonly #longestTrunk: number;
  readonly #foldEnds: number[][];
  #levels: Level[] = [];
  #trunks: Trunk[] | undefined;
  readonly slots: number;
  /** The tables after each round, by half, as well as they are known. */
  halves: Load[][];
  /** With the shards that suit the layout. */
  workload: Workload;
  /** The relative error of the probes, or undefined if there have been none. */
  error: number | undefined;

  constructor(
    readonly forecaster: Forecaster,
    readonly layout: Layout,
  ) {
    const { graph } = forecaster;
    const { halves, seam, turn, mirror } = layout;
    const kept = keptNodes(graph, layout);
    const lower = forecaster.forecast(halves[0], kept);
    this.#forecasts = [lower, turn ? lower : forecaster.forecast(halves[1], kept)];
    this.#foldEnds = halves.slice(0, turn ? 1 : 2).map((moves) => foldEnds(graph, moves, mirror));
    this.#visits = halves.map((moves) => visitsTo(graph, moves, seam));
    this.#settles = seam.map((_, place) => Math.max(0, ...this.#visits.flatMap((visits) => visits[place])));
    this.#longestTrunk = Math.min(halves[0].length - 1, turn ? mirroredRounds(graph, halves, turn) : Infinity);
    this.#shortestTrunk = Math.min(this.#longestTrunk, smallest(this.#settles));
    this.slots = largest(this.#forecasts.map(({ slots }) => slots));
    this.halves = this.#forecasts.map(unmeasured).map((loads, side) => this.#withMeasure(loads, side));
    this.workload = this.slots > MOST_SLOTS ? TOO_WIDE : suitedWorkload(this);
  }

  /** Forecasts and probes are of a plain count. */
  #withMeasure(loads: Load[], side: number): Load[] {
    const { graph } = this.forecaster;
    const { tallies, weights } = graph.term;
    if (weights) return withWeights(graph, loads, this.#forecasts[side].countBits);
    return tallies ? loads.map((load) => withLanes(load, 1 + tallies.length)) : loads;
  }

  /** The largest table that the halves would make if they were not cut. */
  get peakStates(): number {
    return largest(this.halves.flat().map(({ states }) => states));
  }

  /** Probes the most expensive table, and those at the end of the trunk and at the seam, for about that `cost`. */
  async measure(host: Host, cost: number): Promise<void> {
    const { halves, turn } = this.layout;
    const { term } = this.forecaster.graph;
    const [lower, upper = lower] = await Promise.all(
      this.#forecasts.slice(0, turn ? 1 : 2).map((forecast, side) => {
        const rounds = [this.#shortestTrunk - 1, halves[0].length - 1];
        const works = forecast.loads.map(({ work }) => work);
        const peak = works.indexOf(largest(works));
        if (rounds.every((round) => works[peak] > LEAST_PEAK * (works[round] ?? 0))) rounds.push(peak);
        return measureSweep(term, halves[side], forecast, rounds, cost, host);
      }),
    );
    this.adopt({ halves: [lower[0], upper[0]], error: Math.max(lower[1], upper[1]) });
  }

  /** Takes what is known of the same tables without tallies. */
  adopt({ halves, error }: Pick<CostModel, "halves" | "error">): void {
    this.halves = halves.map((loads, side) => this.#withMeasure(loads, side));
    this.error = error;
    [this.#levels, this.#trunks] = [[], undefined];
    this.workload = suitedWorkload(this);
  }

  /** By how much symmetries divide a round's work. One helps once the degrees that it compares first are known. */
  #symmetryGain(round: number, depth: number): number {
    const { symmetries, compared } = this.layout;
    const isKnown = (place: number): boolean => place < depth || this.#settles[place] <= round;
    const gains = symmetries.map(({ sources, swaps }) => {
      let tie = 1;
      for (let index = 0; index < compared.length && isKnown(compared[index]) && isKnown(sources[index]); index++) {
        if (sources[index] > compared[index] || (swaps && sources[index] === compared[index])) tie *= TIE_CHANCE;
      }
      return 1 - tie;
    });
    return 1 + sum(gains);
  }

  /** How far a half has come with a seam vertex after a round. prices.ts has the stages. */
  #stageOf(side: number, place: number, round: number): number {
    const visits = this.#visits[side][place];
    const last = visits.length - 1;
    if (last < 0 || round >= visits[last]) return SETTLED;
    return round < visits[0] ? 3 : round < visits[last - 1] ? 2 : 1;
  }

  /** The product of a factor for each fixed vertex, by its stage. */
  #overFixed(factors: number[], side: number, round: number, depth: number): number {
    let all = 1;
    for (let place = 0; place < depth; place++) all *= factors[this.#stageOf(side, place, round)];
    return all;
  }

  /** A round's work in both halves, when it is done apart in each slice of that depth. */
  #slicedWork(round: number, depth: number, from = round - 1): number {
    const repeats = (side: number): number =>
      Math.sqrt(this.#overFixed(REPEATS, side, from, depth) * this.#overFixed(REPEATS, side, round, depth));
    return sum(this.halves.map((loads, side) => loads[round].work * repeats(side)));
  }

  #inShards(round: number, depth: number): number {
    return this.#slicedWork(round, depth) / this.#symmetryGain(round, depth);
  }

  /** Each of a slice's two tables after a round. */
  halfBytes(round: number, degrees: readonly number[]): number[] {
    const shareAt = (side: number, degree: number, place: number): number =>
      DEGREE_SHARES[this.#stageOf(side, place, round)][side === 0 ? degree : 2 - degree];
    return this.halves.map((loads, side) =>
      degrees.reduce((bytes, degree, place) => bytes * shareAt(side, degree, place), loads[Math.max(0, round)].bytes),
    );
  }

  sliceBytes(round: number, degrees: readonly number[]): number {
    return sum(this.halfBytes(round, degrees));
  }

  /** How many times larger than the typical one of its depth a slice is after a round. */
  skewOf(round: number, degrees: readonly number[]): number {
    return this.sliceBytes(round, degrees) / this.#typicalBytes(round, degrees.length) || 1;
  }

  #typicalBytes(round: number, depth: number): number {
    return sum(
      this.halves.map(
        (loads, side) => loads[Math.max(0, round)].bytes * this.#overFixed(SLICE_SHARES, side, round, depth),
      ),
    );
  }

  /** From the round `first` on. */
  #newLevel(depth: number, first: number): Level {
    const rounds = this.halves[0].length;
    const gain = this.#symmetryGain(-1, depth);
    const level: Level = {
      slices: 3 ** depth / gain,
      roundCost: [],
      restCost: [],
      startBytes: [],
      tableBytes: [],
      kernelBytes: [],
    };
    // A join's work follows its smaller side as much as its larger.
    const [lower, upper] = this.halves.map((loads) => loads[rounds - 1].join);
    let restCost = (2 * Math.sqrt(lower * upper)) / this.#symmetryGain(Infinity, depth);
    let [heldBytes, largestBytes] = [0, 0];
    for (let round = rounds - 1; round >= first; round--) {
      const settled = this.#settles.slice(depth).filter((settling) => settling <= round).length;
      const bytes = this.#typicalBytes(round, depth);
      // Until its first cut a kernel keeps no table that it has passed.
      if (settled > 0) heldBytes += bytes * SLICE_SHARES[SETTLED] ** settled;
      else largestBytes = Math.max(largestBytes, bytes);
      restCost += this.#inShards(round, depth);
      level.roundCost[round] = this.#slicedWork(round, depth) / gain;
      level.restCost[round] = restCost + (READING * this.#slicedWork(Math.max(0, round - 1), depth, round - 1)) / gain;
      level.startBytes[round] = this.#typicalBytes(round - 1, depth);
      level.tableBytes[round] = bytes;
      const loaded =
        level.startBytes[round] *
        SLICE_SHARES[SETTLED] ** this.#settles.slice(depth).filter((settling) => settling < round).length;
      level.kernelBytes[round] = KERNEL_BYTES_A_PACKED_BYTE * (heldBytes + Math.max(largestBytes, loaded));
    }
    return level;
  }

  /** The most that a kernel holds, for a slice that it takes on after so many rounds. */
  kernelBytes(rounds: number, depth: number): number {
    return this.#level(depth, rounds).kernelBytes[rounds];
  }

  #level(depth: number, first = this.#shortestTrunk): Level {
    if (this.#levels[depth]?.restCost[first] === undefined)
      this.#levels[depth] = this.#newLevel(depth, Math.min(first, this.#shortestTrunk));
    return this.#levels[depth];
  }

  /** For a slice of some depth, after some rounds. */
  courseOf(
    [depth, round]: [depth: number, round: number],
    shardDepth: number,
    room: Room,
    wantedShare?: number,
  ): Course {
    const deepest = Math.min(this.layout.seam.length, shardDepth + MOST_EXTRA_DEGREES);
    const levelAt = (own: number): Level | undefined => (own <= deepest ? this.#level(own, round) : undefined);
    return courseOf(levelAt, [depth, round], shardDepth, room, wantedShare);
  }

  /** The tables of a trunk of so many rounds, folded where they can be, for each half that is swept. */
  trunkLoads(rounds: number): Load[][] {
    return this.#foldEnds.map((ends, side) => withFolds(this.halves[side].slice(0, rounds), ends));
  }

  trunkOf(trunkRounds: number): Trunk {
    const loads = this.trunkLoads(trunkRounds);
    const trunkCost = sum(loads.map((own) => sum(own.map(({ work }) => work))));
    return { trunkRounds, trunkCost, storeBytes: sum(loads.map(heldBytes)) };
  }

  #roomyTrunks(): Trunk[] {
    const trunks = range(Math.min(this.#longestTrunk - this.#shortestTrunk, MOST_FURTHER_ROUNDS) + 1).map((further) =>
      this.trunkOf(this.#shortestTrunk + further),
    );
    return trunks.filter(({ storeBytes }) => storeBytes <= Math.max(ROOMY_BYTES, ROOMY_GROWTH * trunks[0].storeBytes));
  }

  /** With shards that fix `depth` vertices. */
  workloadAt(depth: number): Workload {
    const { restCost } = this.#level(depth);
    this.#trunks ??= this.#roomyTrunks();
    const { trunkRounds, trunkCost, storeBytes } = leastBy(
      this.#trunks,
      (trunk) => STORE_SURCHARGE * trunk.trunkCost + restCost[trunk.trunkRounds],
    );
    const plain = restCost[trunkRounds];
    const rest =
      plain < LEAST_COST_TO_NEST
        ? plain
        : Math.min(plain, NESTING_MARGIN * this.courseOf([0, trunkRounds], depth, BOUNDLESS).cost);
    return { depth, trunkRounds, cost: 1 + trunkCost + rest, trunkCost, storeBytes };
  }

  /** Whether a slice's upper half, up to that round, is its own lower half turned. */
  isOwnImage(degrees: readonly number[], rounds: number): boolean {
    const { turn, seam } = this.layout;
    if (!turn || rounds > this.#longestTrunk) return false;
    return degrees.every((degree, place) => degrees[seam.indexOf(turn[seam[place]])] === 2 - degree);
  }
}
