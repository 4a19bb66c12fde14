// Prices a layout, given its tables: how far the trunk should go, and what shards then cost.
// A shard that fixes a vertex before it has settled shares states with other shards, and repeats their work.

import { largest, range, sum } from "../../base/lists.js";
import type { Load } from "./forecast.js";
import type { HubGraph, Move } from "./hub-graph.js";
import { linkImage, linksByMove } from "./hub-graph.js";
import type { Layout } from "./layout.js";

export interface Workload {
  /** The seam vertices that a shard fixes, and the rounds that come before any split. */
  depth: number;
  trunkRounds: number;
  /** In microseconds: all of it, and the trunk's part. */
  cost: number;
  trunkCost: number;
  /** The most that the store holds at once. */
  storeBytes: number;
  /** The largest table of the largest shard. */
  shardStates: number;
}

/** For all the boughs that fix some number of vertices. */
export interface BoughPrice {
  /** The round that they go up to, and a whole half's largest table by then. */
  rounds: number;
  tableBytes: number;
  /** In microseconds: sweeping them, and the same rounds in every shard. */
  cost: number;
  replacedCost: number;
}

export const TOO_WIDE: Workload = {
  depth: 0,
  trunkRounds: 0,
  cost: Infinity,
  trunkCost: 0,
  storeBytes: 0,
  shardStates: 0,
};

/** The chance that two degrees are equal. */
const TIE_CHANCE = 0.45;
/** How many shards hold a state, for each fixed vertex that its half has not reached, or has not finished with. */
const [UNREACHED_REPEATS, UNFINISHED_REPEATS] = [2.8, 1.7];
/** A trunk goes past the first settled vertex only while its tables stay below this, or hardly grow. */
const ROOMY_BYTES = 2 ** 26;
const ROOMY_GROWTH = 1.3;
/** Past each of these costs beyond the trunk, in microseconds, a shard should fix one more vertex. */
const COSTS_FOR_DEEPER_SHARDS = [1e4, 3e4, 1e5, 2e5, 4e5, 7e5];
/** Shards may add this share to the work, for the sake of being many and small. */
const SHARD_ALLOWANCE = 0.25;

/** A bough's tables are packed between phases, and a shard's are not. */
const BOUGH_SURCHARGE = 1.5;

/** Whatever it adds, a shard should fit a kernel, and be short enough that a stop loses little. */
const MOST_SHARD_STATES = 5e7;
const MOST_SHARD_COST = 60e6;
const MOST_DEPTH = 9;
/** The part of a table that is left when a vertex's degree is fixed: before it is reached, before it settles, and after. */
const [UNREACHED_SHARE, UNFINISHED_SHARE, SETTLED_SHARE] = [1, 0.7, 0.42];

/** How many rounds the upper half spends copying the lower. */
function mirroredRounds(graph: HubGraph, [lower, upper]: Move[][], turn: number[]): number {
  const turned = (move: Move): Move => (move === null ? null : move >= 0 ? turn[move] : ~linkImage(graph, turn, ~move));
  const first = lower.findIndex((move, round) => upper[round] !== turned(move));
  return first < 0 ? lower.length : first;
}

/** The tables on both sides of a phase, which on a long board are alike. */
export const heldBytes = (loads: readonly Load[]): number =>
  largest([0, ...loads.map(({ bytes }, round) => bytes + loads[Math.max(0, round - 4)].bytes)]);

/** When things happen to a layout's seam vertices. */
export class Timetable {
  /** By half, and by place in the seam: the first and the last round that decide a link there. */
  readonly #spans: [first: number, last: number][][];
  readonly #settles: number[];
  /** The rounds that a trunk may have: before the first vertex settles, and before turned halves part ways. */
  readonly shortestTrunk: number;
  readonly #longestTrunk: number;

  constructor(
    graph: HubGraph,
    readonly layout: Layout,
  ) {
    const { halves, seam, turn } = layout;
    const places = new Map(seam.map((vertex, place) => [vertex, place]));
    this.#spans = halves.map((moves) => {
      const spans = seam.map((): [number, number] => [-1, -1]);
      linksByMove(graph, moves).forEach((links, round) => {
        for (const link of links) {
          for (const vertex of [graph.links[link].a, graph.links[link].b]) {
            const span = spans[places.get(vertex) ?? -1];
            if (span) [span[0], span[1]] = [span[0] < 0 ? round : span[0], round];
          }
        }
      });
      return spans;
    });
    this.#settles = seam.map((_, place) => Math.max(0, ...this.#spans.map((spans) => spans[place][1])));
    this.#longestTrunk = Math.min(halves[0].length - 1, turn ? mirroredRounds(graph, halves, turn) : Infinity);
    this.shortestTrunk = Math.min(this.#longestTrunk, ...this.#settles);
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

  #repeats(side: number, round: number, depth: number): number {
    return this.#spans[side]
      .slice(0, depth)
      .reduce(
        (repeats, [first, last]) =>
          repeats * (round < first ? UNREACHED_REPEATS : round < last ? UNFINISHED_REPEATS : 1),
        1,
      );
  }

  /** Past the trunk a shard also splits on each vertex that settles, and holds one part at a time. */
  #shardShare(side: number, round: number, depth: number): number {
    return this.#spans[side].reduce((share, [first, last], place) => {
      if (place >= depth) return this.#settles[place] <= round ? share * SETTLED_SHARE : share;
      return share * (round < first ? UNREACHED_SHARE : round < last ? UNFINISHED_SHARE : SETTLED_SHARE);
    }, 1);
  }

  /** A round's work in both halves, when it is done apart for each choice of `depth` degrees. */
  #repeatedWork(halves: Load[][], round: number, depth: number): number {
    const repeats = (side: number): number =>
      Math.sqrt(this.#repeats(side, round - 1, depth) * this.#repeats(side, round, depth));
    return sum(halves.map((loads, side) => loads[round].work * repeats(side)));
  }

  /** For each depth below the shards' own. A bough goes on for as long as that is cheaper than leaving it to them. */
  boughPrices(halves: Load[][], { depth, trunkRounds }: Workload): BoughPrice[] {
    return range(depth).map((boughDepth) => {
      const price = { rounds: trunkRounds, tableBytes: 0, cost: 0, replacedCost: 0 };
      for (let round = trunkRounds; round < halves[0].length - 1; price.rounds = ++round) {
        const cost =
          (BOUGH_SURCHARGE * this.#repeatedWork(halves, round, boughDepth)) / this.#symmetryGain(-1, boughDepth);
        const replacedCost = this.#repeatedWork(halves, round, depth) / this.#symmetryGain(round, depth);
        if (cost >= replacedCost) break;
        price.cost += cost;
        price.replacedCost += replacedCost;
        price.tableBytes = largest([price.tableBytes, ...halves.map((loads) => loads[round].bytes)]);
      }
      return price;
    });
  }

  workloadAt(halves: Load[][], depth: number): Workload {
    const swept = halves.slice(0, this.layout.turn ? 1 : 2);
    const inShards = (round: number): number =>
      this.#repeatedWork(halves, round, depth) / this.#symmetryGain(round, depth);
    const inTrunk = (round: number): number => sum(swept.map((loads) => loads[round].work));
    const bytesAfter = (round: number): number => sum(swept.map((loads) => loads[Math.max(0, round)].bytes));
    const roomy = Math.max(ROOMY_BYTES, ROOMY_GROWTH * bytesAfter(this.shortestTrunk - 1));
    let trunkRounds = this.shortestTrunk;
    while (
      trunkRounds < this.#longestTrunk &&
      bytesAfter(trunkRounds) < roomy &&
      inTrunk(trunkRounds) * 1.1 < inShards(trunkRounds)
    )
      trunkRounds++;

    const trunkCost = sum(range(trunkRounds).map(inTrunk));
    const meeting = sum(range(halves[0].length).slice(trunkRounds).map(inShards));
    // A join's work follows its smaller side as much as its larger.
    const [lower, upper] = halves.map((loads) => loads[loads.length - 1].join);
    const join = (2 * Math.sqrt(lower * upper)) / this.#symmetryGain(Infinity, depth);
    const storeBytes = sum(swept.map((loads) => heldBytes(loads.slice(0, trunkRounds))));
    const first = Math.max(0, trunkRounds - 1);
    const shardStates = largest(
      halves.flatMap((loads, side) =>
        loads.slice(first).map(({ states }, index) => states * this.#shardShare(side, first + index, depth)),
      ),
    );
    return { depth, trunkRounds, cost: 1 + trunkCost + meeting + join, trunkCost, storeBytes, shardStates };
  }

  /** With shards as deep as the count's size asks for, unless they would repeat too much. */
  suitedWorkload(halves: Load[][]): Workload {
    let suited = this.workloadAt(halves, 0);
    let leastCost = suited.cost;
    const wanted = COSTS_FOR_DEEPER_SHARDS.filter((cost) => suited.cost - suited.trunkCost > cost).length;
    for (let depth = 1; depth <= Math.min(wanted, this.layout.seam.length); depth++) {
      const deeper = this.workloadAt(halves, depth);
      leastCost = Math.min(leastCost, deeper.cost);
      if (depth <= 2 || deeper.cost <= leastCost * (1 + SHARD_ALLOWANCE)) suited = deeper;
    }
    const isTooLarge = ({ depth, cost, trunkCost, shardStates }: Workload): boolean =>
      shardStates > MOST_SHARD_STATES || (cost - trunkCost) * SETTLED_SHARE ** (depth - 1) > MOST_SHARD_COST;
    while (isTooLarge(suited) && suited.depth < Math.min(MOST_DEPTH, this.layout.seam.length))
      suited = this.workloadAt(halves, suited.depth + 1);
    return suited;
  }
}
