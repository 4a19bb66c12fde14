// Draws tours of a part, each as likely as any other. A first pass counts the shards. Each tour then gets a random mark
// below the total, and a second pass stops at the join that passes it, where a pair of states is picked by their counts.
// trace.ts finds the halves behind them.

import { bigSum, chunks, groupBy, largest } from "../../../base/lists.js";
import { RandomStream } from "../../../base/random.js";
import type { Host } from "../../../host/host.js";
import { needsMemory } from "../../../host/host.js";
import { kernelJob } from "../kernel/job.js";
import type { State } from "../kernel/state.js";
import { degreeAt, matesOf } from "../kernel/state.js";
import { hubGraphOf } from "../model/hub-graph.js";
import { keptNodes } from "../model/slots.js";
import type { FrontierPart } from "../plan/planner.js";
import type { CountedSlice } from "../run/descent.js";
import { meetOn } from "../run/part-run.js";
import { FrontierRunner } from "../run/runner.js";
import type { MeetTask } from "../run/tasks.js";
import { meetHalves } from "../run/tasks.js";
import type { SeamState, TraceTask } from "./trace.js";
import { TRACE_JOB } from "./trace.js";

/** A half that is at most this many frontiers deep is swept anew for each tour, as is one whose tables are too large to hold. */
const SHALLOW_DEPTH = 4;
const MOST_SHARED_STATES = 2e7;
const TOURS_A_TASK = 24;
/** In microseconds. */
const COST_A_TOUR = 60;

interface DrawTask {
  kept: number[];
  keptVertices: number;
  /** Ascending, with the tour that each is for. */
  marks: { mark: bigint; tour: number }[];
  seed: number;
}

function seamStateOf({ profile, rank }: State, { kept, keptVertices }: DrawTask, tour: number): SeamState {
  const degrees = new Map(kept.map((node, slot) => [node, degreeAt(profile, slot)]));
  const ends = kept.slice(0, keptVertices).filter((vertex) => degrees.get(vertex) === 1);
  return { tour, degrees, mates: matesOf(ends, rank) };
}

function makeOneCycle([lower, upper]: SeamState[]): boolean {
  const [start] = lower.mates.keys();
  let [end, passed] = [start, 0];
  do {
    end = upper.mates.get(lower.mates.get(end) as number) as number;
    passed += 2;
  } while (end !== start);
  return passed === lower.mates.size;
}

/** The lower and the upper state of each mark's tour. */
export const DRAW_JOB = kernelJob("draw", (kernel, task: MeetTask & DrawTask, tools) => {
  const drawn: SeamState[][] = [];
  const address = kernel.pushMark();
  const pickPair = (blocks: State[][], index: number): void => {
    const { tour } = task.marks[index];
    const random = new RandomStream(task.seed, tour, 1);
    for (const states of blocks) states.sort((a, b) => Number(a.rank - b.rank));
    // Pairs are drawn by their counts until one makes a cycle, which leaves those that do in proportion.
    do drawn[index] = blocks.map((states) => seamStateOf(random.pickByCount(states), task, tour));
    while (!makeOneCycle(drawn[index]));
  };
  return meetHalves(kernel, task, tools, drawn, (...tables) => {
    kernel.meetMarking(
      ...tables,
      address,
      task.marks.map(({ mark }) => mark),
      pickPair,
    );
    return drawn;
  });
});

/** A part that has been counted, and can be drawn from again and again. */
export class TourDrawer {
  readonly total: bigint;

  private constructor(
    readonly runner: FrontierRunner,
    readonly slices: CountedSlice[],
  ) {
    this.total = bigSum(slices.map(({ count }) => count));
  }

  static async open(part: FrontierPart, host: Host, onProgress: (fraction: number) => void): Promise<TourDrawer> {
    const runner = await FrontierRunner.open(part, undefined, host, { build: "shipped" });
    const share = runner.preparationShare;
    await runner.prepare((fraction) => onProgress(fraction * share));
    const slices: CountedSlice[][] = [];
    let done = 0;
    await runner.countSlices([...part.shards.keys()], true, (shard, counted) => {
      slices[shard] = counted;
      onProgress(share + ((1 - share) * ++done) / part.shards.length);
    });
    return new TourDrawer(runner, slices.flat());
  }

  #tooLarge(): Error {
    return needsMemory("drawing tours", 2 * this.runner.memory.host.memory, this.runner.memory.host);
  }

  async #seamStates(tours: number[], seed: number, onProgress: (fraction: number) => void): Promise<SeamState[][]> {
    const { runner, slices } = this;
    const kept = keptNodes(hubGraphOf(runner.part.term), runner.part);
    const bySlice = groupBy(
      tours.map((tour) => {
        const random = new RandomStream(seed, tour, 0);
        const counted = random.pickByCount(slices, this.total);
        return { counted, tour, mark: random.below(counted.count) };
      }),
      ({ counted }) => counted,
    );
    const pairs: SeamState[][] = [];
    await runner.memory.host.forEach([...bySlice], async ([{ slice }, own]) => {
      const marks = own
        .map(({ mark, tour }) => ({ mark, tour }))
        .sort((a, b) => Number(a.mark > b.mark) - Number(a.mark < b.mark));
      const drawn = await runner.withTrunks<SeamState[][] | undefined>((trunks) =>
        meetOn(runner, DRAW_JOB, slice, trunks, { kept, keptVertices: runner.part.seam.length, marks, seed }),
      );
      if (!drawn) throw this.#tooLarge();
      for (const pair of drawn) pairs.push(pair);
      onProgress(pairs.length / tours.length);
    });
    return pairs;
  }

  /** The links of each of the numbered tours. They depend on the seed and the number alone, unless memory is tight. */
  async draw(tours: number[], seed: number, onProgress: (fraction: number) => void): Promise<number[][]> {
    const {
      part,
      model: { halves },
      memory,
      workload,
    } = this.runner;
    const { host, settings } = memory;
    const { term, seam } = part;
    const pairs = await this.#seamStates(tours, seed, (fraction) => onProgress(fraction / 2));
    const tasks = [0, 1].flatMap((side) => {
      const moves = part.halves[side].filter((move) => move !== null);
      const isOneByOne =
        moves.length <= SHALLOW_DEPTH * seam.length ||
        largest(halves[side].map(({ states }) => states)) > MOST_SHARED_STATES;
      const batches = chunks(
        pairs.map((pair) => pair[side]),
        isOneByOne ? TOURS_A_TASK : pairs.length,
      );
      return batches.map((states): TraceTask => ({ term, moves, seam, states, isOneByOne, seed, side, settings }));
    });
    const drawn = new Map(tours.map((tour): [number, number[]] => [tour, []]));
    let done = 0;
    await host.forEach(tasks, async (task) => {
      const { result } = await host.run(TRACE_JOB, task, workload.cost + COST_A_TOUR * tours.length);
      if (!result) throw this.#tooLarge();
      for (const [index, { tour }] of task.states.entries())
        for (const link of result[index]) drawn.get(tour)?.push(link);
      onProgress(0.5 + ++done / tasks.length / 2);
    });
    return [...drawn.values()];
  }
}
