// The tours of the least or the most weight: all of them, or some at random. They are counted first, which proves the weight.

import { mismatch, overLimit } from "../base/errors.js";
import { finish } from "../base/events.js";
import { grouped } from "../base/grouped.js";
import { groupBy, range } from "../base/lists.js";
import { RandomStream } from "../base/random.js";
import type { Place } from "../board/labelled-graph.js";
import type { Picker } from "../engine/engine.js";
import { areAboutSteps, type Demands, fixesDirection } from "../graph/demands.js";
import { Distribution } from "../graph/distribution.js";
import { backwards } from "../graph/lift.js";
import type { Permutation } from "../graph/symmetry.js";
import { asDecimal } from "../graph/weights.js";
import { type Host, reserveForGraph } from "../host/host.js";
import { keepingWeights, weighedTerms } from "../measure/by-weight.js";
import { countingOf } from "../measure/measure.js";
import { keptSymmetries } from "../measure/total.js";
import type { Problem } from "../problem/problem.js";
import { withoutPlainClues } from "../problem/reductions.js";
import type { Weighing } from "../problem/weighing.js";
import { openPicker } from "../run/drawers.js";
import { planningBudget } from "../run/plan.js";
import { comparePaths, isListedOneWay, MOST_HELD_VERTICES, type Tour, verifiedTour } from "./tour.js";

/** In microseconds: a week. */
export const MOST_COST_TO_DRAW = 6e11;
/** So many tours are all fetched whatever the limit, so that those given are the first in their order. */
const MOST_SORTED = 20_000n;
const NUMBERS_A_BATCH = 2n ** 17n;

export class BestTours {
  readonly #demands: Demands;

  private constructor(
    readonly problem: Problem,
    /** Those that have tours of the best weight, each with how many it stands for. */
    readonly pickers: { picker: Picker; count: bigint }[],
    /** Of the tours that these map to each other, a picker may have only some. */
    readonly group: Permutation[],
    readonly count: bigint,
    readonly weight: number,
  ) {
    this.#demands = withoutPlainClues(problem.graph, problem.demands);
  }

  static async open(problem: Problem, host: Host, onProgress: (fraction: number) => void): Promise<BestTours> {
    const { extreme, scale } = problem.weighing as Weighing;
    reserveForGraph(problem.graph, host);
    const [all] = await finish(countingOf(problem, { symmetry: true, obstacles: true }), host.yieldToEvents);
    if (all.isImpossible) return new BestTours(problem, [], [], 0n, 0);
    const group = keptSymmetries(keepingWeights(all));
    const counting = { ...all, whole: () => ({ ...all.whole(), symmetries: group }) };
    const { terms, divisor } = await finish(weighedTerms(counting), host.yieldToEvents);
    const rules = { host, budget: planningBudget(), mostCost: MOST_COST_TO_DRAW };
    const best = new Distribution(extreme);
    let pickers: BestTours["pickers"] = [];
    for (const [index, [reduction, times]] of terms.entries()) {
      const picker = await openPicker(reduction, rules, (fraction) => onProgress((index + fraction) / terms.length));
      const [, weight] = best.addCounts(picker.counts, times).counts;
      const isBest = (own: (typeof pickers)[number]): boolean => own.count > 0n && own.picker.counts[1] === weight;
      pickers.push({ picker, count: times * picker.counts[0] });
      for (const own of pickers) if (!isBest(own)) own.picker.release?.();
      pickers = pickers.filter(isBest);
    }
    const [count, weight = 0n] = best.counts;
    return new BestTours(problem, pickers, group, count / divisor, asDecimal(Number(weight), scale.decimals));
  }

  /** The tours that a path's image is listed as: one, or one each way. */
  #listed(given: number[], image: Permutation): number[][] {
    const demands = this.#demands;
    const mapped = given.map((vertex) => image[vertex]);
    const start = demands.kind === "closed" && !areAboutSteps(demands) ? mapped.indexOf(demands.prefix[0] ?? 0) : 0;
    const path = [...mapped.slice(start), ...mapped.slice(0, start)];
    if (this.problem.graph.successors || fixesDirection(demands)) return [path];
    const both = [path, backwards(path, demands.kind)].sort(comparePaths);
    return isListedOneWay(this.problem) ? both.slice(0, 1) : both;
  }

  #verified(path: number[]): Tour<Place> {
    const tour = verifiedTour(this.problem, path);
    if (tour.tourWeight === this.weight) return tour;
    throw mismatch(`the tour that was found weighs ${tour.tourWeight}, and not ${this.weight}`);
  }

  /** Each as likely as any other. */
  async sample(limit: number, seed: number): Promise<Tour<Place>[]> {
    const draws = range(this.count > 0n ? limit : 0).map((place) => {
      const random = new RandomStream(seed, place, 7);
      const { picker } = random.pickByCount(this.pickers);
      return { place, random, picker, number: random.below(picker.numbers) };
    });
    const tours: Tour<Place>[] = [];
    for (const [picker, own] of groupBy(draws, (draw) => draw.picker)) {
      own.sort((a, b) => Number(a.number - b.number));
      const paths = await picker.toursAt(own.map(({ number }) => number));
      for (const [index, { place, random }] of own.entries())
        tours[place] = this.#verified(random.pick(this.#listed(paths[index], random.pick(this.group))));
    }
    return tours;
  }

  /** In lexicographic order. Where they are very many, those within a limit are not the first of them all. */
  async list(limit = Infinity, mostSorted = MOST_SORTED): Promise<Tour<Place>[]> {
    const { order } = this.problem.graph;
    const most = Math.floor(MOST_HELD_VERTICES / order);
    const wanted = Math.min(Number(this.count), this.count <= mostSorted && this.count <= most ? Infinity : limit);
    if (wanted > most)
      throw overLimit(
        `${grouped(this.count)} tours have the best weight, and ${grouped(most)} can be listed: add \`limit\`, or use sample`,
      );
    const paths = new Map<string, number[]>();
    for (const { picker } of this.pickers) {
      for (let next = 0n, size = BigInt(wanted); next < picker.numbers && paths.size < wanted; size *= 2n) {
        const numbers: bigint[] = [];
        while (numbers.length < size && numbers.length < NUMBERS_A_BATCH && next < picker.numbers) numbers.push(next++);
        for (const path of await picker.toursAt(numbers))
          for (const image of paths.size < wanted ? this.group : [])
            for (const own of this.#listed(path, image)) paths.set(String(own), own);
      }
    }
    if (paths.size < wanted || paths.size > this.count)
      throw mismatch(`${this.count} tours were counted, but ${paths.size} were found`);
    return [...paths.values()]
      .sort(comparePaths)
      .slice(0, limit)
      .map((path) => this.#verified(path));
  }
}
