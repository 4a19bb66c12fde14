// Reorders a layout's halves so that some seam vertices settle early, while tables are small. Each that does cuts
// every later table into three slices that never merge, so the count needs far less room, for a little more work.
// It anneals, as anneal.ts does, but keeps the halves as they are and follows the seam's links as a layout would.

import { largest, range } from "../../../base/lists.js";
import { pickFrom, seededRandom } from "../../../base/random.js";
import type { Permutation } from "../../../graph/symmetry.js";
import type { Term } from "../../../graph/term.js";
import type { Job } from "../../../host/host.js";
import { across, extended, type HubGraph, hubGraphOf, linksByMove, type Move, retires } from "../model/hub-graph.js";
import { keepsHalves, SEAM } from "../model/layout.js";
import { Forecaster } from "./forecast.js";
import { DEGREE_SHARES, FOLDED, SLICE_SHARES, TIE_CHANCE } from "./prices.js";

const [FIRST_HEAT, LAST_HEAT] = [0.4, 0.003];
/** How often a trial settles a seam vertex, where the others move one vertex. */
const SETTLING_SHARE = 0.1;

/** What is wanted of an order, beside little work. */
export interface Aims {
  /** What the two tables of the largest slice should fit in, and the power of their excess that the price is multiplied by. */
  roomBytes: number;
  excessPower: number;
  /** Among how many machines the slices are dealt. Those that share a slice each sweep it. */
  machines: number;
}

export interface Slanted {
  /** The order in which each half retires its vertices. */
  orders: number[][];
  /** The logarithm of its price. */
  score: number;
}

export interface SlantTask extends Aims {
  term: Term;
  symmetries: Permutation[];
  halves: Move[][];
  turn?: Permutation;
  trials: number;
  seed: number;
}

/** Prices the orders of two fixed halves. */
class Judge {
  readonly retired: number[][];
  readonly seam: number[];
  /** For each half and seam vertex: its neighbours that the half retires. */
  readonly neighbours: number[][][];
  readonly group: { image: Permutation; swaps: number }[];
  readonly #forecaster: Forecaster;
  /** For each half and seam vertex: the half's links from there to the rest of the seam, and to the hub. */
  readonly #seamLinks: number[][][];
  readonly #hubLinks: number[][][];
  readonly #isDecided: Uint8Array;

  constructor(
    readonly graph: HubGraph,
    readonly task: SlantTask,
  ) {
    const { links, linksAt, term } = graph;
    this.retired = task.halves.map((moves) => moves.filter(retires));
    const sides = range(graph.vertexCount).map((vertex) => this.retired.findIndex((own) => own.includes(vertex)));
    this.seam = range(term.order).filter((vertex) => sides[vertex] === SEAM);
    this.neighbours = range(2).map((side) =>
      range(term.order).map((vertex) =>
        linksAt[vertex].map((link) => across(links[link], vertex)).filter((other) => sides[other] === side),
      ),
    );
    const lone = task.halves.map(
      (moves) =>
        new Set(
          linksByMove(
            graph,
            moves.filter((move) => !retires(move)),
          ).flat(),
        ),
    );
    const linksWhere = (isToHub: boolean): number[][][] =>
      lone.map((own) =>
        range(term.order).map((vertex) =>
          linksAt[vertex].filter((link) => own.has(link) && (links[link].b === term.order) === isToHub),
        ),
      );
    [this.#seamLinks, this.#hubLinks] = [linksWhere(false), linksWhere(true)];
    this.group = task.symmetries
      .slice(1)
      .flatMap((image) =>
        [0, 1]
          .filter((swaps) => keepsHalves(image, this.retired, sides, swaps))
          .map((swaps) => ({ image: extended(graph, image), swaps })),
      );
    this.#forecaster = new Forecaster(graph);
    this.#isDecided = new Uint8Array(links.length);
  }

  /** By how much symmetries divide the work, once these vertices have settled in this order. */
  #gain(settled: number[], count: number, places: number[]): number {
    let gain = 1;
    for (const { image, swaps } of this.group) {
      let tie = 1;
      for (let place = 0; place < count && places[image[settled[place]]] < count; place++)
        if (places[image[settled[place]]] + swaps > place) tie *= TIE_CHANCE;
      gain += 1 - tie;
    }
    return gain;
  }

  /** For how many retirements an order can be folded: each vertex is its own mirror image, or beside its image. */
  #foldedLength(order: number[]): number {
    let longest = 0;
    for (const { image, swaps } of this.group) {
      let length = 0;
      while (!swaps && length < order.length) {
        if (image[order[length]] === order[length]) length++;
        else if (image[order[length]] === order[length + 1] && image[order[length + 1]] === order[length]) length += 2;
        else break;
      }
      longest = Math.max(longest, length);
    }
    return longest;
  }

  /** The logarithm of the price, with a penalty for want of room. */
  scoreOf(orders: number[][]): number {
    const { links, linksAt } = this.graph;
    const { turn, machines, roomBytes, excessPower } = this.task;
    const [forecaster, isDecided] = [this.#forecaster, this.#isDecided];
    const rounds = Math.max(orders[0].length, orders[1].length);
    const roundOf: number[] = [];
    for (const order of orders)
      for (let place = 0; place < order.length; place++) roundOf[order[place]] = rounds - order.length + place;
    const readyAt: number[] = [];
    for (const vertex of this.seam) {
      readyAt[vertex] = 0;
      for (const own of this.neighbours)
        for (const other of own[vertex]) readyAt[vertex] = Math.max(readyAt[vertex], roundOf[other]);
    }
    const settled = this.seam.toSorted(
      (a, b) => readyAt[a] - readyAt[b] || Math.min(a, turn?.[a] ?? a) - Math.min(b, turn?.[b] ?? b),
    );
    const places: number[] = [];
    for (let place = 0; place < settled.length; place++) places[settled[place]] = place;

    let [cost, join] = [0, 1];
    const bytes = new Float64Array(rounds);
    for (const side of turn ? [0] : [0, 1]) {
      const order = orders[side];
      let [count, weight, share] = [0, machines, turn ? 2 : 1];
      const foldEnd = rounds - order.length + this.#foldedLength(order);
      forecaster.begin();
      isDecided.fill(0);
      const decide = (link: number): boolean => {
        if (isDecided[link]) return false;
        isDecided[link] = 1;
        forecaster.decide(link);
        return true;
      };
      for (let round = 0; round < rounds; round++) {
        const vertex = order[round - rounds + order.length];
        let most = 0;
        const step = (): void => {
          const load = forecaster.load();
          const isFolded = count === 0 && round < foldEnd;
          cost += weight * load.work * (isFolded ? FOLDED.work : 1);
          most = Math.max(most, share * load.bytes * (isFolded ? FOLDED.bytes : 1));
        };
        if (vertex !== undefined) {
          for (const link of linksAt[vertex]) decide(link);
          step();
          for (const link of linksAt[vertex])
            for (const own of this.#hubLinks[side][across(links[link], vertex)] ?? []) if (decide(own)) step();
        }
        const before = count;
        for (; count < settled.length && readyAt[settled[count]] === round; count++)
          for (const own of [this.#seamLinks, this.#hubLinks])
            for (const link of own[side][settled[count]]) if (decide(link)) step();
        bytes[round] += most;
        if (count === before) continue;
        const gain = this.#gain(settled, count, places);
        weight = ((turn ? 2 : 1) / gain) * (1 + (machines - 1) * gain * SLICE_SHARES[2] ** count);
        share *= DEGREE_SHARES[1] ** (count - before);
      }
      join *= forecaster.load().join ** (turn ? 1 : 0.5);
    }
    const excess = Math.max(1, largest([...bytes]) / roomBytes);
    return Math.log(cost + (2 * join) / (1 + this.group.length)) + excessPower * Math.log(excess);
  }
}

/** Has some vertices retire at once, at a place in the order. */
function withMoved(order: number[], moved: number[], place: number): number[] {
  const isKept = (vertex: number): boolean => !moved.includes(vertex);
  return [...order.slice(0, place).filter(isKept), ...moved, ...order.slice(place).filter(isKept)];
}

/** Moves one vertex, with its mirror images or without, or all that a seam vertex is waiting for. */
function changed({ seam, neighbours, group, task }: Judge, orders: number[][], random: () => number): number[][] {
  const [settles, share, side] = [random() < SETTLING_SHARE, 1 - random() ** 2, Number(!task.turn && random() < 0.5)];
  const images = (vertex: number): number[] => [
    vertex,
    ...(random() < 0.5 ? group.map(({ image }) => image[vertex]) : []),
  ];
  const vertices = settles
    ? images(pickFrom(seam, random))
    : images(orders[side][Math.floor((1 - random() ** 2) * (orders[side].length - 1e-9))]);
  const reordered = (own: number): number[] => {
    const order = orders[own];
    const place = Math.round(share * order.length);
    const awaited = settles
      ? vertices
          .flatMap((vertex) => [vertex, task.turn?.[vertex] ?? vertex])
          .flatMap((vertex) => neighbours[own][vertex])
      : vertices;
    return withMoved(
      order,
      order.slice(settles ? place : 0).filter((vertex) => awaited.includes(vertex)),
      place,
    );
  };
  const lower = reordered(0);
  const { turn } = task;
  return [lower, turn ? lower.map((vertex) => turn[vertex]) : reordered(1)];
}

/** With no trials, it prices the layout as it is. */
export const SLANT_JOB: Job<SlantTask, Slanted> = {
  name: "slant",
  isShortIfCramped: true,
  perform(task) {
    const { turn, trials } = task;
    const judge = new Judge(hubGraphOf(task.term), task);
    const random = seededRandom(task.seed);
    const [lower, upper] = judge.retired;
    const judged = (orders: number[][]): Slanted => ({ orders, score: judge.scoreOf(orders) });
    let current = judged([lower, turn ? lower.map((vertex) => turn[vertex]) : upper]);
    let best = current;
    for (let trial = 0; trial < trials; trial++) {
      const heat = FIRST_HEAT * (LAST_HEAT / FIRST_HEAT) ** (trial / trials);
      const next = judged(changed(judge, current.orders, random));
      if (next.score < current.score - heat * Math.log(random())) current = next;
      if (current.score < best.score) best = current;
    }
    return best;
  },
};
