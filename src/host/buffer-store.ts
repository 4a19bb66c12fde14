// Tables in one buffer, whose pages cost nothing until they are written, and which threads can share.
// Each new table grows from the other end of the buffer than the table that it is built from.

import { sum } from "../base/lists.js";
import type { StoreAddress, StoreView, SweepTables, Table, TableStore } from "./tables.js";
import type { Workspace } from "./workspace.js";

/** The first bytes hold the cursor that tasks allocate with. */
const CURSOR_BYTES = 64;
const MOST_BUFFER_BYTES = 2 ** 35;
/** The default bound moves with the free memory, so a spare buffer that is a little short must still do. */
const LEAST_SPARE_SHARE = 0.8;

export type BufferKind = ArrayBufferConstructor | SharedArrayBufferConstructor;

interface BufferAddress extends StoreAddress {
  buffer: ArrayBufferLike;
  start: number;
  end: number;
  fromEnd: boolean;
}

const cursorOf = (buffer: ArrayBufferLike): BigInt64Array => new BigInt64Array(buffer, 0, 1);

export function bufferView(address: StoreAddress): StoreView {
  const { buffer, start, end, fromEnd } = address as BufferAddress;
  return {
    read([place, first], into) {
      into.set(new Uint8Array(buffer, place + first, into.length));
      return true;
    },
    write(bytes, offsets) {
      const used = Number(Atomics.add(cursorOf(buffer), 0, BigInt(bytes.length)));
      if (used + bytes.length > end - start) return undefined;
      const place = fromEnd ? end - used - bytes.length : start + used;
      new Uint8Array(buffer, place, bytes.length).set(bytes);
      return { place, offsets };
    },
  };
}

function allocateUpTo(bytes: number, Kind: BufferKind): ArrayBufferLike {
  for (let size = bytes; ; size = 8 * Math.floor(size / 16)) {
    try {
      return new Kind(size);
    } catch (error) {
      if (size < 2 ** 20) throw error;
    }
  }
}

export class BufferStore implements TableStore, SweepTables {
  readonly isOnDisk = false;
  readonly saved = undefined;
  readonly #buffer: ArrayBufferLike;
  readonly #capacity: number;
  /** The bytes in use at the start and at the end, and how many of those are held for good. */
  #used = [0, 0];
  #held = [0, 0];
  #side = 0;
  /** The most that each end has held. */
  readonly #touched = [0, 0];
  #isReleased = false;

  /**
   * A finished count's buffer, whose pages are still resident, waits in the workspace for the next.
   * It is made `roomBytes` long, which costs nothing until it is written, so that it will do for a larger count too.
   */
  constructor(
    bytes: number,
    readonly workspace: Workspace,
    readonly Kind: BufferKind,
    roomBytes = 0,
  ) {
    // Parcels are placed from the end too, and shared memory is copied a byte at a time unless they are aligned.
    const wanted = 8 * Math.floor(Math.min(Math.max(bytes, CURSOR_BYTES), MOST_BUFFER_BYTES) / 8);
    const spare = workspace.take<ArrayBufferLike>(Kind.name);
    this.#buffer =
      spare && spare.byteLength >= wanted * LEAST_SPARE_SHARE
        ? spare
        : allocateUpTo(Math.max(wanted, 8 * Math.floor(Math.min(roomBytes, MOST_BUFFER_BYTES) / 8)), Kind);
    this.#capacity = Math.min(wanted, this.#buffer.byteLength);
  }

  /** The most memory that it has held. */
  get residentBytes(): number {
    return Math.min(this.#capacity, sum(this.#touched));
  }

  addressOf(): BufferAddress {
    const [start, end] = [CURSOR_BYTES + this.#used[0], this.#capacity - this.#used[1]];
    return { kind: "buffer", buffer: this.#buffer, start, end, fromEnd: this.#side === 1 };
  }

  nextAddress(): StoreAddress {
    Atomics.store(cursorOf(this.#buffer), 0, 0n);
    return this.addressOf();
  }

  async commit(): Promise<void> {
    this.#used[this.#side] += Number(Atomics.load(cursorOf(this.#buffer), 0));
    this.#touched[this.#side] = Math.max(this.#touched[this.#side], this.#used[this.#side]);
    this.#side = 1 - this.#side;
    this.#used[this.#side] = this.#held[this.#side];
  }

  async withSweep<T>(
    _sweep: string,
    _damaged: Table | undefined,
    build: (tables: SweepTables) => Promise<T>,
  ): Promise<T> {
    const result = await build(this);
    this.#held = [...this.#used];
    return result;
  }

  /** The room that no finished sweep holds. */
  get freeBytes(): number {
    return this.#capacity - sum(this.#held);
  }

  /** Drops the tables that `work` has built, once it ends. */
  async scoped<T>(work: () => Promise<T>): Promise<T> {
    const held = this.#held;
    const result = await work();
    [this.#held, this.#used] = [held, [...held]];
    return result;
  }

  release(): void {
    // By a second call, the buffer may belong to another store.
    if (!this.#isReleased) this.workspace.keep(this.Kind.name, this.#buffer);
    this.#isReleased = true;
  }
}
