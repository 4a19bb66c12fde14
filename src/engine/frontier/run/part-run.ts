// A part that is being counted, and the two things that are done with its slices: sweeping them on, and meeting their halves.

import type { KernelJob } from "../kernel/job.js";
import { resultOn } from "../kernel/job.js";
import { EVERYTHING } from "../kernel/request.js";
import type { Program } from "../model/program.js";
import type { CostModel } from "../plan/cost.js";
import type { FrontierPart } from "../plan/planner.js";
import type { TrunkChoice } from "../plan/trunk.js";
import type { Workload } from "../plan/workload.js";
import type { Memory } from "./memory.js";
import { keySlotsAfter, meetingFor, type Slice, type Source, stepsWithin } from "./slice.js";
import type { Sweep } from "./sweep.js";
import type { MeetTask } from "./tasks.js";

export interface Run {
  readonly part: FrontierPart;
  readonly program: Program;
  readonly model: CostModel;
  readonly workload: Workload;
  readonly choice: TrunkChoice;
  readonly memory: Memory;
  /** Of the shards that will be asked for. */
  readonly wantedCost: number;
}

/** However small they are, a slice's tables are sorted for so many more cuts, and a trunk for its shards' cuts up to the second number. */
const [CUTS_AHEAD, MOST_SHARD_CUTS] = [4, 6];

export function sweepOf(
  { part, program, model, workload }: Run,
  side: number,
  slice: Slice,
  rounds: number,
): Omit<Sweep, "host" | "settings"> {
  const steps = stepsWithin(program, side, slice, 0, rounds);
  const keySlots = keySlotsAfter(steps, slice, part.seam.length);
  const leastKeySlots = slice.degrees.length > 0 ? CUTS_AHEAD : Math.min(workload.depth, MOST_SHARD_CUTS);
  return { frame: program.frame, steps, loads: model.halves[side], keySlots, leastKeySlots, cost: workload.cost };
}

/** The upper table that a lower one is, when it is turned as it is read. */
export const turned = (source: Source, { turnPairs }: Program): Source => ({
  ...source,
  filter: { ...EVERYTHING, turnPairs: turnPairs as bigint },
});

/** Has one thread meet the halves of a slice, with whatever `more` its job needs. Undefined if they do not fit. */
export function meetOn<More, Result>(
  { part, program, memory, wantedCost }: Run,
  job: KernelJob<MeetTask & More, Result>,
  slice: Slice,
  sources: Source[],
  more: More,
): Promise<Result | undefined> {
  const task = {
    frame: program.frame,
    settings: memory.settings,
    ...meetingFor(part, program, slice, sources),
    ...more,
  };
  return resultOn(memory.host, job, task, wantedCost);
}
