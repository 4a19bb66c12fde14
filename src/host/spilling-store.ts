// Tables in the buffer, but for the parcels that find it full, which go to a store on disk. Those have negative places.

import type { StoreAddress, StoreView, SweepTables, Table, TableStore } from "./tables.js";

export interface SpillingAddress extends StoreAddress {
  kind: "spilling";
  buffer: StoreAddress;
  disk: StoreAddress;
}

const addressIn = (buffer: StoreAddress, disk: StoreAddress): SpillingAddress => ({ kind: "spilling", buffer, disk });

const flipped = (place: number): number => -1 - place;

export const spillingView = (buffer: StoreView, disk: StoreView): StoreView => ({
  read: (extent, into) => {
    const [place, ...rest] = extent;
    return place < 0 ? disk.read([flipped(place), ...rest], into) : buffer.read(extent, into);
  },
  write(bytes, offsets) {
    const kept = buffer.write(bytes, offsets);
    if (kept) return kept;
    const spilled = disk.write(bytes, offsets);
    return spilled && { ...spilled, place: flipped(spilled.place) };
  },
});

export class SpillingStore implements TableStore {
  readonly isOnDisk = false;

  constructor(
    readonly buffer: TableStore,
    readonly disk: TableStore,
  ) {}

  addressOf(sweep: string): StoreAddress {
    return addressIn(this.buffer.addressOf(sweep), this.disk.addressOf(sweep));
  }

  withSweep<T>(sweep: string, damaged: Table | undefined, build: (tables: SweepTables) => Promise<T>): Promise<T> {
    return this.buffer.withSweep(sweep, damaged, (kept) =>
      this.disk.withSweep(sweep, damaged, (spilled) =>
        build({
          ...kept,
          nextAddress: () => addressIn(kept.nextAddress(), spilled.nextAddress()),
          commit: (stage) => kept.commit(stage).then(() => spilled.commit(stage)),
        }),
      ),
    );
  }

  /** The buffer has other users. */
  release(): void {
    this.disk.release();
  }
}
