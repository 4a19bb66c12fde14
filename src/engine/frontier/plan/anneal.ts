// Improves a layout by simulated annealing. A beam search sees one end of the graph at a time, and cannot tell which
// seam the halves will meet at; this moves vertices within the halves and across the seam, and judges the whole.
// It is seeded, and runs for a set number of trials, so that every machine plans alike.

import { range } from "../../../base/lists.js";
import { pickFrom, seededRandom } from "../../../base/random.js";
import type { Permutation } from "../../../graph/symmetry.js";
import type { Term } from "../../../graph/term.js";
import type { Job } from "../../../host/host.js";
import type { HubGraph } from "../model/hub-graph.js";
import { across, extended, hubGraphOf } from "../model/hub-graph.js";
import type { Recipe } from "../model/layout.js";
import { keepsHalves, retirements, SEAM } from "../model/layout.js";
import { MOST_SLOTS } from "../model/steps.js";
import { Forecaster } from "./forecast.js";
import { SYMMETRY_POWER } from "./prices.js";

/** The rise in the logarithm of the cost that is readily taken, at first and at last. */
const [FIRST_HEAT, LAST_HEAT] = [0.5, 0.02];

export interface AnnealTask {
  term: Term;
  symmetries: Permutation[];
  start: Recipe;
  trials: number;
  seed: number;
}

interface Halves {
  retired: number[][];
  sides: number[];
}

/** A quick stand-in for the cost model: no shards, and the seam's own links last, each in the half that has more there. */
function roughCost(forecaster: Forecaster, { retired, sides }: Halves, isTurned: boolean): number {
  const { links, linksAt, term } = forecaster.graph;
  const seam = range(sides.length).filter((vertex) => sides[vertex] === SEAM);
  const lean = new Array<number>(sides.length).fill(0);
  for (const vertex of seam) {
    for (const link of linksAt[vertex]) {
      const side = sides[across(links[link], vertex)];
      if (side !== SEAM && vertex < term.order) lean[vertex] += 2 * side - 1;
    }
  }
  let [work, join] = [0, 1];
  for (const side of isTurned ? [0] : [0, 1]) {
    const isDone = new Array<boolean>(sides.length).fill(false);
    forecaster.begin();
    for (const vertex of retired[side]) {
      isDone[vertex] = true;
      for (const link of linksAt[vertex]) if (!isDone[across(links[link], vertex)]) forecaster.decide(link);
      work += forecaster.load().work;
    }
    let ties = 0;
    for (const vertex of seam) {
      for (const link of linksAt[vertex]) {
        const { a, b } = links[link];
        if (a !== vertex || sides[b] !== SEAM) continue;
        if ((lean[a] + lean[b] === 0 ? ties++ % 2 : Number(lean[a] + lean[b] > 0)) !== side) continue;
        forecaster.decide(link);
        if (b < term.order) work += forecaster.load().work;
      }
    }
    join *= forecaster.load().join;
  }
  const cost = isTurned ? 2 * (work + join) : work + 2 * Math.sqrt(join);
  return cost * 2 ** Math.max(0, seam.length + 2 - MOST_SLOTS);
}

export function recipeOf(order: number, [lower, upper]: number[][], turn: Permutation | undefined): Recipe {
  const isRetired = new Array<boolean>(order).fill(false);
  for (const half of [lower, upper]) for (const vertex of half) isRetired[vertex] = true;
  const scan = lower.concat(
    range(order).filter((vertex) => !isRetired[vertex]),
    upper.toReversed(),
  );
  return { scan, turn, lead: turn ? 0 : lower.length - upper.length, flips: 0 };
}

/** Has one vertex retire at another time, or in another half, where its neighbours make way. Late ones matter most. */
function withOneMoved(
  { linksAt, links, term }: HubGraph,
  { retired, sides }: Halves,
  turn: Permutation | undefined,
  random: () => number,
): number[][] {
  const side = turn ? 0 : Number(random() < 0.5);
  const own = retired[side];
  const latePlace = (length: number): number => length - 1 - Math.floor(length * random() ** 2);
  const seam = range(term.order).filter((vertex) => sides[vertex] === SEAM);
  const vertex = random() < 0.5 && own.length > 0 ? own[latePlace(own.length)] : (pickFrom(seam, random) ?? 0);
  const near = linksAt[vertex].map((link) => across(links[link], vertex));
  const kept = own.filter(
    (other) => other !== vertex && !(turn && (turn[other] === vertex || near.includes(turn[other]))),
  );
  kept.splice(latePlace(kept.length + 1), 0, vertex);
  const opposite = turn ? [] : retired[1 - side].filter((other) => !near.includes(other));
  return side === 0 ? [kept, opposite] : [opposite, kept];
}

export const ANNEAL_JOB: Job<AnnealTask, Recipe> = {
  name: "anneal",
  isShortIfCramped: true,
  perform({ term, symmetries, start, trials, seed }) {
    const graph = hubGraphOf(term);
    const forecaster = new Forecaster(graph);
    const random = seededRandom(seed);
    const turn = start.turn && extended(graph, start.turn);
    const judged = (recipe: Recipe): Halves & { recipe: Recipe; score: number } => {
      const [retired, sides] = retirements(graph, recipe, turn);
      const keepers = symmetries.filter((image) => [0, 1].some((swaps) => keepsHalves(image, retired, sides, swaps)));
      const cost = roughCost(forecaster, { retired, sides }, Boolean(turn)) / keepers.length ** SYMMETRY_POWER;
      return { recipe, retired, sides, score: Math.log(cost) };
    };
    let current = judged(start);
    let best = current;
    for (let trial = 0; trial < trials; trial++) {
      const heat = FIRST_HEAT * (LAST_HEAT / FIRST_HEAT) ** (trial / trials);
      const next = judged(recipeOf(term.order, withOneMoved(graph, current, start.turn, random), start.turn));
      if (next.score < current.score - heat * Math.log(random())) current = next;
      if (current.score < best.score) best = current;
    }
    return best.recipe;
  },
};
