// One edit, applied to a whole block's pairings, by the quickest means that its ends allow.

import { Block, placeOf } from "./block";
import { ADD, Edit, Fork, LOOP, MOVE, Run, TABLE_LOOP, TIE } from "./pairing";

export let hasShortcuts = true;

/** Turns off dense blocks, runs, arrays by rank and contraction, so that they can be checked against the plainest route. */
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
    Change.fork = Fork.exists(kind, k, a, b) ? Fork.of(kind, k, a, b) : 0;
    Run.forget();
  }

  /** A rank after the chosen edit, or LOOP. */
  @inline static apply(rank: u64): u64 {
    const table = Change.table;
    if (table | Change.fork) {
      const edited = table ? u32(load<u16>(table + u32(rank) * 2)) : Fork.apply(Change.fork, u32(rank));
      return Change.kind === TIE && edited === TABLE_LOOP ? LOOP : u64(edited);
    }
    if (!Run.holds(rank)) {
      if (!hasShortcuts) return Edit.apply(Change.kind, Change.ends, Change.a, Change.b, rank);
      Run.find(Change.kind, Change.ends, Change.a, Change.b, rank);
    }
    return Run.apply(rank);
  }
}

/** Writes the ranks of a sparse block after the chosen edit, as u32s, with `loop` for a loop. `out` may be its own ranks. */
export function listEdited(block: Block, out: usize, loop: u32): void {
  Change.ready();
  const table = Change.table;
  const fork = Change.fork;
  let at = block.ranks;
  const end = out + block.size * 4;
  if (table) {
    for (; out < end; at += 4, out += 4) store<u32>(out, min<u32>(load<u16>(table + load<u32>(at) * 2), loop));
  } else if (fork && Change.kind === TIE) {
    for (; out < end; at += 4, out += 4) store<u32>(out, min(Fork.apply(fork, load<u32>(at)), loop));
  } else if (fork) {
    for (; out < end; at += 4, out += 4) store<u32>(out, Fork.applyLoopless(fork, load<u32>(at)));
  } else {
    for (let index: u32 = 0; out < end; index++, out += 4)
      store<u32>(out, min<u64>(Change.apply(block.rankAt(index)), loop));
  }
}
