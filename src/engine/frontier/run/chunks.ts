// Cuts a stored table into chunks, each of which one kernel takes through a phase. Cuts by key, and then by a hash of the
// other idle slots, part only states that could not merge in the phase. The later cuts lose some merges:
// first by the degree of a slot that the phase leaves alone for long, and at last by a hash of single states.

import { range } from "../../../base/lists.js";
import type { Extents, Table } from "../../../host/tables.js";
import { bytesByKey, bytesOf, extentsOf } from "../../../host/tables.js";
import type { Filter } from "../kernel/request.js";
import type { Forbidden, Step } from "../model/steps.js";
import { lowBit, lowBitsAt, slotsIn } from "../model/steps.js";
import { DEGREE_SHARES, SETTLED } from "../plan/prices.js";
import { halvesOfClass } from "./slice.js";

/** The calling thread hands out every chunk, so a small table has few. */
const [LEAST_CHUNK_BYTES, MOST_SMALL_CHUNKS] = [2 ** 18, 32];
/** Each chunk reads from each parcel, so on disk fewer make for longer reads. */
const [MOST_CHUNKS, MOST_CHUNKS_ON_DISK] = [256, 96];
/** The most classes that each hash makes, and the most slots that are cut on between them. */
const [MOST_BLOCK_CLASSES, MOST_STATE_CLASSES, MOST_CUTS] = [2 ** 8, 2 ** 5, 4];

interface Selection {
  filter: Filter;
  /** The slots that it may still be cut on, the best first. */
  cuts: number[];
}

export interface PlannedChunk extends Selection {
  extents: Extents | undefined;
  /** If it is from a run of keys, where that starts. */
  firstKey?: number;
}

/** The slots that a table has and is not sorted by: all of them, those that stay idle longest first, and the idle ones. */
export interface SpareSlots {
  all: number[];
  idle: number[];
}

/** For a table with these `live` slots that is to go through these steps. */
export function spareSlots(live: number, keySlots: readonly number[], steps: readonly Step[]): SpareSlots {
  const idleFor = (slot: number): number => {
    const first = steps.findIndex(({ touched }) => touched & (1 << slot));
    return first < 0 ? steps.length : first;
  };
  const all = slotsIn(live)
    .filter((slot) => !keySlots.includes(slot))
    .sort((a, b) => idleFor(b) - idleFor(a));
  return { all, idle: all.filter((slot) => idleFor(slot) === steps.length) };
}

/** The filters that cut a table's blocks into so many classes, by a hash of their degrees in these slots. */
export const blockClasses = (filter: Filter, slots: readonly number[], classes: number): Filter[] =>
  range(classes).map((residue) => ({
    ...filter,
    hashClass: [residue, classes],
    blockHash: { slots: 3n * lowBitsAt(slots), classes },
  }));

export const cutsOf = ({ all }: SpareSlots): number[] => all.slice(0, MOST_CUTS);

/** The degrees that a slot can have, the commonest first. */
export const DEGREES = [1, 0, 2];

/** The parts of a chunk with each of the `DEGREES` in its first cut. */
const partsByDegree = ({ filter, cuts: [slot, ...cuts] }: Selection): Selection[] =>
  DEGREES.map((degree) => {
    const forbidden = filter.forbidden.map((slots, own) => (own === degree ? slots : slots | lowBit(slot)));
    return { filter: { ...filter, forbidden: forbidden as Forbidden }, cuts };
  });

/** The parts of a chunk that is too large for a kernel. There are none if it cannot be cut. */
export function partsOf({ extents, filter, cuts }: PlannedChunk): PlannedChunk[] {
  if (cuts.length > 0) return partsByDegree({ filter, cuts }).map((part) => ({ ...part, extents }));
  const { hashClass, blockHash } = filter;
  if (hashClass[1] >= MOST_STATE_CLASSES * blockHash.classes) return [];
  return halvesOfClass(hashClass).map((half) => ({ extents, filter: { ...filter, hashClass: half }, cuts }));
}

export interface ChunkLimits {
  threads: number;
  isOnDisk: boolean;
  mostBytes: number;
}

/** Runs of keys of about equal size. A key that is too large for a kernel, or would leave other threads idle, is cut. */
export function chunksOf(table: Table, filter: Filter, spare: SpareSlots, limits: ChunkLimits): PlannedChunk[] {
  const { threads, isOnDisk, mostBytes } = limits;
  const total = bytesOf(table);
  const mostChunks = Math.max(isOnDisk ? MOST_CHUNKS_ON_DISK : MOST_CHUNKS, 2 * threads);
  const leastBytes = Math.min(LEAST_CHUNK_BYTES, total / Math.min(4 * threads, MOST_SMALL_CHUNKS));
  const target = Math.min(mostBytes, Math.max(total / mostChunks, leastBytes));
  const runs: [first: number, end: number, bytes: number][] = [];
  bytesByKey(table).forEach((size, key) => {
    const last = runs.at(-1);
    if (last && last[2] + size <= target) runs[runs.length - 1] = [last[0], key + 1, last[2] + size];
    else if (size > 0) runs.push([key, key + 1, size]);
  });
  const fairBytes = Math.max(LEAST_CHUNK_BYTES, total / threads);
  const spread = (own: Selection, bytes: number): Selection[] =>
    bytes > fairBytes && own.cuts.length > 0
      ? partsByDegree(own).flatMap((part, index) => spread(part, bytes * DEGREE_SHARES[SETTLED][DEGREES[index]]))
      : [own];
  return runs.flatMap(([first, end, bytes]) => {
    const bits = Math.max(0, Math.min(spare.idle.length, Math.floor(Math.log2(bytes / mostBytes))));
    const classes = Math.min(MOST_BLOCK_CLASSES, 2 ** bits);
    return blockClasses(filter, spare.idle, classes)
      .flatMap((own) => spread({ filter: own, cuts: cutsOf(spare) }, bytes / classes))
      .map((chunk) => ({
        ...chunk,
        // They are many, so each is listed only when its turn comes.
        get extents() {
          return extentsOf(table, [[first, end]]);
        },
        firstKey: first,
      }));
  });
}
