// Sweeps a stored table on, on every thread. A run of steps, a phase, leaves some slots alone, so states that differ
// there never merge: the table is sorted by those degrees, each chunk goes through the whole phase within a cache,
// and the results are sorted for the next phase.

import { bigSum, sum } from "../../../base/lists.js";
import type { Host } from "../../../host/host.js";
import type { Extents, Fold, Parcel, Stage, SweepTables, Table, TableStore } from "../../../host/tables.js";
import { cutExtents, eachExtent } from "../../../host/tables.js";
import type { KernelTask } from "../kernel/job.js";
import { resultOn } from "../kernel/job.js";
import { EVERYTHING } from "../kernel/request.js";
import type { Step } from "../model/steps.js";
import { slotsIn } from "../model/steps.js";
import type { Load } from "../plan/load.js";
import { TIE_CHANCE } from "../plan/prices.js";
import { blockClasses, chunksOf, cutsOf, type PlannedChunk, partsOf, type SpareSlots, spareSlots } from "./chunks.js";
import { type Form, formAt, type Idleness, mostKeySlotsFor, phaseEnd, slotsForKeys, wholeRun } from "./phase.js";
import type { Source } from "./slice.js";
import { selectedExtents } from "./slice.js";
import type { SweepResult } from "./tasks.js";
import { DAMAGED, SWEEP_JOB } from "./tasks.js";

/** A phase is as long as leaves keys of about this size, and so many for each thread. */
const [WANTED_KEY_BYTES, KEYS_A_THREAD] = [2 ** 20, 8];
const MOST_PICKING_CLASSES = 8;
/** How often in a phase the store is told what has been read, unless it has fewer chunks. Each time visits every parcel. */
const SPENDINGS = 256;
/** A table that is only sorted anew is cut into so many runs, unless they would be too large. */
const SORTING_RUNS = 256;
/** A chunk is packed, and has room to grow so many times in a phase. */
const [CHUNK_SHARE_OF_KERNEL, USUAL_GROWTH] = [1 / 100, 6];
/** The calling thread holds the offsets of a table's parcels, wherever the table is. They may take this share of the memory. */
const OFFSETS_SHARE = 0.04;
/** A slice reads every key that may hold its states, so a finished table has as many keys as leaves this much of each in a parcel. */
const LEAST_EXTENT_BYTES = 2 ** 10;
/** A table is one chunk until it passes this size, and is stored after so many steps. */
const [SMALL_BYTES, STEPS_WHILE_SMALL] = [2 ** 19, 128];

export interface Sweep extends KernelTask {
  host: Host;
  steps: Step[];
  /** The forecast of the table after each, or of one that grows alike. */
  loads: readonly Load[];
  /** The finished table is sorted by the first of these: by `leastKeySlots` of them, or by more if it is large. */
  keySlots: number[];
  leastKeySlots?: number;
  /** The forecast of the count that it is part of. */
  cost: number;
  /** A share of the table has gone through the steps from `first` up to `end`, and all of it through those before. */
  onProgress?(first: number, end: number, share: number): void;
  /** Called with all the counts so far, whenever there may be more. */
  onCounts?(counts: readonly bigint[]): void;
  /** What is to change, once there is this table after so many steps. It keeps at least one more step. */
  revised?(round: number, table: Table): Partial<Sweep>;
  /** Whether it is to stop short with its latest table, since another store would suit the next. */
  needsOtherStore?: boolean;
}

/** A sweep that runs out of memory is short, and may be back where it began. */
export type Swept = Source & { isShort?: boolean; isDamaged?: boolean };

interface Phase {
  end: number;
  /** Of the table that it starts from. */
  bytes: number;
  /** Those from runs of keys ascend. */
  chunks: PlannedChunk[];
  isSmall?: boolean;
}

export const startIn = (store: TableStore): Source => ({
  round: 0,
  table: undefined,
  passedCounts: [],
  isLast: false,
  address: store.addressOf("start"),
  filter: EVERYTHING,
});

/** A step's time is its forecast work, times about this power of its table's size. */
const SIZE_POWER = 0.3;

/** Turns a sweep's progress into a fraction of its time. It begins after `start` steps. */
export function progressBy(
  loads: readonly Load[],
  onFraction: (fraction: number) => void,
  start = 0,
): Sweep["onProgress"] {
  const before = [0];
  for (const [round, { work, bytes }] of loads.entries())
    before.push(round < start ? 0 : before[round] + work * bytes ** SIZE_POWER);
  return (first, end, share) =>
    onFraction((before[first] + share * (before[end] - before[first])) / before[loads.length]);
}

const mostChunkBytes = ({ settings }: Sweep): number => settings.bytes * CHUNK_SHARE_OF_KERNEL;

/** For a table of so many bytes after `round` steps. */
function idlenessFor(sweep: Sweep, round: number, bytes: number): Idleness {
  const slotsFor = (share: number): number => Math.log(share) / Math.log(TIE_CHANCE);
  const growthBy = (end: number): number => sweep.loads[end - 1].bytes / sweep.loads[round - 1].bytes;
  const needed = (end: number): number =>
    slotsFor(mostChunkBytes(sweep) / bytes / Math.max(1, growthBy(end) / USUAL_GROWTH));
  const share = Math.min(WANTED_KEY_BYTES / bytes, 1 / (KEYS_A_THREAD * sweep.host.threads));
  return { needed, wanted: Math.max(needed(round), slotsFor(share)) };
}

function bytesIn(extents: Extents | undefined): number {
  let bytes = 0;
  for (const [, start, end] of eachExtent(extents ?? new Float64Array())) bytes += end - start;
  return bytes;
}

/** The last table keeps the fold that it comes with, which costs nothing. A small phase may stop anywhere, so its table stays whole. */
function formAfter(sweep: Sweep, { end, isSmall, bytes, chunks }: Phase, before: Fold | undefined): Form {
  const { steps, leastKeySlots = 0, settings, host } = sweep;
  const mayFold = !isSmall && !settings.plain;
  const mostSlots = mostKeySlotsFor(chunks.length, OFFSETS_SHARE * host.workBytes);
  if (end < steps.length) return formAt(steps, end, idlenessFor(sweep, end, bytes), mayFold, mostSlots);
  const { images, live } = steps[end - 1];
  const usefulSlots = Math.min(mostSlots, slotsForKeys(bytes / chunks.length / LEAST_EXTENT_BYTES));
  const keySlots = sweep.keySlots.slice(0, Math.max(leastKeySlots, usefulSlots));
  return { keySlots, fold: images && mayFold ? { slots: before?.slots ?? slotsIn(live), images } : undefined };
}

function phaseFrom(sweep: Sweep, source: Source, store: TableStore, isSmall: boolean, wasSmall: boolean): Phase {
  const { round, table, filter } = source;
  const { steps, host } = sweep;
  const extents = selectedExtents(source);
  const bytes = bytesIn(extents);
  if (!table || isSmall)
    return {
      end: Math.min(round + STEPS_WHILE_SMALL, steps.length),
      bytes,
      chunks: [{ extents, filter, cuts: [] }],
      isSmall: true,
    };
  const idleness = idlenessFor(sweep, round, bytes);
  const end = filter === EVERYTHING && !wasSmall ? phaseEnd(steps, round, table, idleness) : undefined;
  const spareUpTo = (own: number, keySlots: readonly number[] = []): SpareSlots =>
    spareSlots(steps[round - 1].live, keySlots, steps.slice(round, own));
  const limits = { threads: host.threads, isOnDisk: store.isOnDisk, mostBytes: mostChunkBytes(sweep) };
  if (end) return { end, bytes, chunks: chunksOf(table, filter, spareUpTo(end, table.keySlots), limits) };

  // The table is sorted otherwise, or is another slice's. A few chunks can each pick their blocks out of all of it.
  const classes =
    2 ** Math.ceil(Math.log2(Math.max(2 * host.threads, bytes / Math.min(WANTED_KEY_BYTES, mostChunkBytes(sweep)))));
  const picked = wholeRun(steps, round, idleness);
  if (classes <= MOST_PICKING_CLASSES && filter !== EVERYTHING && picked.idle.length >= idleness.wanted) {
    const cuts = cutsOf(spareUpTo(picked.end));
    const chunks = blockClasses(filter, picked.idle, classes).map((own) => ({ extents, filter: own, cuts }));
    return { end: picked.end, bytes, chunks };
  }
  const runs = cutExtents(
    extents as Extents,
    Math.min(mostChunkBytes(sweep), Math.max(WANTED_KEY_BYTES, bytes / SORTING_RUNS)),
  );
  const cuts = cutsOf(spareUpTo(round, table.keySlots));
  return { end: round, bytes, chunks: runs.map((own) => ({ extents: own, filter, cuts })) };
}

/** Undefined if the result does not fit in memory. */
async function runPhase(
  sweep: Sweep,
  from: Source,
  phase: Phase,
  tables: SweepTables,
): Promise<Stage | typeof DAMAGED | undefined> {
  const { frame, settings, host } = sweep;
  const into = tables.nextAddress();
  const before = from.filter.unfold ? undefined : from.table?.fold;
  const { keySlots, fold } = formAfter(sweep, phase, before);
  const images = sweep.steps[phase.end - 1].images as number[];
  const folds = before || fold ? [before, fold].map((own) => ({ slots: own?.slots ?? [], images })) : [];
  const steps = sweep.steps.slice(from.round, phase.end);
  const mostBytes = phase.isSmall
    ? Math.min(settings.mostSmallBytes ?? SMALL_BYTES, 2 * mostChunkBytes(sweep))
    : Infinity;
  const results: SweepResult[] = [];
  let failure: "full" | typeof DAMAGED | undefined;
  const advance = async (chunk: PlannedChunk): Promise<void> => {
    if (failure) return;
    const input = { ...chunk.filter, address: from.address, extents: chunk.extents, steps };
    const result = await resultOn(
      host,
      SWEEP_JOB,
      { frame, settings, chunk: input, mostBytes, keySlots, into, folds },
      phase.isSmall ? 0 : sweep.cost,
    );
    const parts = result || phase.isSmall ? [] : partsOf(chunk);
    if (result === DAMAGED) failure = DAMAGED;
    else if (result?.parcel) results.push(result);
    else if (parts.length === 0) failure ??= "full";
    else if (chunk.cuts.length > 0) await Promise.all(parts.map(advance));
    // A state may never fit, which shows soonest depth first.
    else for (const part of parts) await advance(part);
  };
  let done = 0;
  const unread = new Set(phase.chunks);
  await host.forEach(phase.chunks, async (chunk) => {
    await advance(chunk);
    unread.delete(chunk);
    const [{ firstKey } = chunk] = unread;
    const isDue = ++done % Math.max(1, Math.floor(phase.chunks.length / SPENDINGS)) === 0;
    if (firstKey !== undefined && isDue && !failure) tables.spendUpTo?.(firstKey);
    sweep.onProgress?.(from.round, from.round + (results[0]?.stepsTaken ?? 0), done / phase.chunks.length);
  });
  if (failure) return failure === DAMAGED ? DAMAGED : undefined;
  host.usage.peakStates = Math.max(host.usage.peakStates, sum(results.map(({ states }) => states)));
  const taken = steps.slice(0, results[0]?.stepsTaken);
  const counts = taken
    .filter(({ counted }) => counted !== undefined)
    .map((_, index) => bigSum(results.map(({ passedCounts }) => passedCounts[index])));
  const round = from.round + taken.length;
  const table = { keySlots, fold, parcels: results.map(({ parcel }) => parcel as Parcel) };
  return { round, table, passedCounts: [...from.passedCounts, ...counts], isLast: round === sweep.steps.length };
}

/** Goes on from the furthest table that the store has under this name, but for a `damaged` one; or else from `from`. */
export function sweepOn(
  planned: Sweep,
  from: Source,
  store: TableStore,
  name: string,
  damaged?: Table,
): Promise<Swept> {
  const stored = (stage: Stage): Source => ({ ...stage, address: store.addressOf(name), filter: EVERYTHING });
  return store.withSweep(name, damaged, async (tables) => {
    let sweep = planned;
    let source = tables.saved ? stored(tables.saved) : from;
    let [isSmall, wasSmall] = [!source.table, false];
    for (sweep.onCounts?.(source.passedCounts); !source.isLast && source.round < sweep.steps.length; ) {
      if (source.table) sweep = { ...sweep, ...sweep.revised?.(source.round, source.table) };
      if (source !== from && sweep.needsOtherStore) return { ...source, isShort: true };
      const phase = phaseFrom(sweep, source, store, isSmall, wasSmall);
      const next = await runPhase(sweep, source, phase, tables);
      if (next === DAMAGED) return { ...source, isDamaged: true };
      if (!next) return { ...(tables.spendUpTo ? from : source), isShort: true };
      await tables.commit(next);
      [isSmall, wasSmall] = [isSmall && next.round === phase.end, isSmall];
      source = stored(next);
      sweep.onCounts?.(source.passedCounts);
    }
    return source;
  });
}
