// Sweeps a table through a list of steps, on every thread. A run of steps leaves some slots alone, so blocks
// that differ there never merge: the table is cut by those degrees into pieces that fit a cache, each piece goes
// through the whole run (a phase) by itself, and the results are cut anew for the next phase.

import { fault } from "../../base/errors.js";
import { range, sum } from "../../base/lists.js";
import type { Host } from "../host.js";
import type { Extents, KeyRun, Parcel, Stage, SweepTables, Table, TableStore } from "../tables.js";
import { bytesByKey, bytesOf, cutExtents, extentsOf } from "../tables.js";
import type { KernelTask, KernelUsage } from "./borrow.js";
import { borrowKernel, returnKernel } from "./borrow.js";
import type { Lot } from "./kernel.js";
import { EVERYTHING } from "./kernel.js";
import type { SweepStep } from "./steps.js";
import { lowBit, slotsIn } from "./steps.js";
import type { Branch } from "./task.js";
import { DAMAGED, kernelBytesOf, SWEEP_JOB } from "./task.js";

const LEAST_KEY_SLOTS = 6;
const MOST_KEY_SLOTS = 7;
const LEAST_PIECE_BYTES = 2 ** 18;
const MOST_PIECES = 256;
/** Each piece reads from each parcel, so fewer make for longer reads. */
const MOST_PIECES_ON_DISK = 96;
/** How many times smaller one more slot makes the largest piece. */
const SHRINKAGE_A_SLOT = 2.2;
/** A piece is packed, and may grow manyfold in a phase. */
const PIECE_SHARE_OF_KERNEL = 1 / 100;
/** A piece that is too large even in this many lots does not fit. */
const MOST_LOTS = 2 ** 13;
/** A table stays in the calling thread while it is smaller than this, or while little work remains on it. */
const SMALL_BYTES = 2 ** 19;
const SMALL_WORK_BYTES = 2 ** 23;
/** Steps are copied into the calling thread's kernel this many at a time. */
const BATCH = 16;
/** A durable store gets a small table this often. */
const SAVE_SMALL_EVERY_MS = 500;

export interface Sweep extends KernelTask {
  steps: SweepStep[];
  /** The slots that the finished table is to be sorted by. */
  keySlots: number[];
  host: Host;
  store: TableStore;
  onUsage(usage: KernelUsage): void;
  /** A share of the table has gone through the steps from `first` up to `end`, and all of it through those before. */
  onProgress(first: number, end: number, share: number): void;
  /** Called with all the counts so far, whenever there may be more. */
  onHarvests?(counts: readonly bigint[]): void;
}

const START: Stage = { round: 0, table: undefined, harvests: [], isLast: false };

/** The longest run of steps from `round` that leaves enough slots alone: its end, and those slots. */
function phaseFrom({ steps }: Sweep, round: number, wantedSlots = 0): { end: number; untouched: number[] } {
  const live = steps[round - 1].live;
  const least = Math.max(wantedSlots, Math.min(LEAST_KEY_SLOTS, Math.ceil(slotsIn(live).length / 3)));
  let untouched = live & ~steps[round].touched;
  let end = round + 1;
  for (; end < steps.length && slotsIn(untouched & ~steps[end].touched).length >= least; end++) {
    untouched &= ~steps[end].touched;
  }
  return { end, untouched: slotsIn(untouched) };
}

/** What the table after `round` steps is sorted by. Any slots would be right, but these let its pieces merge whole. */
const keySlotsAt = (sweep: Sweep, round: number): number[] =>
  round === sweep.steps.length ? sweep.keySlots : phaseFrom(sweep, round).untouched.slice(0, MOST_KEY_SLOTS);

const mostPieceBytes = (sweep: Sweep): number => kernelBytesOf(sweep) * PIECE_SHARE_OF_KERNEL;

/** Turns a sweep's progress into a fraction of its work, given the work of each step. */
export function progressBy(work: readonly number[], onFraction: (fraction: number) => void): Sweep["onProgress"] {
  const before = [0];
  for (const amount of work) before.push(before[before.length - 1] + amount);
  return (first, end, share) =>
    onFraction((before[first] + share * (before[end] - before[first])) / before[work.length]);
}

const isSmall = (bytes: number, stepsLeft: number): boolean =>
  bytes < SMALL_BYTES || bytes * 3 ** Math.min(4, stepsLeft) < SMALL_WORK_BYTES;

/** Sweeps in the calling thread for as long as the table is small. Undefined if memory runs out. */
async function sweepWhileSmall(sweep: Sweep, tables: SweepTables): Promise<Stage | undefined> {
  const { steps, host, settings } = sweep;
  const kernel = borrowKernel(host.workspace, settings.build);
  const harvests: bigint[] = [];
  let round = 0;
  let table = 0;
  let savedAt = performance.now();
  const goesOn = (): boolean => round < steps.length && isSmall(kernel.top - table, steps.length - round);
  const save = async (): Promise<Stage | undefined> => {
    const keySlots = keySlotsAt(sweep, round);
    const parcel = host.openShelf(tables.openShelf()).write(...kernel.pack(table, keySlots));
    const stage = parcel && { round, table: { keySlots, parcels: [parcel] }, harvests, isLast: round === steps.length };
    if (stage) await tables.commit(stage);
    savedAt = performance.now();
    return stage;
  };
  try {
    kernel.begin(sweep.frame, settings);
    table = kernel.top;
    kernel.pushEmptyState();
    while (goesOn()) {
      if (sweep.store.isDurable && performance.now() - savedAt > SAVE_SMALL_EVERY_MS && round > 0) await save();
      const batch = steps.slice(round, round + BATCH);
      let addresses: number[];
      [table, addresses] = kernel.restart(table, batch);
      for (let index = 0; index < batch.length && goesOn(); index++) {
        const { harvest } = batch[index];
        kernel.advance(table, addresses[index]);
        if (harvest !== undefined) harvests.push(kernel.harvest(table, harvest));
        sweep.onProgress(round, ++round, 1);
      }
      sweep.onHarvests?.(harvests);
      await host.yieldToEvents();
    }
    return await save();
  } catch (error) {
    kernel.recoverFrom(error);
    return undefined;
  } finally {
    sweep.onUsage({ transitions: kernel.transitions, bytes: kernel.memoryBytes });
    returnKernel(host.workspace, kernel);
  }
}

/** Runs of keys of about equal size, and lots of any key that is too large. */
function cutIntoPieces(sizes: number[], sweep: Sweep): [KeyRun, Lot][] {
  const { threads } = sweep.host;
  const total = sum(sizes);
  const mostPieces = Math.max(sweep.store.isDurable ? MOST_PIECES_ON_DISK : MOST_PIECES, 8 * threads);
  const target = Math.min(
    mostPieceBytes(sweep),
    Math.max(total / mostPieces, Math.min(LEAST_PIECE_BYTES, total / (4 * threads))),
  );
  const runs: [first: number, end: number, bytes: number][] = [];
  sizes.forEach((size, key) => {
    const last = runs.at(-1);
    if (last && last[2] + size <= target) runs[runs.length - 1] = [last[0], key + 1, last[2] + size];
    else if (size > 0) runs.push([key, key + 1, size]);
  });
  return runs.flatMap(([first, end, bytes]) => {
    const lots = 2 ** Math.min(8, Math.max(0, Math.floor(Math.log2(bytes / mostPieceBytes(sweep)))));
    return range(lots).map((lot): [KeyRun, Lot] => [
      [first, end],
      [lot, lots],
    ]);
  });
}

export const halvesOf = ([lot, lots]: Lot): Lot[] => [
  [lot, 2 * lots],
  [lot + lots, 2 * lots],
];

/** Undefined if the result does not fit in memory. */
async function runPhase(
  sweep: Sweep,
  tables: SweepTables,
  from: Stage,
  end: number,
): Promise<Stage | typeof DAMAGED | undefined> {
  const { frame, settings, host } = sweep;
  const table = from.table as Table;
  const keySlots = keySlotsAt(sweep, end);
  const steps = sweep.steps.slice(from.round, end);
  const shelf = tables.openShelf();
  const touched = steps.reduce((mask, step) => mask | step.touched, 0);
  const lotSlots = slotsIn(~touched).reduce((bits, slot) => bits + 3n * lowBit(slot), 0n);
  const parcels: Parcel[] = [];
  const harvests = steps.flatMap(({ harvest }) => (harvest === undefined ? [] : [0n]));
  let failure: "full" | typeof DAMAGED | undefined;

  const advance = async ([first, last]: KeyRun, lot: Lot): Promise<void> => {
    if (failure) return;
    const branch: Branch = { ...EVERYTHING, lot, lotSlots, shelf, extents: extentsOf(table, [[first, last]]), steps };
    const { result, ...usage } = await host.run(SWEEP_JOB, { frame, settings, branch, keySlots }, true);
    sweep.onUsage(usage);
    if (result === DAMAGED) failure = DAMAGED;
    else if (result?.parcel) {
      parcels.push(result.parcel);
      for (const [index, count] of result.harvests.entries()) harvests[index] += count;
    } else if (result || lot[1] === MOST_LOTS) failure ??= "full";
    else if (last - first === 1) for (const half of halvesOf(lot)) await advance([first, last], half);
    else {
      const middle = (first + last) >> 1;
      await advance([first, middle], lot);
      await advance([middle, last], lot);
    }
  };
  const pieces = cutIntoPieces(bytesByKey(table), sweep);
  let piecesDone = 0;
  await host.forEach(pieces, async (piece) => {
    await advance(...piece);
    sweep.onProgress(from.round, end, ++piecesDone / pieces.length);
  });
  if (failure) return failure === DAMAGED ? DAMAGED : undefined;
  const stage = {
    round: end,
    table: { keySlots, parcels },
    harvests: [...from.harvests, ...harvests],
    isLast: end === sweep.steps.length,
  };
  await tables.commit(stage);
  return stage;
}

/** Goes on from a stage, as far as memory allows. */
async function sweepOn(sweep: Sweep, tables: SweepTables, from: Stage): Promise<Stage & { isDamaged?: true }> {
  for (let stage = from; ; ) {
    sweep.onHarvests?.(stage.harvests);
    if (!stage.table || stage.isLast || stage.round >= sweep.steps.length) return stage;
    const wantedSlots = Math.log(bytesOf(stage.table) / mostPieceBytes(sweep)) / Math.log(SHRINKAGE_A_SLOT);
    const { end } = phaseFrom(sweep, stage.round, wantedSlots);
    // The further a trunk gets before memory runs out, the less each shard must repeat.
    let next = await runPhase(sweep, tables, stage, end);
    if (!next && end > stage.round + 1) next = await runPhase(sweep, tables, stage, stage.round + 1);
    if (!next) return stage;
    if (next === DAMAGED) return { ...stage, isDamaged: true };
    stage = next;
  }
}

const MOST_REBUILDS = 3;

export const keepsBreaking = (): Error =>
  fault("the stored tables are damaged again each time they are built: check the disk");

/** The table after all the steps, or after fewer if memory ran out. `damaged` is a stored table that is not to be used. */
export async function sweepTrunk(sweep: Sweep, name: string, damaged?: Table): Promise<Stage> {
  if (sweep.steps.length === 0) return START;
  for (let rebuilds = 0, unusable = damaged; rebuilds < MOST_REBUILDS; rebuilds++) {
    const stage = await sweep.store.withSweep(name, unusable, async (tables) =>
      sweepOn(sweep, tables, tables.saved ?? (await sweepWhileSmall(sweep, tables)) ?? START),
    );
    if (!stage.isDamaged) return stage;
    unusable = stage.table;
  }
  throw keepsBreaking();
}

/** Copies a branch's states into the sweep's store, sorted for the phase from `round`. Undefined if that fails. */
async function graft(sweep: Sweep, tables: SweepTables, branch: Branch, round: number): Promise<Stage | undefined> {
  const { frame, settings, host } = sweep;
  const task = { frame, settings, keySlots: keySlotsAt(sweep, round), into: tables.openShelf() };
  const parcels: (Parcel | undefined)[] = [];
  await host.forEach(cutExtents(branch.extents as Extents, mostPieceBytes(sweep)), async (extents) => {
    const { result, ...usage } = await host.run(SWEEP_JOB, { ...task, branch: { ...branch, extents } }, true);
    sweep.onUsage(usage);
    parcels.push(result === DAMAGED ? undefined : result?.parcel);
  });
  if (!parcels.every((parcel) => parcel !== undefined)) return undefined;
  const stage = { ...START, round, table: { keySlots: task.keySlots, parcels } };
  await tables.commit(stage);
  return stage;
}

/** Sweeps on from part of another store's table, which has had `round` steps. */
export const sweepBranch = (sweep: Sweep, branch: Branch, round: number): Promise<Stage | undefined> =>
  sweep.store.withSweep("bough", undefined, async (tables) => {
    const first = await graft(sweep, tables, branch, round);
    return first && sweepOn(sweep, tables, first);
  });
