// The one typed boundary to the kernel of `recurrence`.

import { growTo, instantiate, newMemory } from "../../host/wasm.js";
import type { Transfer } from "./transfer.js";

type AddRun = (terms: number, out: number, sums: number, length: number, prime?: number) => number;

interface Exports {
  memory: WebAssembly.Memory;
  valuesAddress(): number;
  addResidues: AddRun;
  addRoughly: AddRun;
}

export interface Columns {
  /** The counts of the present column's states, numbered as in its `Transfer`. */
  counts: Int32Array | Float64Array;
  advance(): void;
}

/** A strip of no columns yet, counted modulo a prime, or without one in doubles. */
export function columnsOf({ states, values, runs, terms, next, start }: Transfer, prime?: number): Columns {
  const wasm = instantiate<Exports>("recurrence", "shipped", newMemory());
  const [Values, addRun] = prime ? [Int32Array, wasm.addResidues] : [Float64Array, wasm.addRoughly];
  const addressOf = (value: number): number => wasm.valuesAddress() + value * Values.BYTES_PER_ELEMENT;
  const firstTerm = addressOf(values + states);
  growTo(wasm.memory, firstTerm + terms.byteLength + next.byteLength);
  const { buffer } = wasm.memory;
  new Int32Array(buffer, firstTerm).set(terms);
  new Int32Array(buffer, firstTerm + terms.byteLength).set(next);
  const all = new Values(buffer, addressOf(0), values + states);
  if (start) all[start] = 1;
  // The next column's counts are gathered, as sums of one term, behind all the others.
  const everyRun = [...runs, [states, 1]];
  return {
    counts: all.subarray(0, 1 + states),
    advance() {
      let [term, out] = [firstTerm, 1 + states];
      for (const [sums, length] of everyRun) {
        term = addRun(term, addressOf(out), sums, length, prime);
        out += sums;
      }
      all.copyWithin(1, values);
    },
  };
}
