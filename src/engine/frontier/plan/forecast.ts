// A guess at table sizes, made without building a table, by the kernel in assembly/planner.
// It sorts out the layouts that are worth a probe, and fills in between probes; no count depends on it.

import { lazy, range } from "../../../base/lists.js";
import { adjacencyOf, twoColouring } from "../../../graph/graph.js";
import { instantiate, newMemory } from "../../../host/wasm.js";
import { CENSUS_FIGURES, censusFrom } from "../kernel/census.js";
import type { HubGraph, Move } from "../model/hub-graph.js";
import { linksByMove, retires } from "../model/hub-graph.js";
import { leavesAt, oddsOf, ownersOf } from "../model/odds.js";
import { MOST_SLOTS } from "../model/steps.js";
import type { Load } from "./load.js";
import { loadOf } from "./load.js";
import { DENSE_FILL, FILL, LONE_STEP } from "./prices.js";

const ODDS_ROUNDS = 12;

interface Exports {
  memory: WebAssembly.Memory;
  openGraph(order: number, vertices: number, nodes: number, links: number, isDirected: boolean): void;
  setEnd(end: number, owner: number, odds: number, isOut: boolean): void;
  setFills(profiles: number, ranks: number): void;
  begin(): void;
  decide(link: number): void;
  logChoices(): number;
  tableKey(): number;
  guess(key: number): number;
  setPrices(figure: number, work: number, join: number): void;
  forgetPrices(): void;
  setMould(hasTurn: boolean, work: number, link: number, join: number): void;
  setImages(vertex: number, mirror: number, turn: number, mayRetire: boolean): void;
  openSketch(): void;
  offer(vertex: number, side: number): void;
  anneal(trials: number, firstHeat: number, lastHeat: number, seed: number): number;
  retiredAt(side: number, place: number): number;
}

/** A thread has one, which holds the graph of the last forecaster that asked for it. */
const shared = lazy((): { kernel: Exports; holder?: Forecaster } => ({
  kernel: instantiate<Exports>("planner", "shipped", newMemory()),
}));

/** A vertex with two links may stand for a forced move, which upsets the colours and not their balance. */
function isBipartiteAtHeart({ term, linksAt }: HubGraph): boolean {
  const isSecondOfTwo = (vertex: number, edge: number): boolean =>
    linksAt[vertex].length === 2 && linksAt[vertex][1] === edge;
  const edges = term.edges.filter(([a, b], edge) => !isSecondOfTwo(a, edge) && !isSecondOfTwo(b, edge));
  return [term.edges, edges].some((own) => twoColouring(adjacencyOf(term.order, own)));
}

export interface Forecast {
  /** After each move, as if counts were short, and how long they are. They stop where the frontier is too wide. */
  loads: Load[];
  countBits: number[];
  /** What each move takes of the work of its table. */
  workShares: number[];
  slots: number;
}

/** Follows one sweep of a graph at a time, link by link. */
export class Forecaster {
  readonly #odds: Float64Array;
  readonly #fill: number;
  readonly #guesses = new Map<number, Load>();

  constructor(readonly graph: HubGraph) {
    this.#odds = oddsOf(graph, ODDS_ROUNDS);
    this.#fill = isBipartiteAtHeart(graph) ? FILL.bipartite : FILL.other;
  }

  get kernel(): Exports {
    const state = shared();
    const { kernel } = state;
    if (state.holder === this) return kernel;
    const { term, vertexCount, linksAt, links } = this.graph;
    state.holder = this;
    kernel.openGraph(term.order, vertexCount, linksAt.length, links.length, Boolean(term.isDirected));
    kernel.setFills(this.#fill, DENSE_FILL);
    for (const [end, owner] of ownersOf(this.graph).entries())
      kernel.setEnd(end, owner, this.#odds[end], leavesAt(this.graph, end));
    return kernel;
  }

  /** Has the kernel estimate the cost of tables by itself, as annealing needs. */
  sharePrices(): void {
    this.kernel.forgetPrices();
    for (const figure of range(CENSUS_FIGURES)) {
      const { work, join } = loadOf(censusFrom(range(CENSUS_FIGURES).map((own) => Number(own === figure))));
      this.kernel.setPrices(figure, work, join);
    }
  }

  begin(): void {
    this.kernel.begin();
  }

  decide(link: number): void {
    this.kernel.decide(link);
  }

  /** The ways to give every vertex two links, in one cycle or in several. */
  get coverings(): number {
    this.begin();
    for (const link of this.graph.links.keys()) this.decide(link);
    return Math.exp(this.kernel.logChoices());
  }

  /** Of the table that the links so far make. */
  load(): Load {
    const { kernel } = this;
    const key = kernel.tableKey();
    const known = this.#guesses.get(key);
    if (known) return known;
    const load = loadOf(censusFrom(new Float64Array(kernel.memory.buffer, kernel.guess(key), CENSUS_FIGURES)));
    this.#guesses.set(key, load);
    return load;
  }

  /** `kept` are the vertices and counters that hold a slot at the end. */
  forecast(moves: readonly Move[], kept: readonly number[]): Forecast {
    const { linksAt, links } = this.graph;
    const byMove = linksByMove(this.graph, moves);
    const isTouched = new Uint8Array(linksAt.length);
    for (const own of byMove) for (const link of own) isTouched[links[link].a] = isTouched[links[link].b] = 1;
    const live = new Set(kept.filter((node) => !isTouched[node]));
    const forecast: Forecast = { loads: [], countBits: [], workShares: [], slots: 0 };
    this.begin();
    for (const [round, move] of moves.entries()) {
      for (const link of byMove[round]) {
        this.decide(link);
        for (const vertex of [links[link].a, links[link].b]) if (vertex !== move) live.add(vertex);
      }
      forecast.slots = Math.max(forecast.slots, live.size);
      if (retires(move)) live.delete(move);
      if (forecast.slots > MOST_SLOTS) continue;
      const load = this.load();
      forecast.loads.push(load);
      forecast.workShares.push(retires(move) ? 1 : LONE_STEP);
      forecast.countBits.push(Math.max(0, (this.kernel.logChoices() - Math.log(1 + load.states)) / Math.LN2));
    }
    return forecast;
  }
}
