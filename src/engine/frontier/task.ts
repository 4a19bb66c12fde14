// The frontier engine's two tasks, for whichever thread they are given to: advance a piece of a trunk,
// and count a shard. Running out of memory is an outcome, which the caller answers by splitting further.

import { largest, sum } from "../../base/lists.js";
import type { Job, Tools } from "../host.js";
import type { Extent, Extents, Parcel, Shelf, ShelfAddress } from "../tables.js";
import { eachExtent } from "../tables.js";
import type { KernelTask, Outcome } from "./borrow.js";
import { withKernel } from "./borrow.js";
import type { Intake, Meeting } from "./kernel.js";
import { type FrontierKernel, MOST_KERNEL_BYTES } from "./kernel.js";
import type { SweepStep } from "./steps.js";

/** A step needs several times its table's size. */
const BATCH_SHARE = 1 / 12;
/** Halves that would fill more of a kernel than this leave no room to meet. */
const MOST_HALVES_SHARE = 0.7;

/** The outcome of a task whose stored table could not be read. */
export const DAMAGED = "damaged";

/** Part of a stored table, and the steps to take it through. */
export interface Branch extends Intake {
  shelf: ShelfAddress;
  /** Undefined for a half that starts from nothing. */
  extents: Extents | undefined;
  steps: SweepStep[];
}

export interface SweepTask extends KernelTask {
  branch: Branch;
  /** The result is sorted by these, and goes to the branch's shelf unless another is named. */
  keySlots: number[];
  into?: ShelfAddress;
}

/** `parcel` is undefined if the store is full. */
export type SweepResult = { parcel: Parcel | undefined; harvests: bigint[] };

export interface MeetTask extends KernelTask {
  branches: Branch[];
  meeting: Meeting;
  mostTransitions: number;
}

/** A branch's steps and inbox go on the stack first, since a table must run to its top. */
class BranchReader {
  readonly #steps: number[];
  readonly #extents: Extent[];
  readonly #inbox: number;
  readonly harvests: bigint[];
  /** Packed bytes. */
  readonly size: number;
  taken = 0;

  constructor(
    readonly kernel: FrontierKernel,
    readonly branch: Branch,
    readonly shelf: Shelf,
  ) {
    this.#steps = branch.steps.map((step) => kernel.pushStep(step));
    this.#extents = branch.extents ? [...eachExtent(branch.extents)] : [];
    const sizes = this.#extents.map(([, start, end]) => end - start);
    this.size = sum(sizes);
    this.#inbox = kernel.pushInbox(largest([0, ...sizes]));
    this.harvests = branch.steps.flatMap(({ harvest }) => (harvest === undefined ? [] : [0n]));
  }

  #advance(table: number): void {
    let harvested = 0;
    this.branch.steps.forEach(({ harvest }, index) => {
      this.kernel.advance(table, this.#steps[index]);
      if (harvest !== undefined) this.harvests[harvested++] += this.kernel.harvest(table, harvest);
    });
  }

  /** Pushes the table after the steps. In tight memory it advances in batches, which merge later, for as long as it `fits`. */
  push(kernelBytes: number, fits = (): boolean => true): boolean | typeof DAMAGED {
    const { kernel, branch, shelf } = this;
    let batch = kernel.top;
    if (!branch.extents && branch.lot[0] === 0) kernel.pushEmptyState();
    for (const extent of this.#extents) {
      const [, start, end] = extent;
      // Shared memory is copied a byte at a time unless both sides are aligned alike.
      if (!kernel.unpack(this.#inbox + (start % 8), end - start, (into) => shelf.read(extent, into), branch))
        return DAMAGED;
      this.taken += end - start;
      if (kernel.top - batch < kernelBytes * BATCH_SHARE) continue;
      this.#advance(batch);
      batch = kernel.top;
      if (!fits()) return false;
    }
    this.#advance(batch);
    return true;
  }
}

export const kernelBytesOf = ({ settings }: KernelTask): number => Math.min(settings.bytes, MOST_KERNEL_BYTES);

export const SWEEP_JOB: Job<SweepTask, Outcome<SweepResult | typeof DAMAGED>> = {
  name: "sweep",
  perform: (task, tools) =>
    withKernel(task, tools.workspace, (kernel) => {
      const reader = new BranchReader(kernel, task.branch, tools.openShelf(task.branch.shelf));
      const table = kernel.top;
      if (reader.push(kernelBytesOf(task)) === DAMAGED) return DAMAGED;
      const shelf = task.into ? tools.openShelf(task.into) : reader.shelf;
      return { parcel: shelf.write(...kernel.pack(table, task.keySlots)), harvests: reader.harvests };
    }),
};

/** Pushes both halves, and has `meet` take it from there. Undefined as soon as their first batches show them too large. */
export function meetHalves<Result>(
  kernel: FrontierKernel,
  task: MeetTask,
  tools: Tools,
  none: Result,
  meet: (meeting: number, lower: number, upper: number) => Result,
): Result | typeof DAMAGED | undefined {
  const meeting = kernel.pushMeeting(task.meeting);
  const readers = task.branches.map((branch) => new BranchReader(kernel, branch, tools.openShelf(branch.shelf)));
  const tables: number[] = [];
  const shareTaken = (): number => sum(readers.map(({ taken }) => taken)) / sum(readers.map(({ size }) => size));
  const fits = (): boolean => (kernel.top - tables[0]) / shareTaken() < kernelBytesOf(task) * MOST_HALVES_SHARE;
  for (const reader of readers) {
    tables.push(kernel.top);
    const pushed = reader.push(kernelBytesOf(task), fits);
    if (pushed !== true) return pushed || undefined;
    if (kernel.top === tables.at(-1)) return none;
  }
  return meet(meeting, tables[0], tables[1]);
}

export const MEET_JOB: Job<MeetTask, Outcome<bigint | typeof DAMAGED>> = {
  name: "meet",
  perform: (task, tools) =>
    withKernel(task, tools.workspace, (kernel) =>
      meetHalves(kernel, task, tools, 0n, (...tables) => kernel.meet(...tables, task.mostTransitions)),
    ),
};
