// A pairing says which of k path ends belong together. It is held as its rank, in mixed radix:
// (mate of end 0, less one) * pairings(k - 2) + the rank of the pairing of the other ends.
// An edge edits a pairing in one of three ways. Each edit peels off the leading pair and becomes an
// edit of fewer ends, down to 12, where it is a lookup in a table that is built on first use.

import { FORK_ENDS, STACK, TABLE_DIRECTORY, TABLE_ENDS, TABLES } from "./memory";

/** Ends a < b are joined and vanish, so that their mates become mates. */
export const TIE = 0;
/** A new path appears, whose ends take the places a < b. */
export const ADD = 1;
/** The end in place a moves to place b. */
export const MOVE = 2;

/** What tying a path to its own other end gives. */
export const LOOP: u64 = u64.MAX_VALUE;
/** LOOP in a lookup table: the first number that is no rank of 12 ends. */
export const TABLE_LOOP: u32 = 10395;

/** No rank of 20 ends is as large. */
export const NO_FORK: u32 = 1 << 31;
/** A rank of 20 ends times its reciprocal fits 64 bits, and leaves the exact digit. */
const RECIPROCAL_BITS: u64 = 58;

const PAIRINGS = memory.data(17 * 8, 8);
store<u64>(PAIRINGS, 1);
for (let k = 2; k <= 32; k += 2) store<u64>(PAIRINGS + k * 4, pairings(k - 2) * (k - 1));

let tablesEnd = TABLES;

export function pairings(ends: i32): u64 {
  return load<u64>(ends * 4, PAIRINGS);
}

/** The mate of end 0, less one. */
export function leadingDigit(k: i32, rank: u64): u64 {
  const radix = pairings(k - 2);
  return (rank | radix) >> 32 ? rank / radix : u64(u32(rank) / u32(radix));
}

export class Edit {
  @inline static hasTable(kind: i32, k: i32): bool {
    return k + (kind === ADD ? 2 : 0) <= TABLE_ENDS;
  }

  /** The address of a u16 for each rank of k ends: its rank after the edit. */
  @inline static table(kind: i32, k: i32, a: i32, b: i32): usize {
    const entry = entryOf(kind, k, a, b);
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

/**
 * An edit of more ends than a table holds, where the leading pair picks an edit of two ends fewer and a number to add.
 *
 *   fork    | a reciprocal that divides out the leading digit: u64 | a branch for each digit |
 *   branch  | the table or fork of the other ends | the number to add: u32 |
 *
 * All its tables lie at one depth. Where the edit of the other ends has no fork of the depth that is left, the address is 0.
 */
export class Fork {
  /** How many forks come before a table. */
  @inline static depth(kind: i32, k: i32): i32 {
    return (k + (kind === ADD ? 2 : 0) - TABLE_ENDS) >> 1;
  }

  @inline static exists(kind: i32, k: i32, a: i32, b: i32): bool {
    const isInRange = u32(Fork.depth(kind, k) - 1) < u32(FORK_ENDS - TABLE_ENDS) >> 1;
    return isInRange && !changesLead(kind, a, b) && (kind === MOVE || a !== b);
  }

  @inline static of(kind: i32, k: i32, a: i32, b: i32): usize {
    const fork = load<usize>(entryOf(kind, k, a, b), TABLE_DIRECTORY);
    return fork ? fork : buildFork(kind, k, a, b);
  }

  @inline static digit(fork: usize, rank: u32): u32 {
    return u32((u64(rank) * load<u64>(fork)) >> RECIPROCAL_BITS);
  }

  /** For a fork of depth 1. It gives TABLE_LOOP for a loop. Only a TIE makes one, and its ranks stop short of that. */
  @inline static apply(fork: usize, rank: u32): u32 {
    const branch = fork + Fork.digit(fork, rank) * 8;
    const edited = u32(load<u16>(load<usize>(branch, 8) + rank * 2));
    return select(TABLE_LOOP, edited + load<u32>(branch, 12), edited === TABLE_LOOP);
  }

  /** For a fork of any depth, of k ends. It gives LOOP's low word for a loop, and NO_FORK where a branch has none. */
  @inline static applyDeep(fork: usize, depth: i32, k: i32, rank: u32): u32 {
    let base: u32 = 0;
    for (; depth > 1; depth--) {
      const digit = Fork.digit(fork, rank);
      k -= 2;
      rank -= digit * u32(pairings(k));
      base += load<u32>(fork + digit * 8, 12);
      fork = load<usize>(fork + digit * 8, 8);
      if (!fork) return NO_FORK;
    }
    const branch = fork + Fork.digit(fork, rank) * 8;
    const edited = u32(load<u16>(load<usize>(branch, 8) + rank * 2));
    return (base + edited + load<u32>(branch, 12)) | -u32(edited === TABLE_LOOP);
  }

  @inline static applyLoopless(fork: usize, rank: u32): u32 {
    const branch = fork + Fork.digit(fork, rank) * 8;
    return u32(load<u16>(load<usize>(branch, 8) + rank * 2)) + load<u32>(branch, 12);
  }
}

function reserveTables(end: usize): void {
  if (end > STACK) unreachable();
  tablesEnd = end;
}

function entryOf(kind: i32, k: i32, a: i32, b: i32): usize {
  return usize((((kind * (FORK_ENDS / 2 + 1) + (k >> 1)) * FORK_ENDS + a) * FORK_ENDS + b) * 4);
}

/** A table's address is less its digit's first rank, so that a whole rank finds its place. */
function buildFork(kind: i32, k: i32, a: i32, b: i32): usize {
  const fork = (tablesEnd + 7) & ~7;
  const radix = u32(pairings(k - 2));
  const depth = Fork.depth(kind, k);
  reserveTables(fork + k * 8);
  store<u64>(fork, (u64(1) << RECIPROCAL_BITS) / radix + 1);
  for (let mate = 1; mate < k; mate++) {
    store<u32>(fork + mate * 8, narrow(kind, k, a, b, mate), 4);
    let rest: usize = 0;
    if (depth === 1) rest = Edit.table(restKind, k - 2, restA, restB) - (mate - 1) * radix * 2;
    else if (Fork.depth(restKind, k - 2) === depth - 1 && Fork.exists(restKind, k - 2, restA, restB))
      rest = Fork.of(restKind, k - 2, restA, restB);
    store<usize>(fork + mate * 8, rest);
  }
  store<usize>(entryOf(kind, k, a, b), fork, TABLE_DIRECTORY);
  return fork;
}

function buildTable(entry: usize, kind: i32, k: i32, a: i32, b: i32): usize {
  const table = tablesEnd;
  const size = u32(pairings(k));
  reserveTables(table + size * 2);
  if (k > 2 && a !== b && !changesLead(kind, a, b)) {
    for (let mate = 1; mate < k; mate++) fillFromFewerEnds(table, kind, k, a, b, mate);
  } else {
    for (let rank: u32 = 0; rank < size; rank++)
      store<u16>(table + rank * 2, min<u64>(peel(kind, k, a, b, rank), TABLE_LOOP));
  }
  store<usize>(entry, table, TABLE_DIRECTORY);
  return table;
}

/** The ranks with one leading pair are a table of fewer ends, plus a number. */
function fillFromFewerEnds(table: usize, kind: i32, k: i32, a: i32, b: i32, mate: i32): void {
  const radix = u32(pairings(k - 2));
  const base = u32(narrow(kind, k, a, b, mate));
  const rests = Edit.table(restKind, k - 2, restA, restB);
  for (let rest: u32 = 0, out = table + (mate - 1) * radix * 2; rest < radix; rest++, out += 2)
    store<u16>(out, min(base + load<u16>(rests + rest * 2), TABLE_LOOP));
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
export function shifted(end: i32, a: i32, b: i32): i32 {
  const closedUp = end - i32(a < end);
  return closedUp + i32(b <= closedUp);
}

function compose(k: i32, mate: i32, rest: u64): u64 {
  return u64(mate - 1) * pairings(k - 2) + rest;
}

/** A move to or from the front changes which pair leads, and cannot be narrowed. */
export function changesLead(kind: i32, a: i32, b: i32): bool {
  return kind === MOVE && (a === 0) !== (b === 0);
}

function peel(kind: i32, k: i32, a: i32, b: i32, rank: u64): u64 {
  if (kind === ADD && a === 0) return compose(k + 2, b, rank);
  if (a === b) return kind === TIE ? LOOP : rank;
  const digit = leadingDigit(k, rank);
  const rest = rank - digit * pairings(k - 2);
  const mate = i32(digit) + 1;
  if (changesLead(kind, a, b)) return a === 0 ? moveFromFront(k, b, mate, rest) : moveToFront(k, a, mate, rest);
  const base = narrow(kind, k, a, b, mate);
  const edited = Edit.apply(restKind, k - 2, restA, restB, rest);
  return edited === LOOP ? LOOP : base + edited;
}

// The edit of the other ends that `narrow` found. Equal places mean no change for a MOVE, and a loop for a TIE.
export let restKind = MOVE;
export let restA = 0;
export let restB = 0;

function leave(kind: i32, a: i32, b: i32, base: u64): u64 {
  restKind = kind;
  restA = a;
  restB = b;
  return base;
}

/** Once the mate of end 0 is known, an edit is an edit of the other ends, plus the number returned. */
export function narrow(kind: i32, k: i32, a: i32, b: i32, mate: i32): u64 {
  if (kind === TIE) {
    if (a === 0) return mate === b ? leave(TIE, 0, 0, 0) : leave(MOVE, inner(b, mate), inner(mate, b), 0);
    if (mate === a || mate === b) return leave(MOVE, inner(a + b - mate, mate), 0, 0);
    return leave(TIE, inner(a, mate), inner(b, mate), compose(k - 2, mate - i32(a < mate) - i32(b < mate), 0));
  }
  if (kind === ADD) {
    if (a === 0) return leave(MOVE, 0, 0, compose(k + 2, b, compose(k, mate, 0)));
    const pastA = mate + i32(a <= mate);
    const pastBoth = pastA + i32(b <= pastA);
    return leave(ADD, inner(a, pastBoth), inner(b, pastBoth), compose(k + 2, pastBoth, 0));
  }
  if (a === b || mate === a) return leave(MOVE, 0, 0, compose(k, a === b ? mate : b, 0));
  const moved = shifted(mate, a, b);
  return leave(MOVE, inner(a, mate), inner(b, moved), compose(k, moved, 0));
}

// End 1 takes the lead, and the old leading pair is added to what remains.
function moveFromFront(k: i32, b: i32, mate: i32, rest: u64): u64 {
  if (mate === 1) return compose(k, b, rest);
  const digit = leadingDigit(k - 2, rest);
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
  const digit = leadingDigit(k - 2, led);
  const oldMate = shifted(mate, a, 0);
  const place = i32(digit) + 2;
  const leadersMate = place + i32(place >= oldMate);
  return compose(k, leadersMate, compose(k - 2, inner(oldMate, leadersMate), led - digit * pairings(k - 4)));
}
