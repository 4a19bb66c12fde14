// Tables in one buffer, which threads can share, and whose memory costs nothing until it is written.
// A parcel is a chain of pages. A sweep gives back a table's pages as it reads them, and the next table takes them,
// so the buffer holds little more than the larger of the two.

import { allocateUpTo, type BufferKind, bytesAt, lengthOf, type Segments } from "./segments.js";
import type { Parcel, Stage, StoreAddress, StoreView, SweepTables, Table, TableStore } from "./tables.js";
import type { Workspace } from "./workspace.js";

/** The default bound moves with the free memory, so a spare buffer that is a little short must still do. */
const LEAST_SPARE_SHARE = 0.8;
/** Each parcel wastes part of a page, so a small buffer has small ones. */
const [LEAST_PAGE_BYTES, MOST_PAGE_BYTES, WANTED_PAGES] = [2 ** 8, 2 ** 15, 2 ** 15];
/** Counters: the pages that have been taken from the ring of spare ones, those put in it, and those ever used. */
const [TAKEN, GIVEN, TOUCHED, COUNTER_BYTES] = [0, 1, 2, 64];

interface BufferAddress extends StoreAddress {
  segments: Segments;
  pages: number;
  pageBytes: number;
}

/** The buffer starts with the counters, the ring, and the page that follows each. No page lies across two segments. */
function partsOf({ segments: [buffer], pages, pageBytes }: BufferAddress): {
  counters: BigInt64Array;
  ring: Uint32Array;
  next: Uint32Array;
  start: number;
} {
  return {
    counters: new BigInt64Array(buffer, 0, 3),
    ring: new Uint32Array(buffer, COUNTER_BYTES, pages),
    next: new Uint32Array(buffer, COUNTER_BYTES + 4 * pages, pages),
    start: pageBytes * Math.ceil((COUNTER_BYTES + 8 * pages) / pageBytes),
  };
}

export function bufferView(given: StoreAddress): StoreView {
  const address = given as BufferAddress;
  const { segments, pages, pageBytes } = address;
  const { counters, ring, next, start } = partsOf(address);

  /** Spare pages first. Undefined if there are too few. */
  function take(count: number): Uint32Array | undefined {
    const own = new Uint32Array(count);
    let spares: number;
    for (;;) {
      const taken = Atomics.load(counters, TAKEN);
      spares = Math.min(count, Number(Atomics.load(counters, GIVEN) - taken));
      // Pages that are taken in vain are lost until the phase ends.
      if (spares < count && Number(Atomics.load(counters, TOUCHED)) + count - spares > pages) return undefined;
      const first = Number(taken);
      for (let index = 0; index < spares; index++) own[index] = ring[(first + index) % pages];
      if (Atomics.compareExchange(counters, TAKEN, taken, taken + BigInt(spares)) === taken) break;
    }
    const fresh = Number(Atomics.add(counters, TOUCHED, BigInt(count - spares)));
    for (let index = spares; index < count; index++) own[index] = fresh + index - spares;
    return spares < count && fresh + count - spares > pages ? undefined : own;
  }

  return {
    read([place, first], into) {
      for (let [page, offset, done] = [place, first, 0]; done < into.length; [page, offset] = [next[page], 0]) {
        const length = Math.min(pageBytes - offset, into.length - done);
        into.set(bytesAt(segments, start + page * pageBytes + offset, length), done);
        done += length;
      }
      return true;
    },
    write(bytes, offsets) {
      const own = take(Math.ceil(bytes.length / pageBytes));
      own?.forEach((page, index) => {
        bytesAt(segments, start + page * pageBytes, pageBytes).set(
          bytes.subarray(index * pageBytes, (index + 1) * pageBytes),
        );
        next[page] = own[index + 1] ?? 0;
      });
      return own && { place: own[0], offsets, paging: { pages: own, pageBytes } };
    },
  };
}

/** A parcel that has spilled to disk has none. */
const pagesOf = ({ paging }: Parcel): Uint32Array => paging?.pages ?? new Uint32Array();

export class BufferStore implements TableStore {
  readonly isOnDisk = false;
  readonly #address: BufferAddress;
  /** The last table of each finished sweep. */
  #held: Table[] = [];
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
    const [wanted, room] = [bytes, roomBytes].map((own) => Math.floor(Math.max(own, LEAST_PAGE_BYTES)));
    const spare = workspace.take<Segments>(Kind.name);
    const segments =
      spare && lengthOf(spare) >= wanted * LEAST_SPARE_SHARE ? spare : allocateUpTo(Math.max(wanted, room), Kind);
    const capacity = Math.min(wanted, lengthOf(segments));
    const pageBytes = Math.min(
      MOST_PAGE_BYTES,
      Math.max(LEAST_PAGE_BYTES, 2 ** Math.floor(Math.log2(capacity / WANTED_PAGES))),
    );
    this.#address = {
      kind: "buffer",
      segments,
      pageBytes,
      pages: Math.max(0, Math.floor((capacity - COUNTER_BYTES - pageBytes) / (pageBytes + 8))),
    };
    partsOf(this.#address).counters.fill(0n);
  }

  get #touchedPages(): number {
    return Math.min(this.#address.pages, Number(Atomics.load(partsOf(this.#address).counters, TOUCHED)));
  }

  /** The most memory that it has held. */
  get residentBytes(): number {
    return this.#touchedPages * this.#address.pageBytes;
  }

  /** The room that no finished sweep holds. */
  get freeBytes(): number {
    const { pages, pageBytes } = this.#address;
    return (
      pageBytes * this.#held.flatMap(({ parcels }) => parcels).reduce((left, own) => left - pagesOf(own).length, pages)
    );
  }

  addressOf(): StoreAddress {
    return this.#address;
  }

  #giveBack(pages: Iterable<number>): void {
    const { counters, ring } = partsOf(this.#address);
    let given = Number(Atomics.load(counters, GIVEN));
    for (const page of pages) ring[given++ % ring.length] = page;
    Atomics.store(counters, GIVEN, BigInt(given));
  }

  /** Makes spare every page but those of these tables. No task may be writing. */
  #keepOnly(tables: Table[]): void {
    const { counters, ring } = partsOf(this.#address);
    const isKept = new Uint8Array(this.#touchedPages);
    // This runs after every phase, while the threads wait, and iterators would take many times as long.
    for (const pages of tables.flatMap(({ parcels }) => parcels.map(pagesOf)))
      for (let index = 0; index < pages.length; index++) isKept[pages[index]] = 1;
    let spares = 0;
    for (let page = 0; page < isKept.length; page++) if (!isKept[page]) ring[spares++] = page;
    counters.set([0n, BigInt(spares), BigInt(isKept.length)]);
  }

  async withSweep<T>(
    _sweep: string,
    _damaged: Table | undefined,
    build: (tables: SweepTables) => Promise<T>,
  ): Promise<T> {
    let last: Table[] = [];
    /** For each parcel of the last table: how many of its pages have been given back. */
    let spent: number[] = [];
    this.#keepOnly(this.#held);
    const result = await build({
      saved: undefined,
      nextAddress: () => this.#address,
      spendUpTo: (key) => {
        for (const [index, parcel] of (last[0]?.parcels ?? []).entries()) {
          const pages = Math.floor(parcel.offsets[key] / this.#address.pageBytes);
          if (pages > (spent[index] ?? 0)) this.#giveBack(pagesOf(parcel).subarray(spent[index] ?? 0, pages));
          spent[index] = pages;
        }
      },
      commit: async ({ table }: Stage) => {
        [last, spent] = [table ? [table] : [], []];
        this.#keepOnly([...this.#held, ...last]);
      },
    });
    if (spent.length === 0) this.#held = [...this.#held, ...last];
    return result;
  }

  drop(table: Table | undefined): void {
    this.#held = this.#held.filter((own) => own !== table);
  }

  /** Drops the tables that `work` has built, once it ends. */
  async scoped<T>(work: () => Promise<T>): Promise<T> {
    const held = this.#held;
    const result = await work();
    this.#held = held;
    return result;
  }

  release(): void {
    // By a second call, the buffer may belong to another store.
    if (!this.#isReleased) this.workspace.keep(this.Kind.name, this.#address.segments);
    this.#isReleased = true;
  }
}
