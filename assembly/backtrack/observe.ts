// What the checked build adds to a search: tallies, random probes and listing.
// The shipped build is compiled without any of it.

import { lowest, withoutFirst } from "./bitboard";

export const OBSERVED = !ASC_NO_ASSERT;

/** Nodes by the number of squares left, 64 f64s. */
export const NODES_BY_REST = memory.data(64 * 8, 8);
/** Cuts by rule, in the order of the rules' bits, 32 f64s. */
export const CUTS = memory.data(32 * 8, 8);
/** Listed tours, 64 bytes each: the square that has i squares after it is at byte i. */
export const TOURS = memory.data(257 * 64, 16);
const CAPACITY = 256;

let listed = -1;
let probing = false;
let random: u64 = 0;
/** How many nodes of the whole tree the current one stands for. */
let weight: f64 = 1;

/** Makes the next search follow one random branch, for Knuth's estimate; or, with seed 0, all of them again. */
export function startProbe(seed: u32): void {
  probing = seed !== 0;
  random = u64(seed) * 0x9e3779b97f4a7c15;
  weight = 1;
}

export function setListing(on: bool): void {
  listed = on ? 0 : -1;
}

export function listedCount(): i32 {
  return listed;
}

function add(address: usize, amount: f64): void {
  store<f64>(address, load<f64>(address) + amount);
}

export function observeNode(at: u32, unvisited: u64): void {
  const rest = usize(popcnt(unvisited));
  add(NODES_BY_REST + rest * 8, weight);
  if (listed >= 0) store<u8>(TOURS + listed * 64 + rest, at);
}

export function observeCut(rule: u32, branches: u64): void {
  add(CUTS + ctz(rule) * 8, weight * f64(branches));
}

/** Returns false when there is no room for another tour. */
export function observeTour(): bool {
  if (listed < 0) return true;
  memory.copy(TOURS + (listed + 1) * 64, TOURS + listed * 64, 64);
  return ++listed < CAPACITY;
}

/** The branches to follow. */
export function observeBranches(options: u64): u64 {
  if (!probing) return options;
  random = (random ^ (random >> 29)) * 0xbf58476d1ce4e5b9 + 1;
  const count = popcnt(options);
  weight *= f64(count);
  for (let skip = (random >> 33) % count; skip; skip--) options = withoutFirst(options);
  return lowest(options);
}
