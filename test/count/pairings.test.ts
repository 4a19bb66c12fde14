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
const kernel = instantiate(
  "frontier",
  "checked",
  newMemory(),
  Object.fromEntries(["onMarkPassed", "onPredecessor", "onLeastJoined", "onLeastPair"].map((name) => [name, () => {}])),
);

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
  return kernel.openTotal(24);
}

function pushStep(added, tied) {
  const choice = kernel.allocate(32);
  new BigUint64Array(kernel.memory.buffer, choice, 4).set([added, 0n, tied, 0n]);
  return kernel.pushStep(0n, 0n, 0n, 0n, 0n, 0n, choice, 1, 0, 0, 0);
}

/** Pairing i is counted i + 1 times the unit, which needs one digit, four or eight. */
function pushBlock(profile, pairings, unit, isDense) {
  const ends = endsOf(pairings[0]).length;
  const digits = unit < 2n ** 26n ? 1 : unit < 2n ** 90n ? 4 : 8;
  const rankWords = isDense ? 0 : ends > 20 ? 2 : 1;
  const length = isDense ? range(ends / 2).reduce((all, pair) => all * (2 * pair + 1), 1) : pairings.length;
  const words = new Uint32Array((7 + length * (rankWords + digits)) & ~1);
  const most = BigInt(pairings.length) * unit;
  words.set([profile & 0xffffffffn, profile >> 32n, words.byteLength, pairings.length].map(Number));
  words.set([digits > 1 ? most.toString(2).length : Number(most), digits + (ends << 16) + (rankWords << 26)], 4);
  for (const [index, mates] of pairings.entries()) {
    for (const word of range(rankWords))
      words[6 + index * rankWords + word] = Number((rank(mates) >> BigInt(32 * word)) & 0xffffffffn);
    const start = 6 + length * rankWords + digits * (isDense ? Number(rank(mates)) : index);
    const count = BigInt(index + 1) * unit;
    for (const digit of range(digits))
      words[start + digit] = Number(digits > 1 ? (count >> BigInt(24 * digit)) & 0xffffffn : count);
  }
  const address = kernel.allocate(words.byteLength);
  new Uint32Array(kernel.memory.buffer, address, words.length).set(words);
  return address;
}

const countsIn = (table) =>
  new Map(
    (kernel.stackTop() > table ? readStates(kernel.memory.buffer, table) : []).map((state) => [
      state.rank,
      state.count,
    ]),
  );

const blocks = fc
  .record({
    pairs: fc.oneof(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 14 })),
    seed: fc.nat(),
    size: fc.constantFrom(1, 5, 60),
    unit: fc.constantFrom(1n, 2n ** 26n - 1n, 3n ** 30n, 2n ** 90n - 1n, 3n ** 100n),
    mayBeDense: fc.boolean(),
  })
  .map(({ pairs, seed, size, unit, mayBeDense }) => {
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
    return { ends, lower: some(), upper: some(), a, b, seed, unit, isDense: mayBeDense && pairs <= 7 };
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
  const property = fc.property(blocks, ({ ends, lower, a, b, unit, isDense }) => {
    begin();
    const step = pushStep(bit(a) + bit(b), bit(a) | bit(b));
    const table = pushBlock(profileOf(ends), lower, unit, isDense);
    kernel.advance(table, step);
    const expected = new Map();
    for (const [index, mates] of lower.entries()) {
      const next = withEdge(mates, a, b);
      if (next) expected.set(rank(next), (expected.get(rank(next)) ?? 0n) + BigInt(index + 1) * unit);
    }
    expect(countsIn(table)).toEqual(expected);
  });
  fc.assert(property, { ...SEEDED, numRuns: 2 * SEEDED.numRuns });
});

test.each([
  [14, 300],
  [16, 5],
  [16, 4400],
  [18, 5],
  [18, 6800],
  [20, 30],
])("every edit of %i ends gives the same %i states with shortcuts as without", (count, size) => {
  const places = range(count + 2).filter((place) => size < 1000 || place < 4 || place > count - 3);
  const pairs = places.flatMap((a) => places.filter((b) => a !== b).map((b) => [a, b]));
  // The edge's two slots are ends of the block: both for a tie, one for a move, and neither for a new path.
  const edits = pairs.flatMap(([a, b]) =>
    [[], [b], [a, b]]
      .filter((unused) => (unused.length === 1 || a < b) && Math.max(a, b) < count + unused.length)
      .map((unused) => ({ a, b, ends: range(count + unused.length).filter((slot) => !unused.includes(slot)) })),
  );
  const random = seededRandom(count);
  const pairings = [
    ...new Map(
      range(size)
        .map(() => randomPairing(range(count), random))
        .map((own) => [String(own), own]),
    ).values(),
  ];
  begin();
  const first = pushBlock(0n, pairings, 1n, false);
  const block = new Uint8Array(kernel.memory.buffer).slice(first, kernel.stackTop());
  const statesAfter = ({ a, b, ends }, hasShortcuts) => {
    begin();
    kernel.allowShortcuts(hasShortcuts);
    const step = pushStep(bit(a) + bit(b), bit(a) | bit(b));
    const table = kernel.allocate(block.length);
    new Uint8Array(kernel.memory.buffer).set(block, table);
    new BigUint64Array(kernel.memory.buffer, table, 1)[0] = profileOf(ends);
    kernel.advance(table, step);
    const states = [...countsIn(table)].map(([own, ways]) => (own << 24n) + ways);
    return BigUint64Array.from(states).sort().join();
  };
  expect(edits.filter((edit) => statesAfter(edit, false) !== statesAfter(edit, true))).toEqual([]);
});

test("a join adds the products of the pairs that make one cycle", () => {
  const property = fc.property(blocks, ({ ends, lower, upper, unit, isDense }) => {
    const total = begin();
    const wait = pushStep(0n, 0n);
    const meeting = kernel.pushMeeting(2n * profileOf(ends), 0n, 0n, 0, 0, 0);
    kernel.pushRound(meeting, 3n * profileOf(ends), wait, wait);
    kernel.meet(meeting, ...[lower, upper].map((own) => pushBlock(profileOf(ends), own, unit, isDense)), 2 ** 60, 0);
    const products = lower.flatMap((below, i) =>
      upper.map((above, j) => (makeOneCycle(below, above) ? (i + 1) * (j + 1) : 0)),
    );
    expect(readNumber(new Uint8Array(kernel.memory.buffer, total, 48))).toBe(
      BigInt(products.reduce((sum, own) => sum + own)) * unit ** 2n,
    );
  });
  fc.assert(property, SEEDED);
});

test("a block that is packed folded is read back with its mirror image", () => {
  const property = fc.property(blocks, ({ ends, lower, seed, unit, isDense }) => {
    begin();
    const twins = randomPairing(range(SLOTS - 1), seededRandom(seed));
    const imageOf = (slot) => twins[slot] ?? slot;
    const fold = kernel.allocate(40);
    new Uint8Array(kernel.memory.buffer, fold, 40).set([
      ...range(8).fill(255),
      ...range(32).map((slot) => 2 * imageOf(slot)),
    ]);
    const [own, image] = [profileOf(ends), profileOf(ends.map(imageOf))];
    fc.pre(own < image);
    const packed = kernel.sweepAndPack(pushBlock(own, lower, unit, isDense), 0, 0, 0);
    const parcel = kernel.pushParcel(packed, 0n, 1);
    const [start, end] = new Uint32Array(kernel.memory.buffer, parcel, 2);
    const mirrored = (mates) =>
      range(SLOTS).map((slot) => (mates[imageOf(slot)] === undefined ? undefined : imageOf(mates[imageOf(slot)])));
    for (const [profile, pairings] of [
      [own, lower],
      [image, lower.map(mirrored)],
    ]) {
      const table = kernel.allocate(64) + 64;
      kernel.unpack(parcel + start, parcel + end, fold, 0n, profile, VERTEX_SLOTS - profile, 0n, 0n, 1, 0, 1);
      expect(countsIn(table)).toEqual(new Map(pairings.map((mates, index) => [rank(mates), BigInt(index + 1) * unit])));
    }
  });
  fc.assert(property, SEEDED);
});
