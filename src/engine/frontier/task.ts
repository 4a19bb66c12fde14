// The frontier engine's two tasks, for whichever thread they are given to: advance a piece of a trunk,
// and count a shard. Running out of memory is an outcome, which the caller answers by splitting further.

import { range } from "../../base/lists.js";
import { keyCount, piecesOf, type Shelf, type StoredTable, shelve } from "../buffer-store.js";
import type { Job } from "../host.js";
import type { Workspace } from "../workspace.js";
import {
  borrowKernel,
  type FrontierKernel,
  type KernelSettings,
  type Meeting,
  MOST_KERNEL_BYTES,
  returnKernel,
} from "./kernel.js";
import type { Frame } from "./program.js";
import { type Forbidden, lowBit, type Step } from "./steps.js";

const LOT_SHARE = 1 / 12;

interface FrontierTask {
  frame: Frame;
  settings: KernelSettings;
}

/** A step, and the profile whose count is wanted after it, if any. */
export interface SweepStep extends Step {
  harvest?: bigint;
}

export interface SweepTask extends FrontierTask {
  table: StoredTable;
  firstKey: number;
  endKey: number;
  steps: SweepStep[];
  shelf: Shelf;
}

export interface KernelUsage {
  transitions: number;
  /** The size of the kernel's memory. */
  bytes: number;
}

/** `parcel` is undefined if the store is full. */
export type SweepResult = { parcel: number | undefined; harvests: bigint[] };

/** One half of a shard: the part of a trunk that it needs, and the steps to take before the halves meet. */
export interface Branch {
  /** Undefined for a half that starts from nothing. */
  table: StoredTable | undefined;
  turnPairs: bigint;
  forbidden: Forbidden;
  steps: Step[];
}

export interface MeetTask extends FrontierTask {
  branches: Branch[];
  meeting: Meeting;
}

/** `result` is undefined if the kernel ran out of memory. */
export type Outcome<Result> = KernelUsage & { result: Result | undefined };

function withKernel<Result>(
  { frame, settings }: FrontierTask,
  workspace: Workspace,
  work: (kernel: FrontierKernel) => Result,
): Outcome<Result> {
  const kernel = borrowKernel(workspace, settings.build);
  let result: Result | undefined;
  try {
    kernel.begin(frame, settings);
    result = work(kernel);
  } catch (error) {
    kernel.recoverFrom(error);
  }
  returnKernel(workspace, kernel);
  return { result, transitions: kernel.transitions, bytes: kernel.memoryBytes };
}

export function shelveTable(kernel: FrontierKernel, table: number, shelf: Shelf): number | undefined {
  const keySlots = shelf.keySlots.reduce((bits, slot) => bits | lowBit(slot), 0n);
  return shelve(shelf, kernel.parcel(table, keySlots, keyCount(shelf.keySlots)));
}

const sweepPiece = (task: SweepTask, workspace: Workspace): Outcome<SweepResult> =>
  withKernel(task, workspace, (kernel) => {
    const steps = task.steps.map((step) => kernel.pushStep(step));
    const table = kernel.push(...piecesOf(task.table, [[task.firstKey, task.endKey]]));
    const harvests = task.steps.flatMap(({ harvest }, index) => {
      kernel.advance(table, steps[index]);
      return harvest === undefined ? [] : [kernel.harvest(table, harvest)];
    });
    return { parcel: shelveTable(kernel, table, task.shelf), harvests };
  });

/** The runs of keys that can hold blocks which a branch allows, once they are turned. */
function keyRuns({ keySlots }: StoredTable, { turnPairs, forbidden }: Branch): [number, number][] {
  const turned = (slot: number): number =>
    turnPairs & lowBit(slot) ? slot + 1 : turnPairs & (lowBit(slot) >> 2n) ? slot - 1 : slot;
  let keys = [0];
  for (const slot of keySlots) {
    const degrees = range(3).filter((degree) => !(forbidden[degree] & lowBit(turned(slot))));
    keys = keys.flatMap((key) => degrees.map((degree) => key * 3 + degree));
  }
  const runs: [number, number][] = [];
  for (const key of keys) {
    if (runs.at(-1)?.[1] === key) runs[runs.length - 1][1]++;
    else runs.push([key, key + 1]);
  }
  return runs;
}

/** A step needs several times its table's size, so in tight memory a branch advances in lots, which merge later. */
function pushBranch(kernel: FrontierKernel, branch: Branch, steps: number[], { bytes }: KernelSettings): number {
  const start = kernel.top;
  let lot = start;
  const advanceLot = (): void => {
    for (const step of steps) kernel.advance(lot, step);
    lot = kernel.top;
  };
  const { table } = branch;
  if (!table) kernel.pushEmptyState();
  for (const piece of table ? piecesOf(table, keyRuns(table, branch)) : []) {
    kernel.turnAndFilter(kernel.push(piece), branch.turnPairs, branch.forbidden);
    if (kernel.top - lot > Math.min(bytes, MOST_KERNEL_BYTES) * LOT_SHARE) advanceLot();
  }
  advanceLot();
  return start;
}

const meetHalves = (task: MeetTask, workspace: Workspace): Outcome<bigint> =>
  withKernel(task, workspace, (kernel) => {
    const meeting = kernel.pushMeeting(task.meeting);
    const steps = task.branches.map((branch) => branch.steps.map((step) => kernel.pushStep(step)));
    const lower = pushBranch(kernel, task.branches[0], steps[0], task.settings);
    if (kernel.top === lower) return 0n;
    return kernel.meet(meeting, lower, pushBranch(kernel, task.branches[1], steps[1], task.settings));
  });

export const SWEEP_JOB: Job<SweepTask, Outcome<SweepResult>> = { name: "sweep", perform: sweepPiece };
export const MEET_JOB: Job<MeetTask, Outcome<bigint>> = { name: "meet", perform: meetHalves };
