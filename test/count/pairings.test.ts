// The kernel's ranks, edits and joins, against plain arrays of mates.

import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { seededRandom, shuffled } from "../../src/base/random.js";
import { matesOf, rankOf, readNumber, readStates } from "../../src/engine/frontier/kernel/state.js";
import { instantiate, newMemory } from "../../src/host/wasm.js";
import { SEEDED } from "../sizes.js";

const SLOTS = 31;
const bit = (slot) => 1n << BigInt(2 * slot);
const profileOf = (ends) => ends.reduce((bits, slot) => bits + bit(slot), 0n);
const VERTEX_SLOTS = profileOf(range(SLOTS));
const kernel = instantiate("frontier", "checked", newMemory(), { onMarkPassed() {}, onPredecessor() {} });

/** A pairing is an array, by slot, of the mate of each end. */
function randomPairing(ends, random) {
  const [order, mates] = [shuffled(ends, random), []];
  for (const [index, end] of order.entries()) mates[end] = order[index ^ 1];
  return mates;
}

const endsOf = (mates) => range(SLOTS).filter((slot) => mates[slot] !== undefined);
const rank = (mates) => rankOf(endsOf(mates), new Map(endsOf(mates).map((end) => [end, mates[end]])));

/** Undefined if the edge would close a cycle. */
function withEdge(mates, a, b) {
  const [farA, farB] = [mates[a] ?? a, mates[b] ?? b];
  if (farA === b) return undefined;
  return Object.assign([...mates], { [a]: undefined, [b]: undefined }, { [farA]: farB, [farB]: farA });
}

function makeOneCycle(lower, upper) {
  const [start] = endsOf(lower);
  let [end, passed] = [start, 0];
  do [end, passed] = [upper[lower[end]], passed + 2];
  while (end !== start);
  return passed === endsOf(lower).length;
}

function begin() {
  kernel.reset(2 ** 28);
  kernel.setVertexSlots(VERTEX_SLOTS);
  return kernel.openTotal(8);
}

function pushStep(added, tied) {
  const choice = kernel.allocate(24);
  new BigUint64Array(kernel.memory.buffer, choice, 3).set([added, 0n, tied]);
  return kernel.pushStep(0n, 0n, 0n, 0n, 0n, choice, 1, 0, 0);
}

/** Pairing i is counted i + 1 times. */
function pushBlock(profile, pairings) {
  const isWide = endsOf(pairings[0]).length > 20;
  const words = pairings.flatMap((mates, index) => [
    rank(mates) & 0xffffffffn,
    ...(isWide ? [rank(mates) >> 32n] : []),
    BigInt(index + 1),
  ]);
  const all = [profile & 0xffffffffn, profile >> 32n, pairings.length, 1, ...words].map(Number);
  const address = kernel.allocate(4 * all.length);
  new Uint32Array(kernel.memory.buffer, address, all.length).set(all);
  return address;
}

const blocks = fc
  .record({ pairs: fc.integer({ min: 1, max: 14 }), seed: fc.nat(), size: fc.constantFrom(1, 5, 60) })
  .map(({ pairs, seed, size }) => {
    const random = seededRandom(seed);
    const slots = shuffled(range(SLOTS), random);
    const ends = slots.slice(0, 2 * pairs).sort((a, b) => a - b);
    const some = () => [
      ...new Map(
        range(size)
          .map(() => randomPairing(ends, random))
          .map((mates) => [String(mates), mates]),
      ).values(),
    ];
    const [a, b] = shuffled(slots.slice(0, 2 * pairs + 2), random);
    return { ends, lower: some(), upper: some(), a, b };
  });

test("ranks number the pairings of some ends from 0, each once", () => {
  for (const [ends, count] of [
    [2, 1],
    [4, 3],
    [6, 15],
    [8, 105],
    [10, 945],
  ]) {
    const all = range(count).map((own) => matesOf(range(ends), BigInt(own)));
    expect(new Set(all.map((mates) => String(range(ends).map((end) => mates.get(end))))).size).toBe(count);
    expect(all.map((mates) => Number(rankOf(range(ends), mates)))).toEqual(range(count));
  }
});

test("an edge ties, moves or adds a path as it does in an array of mates", () => {
  const property = fc.property(blocks, ({ ends, lower, a, b }) => {
    begin();
    const step = pushStep(bit(a) + bit(b), bit(a) | bit(b));
    const table = pushBlock(profileOf(ends), lower);
    kernel.advance(table, step);
    const expected = new Map();
    for (const [index, mates] of lower.entries()) {
      const next = withEdge(mates, a, b);
      if (next) expected.set(rank(next), (expected.get(rank(next)) ?? 0n) + BigInt(index + 1));
    }
    const states = kernel.stackTop() > table ? readStates(kernel.memory.buffer, table, VERTEX_SLOTS) : [];
    expect(new Map(states.map((state) => [state.rank, state.count]))).toEqual(expected);
  });
  fc.assert(property, { ...SEEDED, numRuns: 2 * SEEDED.numRuns });
});

test("a join adds the products of the pairs that make one cycle", () => {
  const property = fc.property(blocks, ({ ends, lower, upper }) => {
    const total = begin();
    const wait = pushStep(0n, 0n);
    const meeting = kernel.pushMeeting(2n * profileOf(ends), 0n, 0n, 0, 0, 0);
    kernel.pushRound(meeting, 3n * profileOf(ends), wait, wait);
    kernel.meet(meeting, pushBlock(profileOf(ends), lower), pushBlock(profileOf(ends), upper), 2 ** 60, 0);
    const products = lower.flatMap((below, i) =>
      upper.map((above, j) => (makeOneCycle(below, above) ? (i + 1) * (j + 1) : 0)),
    );
    expect(readNumber(new Uint8Array(kernel.memory.buffer, total, 16))).toBe(
      BigInt(products.reduce((sum, own) => sum + own)),
    );
  });
  fc.assert(property, SEEDED);
});
