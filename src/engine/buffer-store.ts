// Tables that threads share. A kernel's memory is private and stops at 4 GiB; the store is one shared buffer
// of up to 16 GiB, whose pages cost nothing until they are written. A table is a list of parcels, one from each
// task that built it. Each new table grows from the other end of the buffer than the table that it is built from.

import { range, sum } from "../base/lists.js";
import type { Workspace } from "./workspace.js";

export const MOST_STORE_BYTES = 2 ** 34;

/** The first bytes hold the cursor that tasks allocate with. */
const CURSOR_BYTES = 64;

/** Blocks are sorted by a key: their degrees in `keySlots`, as a number in base 3. */
export interface StoredTable {
  buffer: ArrayBufferLike;
  parcels: number[];
  keySlots: number[];
}

/** Where the tasks of one phase put their parcels. */
export interface Shelf {
  buffer: ArrayBufferLike;
  start: number;
  end: number;
  fromEnd: boolean;
  keySlots: number[];
}

export const keyCount = (keySlots: readonly number[]): number => 3 ** keySlots.length;

const cursorOf = (buffer: ArrayBufferLike): BigInt64Array => new BigInt64Array(buffer, 0, 1);

/** Returns the parcel's address, or undefined if the shelf is full. */
export function shelve({ buffer, start, end, fromEnd }: Shelf, parcel: Uint8Array): number | undefined {
  const used = Number(Atomics.add(cursorOf(buffer), 0, BigInt(parcel.length)));
  if (used + parcel.length > end - start) return undefined;
  const address = fromEnd ? end - used - parcel.length : start + used;
  new Uint8Array(buffer, address, parcel.length).set(parcel);
  return address;
}

/** The blocks whose keys are in any of the runs, each from a first key up to an end. A parcel starts with their offsets. */
export function piecesOf({ buffer, parcels, keySlots }: StoredTable, runs: readonly [number, number][]): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  const keys = keyCount(keySlots);
  for (const parcel of parcels) {
    const directory = new Uint32Array(buffer, parcel, keys + 1);
    for (const [first, end] of runs) {
      const length = directory[end] - directory[first];
      if (length > 0) pieces.push(new Uint8Array(buffer, parcel + directory[first], length));
    }
  }
  return pieces;
}

export function bytesByKey(table: StoredTable): number[] {
  const bytes = range(keyCount(table.keySlots)).fill(0);
  for (const parcel of table.parcels) {
    const directory = new Uint32Array(table.buffer, parcel, bytes.length + 1);
    for (let key = 0; key < bytes.length; key++) bytes[key] += directory[key + 1] - directory[key];
  }
  return bytes;
}

/** The default bound moves with the free memory, so a spare that is a little short must still do. */
const LEAST_SPARE_SHARE = 0.8;

function allocateUpTo(bytes: number, allocate: (bytes: number) => ArrayBufferLike): ArrayBufferLike {
  for (let size = bytes; ; size = Math.floor(size / 16) * 8) {
    try {
      return allocate(size);
    } catch (error) {
      if (size < 2 ** 20) throw error;
    }
  }
}

export class Store {
  readonly #buffer: ArrayBufferLike;
  readonly #capacity: number;
  /** The bytes in use at the start and at the end, and how many of those are held for good. */
  #used = [0, 0];
  #held = [0, 0];
  #side = 0;
  /** The most that each end has held. */
  readonly #touched = [0, 0];
  #isReleased = false;

  /** A finished count's buffer, whose pages are still resident, waits in the workspace under `name`. */
  constructor(
    bytes: number,
    readonly workspace: Workspace,
    readonly name: string,
    allocate: (bytes: number) => ArrayBufferLike,
  ) {
    const wanted = Math.floor(Math.min(bytes, MOST_STORE_BYTES) / 8) * 8;
    const spare = workspace.take<ArrayBufferLike>(name);
    this.#buffer = spare && spare.byteLength >= wanted * LEAST_SPARE_SHARE ? spare : allocateUpTo(wanted, allocate);
    this.#capacity = Math.min(wanted, this.#buffer.byteLength);
  }

  get residentBytes(): number {
    return Math.min(this.#capacity, sum(this.#touched));
  }

  /** Room for the next table. The current one stays readable until `commit`. */
  openShelf(keySlots: number[]): Shelf {
    Atomics.store(cursorOf(this.#buffer), 0, 0n);
    const [start, end] = [CURSOR_BYTES + this.#used[0], this.#capacity - this.#used[1]];
    return { buffer: this.#buffer, start, end, fromEnd: this.#side === 1, keySlots };
  }

  /** Makes the shelf's parcels the current table, and frees the one before. */
  commit({ buffer, keySlots }: Shelf, parcels: number[]): StoredTable {
    this.#used[this.#side] += Number(Atomics.load(cursorOf(buffer), 0));
    this.#touched[this.#side] = Math.max(this.#touched[this.#side], this.#used[this.#side]);
    this.#side = 1 - this.#side;
    this.#used[this.#side] = this.#held[this.#side];
    return { buffer, parcels, keySlots };
  }

  /** Keeps the current table while others are built. */
  hold(): void {
    this.#held = [...this.#used];
  }

  /** Only once no task can still be running. */
  release(): void {
    // By a second call, the buffer may belong to another store.
    if (!this.#isReleased) this.workspace.keep(this.name, this.#buffer);
    this.#isReleased = true;
  }
}
