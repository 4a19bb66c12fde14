// What a thread does: advance a chunk of a stored table, or take a slice to the seam and join it.
// Running out of memory is an outcome, which the caller answers by cutting further.

import { largest, sum } from "../../../base/lists.js";
import type { Tools } from "../../../host/host.js";
import type { Extents, Parcel, StoreAddress } from "../../../host/tables.js";
import { eachExtent } from "../../../host/tables.js";
import type { KernelTask } from "../kernel/job.js";
import { kernelJob } from "../kernel/job.js";
import type { Filter, FrontierKernel, Meeting } from "../kernel/kernel.js";
import type { Step } from "../model/steps.js";

/** The result of a task whose stored table could not be read. */
export const DAMAGED = "damaged";

/** Some of a stored table's states, and the steps to take them through. */
export interface Chunk extends Filter {
  address: StoreAddress;
  /** Undefined for a sweep that has not begun. */
  extents: Extents | undefined;
  steps: Step[];
}

export interface SweepTask extends KernelTask {
  chunk: Chunk;
  /** It stops at the first table that is larger. */
  mostBytes: number;
  /** The result is sorted by these, and goes there. */
  keySlots: number[];
  into: StoreAddress;
}

interface Advance {
  stepsTaken: number;
  passedCounts: bigint[];
}

/** `parcel` is undefined if the store is full. */
export type SweepResult = Advance & { parcel: Parcel | undefined; states: number };

export interface MeetTask extends KernelTask {
  chunks: Chunk[];
  meeting: Meeting;
}

/** Pushes a chunk's steps and inbox, since a table must run to the stack's top. Returns the way to push the table. */
function tablePusher(
  kernel: FrontierKernel,
  chunk: Chunk,
  tools: Tools,
): (mostBytes?: number) => Advance | typeof DAMAGED {
  const addresses = chunk.steps.map((step) => kernel.pushStep(step));
  const extents = chunk.extents ? [...eachExtent(chunk.extents)] : [];
  const inbox = kernel.pushInbox(largest([0, ...extents.map(([, start, end]) => end - start)]));
  const view = tools.openView(chunk.address);
  return (mostBytes = Infinity) => {
    const table = kernel.top;
    if (!chunk.extents && chunk.hashClass[0] === 0) kernel.pushEmptyState();
    for (const extent of extents) {
      const [, start, end] = extent;
      // Shared memory is copied a byte at a time unless both sides are aligned alike.
      if (!kernel.unpack(inbox + (start % 8), end - start, (into) => view.read(extent, into), chunk)) return DAMAGED;
    }
    const advance: Advance = { stepsTaken: 0, passedCounts: [] };
    for (const { counted } of chunk.steps) {
      kernel.advance(table, addresses[advance.stepsTaken++]);
      if (counted !== undefined) advance.passedCounts.push(kernel.countOf(table, counted));
      if (kernel.top - table > mostBytes) break;
    }
    return advance;
  };
}

export const SWEEP_JOB = kernelJob("sweep", (kernel, task: SweepTask, tools): SweepResult | typeof DAMAGED => {
  const push = tablePusher(kernel, task.chunk, tools);
  const table = kernel.top;
  const advance = push(task.mostBytes);
  if (advance === DAMAGED) return DAMAGED;
  const states = sum(kernel.census(table).statesByPairs);
  return { ...advance, states, parcel: tools.openView(task.into).write(...kernel.pack(table, task.keySlots)) };
});

/** Pushes both halves, and has `meet` take it from there. The result is `none` if either is empty. */
export function meetHalves<Result>(
  kernel: FrontierKernel,
  task: MeetTask,
  tools: Tools,
  none: Result,
  meet: (meeting: number, lower: number, upper: number) => Result,
): Result | typeof DAMAGED {
  const meeting = kernel.pushMeeting(task.meeting);
  const tables: number[] = [];
  for (const push of task.chunks.map((chunk) => tablePusher(kernel, chunk, tools))) {
    tables.push(kernel.top);
    if (push() === DAMAGED) return DAMAGED;
    if (kernel.top === tables.at(-1)) return none;
  }
  return meet(meeting, tables[0], tables[1]);
}

export const MEET_JOB = kernelJob("meet", (kernel, task: MeetTask, tools) =>
  meetHalves(kernel, task, tools, 0n, (...tables) => kernel.meet(...tables)),
);
