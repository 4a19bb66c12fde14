// A pairing says which of k path ends belong together. It is held as its rank, in mixed radix:
// (mate of end 0, less one) * pairings(k - 2) + the rank of the pairing of the other ends.
// An edge edits a pairing in one of three ways. Each edit peels off the leading pair and becomes an
// edit of fewer ends, down to 12, where it is a lookup in a table that is built on first use.

import { TABLE_DIRECTORY, TABLES } from "./memory";

/** Ends a < b are joined and vanish, so that their mates become mates. */
export const TIE = 0;
/** A new path appears, whose ends take the places a < b. */
export const ADD = 1;
/** The end in place a moves to place b. */
export const MOVE = 2;

/** What tying a path to its own other end gives. */
export const LOOP: u64 = u64.MAX_VALUE;
export const TABLE_ENDS = 12;
/** LOOP in a lookup table: the first number that is no rank of 12 ends. */
export const TABLE_LOOP: u32 = 10395;

const PAIRINGS = memory.data(17 * 8, 8);
store<u64>(PAIRINGS, 1);
for (let k = 2; k <= 32; k += 2) store<u64>(PAIRINGS + k * 4, pairings(k - 2) * (k - 1));

let tablesEnd = TABLES;

export function pairings(ends: i32): u64 {
  return load<u64>(ends * 4, PAIRINGS);
}

export class Edit {
  @inline static hasTable(kind: i32, k: i32): bool {
    return k + (kind === ADD ? 2 : 0) <= TABLE_ENDS;
  }

  /** The address of a u16 for each rank of k ends: its rank after the edit. */
  @inline static table(kind: i32, k: i32, a: i32, b: i32): usize {
    const entry = usize((((kind * 8 + (k >> 1)) * 16 + a) * 16 + b) * 4);
    const table = load<usize>(entry, TABLE_DIRECTORY);
    return table ? table : buildTable(entry, kind, k, a, b);
  }

  /** The rank of a pairing of k ends after an edit, or LOOP. */
  static apply(kind: i32, k: i32, a: i32, b: i32, rank: u64): u64 {
    if (!Edit.hasTable(kind, k)) return peel(kind, k, a, b, rank);
    const edited = load<u16>(Edit.table(kind, k, a, b) + usize(rank) * 2);
    return edited === TABLE_LOOP ? LOOP : u64(edited);
  }
}

function buildTable(entry: usize, kind: i32, k: i32, a: i32, b: i32): usize {
  const table = tablesEnd;
  const size = u32(pairings(k));
  tablesEnd += size * 2;
  for (let rank: u32 = 0; rank < size; rank++) {
    store<u16>(table + rank * 2, min<u64>(peel(kind, k, a, b, rank), TABLE_LOOP));
  }
  store<usize>(entry, table, TABLE_DIRECTORY);
  return table;
}

/** The place of `end` among the ends that remain when end 0 and `gone` are left out. */
function inner(end: i32, gone: i32): i32 {
  return end - 1 - i32(gone < end);
}

/** The place that the `index`th remaining end has when end 0 and `gone` are put back. */
function outer(index: i32, gone: i32): i32 {
  return index + 1 + i32(index + 1 >= gone);
}

/** The place of `end` after another end has moved from a to b. */
function shifted(end: i32, a: i32, b: i32): i32 {
  const closedUp = end - i32(a < end);
  return closedUp + i32(b <= closedUp);
}

function compose(k: i32, mate: i32, rest: u64): u64 {
  return u64(mate - 1) * pairings(k - 2) + rest;
}

function peel(kind: i32, k: i32, a: i32, b: i32, rank: u64): u64 {
  if (kind === ADD && a === 0) return compose(k + 2, b, rank);
  if (kind === MOVE && a === b) return rank;
  const digit = rank / pairings(k - 2);
  const rest = rank - digit * pairings(k - 2);
  const mate = i32(digit) + 1;
  if (kind === TIE) return tie(k, a, b, mate, rest);
  if (kind === ADD) return add(k, a, b, mate, rest);
  if (a === 0) return moveFromFront(k, b, mate, rest);
  return b === 0 ? moveToFront(k, a, mate, rest) : move(k, a, b, mate, rest);
}

function tie(k: i32, a: i32, b: i32, mate: i32, rest: u64): u64 {
  if (a === 0) return mate === b ? LOOP : Edit.apply(MOVE, k - 2, inner(b, mate), inner(mate, b), rest);
  if (mate === a || mate === b) return Edit.apply(MOVE, k - 2, inner(a + b - mate, mate), 0, rest);
  const tied = Edit.apply(TIE, k - 2, inner(a, mate), inner(b, mate), rest);
  return tied === LOOP ? LOOP : compose(k - 2, mate - i32(a < mate) - i32(b < mate), tied);
}

function add(k: i32, a: i32, b: i32, mate: i32, rest: u64): u64 {
  const pastA = mate + i32(a <= mate);
  const pastBoth = pastA + i32(b <= pastA);
  return compose(k + 2, pastBoth, Edit.apply(ADD, k - 2, inner(a, pastBoth), inner(b, pastBoth), rest));
}

function move(k: i32, a: i32, b: i32, mate: i32, rest: u64): u64 {
  if (mate === a) return compose(k, b, rest);
  const moved = shifted(mate, a, b);
  return compose(k, moved, Edit.apply(MOVE, k - 2, inner(a, mate), inner(b, moved), rest));
}

// End 1 takes the lead, and the old leading pair is added to what remains.
function moveFromFront(k: i32, b: i32, mate: i32, rest: u64): u64 {
  if (mate === 1) return compose(k, b, rest);
  const digit = rest / pairings(k - 4);
  const leadersMate = shifted(outer(i32(digit) + 1, mate), 0, b);
  const one = inner(b, leadersMate);
  const other = inner(shifted(mate, 0, b), leadersMate);
  const others = Edit.apply(ADD, k - 4, min(one, other), max(one, other), rest - digit * pairings(k - 4));
  return compose(k, leadersMate, others);
}

// End a takes the lead, and the old leading pair leads what remains.
function moveToFront(k: i32, a: i32, mate: i32, rest: u64): u64 {
  if (mate === a) return rest;
  const led = Edit.apply(MOVE, k - 2, inner(a, mate), 0, rest);
  const digit = led / pairings(k - 4);
  const oldMate = shifted(mate, a, 0);
  const place = i32(digit) + 2;
  const leadersMate = place + i32(place >= oldMate);
  return compose(k, leadersMate, compose(k - 2, inner(oldMate, leadersMate), led - digit * pairings(k - 4)));
}
