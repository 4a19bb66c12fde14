// A part that has been counted slice by slice, and keeps its trunks, so that tours can be taken from it again and again.

import { chunks, largest } from "../../../base/lists.js";
import { type Host, needsMemory } from "../../../host/host.js";
import type { KernelJob } from "../kernel/job.js";
import type { FrontierPart } from "../plan/planner.js";
import type { CountedSlice } from "../run/descent.js";
import { meetOn } from "../run/part-run.js";
import { FrontierRunner } from "../run/runner.js";
import type { Slice } from "../run/slice.js";
import type { DAMAGED, MeetTask } from "../run/tasks.js";
import { type SeamState, TRACE_JOB, type TraceTask } from "./trace.js";

/** A half that is at most this many frontiers deep is swept anew for each tour, as is one whose tables are too large to hold. */
const SHALLOW_DEPTH = 4;
const MOST_SHARED_STATES = 2e7;
const TOURS_A_TASK = 24;
/** In microseconds. */
const COST_A_TOUR = 60;

export class CountedPart {
  private constructor(
    readonly runner: FrontierRunner,
    readonly slices: CountedSlice[],
  ) {}

  static async open(part: FrontierPart, host: Host, onProgress: (fraction: number) => void): Promise<CountedPart> {
    const runner = await FrontierRunner.open(part, undefined, host, { build: "shipped" });
    const share = runner.preparationShare;
    await runner.prepare((fraction) => onProgress(fraction * share));
    const slices: CountedSlice[][] = [];
    let done = 0;
    await runner.countSlices([...part.shards.keys()], true, (shard, counted) => {
      slices[shard] = counted;
      onProgress(share + ((1 - share) * ++done) / part.shards.length);
    });
    return new CountedPart(runner, slices.flat());
  }

  tooLarge(): Error {
    return needsMemory("drawing tours", 2 * this.runner.memory.host.memory, this.runner.memory.host);
  }

  /** Meets a slice's halves again, with another job. */
  async meetAgain<More, Result>(
    job: KernelJob<MeetTask & More, Result | typeof DAMAGED>,
    slice: Slice,
    more: More,
  ): Promise<Result> {
    const result = await this.runner.withTrunks<Result | undefined>((trunks) =>
      meetOn(this.runner, job, slice, trunks, more),
    );
    if (result === undefined) throw this.tooLarge();
    return result;
  }

  /** The links of the tour behind each pair of a lower and an upper state. */
  async linksOf(pairs: SeamState[][], seed: number, onProgress: (fraction: number) => void): Promise<number[][]> {
    const { part, model, memory, workload } = this.runner;
    const { host, settings } = memory;
    const { term, seam } = part;
    const tasks = [0, 1].flatMap((side) => {
      const moves = part.halves[side].filter((move) => move !== null);
      const isOneByOne =
        moves.length <= SHALLOW_DEPTH * seam.length ||
        largest(model.halves[side].map(({ states }) => states)) > MOST_SHARED_STATES;
      const batches = chunks(
        pairs.map((pair) => pair[side]),
        isOneByOne ? TOURS_A_TASK : pairs.length,
      );
      return batches.map((states): TraceTask => ({ term, moves, seam, states, isOneByOne, seed, side, settings }));
    });
    const links = new Map(pairs.map(([{ tour }]): [number, number[]] => [tour, []]));
    let done = 0;
    await host.forEach(tasks, async (task) => {
      const { result } = await host.run(TRACE_JOB, task, workload.cost + COST_A_TOUR * pairs.length);
      if (!result) throw this.tooLarge();
      for (const [index, { tour }] of task.states.entries())
        for (const link of result[index]) links.get(tour)?.push(link);
      onProgress(++done / tasks.length);
    });
    return [...links.values()];
  }
}
