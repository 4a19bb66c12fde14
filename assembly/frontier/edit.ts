// What a step did to a block's pairings, told from its ends before and after.

import { placeOf } from "./block";
import { SHORTCUTS, TABLE_ENDS } from "./memory";
import { ADD, Edit, Fork, LOOP, MOVE, TABLE_LOOP, TIE } from "./pairing";

/** The edit that `Change.find` last found. */
let kind = MOVE;
let ends = 0;
let placeA = 0;
let placeB = 0;
let table: usize = 0;
let fork: usize = 0;
let isIdentity = false;

export class Change {
  static find(before: u64, after: u64): void {
    const gone = before & ~after;
    const come = after & ~before;
    const both = gone | come;
    ends = i32(popcnt(before));
    if (gone && come) {
      kind = MOVE;
      placeA = placeOf(gone, before);
      placeB = placeOf(come, after);
    } else if (both && after) {
      kind = gone ? TIE : ADD;
      placeA = placeOf(both & -both, before | after);
      placeB = placeOf(both & (both - 1), before | after);
    } else {
      // Tying the last two ends finishes a cycle, and keeps the one rank that there is.
      kind = MOVE;
      placeA = placeB = 0;
    }
    isIdentity = kind === MOVE && placeA === placeB;
    if (isIdentity) placeA = placeB = 0;
    table = Edit.hasTable(kind, ends) ? Edit.table(kind, ends, placeA, placeB) : 0;
    fork = Fork.exists(kind, ends, placeA, placeB) ? Fork.of(kind, ends, placeA, placeB) : 0;
  }

  /** A rank after the edit that was found, or LOOP. */
  @inline static apply(rank: u64): u64 {
    if (isIdentity) return rank;
    if (!(table | fork)) return Edit.apply(kind, ends, placeA, placeB, rank);
    const edited = table ? u32(load<u16>(table + u32(rank) * 2)) : Fork.apply(fork, u32(rank));
    return kind === TIE && edited === TABLE_LOOP ? LOOP : u64(edited);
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
      store<usize>(shortcut, table, SHORTCUTS);
    }
    return load<usize>(shortcut, SHORTCUTS);
  }
}
