import { expect, test } from "vitest";
import { bufferBytesOf, kernelBytesOf } from "../../src/engine/frontier/plan/allotment.js";

// Closed 10x10 in 20 GB holds over 300 MB of offsets on the calling thread.
test("a full buffer and full kernels leave the calling thread a share of any memory", () => {
  for (const gigabytes of [1, 4, 10, 20, 100]) {
    for (const threads of [1, 2, 8, 16]) {
      const host = { workBytes: gigabytes * 2 ** 30, threads };
      for (const working of [1, threads]) {
        const taken = bufferBytesOf(host) + working * kernelBytesOf(host, working);
        expect(taken / host.workBytes).toSatisfy((share) => share > 0.9 && share < 0.976);
      }
    }
  }
});
