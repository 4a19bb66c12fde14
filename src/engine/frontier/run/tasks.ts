// What a thread does: advance a chunk of a stored table, or take a slice to the seam and join it.
// Running out of memory is an outcome, which the caller answers by cutting further.

import { largest } from "../../../base/lists.js";
import type { Tools } from "../../../host/host.js";
import type { Extents, Fold, Parcel, StoreAddress } from "../../../host/tables.js";
import { eachExtent } from "../../../host/tables.js";
import type { KernelTask } from "../kernel/job.js";
import { kernelJob } from "../kernel/job.js";
import type { FrontierKernel } from "../kernel/kernel.js";
import type { Filter, Meeting } from "../kernel/request.js";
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
  /** How the chunk is folded and how the result is to be, unless both are whole. */
  folds: Fold[];
}

export interface SweepResult {
  stepsTaken: number;
  passedCounts: bigint[];
  /** Undefined if the store is full. */
  parcel: Parcel | undefined;
  states: number;
}

export interface MeetTask extends KernelTask {
  chunks: Chunk[];
  meeting: Meeting;
}

/** Pushes a chunk's inbox, since a table must run to the stack's top. Returns the way to push the table, which is false if that is damaged. */
function tablePusher(kernel: FrontierKernel, chunk: Chunk, tools: Tools): () => boolean {
  const fold = kernel.pushFold(chunk.unfold);
  const extents = chunk.extents ? [...eachExtent(chunk.extents)] : [];
  const inbox = kernel.pushInbox(largest([0, ...extents.map(([, start, end]) => end - start)]));
  const view = tools.openView(chunk.address);
  return () => {
    if (!chunk.extents && chunk.hashClass[0] === 0) kernel.pushEmptyState();
    return extents.every((extent) => {
      const [, start, end] = extent;
      // Shared memory is copied a byte at a time unless both sides are aligned alike.
      return kernel.unpack(inbox + (start % 8), end - start, (into) => view.read(extent, into), fold, chunk);
    });
  };
}

export const SWEEP_JOB = kernelJob("sweep", (kernel, task: SweepTask, tools): SweepResult | typeof DAMAGED => {
  const { chunk, mostBytes, keySlots, into, folds } = task;
  // A small table is looked at after each step, and a large one is never whole.
  const [watched, legs] = mostBytes < Infinity ? [chunk.steps, []] : [[], chunk.steps];
  const addresses = watched.map((step) => kernel.pushStep(step));
  const [route, refolding] = [kernel.pushLegs(legs), folds.map((fold) => kernel.pushFold(fold))];
  const push = tablePusher(kernel, chunk, tools);
  const table = kernel.top;
  if (!push()) return DAMAGED;
  const passedCounts: bigint[] = [];
  let stepsTaken = legs.length;
  for (const { counted } of watched) {
    kernel.advance(table, addresses[stepsTaken++]);
    if (counted) passedCounts.push(kernel.countOf(table, counted));
    if (kernel.top - table > mostBytes) break;
  }
  const { bytes, offsets, states, count } = kernel.pack(table, route, refolding, keySlots);
  if (legs.some(({ counted }) => counted)) passedCounts.push(count);
  return { stepsTaken, passedCounts, states, parcel: tools.openView(into).write(bytes, offsets) };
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
  const halves = task.chunks.map((chunk) => ({
    legs: kernel.pushLegs(chunk.steps),
    push: tablePusher(kernel, chunk, tools),
  }));
  for (const { legs, push } of halves) {
    tables.push(kernel.top);
    if (!push()) return DAMAGED;
    kernel.advanceBy(tables[tables.length - 1], legs);
    if (kernel.top === tables.at(-1)) return none;
  }
  return meet(meeting, tables[0], tables[1]);
}

export const MEET_JOB = kernelJob("meet", (kernel, task: MeetTask, tools) =>
  meetHalves<bigint | bigint[]>(kernel, task, tools, 0n, (...tables) => kernel.meet(...tables)),
);
