// Sweeps a table through a list of steps, on every thread. A run of steps leaves some slots alone, so blocks
// that differ there never merge: the table is cut by those degrees into pieces that fit a cache, each piece goes
// through the whole run (a phase) by itself, and the results are cut anew for the next phase.

import { bigSum, range, sum } from "../../base/lists.js";
import { bytesByKey, type Store, type StoredTable } from "../buffer-store.js";
import type { Host } from "../host.js";
import { borrowKernel, type KernelSettings, returnKernel } from "./kernel.js";
import type { Frame } from "./program.js";
import { slotsIn } from "./steps.js";
import { type KernelUsage, SWEEP_JOB, type SweepResult, type SweepStep, shelveTable } from "./task.js";

const LEAST_KEY_SLOTS = 6;
const MOST_KEY_SLOTS = 7;
const LEAST_PIECE_BYTES = 2 ** 17;
const MOST_PIECES = 256;
/** A table stays in the calling thread while it is smaller than this, or while little work remains on it. */
const SMALL_BYTES = 2 ** 19;
const SMALL_WORK_BYTES = 2 ** 23;
/** Steps are copied into the calling thread's kernel this many at a time. */
const BATCH = 16;

export interface Sweep {
  frame: Frame;
  steps: SweepStep[];
  /** The slots that the finished table is to be sorted by. */
  keySlots: number[];
  settings: KernelSettings;
  host: Host;
  store: Store;
  onUsage(used: KernelUsage): void;
  /** A share of the table has gone through the steps from `first` up to `end`, and all of it through those before. */
  onProgress(first: number, end: number, share: number): void;
  onHarvest?(count: bigint): void;
}

/** The table after `round` steps, which is fewer than all if memory ran out. Round 0 needs no table. */
export interface Trunk {
  round: number;
  table: StoredTable | undefined;
  bytes: number;
}

/** The steps from `round` up to `end` leave `keySlots` alone. */
function phaseFrom({ steps, keySlots }: Sweep, round: number): { end: number; keySlots: number[] } {
  if (round === steps.length) return { end: round, keySlots };
  const live = steps[round - 1].live;
  const least = Math.min(LEAST_KEY_SLOTS, Math.ceil(slotsIn(live).length / 3));
  let untouched = live & ~steps[round].touched;
  let end = round + 1;
  for (; end < steps.length && slotsIn(untouched & ~steps[end].touched).length >= least; end++)
    untouched &= ~steps[end].touched;
  return { end, keySlots: slotsIn(untouched).slice(0, MOST_KEY_SLOTS) };
}

/** Turns a sweep's progress into a fraction of its work, given the work of each step. */
export function progressBy(work: readonly number[], onFraction: (fraction: number) => void): Sweep["onProgress"] {
  const before = [0];
  for (const amount of work) before.push(before[before.length - 1] + amount);
  return (first, end, share) =>
    onFraction((before[first] + share * (before[end] - before[first])) / before[work.length]);
}

export const NOTHING: Trunk = { round: 0, table: undefined, bytes: 0 };

async function sweepWhileSmall(sweep: Sweep): Promise<Trunk> {
  const { steps, host, store, settings } = sweep;
  const kernel = borrowKernel(host.workspace, settings.build);
  try {
    kernel.begin(sweep.frame, settings);
    let table = kernel.top;
    kernel.pushEmptyState();
    let round = 0;
    const isSmall = (bytes: number): boolean =>
      bytes < SMALL_BYTES || bytes * 3 ** Math.min(4, steps.length - round) < SMALL_WORK_BYTES;
    while (round < steps.length && isSmall(kernel.top - table)) {
      const batch = steps.slice(round, round + BATCH);
      let addresses: number[];
      [table, addresses] = kernel.restart(table, batch);
      for (let index = 0; index < batch.length && isSmall(kernel.top - table); index++) {
        const { harvest } = batch[index];
        kernel.advance(table, addresses[index]);
        if (harvest !== undefined) sweep.onHarvest?.(kernel.harvest(table, harvest));
        sweep.onProgress(round, ++round, 1);
      }
      await host.yieldToEvents();
    }
    const bytes = kernel.top - table;
    const shelf = store.openShelf(phaseFrom(sweep, round).keySlots);
    const parcel = shelveTable(kernel, table, shelf);
    return parcel === undefined ? NOTHING : { round, table: store.commit(shelf, [parcel]), bytes };
  } catch (error) {
    kernel.recoverFrom(error);
    return NOTHING;
  } finally {
    sweep.onUsage({ transitions: kernel.transitions, bytes: kernel.memoryBytes });
    returnKernel(host.workspace, kernel);
  }
}

/** Runs of keys of about equal size. */
function cutIntoPieces(sizes: number[], threads: number): [number, number][] {
  const total = sum(sizes);
  const target = Math.max(
    total / Math.max(MOST_PIECES, 8 * threads),
    Math.min(LEAST_PIECE_BYTES, total / (4 * threads)),
  );
  const pieces: [number, number][] = [];
  let bytes = Infinity;
  sizes.forEach((size, key) => {
    if (size === 0) return;
    if (bytes + size > target) {
      pieces.push([key, key]);
      bytes = 0;
    }
    bytes += size;
    pieces[pieces.length - 1][1] = key + 1;
  });
  return pieces;
}

/** Undefined if the result does not fit in memory. */
async function runPhase(sweep: Sweep, trunk: Trunk, end: number, keySlots: number[]): Promise<Trunk | undefined> {
  const { frame, settings, host, store } = sweep;
  const table = trunk.table as StoredTable;
  const steps = sweep.steps.slice(trunk.round, end);
  const shelf = store.openShelf(keySlots);
  const pieces = cutIntoPieces(bytesByKey(table), host.threads);
  const results: SweepResult[] = [];
  let fits = true;
  const advance = async ([firstKey, endKey]: [number, number]): Promise<void> => {
    if (!fits) return;
    const outcome = await host.run(SWEEP_JOB, { frame, settings, table, firstKey, endKey, steps, shelf }, true);
    sweep.onUsage(outcome);
    if (!outcome.result && endKey - firstKey > 1) {
      const middle = (firstKey + endKey) >> 1;
      await advance([firstKey, middle]);
      await advance([middle, endKey]);
    } else if (outcome.result?.parcel === undefined) fits = false;
    else results.push(outcome.result);
  };
  let piecesDone = 0;
  await host.forEach(pieces, async (piece) => {
    await advance(piece);
    sweep.onProgress(trunk.round, end, ++piecesDone / pieces.length);
  });
  if (!fits) return undefined;
  for (const index of range(steps.filter(({ harvest }) => harvest !== undefined).length)) {
    sweep.onHarvest?.(bigSum(results.map(({ harvests }) => harvests[index])));
  }
  const next = store.commit(
    shelf,
    results.map(({ parcel }) => parcel as number),
  );
  return { round: end, table: next, bytes: sum(bytesByKey(next)) };
}

export async function sweepTrunk(sweep: Sweep): Promise<Trunk> {
  let trunk = sweep.steps.length > 0 ? await sweepWhileSmall(sweep) : NOTHING;
  while (trunk.table && trunk.round < sweep.steps.length) {
    const { end } = phaseFrom(sweep, trunk.round);
    const upTo = (round: number): Promise<Trunk | undefined> =>
      runPhase(sweep, trunk, round, phaseFrom(sweep, round).keySlots);
    // The further a trunk gets before memory runs out, the less each shard must repeat.
    const next = (await upTo(end)) ?? (end > trunk.round + 1 ? await upTo(trunk.round + 1) : undefined);
    if (!next) break;
    trunk = next;
  }
  return trunk;
}
