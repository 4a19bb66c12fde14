// One edit, applied to a whole block's pairings, by the quickest means that its ends allow.

import { Block, placeOf } from "./block";
import { BRANCHES, MOST_BRANCHES } from "./memory";
import { ADD, Edit, Fork, LOOP, MOVE, NO_FORK, pairings, TABLE_LOOP, TIE } from "./pairing";

export let hasShortcuts = true;

/** Turns off dense blocks, deep forks, arrays by rank and contraction, so that they can be checked against the plainest route. */
export function allowShortcuts(allowed: bool): void {
  hasShortcuts = allowed;
}

export class Change {
  /** The edit that was last chosen. */
  static kind: i32 = MOVE;
  static ends: i32 = 0;
  static a: i32 = 0;
  static b: i32 = 0;
  /** Its lookup table and its fork, or 0, once `ready` has been called. */
  static table: usize = 0;
  static fork: usize = 0;

  @inline static choose(kind: i32, k: i32, a: i32, b: i32): void {
    Change.kind = kind;
    Change.ends = k;
    Change.a = a;
    Change.b = b;
  }

  /** Chooses what a step did to a block, told from its ends before and after. It has no branch, since one could not be predicted. */
  @inline static find(before: u64, after: u64): void {
    const gone = before & ~after;
    const come = after & ~before;
    const first = select(gone & -gone, come & -come, gone !== 0);
    // Tying the last two ends finishes a cycle, and keeps the one rank that there is.
    const isTie = (i32(come === 0) & i32(gone !== 0) & i32(after !== 0)) !== 0;
    const isAdd = (i32(gone === 0) & i32(come !== 0)) !== 0;
    const a = placeOf(first, select(after, before, isAdd));
    const b = placeOf((gone | come) ^ first, select(before, after, isTie));
    Change.choose(select(TIE, select(ADD, MOVE, isAdd), isTie), i32(popcnt(before)), a, b);
  }

  @inline static get hasTable(): bool {
    return Edit.hasTable(Change.kind, Change.ends);
  }

  /** The lookup table of an edit that has one. */
  @inline static get tableOnly(): usize {
    const mask = -i32(Change.a !== Change.b);
    return Edit.table(Change.kind, Change.ends, Change.a & mask, Change.b & mask);
  }

  static ready(): void {
    const kind = Change.kind;
    const k = Change.ends;
    const a = select(0, Change.a, Change.a === Change.b);
    const b = select(0, Change.b, Change.a === Change.b);
    Change.choose(kind, k, a, b);
    Change.table = Edit.hasTable(kind, k) ? Edit.table(kind, k, a, b) : 0;
    Change.fork =
      Fork.exists(kind, k, a, b) && (hasShortcuts || Fork.depth(kind, k) === 1) ? Fork.of(kind, k, a, b) : 0;
  }

  /** A rank after the chosen edit, or LOOP. */
  @inline static apply(rank: u64): u64 {
    if (!Change.table) return Change.applyWide(rank);
    const edited = u32(load<u16>(Change.table + u32(rank) * 2));
    return edited === TABLE_LOOP ? LOOP : u64(edited);
  }

  static applyWide(rank: u64): u64 {
    const depth = Fork.depth(Change.kind, Change.ends);
    const edited = Change.fork ? Fork.applyDeep(Change.fork, depth, Change.ends, u32(rank)) : NO_FORK;
    return edited === NO_FORK ? Edit.apply(Change.kind, Change.ends, Change.a, Change.b, rank) : u64(i32(edited));
  }
}

/** Lists the branches of a fork, or of none, whose ranks start at `first`. Returns the end of the list. */
function flatten(fork: usize, depth: i32, k: i32, first: u32, base: u32, out: usize): usize {
  for (let digit: u32 = 0; digit < u32(k - 1); digit++) {
    const rest = fork ? load<usize>(fork + digit * 8, 8) : 0;
    const added = fork ? base + load<u32>(fork + digit * 8, 12) : NO_FORK;
    if (depth > 1) {
      out = flatten(rest, depth - 1, k - 2, first + digit * u32(pairings(k - 2)), added, out);
    } else {
      store<usize>(out, rest - first * 2);
      store<u32>(out, added, 4);
      out += 8;
    }
  }
  return out;
}

const RECIPROCAL = memory.data(8, 8);

/** As `listEdited`, for a deep fork and a block with enough states to repay flattening it. False for any other. */
function listByBranches(block: Block, out: usize, loop: u32): bool {
  const k = Change.ends;
  const depth = Fork.depth(Change.kind, k);
  const run = pairings(k - 2 * depth);
  if (pairings(k) > run * min(MOST_BRANCHES, block.size >> 1)) return false;
  flatten(Change.fork, depth, k, 0, 0, BRANCHES);
  // V8 would move the division into the loop, unless its result were stored.
  store<u64>(RECIPROCAL, (u64(1) << 44) / run + 1);
  for (let at = block.ranks, end = out + block.size * 4; out < end; at += 4, out += 4) {
    const rank = load<u32>(at);
    const branch = usize((u64(rank) * load<u64>(RECIPROCAL)) >> 44) * 8;
    let edited = load<u32>(branch, BRANCHES + 4);
    if (edited === NO_FORK) {
      edited = u32(Edit.apply(Change.kind, k, Change.a, Change.b, rank));
    } else {
      const found = u32(load<u16>(load<usize>(branch, BRANCHES) + rank * 2));
      edited = (edited + found) | -u32(found === TABLE_LOOP);
    }
    store<u32>(out, min(edited, loop));
  }
  return true;
}

/** Writes the ranks of a sparse block after the chosen edit, as u32s, with `loop` for a loop. `out` may be its own ranks. */
export function listEdited(block: Block, out: usize, loop: u32): void {
  Change.ready();
  const table = Change.table;
  const fork = Change.fork;
  const isShallow = fork !== 0 && Fork.depth(Change.kind, Change.ends) === 1;
  let at = block.ranks;
  const end = out + block.size * 4;
  if (table) {
    for (; out < end; at += 4, out += 4) store<u32>(out, min<u32>(load<u16>(table + load<u32>(at) * 2), loop));
  } else if (isShallow && Change.kind === TIE) {
    for (; out < end; at += 4, out += 4) store<u32>(out, min(Fork.apply(fork, load<u32>(at)), loop));
  } else if (isShallow) {
    for (; out < end; at += 4, out += 4) store<u32>(out, Fork.applyLoopless(fork, load<u32>(at)));
  } else if (!fork || !listByBranches(block, out, loop)) {
    for (let index: u32 = 0; out < end; index++, out += 4)
      store<u32>(out, min<u64>(Change.apply(block.rankAt(index)), loop));
  }
}
