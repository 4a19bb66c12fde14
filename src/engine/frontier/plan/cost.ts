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
import { type Course, courseOf, type Level, type Room } from "./nesting.js";
import { KERNEL_BYTES_A_PACKED_BYTE, READING, REPEATS, SLICE_SHARES, STORE_SURCHARGE, TIE_CHANCE } from "./prices.js";
import { measureSweep, unmeasured } from "./sizes.js";

export interface Workload {
  /** The seam vertices that a shard fixes, and the rounds that come before any cut. */
  depth: number;
  trunkRounds: number;
  /** All of it, and the trunk's part. It is infinite if the slots are too many. */
  cost: number;
  trunkCost: number;
  /** The most that the trunk's store holds at once. */
  storeBytes: number;
}

type Trunk = Pick<Workload, "trunkRounds" | "trunkCost" | "storeBytes">;

const TOO_WIDE: Workload = { depth: 0, trunkRounds: 0, cost: Infinity, trunkCost: 0, storeBytes: 0 };

/** A cheaper count has no slices within its shards, unless memory is short. */
const LEAST_COST_TO_NEST = 1e6;
/** Slices within slices take room, and have measured dearer than their price. */
const NESTING_MARGIN = 1.1;
/** What shards for many machines may add, by the price of counting each alone. */
const DEEPENING_MARGIN = 1.55;
export const BOUNDLESS: Room = { tableBytes: Infinity, kernelBytes: Infinity };
/** Each further cut repeats work, so past these a count would not end. */
export const MOST_EXTRA_DEGREES = 9;

/** A trunk goes past the first settled vertex only while its tables stay below this, or hardly grow. */
const [ROOMY_BYTES, ROOMY_GROWTH, MOST_FURTHER_ROUNDS] = [2 ** 26, 1.3, 12];
/** Past each of these costs beyond the trunk, a shard should fix one more vertex, if that adds no more than a share. */
const COSTS_FOR_DEEPER_SHARDS = [1e4, 3e4, 1e5, 2e5, 4e5, 7e5];
const [SHARD_ALLOWANCE, GROUP_ALLOWANCE] = [0.08, 0.15];
/** Whatever it adds, a shard should be short enough that a stop loses little. */
const [MOST_SHARD_COST, MOST_DEPTH] = [30e6, 9];
/** The dearest table is probed if it is this many times dearer than the others that are. */
const LEAST_PEAK = 2;
const SETTLED = 2;

/** How many rounds the upper half spends copying the lower. */
function mirroredRounds(graph: HubGraph, [lower, upper]: Move[][], turn: number[]): number {
  const turned = (move: Move): Move => (move === null ? null : move >= 0 ? turn[move] : ~linkImage(graph, turn, ~move));
  const first = lower.findIndex((move, round) => upper[round] !== turned(move));
  return first < 0 ? lower.length : first;
}

/** For each seam vertex, the first and the last round in which a half decides a link there. */
function spansOf(graph: HubGraph, moves: Move[], seam: number[]): number[][] {
  const spans = new Map(seam.map((vertex) => [vertex, [-1, -1]]));
  linksByMove(graph, moves).forEach((links, round) => {
    for (const node of nodesAt(graph, links)) {
      const span = spans.get(node);
      if (span) spans.set(node, [span[0] < 0 ? round : span[0], round]);
    }
  });
  return [...spans.values()];
}

/** The largest table, and a little more while the next is made from it. */
export const heldBytes = (loads: readonly Load[]): number => 1.15 * largest([0, ...loads.map(({ bytes }) => bytes)]);

export class CostModel {
  readonly #forecasts: Forecast[];
  readonly #spans: number[][][];
  readonly #settles: number[];
  /** The rounds that a trunk may have: before the first vertex settles, and before turned halves part ways. */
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
    this.#spans = halves.map((moves) => spansOf(graph, moves, seam));
    this.#settles = seam.map((_, place) => Math.max(0, ...this.#spans.map((spans) => spans[place][1])));
    this.#longestTrunk = Math.min(halves[0].length - 1, turn ? mirroredRounds(graph, halves, turn) : Infinity);
    this.#shortestTrunk = Math.min(this.#longestTrunk, smallest(this.#settles));
    this.slots = largest(this.#forecasts.map(({ slots }) => slots));
    this.halves = this.#forecasts.map(unmeasured).map((loads) => this.#withTallies(loads));
    this.workload = this.slots > MOST_SLOTS ? TOO_WIDE : this.#suitedWorkload();
  }

  #withTallies(loads: Load[]): Load[] {
    const { tallies } = this.forecaster.graph.term;
    return tallies ? loads.map((load) => withLanes(load, 1 + tallies.length)) : loads;
  }

  /** The largest table that the halves would make if they were not cut. */
  get peakStates(): number {
    return largest(this.halves.flat().map(({ states }) => states));
  }

  /** Probes the dearest table, and those at the end of the trunk and at the seam, for about that `cost`. */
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
    this.halves = halves.map((loads) => this.#withTallies(loads));
    this.error = error;
    [this.#levels, this.#trunks] = [[], undefined];
    this.workload = this.#suitedWorkload();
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

  /** The product of a factor for each fixed vertex: by whether its half has not reached it, is at work on it, or is done. */
  #overFixed(factors: number[], side: number, round: number, depth: number): number {
    return this.#spans[side]
      .slice(0, depth)
      .reduce((all, [first, last]) => all * factors[round < first ? 0 : round < last ? 1 : SETTLED], 1);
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

  /** A slice's two tables after a round. A kernel also cuts it on each vertex that has settled by then. */
  sliceBytes(round: number, depth: number): number {
    return sum(
      this.halves.map(
        (loads, side) => loads[Math.max(0, round)].bytes * this.#overFixed(SLICE_SHARES, side, round, depth),
      ),
    );
  }

  /** From the shortest trunk on. */
  #newLevel(depth: number): Level {
    const rounds = this.halves[0].length;
    const gain = this.#symmetryGain(-1, depth);
    const level: Level = { slices: 3 ** depth / gain, roundCost: [], restCost: [], tableBytes: [], kernelBytes: [] };
    // A join's work follows its smaller side as much as its larger.
    const [lower, upper] = this.halves.map((loads) => loads[rounds - 1].join);
    let restCost = (2 * Math.sqrt(lower * upper)) / this.#symmetryGain(Infinity, depth);
    let [heldBytes, largestBytes] = [0, 0];
    for (let round = rounds - 1; round >= this.#shortestTrunk; round--) {
      const settled = this.#settles.slice(depth).filter((settling) => settling <= round).length;
      const bytes = this.sliceBytes(round, depth);
      // Until its first cut a kernel keeps no table that it has passed.
      if (settled > 0) heldBytes += bytes * SLICE_SHARES[SETTLED] ** settled;
      else largestBytes = Math.max(largestBytes, bytes);
      restCost += this.#inShards(round, depth);
      level.roundCost[round] = this.#slicedWork(round, depth) / gain;
      level.restCost[round] = restCost + (READING * this.#slicedWork(Math.max(0, round - 1), depth, round - 1)) / gain;
      level.tableBytes[round] = bytes;
      const loaded =
        this.sliceBytes(round - 1, depth) *
        SLICE_SHARES[SETTLED] ** this.#settles.slice(depth).filter((settling) => settling < round).length;
      level.kernelBytes[round] = KERNEL_BYTES_A_PACKED_BYTE * (heldBytes + Math.max(largestBytes, loaded));
    }
    return level;
  }

  /** The most that a kernel holds, for a slice that it takes on after so many rounds. */
  kernelBytes(rounds: number, depth: number): number {
    return this.#level(depth).kernelBytes[rounds];
  }

  #level(depth: number): Level {
    this.#levels[depth] ??= this.#newLevel(depth);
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
    const levelAt = (own: number): Level | undefined => (own <= deepest ? this.#level(own) : undefined);
    return courseOf(levelAt, [depth, Math.max(round, this.#shortestTrunk)], shardDepth, room, wantedShare);
  }

  /** The tables of a trunk of so many rounds, folded where they can be, for each half that is swept. */
  trunkLoads(rounds: number): Load[][] {
    return this.#foldEnds.map((ends, side) => withFolds(this.halves[side].slice(0, rounds), ends));
  }

  #roomyTrunks(): Trunk[] {
    const trunks = range(Math.min(this.#longestTrunk - this.#shortestTrunk, MOST_FURTHER_ROUNDS) + 1).map((further) => {
      const trunkRounds = this.#shortestTrunk + further;
      const loads = this.trunkLoads(trunkRounds);
      const trunkCost = sum(loads.map((own) => sum(own.map(({ work }) => work))));
      return { trunkRounds, trunkCost, storeBytes: sum(loads.map(heldBytes)) };
    });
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

  /** Has shards fix more vertices, so that many machines have enough of them, as far as slices can share their work. */
  deepen(): void {
    const { depth, cost } = this.workload;
    for (
      let own = depth + 1;
      cost > LEAST_COST_TO_NEST && own <= Math.min(COSTS_FOR_DEEPER_SHARDS.length, this.layout.seam.length);
      own++
    ) {
      const deeper = this.workloadAt(own);
      if (deeper.cost <= cost * DEEPENING_MARGIN) this.workload = deeper;
    }
  }

  /** The deepest slices that can each start from the trunk, and repeat little of each other's work. */
  get groupDepth(): number {
    const { depth, trunkRounds, cost } = this.workload;
    if (cost < LEAST_COST_TO_NEST) return depth;
    const costFrom = (own: number): number => this.courseOf([own, trunkRounds], depth, BOUNDLESS).cost;
    return range(depth + 1).findLast((own) => costFrom(own) <= (1 + GROUP_ALLOWANCE) * costFrom(0)) as number;
  }

  /** Whether a slice's upper half, up to that round, is its own lower half turned. */
  isOwnImage(degrees: readonly number[], rounds: number): boolean {
    const { turn, seam } = this.layout;
    if (!turn || rounds > this.#longestTrunk) return false;
    return degrees.every((degree, place) => degrees[seam.indexOf(turn[seam[place]])] === 2 - degree);
  }

  /** With shards as deep as the count's size asks for, unless they would repeat too much. */
  #suitedWorkload(): Workload {
    const seam = this.layout.seam.length;
    let suited = this.workloadAt(0);
    let leastCost = suited.cost;
    const wanted = COSTS_FOR_DEEPER_SHARDS.filter((cost) => suited.cost - suited.trunkCost > cost).length;
    for (let depth = 1; depth <= Math.min(wanted, seam); depth++) {
      const deeper = this.workloadAt(depth);
      leastCost = Math.min(leastCost, deeper.cost);
      if (depth <= 2 || deeper.cost <= leastCost * (1 + SHARD_ALLOWANCE)) suited = deeper;
    }
    const isTooLarge = ({ depth, cost, trunkCost }: Workload): boolean =>
      (cost - trunkCost) * SLICE_SHARES[SETTLED] ** (depth - 1) > MOST_SHARD_COST;
    while (isTooLarge(suited) && suited.depth < Math.min(MOST_DEPTH, seam)) suited = this.workloadAt(suited.depth + 1);
    return suited;
  }
}
