// Reorders a layout's halves so that some seam vertices settle early, while tables are small. Each that does cuts
// every later table into three slices that never merge, so the count needs far less room, for a little more work.
//
// A table depends on which vertices have retired, and not on their order. So an order is a path through such sets,
// and a beam search looks for the cheapest. It starts at the seam and goes back, since the last tables matter most.

import { groupBy, leastBy, range } from "../../../base/lists.js";
import { seededRandom } from "../../../base/random.js";
import type { Permutation } from "../../../graph/symmetry.js";
import type { Term } from "../../../graph/term.js";
import type { Job } from "../../../host/host.js";
import { across, hubGraphOf, linksByMove, type Move, retires } from "../model/hub-graph.js";
import { keepsHalves, SEAM } from "../model/layout.js";
import { Forecaster } from "./forecast.js";
import { DEGREE_SHARES, FOLDED, SETTLED, SLICE_SHARES, TIE_CHANCE } from "./prices.js";

/** The tables before a stage are taken to cost so many times its own. */
const EARLIER_TABLES = 3;

export interface SlantTask {
  term: Term;
  symmetries: Permutation[];
  halves: Move[][];
  turn?: Permutation;
  /** Among how many machines the slices are dealt. Those that share a slice each sweep it, so more of them slant the order more. */
  machines: number;
  /** How many stages the beam keeps for each number of settled vertices. With none, it estimates the cost of the halves as they are. */
  width: number;
}

/** Of some steps. */
interface Totals {
  /** On one machine, and on all of them. */
  work: number;
  price: number;
  /** The packed size of the largest slice. */
  sliceBytes: number;
}

export interface Slanted extends Totals {
  /** The order in which each half retires its vertices. */
  orders: number[][];
  turn?: Permutation;
}

/** A point in the sweep, with the cheapest known way from there to the seam. */
interface Stage {
  isRetired: Uint8Array;
  key: number;
  /** The vertex that retires next, and the stage that this leads to. */
  next?: [vertex: number, Stage];
  settled: number;
  /** For each half: one step at its table, and its steps so far that retire nothing. */
  tables: (Totals & { bytes: number; loneSteps: number })[];
  /** The steps from here on. */
  rest: Totals;
}

const plus = (totals: Totals, step: Totals, times: number): Totals => ({
  work: totals.work + times * step.work,
  price: totals.price + times * step.price,
  sliceBytes: Math.max(totals.sliceBytes, step.sliceBytes),
});

class Judge {
  readonly retired: number[][];
  readonly #forecaster: Forecaster;
  readonly #seam: number[];
  /** For each vertex: its neighbours, and those that each half retires. */
  readonly #neighbours: number[][];
  readonly #awaited: number[][][];
  /** For each half: the links of its retirements, and those that it decides one at a time. */
  readonly #links: number[][];
  readonly #loneLinks: number[][];
  readonly #group: { image: Permutation; swaps: number }[];
  readonly #isSettled: Uint8Array;

  constructor(readonly task: SlantTask) {
    const graph = hubGraphOf(task.term);
    const { links, linksAt, term } = graph;
    this.retired = task.halves.map((moves) => moves.filter(retires));
    const sides = range(graph.vertexCount).map((vertex) => this.retired.findIndex((own) => own.includes(vertex)));
    this.#seam = range(term.order).filter((vertex) => sides[vertex] === SEAM);
    this.#neighbours = range(term.order).map((vertex) => linksAt[vertex].map((link) => across(links[link], vertex)));
    this.#awaited = range(2).map((side) => this.#neighbours.map((own) => own.filter((other) => sides[other] === side)));
    this.#links = this.retired.map((order) => linksByMove(graph, order).flat());
    this.#loneLinks = task.halves.map((moves) => moves.flatMap((move) => (move !== null && move < 0 ? [~move] : [])));
    this.#group = task.symmetries
      .slice(1)
      .flatMap((image) =>
        [0, 1].filter((swaps) => keepsHalves(image, this.retired, sides, swaps)).map((swaps) => ({ image, swaps })),
      );
    this.#forecaster = new Forecaster(graph);
    this.#isSettled = new Uint8Array(graph.vertexCount);
  }

  /** One whose neighbours have all retired is better retired too. */
  mayBeLast(vertex: number, isRetired: Uint8Array): boolean {
    return this.#neighbours[vertex].some((other) => other < isRetired.length && !isRetired[other]);
  }

  #settle(isRetired: Uint8Array): number {
    let settled = 0;
    for (const vertex of this.#seam) {
      let isSettled = 1;
      for (const own of this.#awaited) for (const other of own[vertex]) isSettled &= isRetired[other];
      this.#isSettled[vertex] = isSettled;
      settled += isSettled;
    }
    return settled;
  }

  /** By how much symmetries divide the work. One helps only while the settled vertices keep pace with their images. */
  #gain(): number {
    let gain = 1;
    for (const { image, swaps } of this.#group) {
      let [tie, ahead] = [1, 0];
      for (const vertex of this.#seam) {
        if (!this.#isSettled[vertex]) continue;
        if (!this.#isSettled[image[vertex]]) ahead++;
        else if (image[vertex] + swaps > vertex) tie *= TIE_CHANCE;
      }
      if (ahead <= 2) gain += 1 - tie;
    }
    return gain;
  }

  /** Whether a half is its own mirror image, but for one vertex. */
  #isFolded(side: number, isRetired: Uint8Array): boolean {
    return this.#group.some(({ image, swaps }) => {
      let ahead = 0;
      for (const vertex of this.retired[side]) ahead += isRetired[vertex] & ~isRetired[image[vertex]];
      return !swaps && ahead <= 1;
    });
  }

  /** Has the forecaster decide a half's links, as a layout would have by this stage. Returns how many are lone. */
  #decide(side: number, isRetired: Uint8Array): number {
    const [forecaster, isSettled] = [this.#forecaster, this.#isSettled];
    const { links, term } = forecaster.graph;
    forecaster.begin();
    for (const link of this.#links[side]) {
      const { a, b } = links[link];
      if (isRetired[a] || (b < term.order && isRetired[b])) forecaster.decide(link);
    }
    let loneSteps = 0;
    for (const link of this.#loneLinks[side]) {
      const { a, b } = links[link];
      const isReached = b === term.order && this.#awaited[side][a].some((other) => isRetired[other]);
      if (!isReached && !isSettled[a] && !isSettled[b]) continue;
      forecaster.decide(link);
      loneSteps++;
    }
    return loneSteps;
  }

  /** A stage with one half's table forecast anew. */
  judged(stage: Stage, side: number): Stage {
    const { turn, machines } = this.task;
    const settled = this.#settle(stage.isRetired);
    const loneSteps = this.#decide(side, stage.isRetired);
    const { bytes, work, join } = this.#forecaster.load();
    const fold = settled === 0 && this.#isFolded(side, stage.isRetired) ? FOLDED : { work: 1, bytes: 1 };
    // One sweep serves both turned halves of the trunk, and of the largest slice.
    const [gain, copies] = [this.#gain(), turn && settled > 0 ? 2 : 1];
    const sliceBytes = fold.bytes * (bytes + stage.tables[1 - side].bytes) * DEGREE_SHARES[SETTLED][1] ** settled;
    const own = (copies * fold.work * work) / gain;
    const price = own * (1 + (machines - 1) * gain * SLICE_SHARES[SETTLED] ** settled);
    const tables = stage.tables.with(side, { work: own, price, sliceBytes, bytes, loneSteps });
    const later = stage.next?.[1];
    const joining = (copies * join) / gain;
    const rest = later
      ? plus(later.rest, later.tables[side], 1 + later.tables[side].loneSteps - loneSteps)
      : plus(stage.rest, { work: joining, price: joining, sliceBytes: 0 }, 1);
    return { ...stage, settled, tables, rest };
  }
}

const promiseOf = ({ rest, tables }: Stage): number =>
  rest.price + EARLIER_TABLES * (tables[0].price + tables[1].price);

/** The best of the stages that come one retirement of a half before those of the beam. */
function stepBack(judge: Judge, beam: Stage[], side: number, keys: number[]): Stage[] {
  const { turn, width } = judge.task;
  const earlier = new Map<number, Stage>();
  const priceOf = ({ rest, tables }: Stage): number => rest.price + tables[side].price;
  // Of two ways to a stage, the one that is cheaper so far comes first, and is kept.
  for (const stage of beam.sort((a, b) => priceOf(a) - priceOf(b))) {
    const retired = judge.retired[side].filter((vertex) => stage.isRetired[vertex]);
    const likely = width > 0 ? retired.filter((vertex) => judge.mayBeLast(vertex, stage.isRetired)) : [];
    for (const vertex of likely.length > 0 ? likely : retired.slice(-1)) {
      const key = stage.key ^ keys[vertex];
      if (earlier.has(key)) continue;
      const isRetired = stage.isRetired.slice();
      isRetired[vertex] = isRetired[turn?.[vertex] ?? vertex] = 0;
      earlier.set(key, judge.judged({ ...stage, isRetired, key, next: [vertex, stage] }, side));
    }
  }
  return [...groupBy(earlier.values(), ({ settled }) => settled).values()].flatMap((stages) =>
    stages.sort((a, b) => promiseOf(a) - promiseOf(b)).slice(0, Math.max(1, width)),
  );
}

export const SLANT_JOB: Job<SlantTask, Slanted> = {
  name: "slant",
  isShortIfCramped: true,
  perform(task) {
    const { term, turn } = task;
    const judge = new Judge(task);
    const { retired } = judge;
    const random = seededRandom(1);
    // Stages whose keys collide only lose the search an order.
    const keys = range(term.order).map(() => Math.floor(random() * 2 ** 30));
    const none = { work: 0, price: 0, sliceBytes: 0, bytes: 0, loneSteps: 0 };
    const isRetired = new Uint8Array(term.order);
    for (const vertex of retired.flat()) isRetired[vertex] = 1;
    const sides = turn ? [0] : [0, 1];
    const last: Stage = { isRetired, key: 0, settled: 0, tables: [none, none], rest: none };
    let beam = [sides.reduce((stage, side) => judge.judged(stage, side), last)];
    for (const back of range(Math.max(retired[0].length, retired[1].length)))
      for (const side of sides) if (back < retired[side].length) beam = stepBack(judge, beam, side, keys);

    const best = leastBy(beam, promiseOf);
    const order: number[] = [];
    for (let stage = best; stage.next; stage = stage.next[1]) order.push(stage.next[0]);
    const [lower, upper] = retired.map((own) => order.filter((vertex) => own.includes(vertex)));
    return { ...best.rest, orders: [lower, turn ? lower.map((vertex) => turn[vertex]) : upper], turn };
  },
};
