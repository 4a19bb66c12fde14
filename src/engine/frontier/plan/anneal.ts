// Finds layouts by simulated annealing. A beam search sees one end of the graph at a time, and cannot tell which seam
// the halves will meet at; this moves vertices within the halves and across the seam, and judges the whole.
// Symmetry is seldom found by chance, so a sketch for each kind enters a knockout, and the better half goes on each time.
// It is seeded, and runs for a set number of trials, so that every machine plans alike.

import { range, sum, uniqueBy } from "../../../base/lists.js";
import { MOST_NEIGHBOURS_TO_RETIRE } from "../../../graph/order.js";
import { isInvolution, type Permutation } from "../../../graph/symmetry.js";
import type { Term } from "../../../graph/term.js";
import type { Job } from "../../../host/host.js";
import { across, hubGraphOf } from "../model/hub-graph.js";
import { type Recipe, retirements } from "../model/layout.js";
import { Forecaster } from "./forecast.js";
import { LONE_STEP, SYMMETRY_POWER } from "./prices.js";

/** The rise in the logarithm of the cost that is readily taken: at the start of the first round, of later ones, and at the end. */
const [FIRST_HEAT, LATER_HEAT, LAST_HEAT] = [0.5, 0.15, 0.01];
const [MOST_TURNS, MOST_MIRRORS] = [3, 2];
/** A sketch needs about so many trials for each vertex to show its worth, and fewer if it is symmetric. */
const LEAST_TRIALS_A_VERTEX = 12;
const [MOST_ENTRANTS, FINALISTS] = [24, 3];

export interface AnnealTask {
  term: Term;
  symmetries: Permutation[];
  /** The best first. */
  scans: (readonly number[])[];
  trials: number;
  seed: number;
}

/** Each is its own inverse, and they commute. The turn swaps the halves, and the mirror keeps them. */
interface Mould {
  turn?: Permutation;
  mirror?: Permutation;
}

interface Sketch extends Mould {
  /** The vertices that each half retires, in order. */
  orders: number[][];
  cost: number;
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

/** The most symmetric first. A likely turn moves vertices far along the scan, and a likely mirror does not. */
function mouldsFor(symmetries: Permutation[], scan: readonly number[]): Mould[] {
  const places = range(scan.length).sort((a, b) => scan[a] - scan[b]);
  const reachOf = (image: Permutation): number => sum(image.map((to, from) => Math.abs(places[to] - places[from])));
  const involutions = symmetries.slice(1).filter(isInvolution);
  const reaches = new Map(involutions.map((image) => [image, reachOf(image)]));
  const byReach = involutions.sort((a, b) => Number(reaches.get(a)) - Number(reaches.get(b)));
  const mirrorsWith = (turn?: Permutation): Permutation[] =>
    byReach
      .filter((image) => image !== turn && (!turn || image.every((to, from) => turn[to] === image[turn[from]])))
      .slice(0, MOST_MIRRORS);
  const turns = byReach.toReversed().slice(0, MOST_TURNS);
  const both = turns.flatMap((turn) => mirrorsWith(turn).map((mirror) => ({ turn, mirror })));
  // Two turns that differ by the mirror make the same halves.
  const swapsOf = ({ turn, mirror }: Required<Mould>): string =>
    String([turn, turn.map((vertex) => mirror[vertex])].map(String).sort());
  return [
    ...uniqueBy(both, swapsOf),
    ...turns.map((turn) => ({ turn })),
    ...mirrorsWith().map((mirror) => ({ mirror })),
    {},
  ];
}

function annealed(forecaster: Forecaster, start: Sketch, trials: number, heat: number, seed: number): Sketch {
  const { kernel, graph } = forecaster;
  const { turn, mirror = range(graph.term.order) } = start;
  const gain = (turn ? 2 : 1) * (start.mirror ? 2 : 1);
  const work = (turn ? 2 : 1) / gain ** SYMMETRY_POWER;
  kernel.setMould(Boolean(turn), work, LONE_STEP * work, 2 / gain);
  for (const [vertex, image] of mirror.entries()) {
    const near = [vertex, ...graph.linksAt[vertex].map((link) => across(graph.links[link], vertex))];
    const touchesImage = turn && (near.includes(turn[vertex]) || near.includes(turn[image]));
    const mayRetire = near.length <= 1 + MOST_NEIGHBOURS_TO_RETIRE && !touchesImage;
    kernel.setImages(vertex, image, turn?.[vertex] ?? vertex, mayRetire);
  }
  kernel.openSketch();
  for (const side of turn ? [0] : [0, 1]) for (const vertex of start.orders[side]) kernel.offer(vertex, side);
  const cost = kernel.anneal(trials, heat, LAST_HEAT, seed);
  const [lower, upper] = range(2).map((side) => {
    const named = range(mirror.length).map((place) => kernel.retiredAt(side, place));
    return [...new Set(named.flatMap((vertex) => (vertex < 0 ? [] : [vertex, mirror[vertex]])))];
  });
  return { ...start, orders: [lower, turn ? lower.map((vertex) => turn[vertex]) : upper], cost };
}

/** Gives the finalists. */
export const ANNEAL_JOB: Job<AnnealTask, Recipe[]> = {
  name: "anneal",
  isShortIfCramped: true,
  perform({ term, symmetries, scans, trials, seed }) {
    const forecaster = new Forecaster(hubGraphOf(term));
    forecaster.sharePrices();
    const moulds = scans.map((scan) => mouldsFor(symmetries, scan));
    const affordable = Math.floor(trials / 3 / (LEAST_TRIALS_A_VERTEX * term.order));
    const count = Math.min(MOST_ENTRANTS, Math.max(FINALISTS, affordable, moulds[0].length));
    let sketches = range(count).map((index): Sketch => {
      const which = Math.floor(index / moulds[0].length) % scans.length;
      const mould = moulds[which][index % moulds[which].length];
      const [orders] = retirements(forecaster.graph, { scan: scans[which], lead: 0, flips: 0 }, mould.turn);
      return { ...mould, orders, cost: Infinity };
    });
    const rounds = 1 + Math.ceil(Math.log2(count / FINALISTS));
    for (const round of range(rounds)) {
      const [each, heat] = [trials / rounds / sketches.length, round === 0 ? FIRST_HEAT : LATER_HEAT];
      sketches = sketches
        .map((sketch, index) => annealed(forecaster, sketch, each, heat, (seed * rounds + round) * count + index))
        .sort((a, b) => a.cost - b.cost)
        .slice(0, Math.max(FINALISTS, Math.ceil(sketches.length / 2)));
    }
    return sketches.map(({ orders, turn }) => recipeOf(term.order, orders, turn));
  },
};
