// One edit, applied to a whole block's pairings, by the quickest means that its ends allow.

import { placeOf } from "./block";
import { SHORTCUTS, TABLE_ENDS } from "./memory";
import { ADD, Edit, Fork, LOOP, MOVE, Run, TABLE_LOOP, TIE } from "./pairing";

export let hasShortcuts = true;

/** Turns runs and the arrays by rank off, so that they can be checked against recursion and a hash table. */
export function allowShortcuts(allowed: bool): void {
  hasShortcuts = allowed;
}

/** The edit that was last chosen. */
let kind = MOVE;
let ends = 0;
let placeA = 0;
let placeB = 0;

export class Change {
  /** The chosen edit's lookup table and its fork, or 0. */
  static table: usize = 0;
  static fork: usize = 0;

  static choose(editKind: i32, k: i32, a: i32, b: i32): void {
    kind = editKind;
    ends = k;
    placeA = a;
    placeB = b;
    Change.table = Edit.hasTable(kind, k) ? Edit.table(kind, k, a, b) : 0;
    Change.fork = Fork.exists(kind, k, a, b) ? Fork.of(kind, k, a, b) : 0;
    Run.forget();
  }

  /** Chooses what a step did to a block, told from its ends before and after. */
  static find(before: u64, after: u64): void {
    const gone = before & ~after;
    const come = after & ~before;
    const both = gone | come;
    const k = i32(popcnt(before));
    if (gone && come && placeOf(gone, before) !== placeOf(come, after)) {
      Change.choose(MOVE, k, placeOf(gone, before), placeOf(come, after));
    } else if (both && after && !(gone && come)) {
      const all = before | after;
      Change.choose(gone ? TIE : ADD, k, placeOf(both & -both, all), placeOf(both & (both - 1), all));
    } else {
      // No change. Tying the last two ends finishes a cycle, and keeps the one rank that there is.
      Change.choose(MOVE, k, 0, 0);
    }
  }

  /** A rank after the chosen edit, or LOOP. */
  @inline static apply(rank: u64): u64 {
    const table = Change.table;
    if (table | Change.fork) {
      const edited = table ? u32(load<u16>(table + u32(rank) * 2)) : Fork.apply(Change.fork, u32(rank));
      return kind === TIE && edited === TABLE_LOOP ? LOOP : u64(edited);
    }
    if (!Run.holds(rank)) {
      if (!hasShortcuts) return Edit.apply(kind, ends, placeA, placeB, rank);
      Run.find(kind, ends, placeA, placeB, rank);
    }
    return Run.apply(rank);
  }

  /** The edit's lookup table, or 0 if it has none. */
  @inline static tableFor(before: u64, after: u64): usize {
    const all = before | after;
    if (i32(popcnt(all)) > TABLE_ENDS + 1) return 0;
    const changed = before ^ after;
    const low = changed & -changed;
    const high = changed ^ low;
    const going = i32((before & low) !== 0) * 2 + i32((before & high) !== 0);
    const shortcut = usize((((i32(popcnt(all)) * 4 + going) * 16 + placeOf(low, all)) * 16 + placeOf(high, all)) * 4);
    if (!load<usize>(shortcut, SHORTCUTS)) {
      Change.find(before, after);
      store<usize>(shortcut, Change.table, SHORTCUTS);
    }
    return load<usize>(shortcut, SHORTCUTS);
  }
}
