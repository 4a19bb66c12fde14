// The buffer's pages, under a sweep that gives them back as it reads.

import { spawnSync } from "node:child_process";
import { totalmem } from "node:os";
import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { BufferStore, bufferView } from "../../src/host/buffer-store.js";
import { eachExtent, extentsOf } from "../../src/host/tables.js";
import { Workspace } from "../../src/host/workspace.js";

const [KEYS, KEY_BYTES] = [9, 1000];
const OFFSETS = Uint32Array.from(range(KEYS + 1), (key) => key * KEY_BYTES);
const bytesFor = (seed) => Uint8Array.from(range(KEYS * KEY_BYTES), (at) => (at * 7 + seed) % 251);

function readKey(view, table, key) {
  return [...eachExtent(extentsOf(table, [[key, key + 1]]))].map((extent) => {
    const into = new Uint8Array(extent[2] - extent[1]);
    view.read(extent, into);
    return into;
  });
}

test("a table is made in the room of the one that it replaces, and a held one is left alone", async () => {
  const store = new BufferStore(150_000, new Workspace(), ArrayBuffer);
  const view = bufferView(store.addressOf());
  const held = { keySlots: [0, 1], parcels: [] };
  await store.withSweep("held", undefined, (tables) => {
    held.parcels.push(view.write(bytesFor(99), OFFSETS));
    return tables.commit({ table: held });
  });
  await store.scoped(() =>
    store.withSweep("next", undefined, async (tables) => {
      let table = null;
      for (const round of range(5)) {
        const parcels = range(KEYS).map((key) => {
          const expected = range(KEYS).map((parcel) =>
            bytesFor(round - 1 + parcel).subarray(OFFSETS[key], OFFSETS[key + 1]),
          );
          if (table) expect(readKey(view, table, key)).toEqual(expected);
          if (table) tables.spendUpTo(key + 1);
          return view.write(bytesFor(round + key), OFFSETS);
        });
        expect(parcels).not.toContain(undefined);
        table = { keySlots: [0, 1], parcels };
        await tables.commit({ table });
      }
    }),
  );
  expect(readKey(view, held, 3)).toEqual([bytesFor(99).subarray(OFFSETS[3], OFFSETS[4])]);
  expect(store.residentBytes).toBeLessThan(1.3 * KEYS * KEYS * KEY_BYTES);
  expect(store.freeBytes).toBeGreaterThan(130_000);
});

test("a full buffer says so", () => {
  const view = bufferView(new BufferStore(12_000, new Workspace(), ArrayBuffer).addressOf());
  expect(range(2).map(() => Boolean(view.write(bytesFor(0), OFFSETS)))).toEqual([true, false]);
});

test.each([1, 2, 20])("a parcel may lie across the end of segment %i", (segment) => {
  const address = new BufferStore(100 * 2 ** 30, new Workspace(), SharedArrayBuffer).addressOf();
  const { segments, pages, pageBytes } = address;
  const untouched = (segment * 2 ** 32) / pageBytes - Math.ceil((8 * pages) / pageBytes) - 5;
  new BigInt64Array(segments[0], 0, 3)[2] = BigInt(untouched);
  const bytes = Uint8Array.from(range(10 * pageBytes), (at) => 1 + (at % 251));
  const view = bufferView(address);
  const into = new Uint8Array(bytes.length);
  view.read([view.write(bytes, Uint32Array.of(0, bytes.length)).place, 0, bytes.length], into);
  expect(Buffer.compare(into, bytes)).toBe(0);
  expect(new Uint8Array(segments[segment - 1], 2 ** 32 - 1, 1)[0]).toBeGreaterThan(0);
  expect(new Uint8Array(segments[segment], 0, 1)[0]).toBeGreaterThan(0);
});

test("a process whose buffers add up to more than the machine's memory can start another", () => {
  const stores = range(8).map(() => new BufferStore(0.7 * totalmem(), new Workspace(), SharedArrayBuffer));
  expect(spawnSync(process.execPath, ["--version"]).status).toBe(0);
  for (const store of stores) expect(store.freeBytes).toBeGreaterThan(0.69 * totalmem());
});
