// Tables between tasks. A table is a list of parcels, one from each task that built it, and a parcel's blocks are
// sorted by a key: their degrees in a few slots, as a number in base 3. A store keeps parcels in memory or in files.

import { sum } from "../base/lists.js";

export interface Parcel {
  /** Where its store has it. */
  place: number;
  /** Where each key starts, and where the last one ends. */
  offsets: Uint32Array;
  /** In a store that can be damaged: the running checksum at each offset. */
  checksums?: Uint32Array;
  /** In a store that keeps it in pages. An extent then starts from its own first page. */
  paging?: { pages: Uint32Array; pageBytes: number };
}

/** Of two blocks that are each other's mirror image, a folded table lacks the one whose degrees in `slots` are greater. */
export interface Fold {
  slots: number[];
  /** The slot that the mirror takes each to. */
  images: number[];
}

export interface Table {
  keySlots: number[];
  fold?: Fold;
  parcels: Parcel[];
}

/** From a first key up to an end. */
export type KeyRun = readonly [first: number, end: number];

/** Bytes of one parcel, and the running checksums on either side of them. */
export type Extent = readonly [
  place: number,
  start: number,
  end: number,
  checksumBefore: number,
  checksumAfter: number,
];

/** Extents end to end, since a task may read thousands, and they must cross to its thread. */
export type Extents = Float64Array;

const EXTENT_LENGTH = 5;

export const keyCount = (keySlots: readonly number[]): number => 3 ** keySlots.length;

export function extentsOf({ parcels }: Table, runs: readonly KeyRun[]): Extents {
  const numbers: number[] = [];
  for (const { place, offsets, checksums, paging } of parcels) {
    for (const [first, end] of runs) {
      if (offsets[end] === offsets[first]) continue;
      const page = paging ? Math.floor(offsets[first] / paging.pageBytes) : 0;
      const skipped = page * (paging?.pageBytes ?? 0);
      numbers.push(
        paging?.pages[page] ?? place,
        offsets[first] - skipped,
        offsets[end] - skipped,
        checksums?.[first] ?? 0,
        checksums?.[end] ?? 0,
      );
    }
  }
  return new Float64Array(numbers);
}

export function* eachExtent(extents: Extents): Generator<Extent> {
  for (let at = 0; at < extents.length; at += EXTENT_LENGTH) {
    yield [extents[at], extents[at + 1], extents[at + 2], extents[at + 3], extents[at + 4]];
  }
}

/** Runs of extents, each of which ends as soon as it has `bytes`. */
export function cutExtents(extents: Extents, bytes: number): Extents[] {
  const runs: Extents[] = [];
  for (let first = 0, end = 0; end < extents.length; first = end) {
    for (let size = 0; end < extents.length && size < bytes; end += EXTENT_LENGTH)
      size += extents[end + 2] - extents[end + 1];
    runs.push(extents.slice(first, end));
  }
  return runs;
}

export function bytesByKey({ keySlots, parcels }: Table): number[] {
  const bytes = new Array<number>(keyCount(keySlots)).fill(0);
  for (const { offsets } of parcels)
    for (let key = 0; key < bytes.length; key++) bytes[key] += offsets[key + 1] - offsets[key];
  return bytes;
}

export const bytesOf = ({ parcels }: Table): number => sum(parcels.map(({ offsets }) => offsets[offsets.length - 1]));

/** Plain data, from which any thread can open a StoreView. */
export interface StoreAddress {
  kind: string;
}

/** What a task sees of a store. */
export interface StoreView {
  /** False if the bytes are gone or damaged. */
  read(extent: Extent, into: Uint8Array): boolean;
  /** `bytes` start with their `offsets`. Undefined if the store is full. */
  write(bytes: Uint8Array, offsets: Uint32Array): Parcel | undefined;
}

/** A sweep after `round` steps, with the counts that it passed on its way. Round 0 needs no table. */
export interface Stage {
  round: number;
  table: Table | undefined;
  passedCounts: bigint[];
  /** Whether the process that built it went no further. Another might have, but takes it as it is. */
  isLast: boolean;
}

/** One sweep's tables. Each stage replaces the one before. */
export interface SweepTables {
  /** The furthest stage that any process has kept. */
  readonly saved: Stage | undefined;
  /** Room for the next table. The current one stays readable until `commit`. */
  nextAddress(): StoreAddress;
  /** Says that the keys before this one will not be read again. The current table is then lost, unless it is replaced. */
  spendUpTo?(key: number): void;
  commit(stage: Stage): Promise<void>;
}

export interface TableStore {
  readonly isOnDisk: boolean;
  /** For reading the last table of the named sweep. */
  addressOf(sweep: string): StoreAddress;
  /** Runs `build` with the sole right to a sweep, whose last table then stays. A `damaged` table is dropped first. */
  withSweep<T>(sweep: string, damaged: Table | undefined, build: (tables: SweepTables) => Promise<T>): Promise<T>;
  /** Only once no task can still be running. */
  release(): void;
}

/** Plain data that names some tables: equal subjects have equal tables. */
export interface Subject {
  plan: unknown;
  part: number;
}

/** What a host needs to know to choose a store. */
export interface StoreRequest {
  /** Undefined for tables that are not worth keeping. */
  subject: Subject | undefined;
  /** The forecast of the most that the store will hold, and of the work to fill it, in microseconds. */
  bytes: number;
  cost: number;
  /** Whether the count can go on without it. It is then full before it can fill the disk. */
  isOptional?: boolean;
}
