// The layouts that a planner has tried for one term, and the ways to make more.

import type { Budget } from "../../../base/budget.js";
import { finish } from "../../../base/events.js";
import { lazy, omit, range, smallest, sum } from "../../../base/lists.js";
import type { Adjacency } from "../../../graph/graph.js";
import { adjacencyOf, distancesFrom } from "../../../graph/graph.js";
import { narrowOrder, searchBackwards, widthOf } from "../../../graph/order.js";
import { isInvolution, type Permutation } from "../../../graph/symmetry.js";
import type { Reduction } from "../../../graph/term.js";
import type { Host } from "../../../host/host.js";
import type { Purpose } from "../../engine.js";
import type { HubGraph } from "../model/hub-graph.js";
import { hubGraphOf, retires } from "../model/hub-graph.js";
import type { Layout, Recipe } from "../model/layout.js";
import { layOut, ordersOf } from "../model/layout.js";
import { turnedSlotsClash } from "../model/slots.js";
import { MOST_SLOTS } from "../model/steps.js";
import { ANNEAL_JOB } from "./anneal.js";
import { CostModel } from "./cost.js";
import { Forecaster } from "./forecast.js";

/** The share of a count's cost that a search, or a round of layouts, may take. */
export const PLANNING_SHARE = 0.03;
/** In microseconds: for each vertex of a layout, and for the first layouts of any count but the cheapest. */
export const LAYOUT_COST = 25;
const [FIRST_LAYOUTS_COST, MOST_LAYOUTS_COST] = [15_000, 3e6];
/** Layouts may take as long as the count would, were it this many times more expensive than it looks. */
const FORECAST_MARGIN = 3;
const USUAL_EDGES_A_VERTEX = 4;
const MOST_TURNS = 8;
/** A scan whose frontier is this much wider than the narrowest is not laid out. */
const WIDTH_TOLERANCE = 1.5;
const LEAD_STEPS = [4, 2, 1];
const MOST_FLIPS = 3;
/** In microseconds, for each link in each trial of annealing. */
const TRIAL_COST = 0.03;
export const KNOCKOUTS = 2;

export interface Planning {
  host: Host;
  budget: Budget;
  /** Layouts that share an order with these, or with their mirror images, are a last resort. */
  unlike: readonly Layout[];
  /** What another engine would cost, which bounds what is worth spending here. */
  ceiling: number;
  purpose: Purpose;
  lanes: number;
}

export interface Candidate {
  recipe: Recipe;
  model: CostModel;
  /** Its cost before any probe. */
  forecast: number;
}

export class Candidates {
  readonly graph: HubGraph;
  readonly neighbours: Adjacency;
  readonly #forecaster: () => Forecaster;
  readonly #byLayout = new Map<string, Candidate>();
  readonly #usedOrders: Set<string>;
  /** The least frontier of any scan so far. */
  narrowest = Infinity;
  /** The one whose probe shows how far out the forecasts are. */
  gauge: Candidate | undefined;

  constructor(
    readonly reduction: Reduction,
    readonly planning: Planning,
  ) {
    this.graph = hubGraphOf(reduction.term);
    this.neighbours = adjacencyOf(reduction.term.order, reduction.term.edges);
    this.#forecaster = lazy(() => new Forecaster(this.graph));
    this.#usedOrders = new Set(
      planning.unlike.flatMap((used) => reduction.symmetries.flatMap((image) => ordersOf(used, image))),
    );
  }

  isFresh({ model }: Candidate): boolean {
    return !ordersOf(model.layout).some((order) => this.#usedOrders.has(order));
  }

  /** Those that fit the slots, the cheapest by forecast first. */
  get ranked(): Candidate[] {
    const fitting = [...this.#byLayout.values()].filter(({ forecast }) => forecast < Infinity);
    const fresh = fitting.filter((candidate) => this.isFresh(candidate));
    return (fresh.length > 0 ? fresh : fitting).sort((a, b) => a.forecast - b.forecast);
  }

  /** A layout can take as long as a cheap count. */
  get isWorthMore(): boolean {
    const spent = this.#byLayout.size * this.layoutCost;
    const forecast = this.ranked[0]?.forecast ?? Infinity;
    const allowance = Math.min(
      FORECAST_MARGIN * forecast,
      FIRST_LAYOUTS_COST + PLANNING_SHARE * forecast,
      MOST_LAYOUTS_COST,
    );
    const isAffordable = this.#byLayout.size === 0 || this.planning.budget.left > this.layoutCost;
    return isAffordable && (this.#usedOrders.size > 0 || spent < allowance);
  }

  /** The number of vertices, or more if each has many edges. */
  get size(): number {
    const { order, edges } = this.reduction.term;
    return Math.max(order, edges.length / USUAL_EDGES_A_VERTEX);
  }

  get layoutCost(): number {
    return LAYOUT_COST * this.size;
  }

  /** The frontier to report when nothing fits. */
  get leastSlots(): number {
    const slots = [...this.#byLayout.values()].map(({ model }) => model.slots);
    return slots.length > 0 ? smallest(slots) : this.narrowest;
  }

  /** Undefined if the recipe makes no sound layout. */
  async add(recipe: Recipe): Promise<Candidate | undefined> {
    await this.planning.host.yieldToEvents();
    this.planning.budget.spend(this.layoutCost);
    const laid = layOut(this.graph, this.reduction.symmetries, recipe);
    // A table's labels are not turned or mirrored.
    const layout = this.graph.term.weights?.wedges.length ? (omit(laid, "turn", "mirror") as Layout) : laid;
    if (!layout.halves[1].some(retires)) return undefined;
    const key = String([layout.halves, Boolean(layout.turn)]);
    if (!this.#byLayout.has(key)) {
      const model = new CostModel(this.#forecaster(), layout);
      if (model.slots <= MOST_SLOTS && turnedSlotsClash(this.graph, layout)) return undefined;
      this.#byLayout.set(key, { recipe, model, forecast: model.workload.cost });
    }
    return this.#byLayout.get(key);
  }

  /** Lays out the scans that are narrow enough, with each turn and with none. */
  async addScans(scans: readonly number[][]): Promise<void> {
    const widths = scans.map((scan) => widthOf(this.neighbours, scan));
    this.narrowest = Math.min(this.narrowest, ...widths);
    const widest = Math.min(2 * MOST_SLOTS, this.narrowest * WIDTH_TOLERANCE + 2);
    const isImage = (scan: number[], of: number[]): boolean =>
      this.reduction.symmetries.some((image) => scan.every((vertex, place) => vertex === image[of[place]]));
    const isRepeat = (scan: number[], index: number): boolean =>
      scans.slice(0, index).some((earlier) => isImage(scan, earlier));
    const narrow = range(scans.length).filter((index) => widths[index] <= widest && !isRepeat(scans[index], index));
    const recipes = narrow
      .sort((a, b) => widths[a] - widths[b])
      .map((index) => this.#turnsFor(scans[index]).map((turn) => ({ scan: scans[index], turn, lead: 0, flips: 0 })));
    // A cheap count tries few, so each scan has its likeliest turn before any has a second.
    for (const recipe of range(MOST_TURNS + 1).flatMap((rank) => recipes.flatMap((own) => own[rank] ?? []))) {
      if (!this.isWorthMore) return;
      await this.add(recipe);
    }
  }

  /** Those that take the start of a scan far away, the nearest to reversing it first, and then no turn. */
  #turnsFor(scan: readonly number[]): (Permutation | undefined)[] {
    const places: number[] = [];
    for (const [place, vertex] of scan.entries()) places[vertex] = place;
    const misfitOf = (image: Permutation): number =>
      sum(scan.map((vertex, place) => Math.abs(places[image[vertex]] + place - (scan.length - 1))));
    const turns = this.reduction.symmetries
      .filter((image) => places[image[scan[0]]] >= scan.length / 2 && isInvolution(image))
      .slice(0, MOST_TURNS);
    return [...turns.sort((a, b) => misfitOf(a) - misfitOf(b)), undefined];
  }

  /** For each mirror of the graph, a scan that is sorted into rows along its axis, as a board's would be. */
  #towardsAxes(scan: number[]): number[][] {
    const { neighbours } = this;
    const axisOf = (image: Permutation): number[] =>
      scan.filter((vertex) => image[vertex] === vertex || neighbours[vertex].includes(image[vertex]));
    const axes = this.reduction.symmetries.slice(1).filter(isInvolution).slice(0, MOST_TURNS).map(axisOf);
    return axes.flatMap((axis) => {
      const distances = distancesFrom(neighbours, axis);
      const isOnAxis = Uint8Array.from(distances, (distance) => Number(distance === 0));
      const nearSide = distancesFrom(neighbours, scan[0], isOnAxis);
      // An axis may run between two rows.
      const isNear = (vertex: number): boolean => neighbours[vertex].some((other) => nearSide[other] >= 0);
      const placeOf = (vertex: number): number =>
        distances[vertex] * (nearSide[vertex] < 0 ? 1 : -1) + (isOnAxis[vertex] && !isNear(vertex) ? 0.5 : 0);
      const isCut = axis.length > 0 && scan.some((vertex) => placeOf(vertex) >= 1);
      return isCut ? [scan.toSorted((a, b) => placeOf(a) - placeOf(b))] : [];
    });
  }

  async addSearched(width: number, mostSlots: number): Promise<void> {
    const { neighbours } = this;
    const giveWay = this.planning.host.yieldToEvents;
    const order = await finish(narrowOrder(neighbours, width, mostSlots), giveWay);
    if (!order) return;
    await this.addScans([...(width === 1 && this.reduction.scans.length === 0 ? this.#towardsAxes(order) : []), order]);
    if (width === 1 || this.reduction.scans.length > 0) return;
    const narrower = await finish(searchBackwards(neighbours, order, width, widthOf(neighbours, order) - 1), giveWay);
    if (narrower) await this.addScans([narrower]);
  }

  /** Anneals from the best so far, in two knockouts of so many trials. */
  async addAnnealed(trials: number): Promise<void> {
    const { term, symmetries } = this.reduction;
    const task = {
      term,
      symmetries,
      scans: [...new Set(this.ranked.map(({ recipe }) => recipe.scan))].slice(0, 3),
      trials,
    };
    const cost = KNOCKOUTS * trials * this.trialCost;
    const run = (seed: number): Promise<Recipe[]> =>
      this.planning.host.run(ANNEAL_JOB, { ...task, seed: trials + seed }, cost);
    for (const recipe of (await Promise.all(range(KNOCKOUTS).map(run))).flat()) await this.add(recipe);
  }

  get trialCost(): number {
    return TRIAL_COST * Math.max(this.graph.links.length, this.graph.vertexCount);
  }

  /** Moves a candidate's seam for as long as that helps, and then deals the seam's links in other ways. */
  async refine(start: Candidate): Promise<void> {
    let best = start;
    const improves = async (change: Partial<Recipe>): Promise<boolean> => {
      const other = this.planning.budget.left > 0 && (await this.add({ ...best.recipe, ...change }));
      if (!other || other.forecast >= best.forecast) return false;
      best = other;
      return true;
    };
    for (const step of start.recipe.turn ? [] : LEAD_STEPS) {
      for (const sign of [1, -1]) while (await improves({ lead: best.recipe.lead + sign * step })) {}
    }
    for (let flips = 1; flips <= MOST_FLIPS; flips++) await improves({ flips });
  }
}
