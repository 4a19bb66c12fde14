// The merge for blocks of weighed entries. A choice has an effect on their tags, to which its source's marks point.

import { Block, vertexSlots } from "../block";
import { Change, hasShortcuts, listEdited } from "../edit";
import { copyRoughly, Stack } from "../memory";
import { LOOP } from "../pairing";
import { Source } from "../transition";
import { ENTRY, Gathering } from "./entries";

/** What a choice does at one vertex that may have a label. A u64 to add to the tag follows for each label. */
@unmanaged
class Relabelling {
  /** The low bit of the vertex's slot. */
  slot: u64;
  /** What is added to the tag if the vertex is no path end. */
  bare: u64;
  /** Where the label is in a tag. */
  shift: u32;
  mask: u32;
}

const RELABELLING: usize = offsetof<Relabelling>();
/** Those of the current effect whose vertices are path ends. */
const ACTIVE = memory.data(32 * 4, 4);

/** The host writes one as what it adds to every tag, a u64; how many relabellings follow, another; and those. */
export class Effect {
  static added: u64 = 0;
  static activeEnd: usize = 0;

  static choose(address: usize, ends: u64): void {
    let added = address ? load<u64>(address) : 0;
    let active = ACTIVE;
    for (let left = address ? load<u32>(address, 8) : 0, at = address + 16; left; left--) {
      const own = changetype<Relabelling>(at);
      const isEnd = (own.slot & ends) !== 0;
      added += select<u64>(0, own.bare, isEnd);
      store<usize>(active, at);
      active += u32(isEnd) * 4;
      at += RELABELLING + (own.mask + 1) * 8;
    }
    Effect.added = added;
    Effect.activeEnd = active;
  }

  @inline static apply(tag: u64): u64 {
    let next = tag + Effect.added;
    for (let at = ACTIVE; at < Effect.activeEnd; at += 4) {
      const own = load<Relabelling>(at);
      next += load<u64>(changetype<usize>(own) + (u32(tag >> own.shift) & own.mask) * 8, RELABELLING);
    }
    return next;
  }
}

/** With one source, and no two of its entries made alike, they keep their places. */
function copyShifted(from: Block, profile: u64, k: i32): void {
  const copy = Block.at(Stack.room(from.bytes));
  const added = Effect.added;
  copyRoughly(changetype<usize>(copy), changetype<usize>(from), from.bytes);
  Change.find(from.ends, profile & vertexSlots);
  if (Change.a !== Change.b) listEdited(copy, copy.ranks, u32.MAX_VALUE);
  for (let at = copy.counts, end = at + copy.size * ENTRY; added && at < end; at += ENTRY)
    store<u64>(at, load<u64>(at) + added);
  copy.profile = profile;
  copy.endCount = u8(k);
  Stack.top = copy.next;
}

/** Ranks of more ends may not fit one word after an edit. */
const MOST_COPIED_ENDS = 18;

/** Returns how many entries came in. */
export function mergeWeighted(target: Source, k: i32): u32 {
  const first = target.block;
  if (hasShortcuts && !target.next && i32(first.endCount) <= k && k <= MOST_COPIED_ENDS) {
    Effect.choose(target.marks, first.ends);
    if (Effect.activeEnd === ACTIVE) {
      copyShifted(first, target.profile, k);
      return first.size;
    }
  }
  let incoming: u32 = 0;
  for (let source = target; source; source = source.next) incoming += source.block.size;
  Gathering.open(target.profile, k, incoming);
  for (let source = target; source; source = source.next) {
    const from = source.block;
    Effect.choose(source.marks, from.ends);
    Change.find(from.ends, target.profile & vertexSlots);
    Change.ready();
    for (let index: u32 = 0, size = from.size, entry = from.counts; index < size; index++, entry += ENTRY) {
      const rank = Change.apply(from.rankAt(index));
      if (rank !== LOOP) Gathering.add(rank, Effect.apply(load<u64>(entry)), load<u32>(entry, 8));
    }
  }
  Gathering.close();
  return incoming;
}
