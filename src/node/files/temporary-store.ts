// Tables that outgrow the memory, in files that have no name. The system frees such a file when its process ends,
// however that happens, so nothing is ever left to clear away.

import { randomUUID } from "node:crypto";
import { accessSync, closeSync, constants, openSync, statfsSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileFault, overLimit, quote } from "../../base/errors.js";
import { sum } from "../../base/lists.js";
import type { StoreAddress, StoreRequest, StoreView, SweepTables, Table, TableStore } from "../../host/tables.js";
import { readFully, writeFully } from "./parcel-file.js";

/** Linux's tmpfs and ramfs are memory, and would break its bound. */
const IN_MEMORY = [0x01021994, 0x858458f6];
/** Others need the temporary folder too, and the forecast may be low. */
const ROOM_FOR_FORECASTS = 4;

/** One table's file. Threads share a process's descriptors, and take their places in the file from `length`. */
export interface TemporaryAddress extends StoreAddress {
  kind: "temporary";
  folder: string;
  descriptor: number;
  length: BigInt64Array;
  mostBytes: number;
}

function attempt<T>(folder: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw overLimit(
      `cannot keep temporary tables in ${quote(folder)}: ${fileFault(error)}; name a folder with \`tables: DIR\``,
    );
  }
}

export const temporaryView = ({ folder, descriptor, length, mostBytes }: TemporaryAddress): StoreView => ({
  read: ([place, start], into) => attempt(folder, () => readFully(descriptor, place + start, into)),
  write(bytes, offsets) {
    const place = Number(Atomics.add(length, 0, BigInt(bytes.length)));
    if (place + bytes.length > mostBytes) return undefined;
    attempt(folder, () => writeFully(descriptor, place, bytes));
    return { place, offsets };
  },
});

class TemporaryStore implements TableStore {
  readonly isOnDisk = true;
  readonly #open = new Set<TemporaryAddress>();
  /** The last table of each sweep. */
  readonly #tables = new Map<string, TemporaryAddress>();

  /** `mostBytes` is for all of its tables together. */
  constructor(
    readonly folder: string,
    readonly mostBytes: number,
    readonly onUse: () => void,
  ) {}

  #create(): TemporaryAddress {
    const { folder } = this;
    const path = join(folder, `tourcount-${randomUUID()}`);
    const descriptor = attempt(folder, () => openSync(path, "wx+", 0o600));
    const address = {
      kind: "temporary" as const,
      folder,
      descriptor,
      mostBytes: this.mostBytes - sum([...this.#open].map(({ length }) => Number(length[0]))),
      length: new BigInt64Array(new SharedArrayBuffer(8)),
    };
    this.#open.add(address);
    unlinkSync(path);
    return address;
  }

  #close(address: TemporaryAddress | undefined): void {
    if (address && this.#open.delete(address)) closeSync(address.descriptor);
  }

  addressOf(sweep: string): StoreAddress {
    if (!this.#tables.has(sweep)) this.#tables.set(sweep, this.#create());
    return this.#tables.get(sweep) as TemporaryAddress;
  }

  withSweep<T>(sweep: string, _damaged: Table | undefined, build: (tables: SweepTables) => Promise<T>): Promise<T> {
    let next: TemporaryAddress;
    return build({
      saved: undefined,
      nextAddress: () => {
        next = this.#create();
        return next;
      },
      commit: async () => {
        this.#close(this.#tables.get(sweep));
        this.#tables.set(sweep, next);
        if (next.length[0] > 0n) this.onUse();
      },
    });
  }

  release(): void {
    for (const address of this.#open) this.#close(address);
  }
}

function hasRoom(folder: string, bytes: number): boolean {
  try {
    accessSync(folder, constants.W_OK);
    const { type, bavail, bsize } = statfsSync(folder);
    return !IN_MEMORY.includes(type) && bavail * bsize > ROOM_FOR_FORECASTS * bytes;
  } catch {
    return false;
  }
}

/** Undefined if no temporary folder is on a disk with room. `onUse` hears of each table that takes some of it. */
export function temporaryStore(
  { bytes, isOptional }: StoreRequest,
  onUse: (folder: string) => void,
): TableStore | undefined {
  const folder = [tmpdir(), "/var/tmp"].find((own) => hasRoom(own, bytes));
  if (!folder) return undefined;
  return new TemporaryStore(folder, isOptional ? ROOM_FOR_FORECASTS * bytes : Infinity, () => onUse(folder));
}
