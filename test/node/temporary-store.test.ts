import { expect, onTestFinished, test } from "vitest";
import { temporaryStore, temporaryView } from "../../src/node/files/temporary-store.js";

test("a table may take whatever room the store's other tables leave, and no more", async () => {
  const store = temporaryStore({ bytes: 250, isOptional: true }, () => {});
  onTestFinished(() => store.release());
  const fits = (address, bytes) => temporaryView(address).write(new Uint8Array(bytes), new Uint32Array()) !== undefined;
  await store.withSweep("lower", undefined, (tables) => {
    expect(fits(tables.nextAddress(), 100)).toBe(true);
    return tables.commit({});
  });
  await store.withSweep("upper", undefined, async (tables) => {
    for (const bytes of [200, 700, 200]) {
      expect(fits(tables.nextAddress(), bytes)).toBe(true);
      await tables.commit({});
    }
    const last = tables.nextAddress();
    expect([fits(last, 700), fits(last, 1)]).toEqual([true, false]);
  });
});
