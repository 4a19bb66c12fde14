// Remembers the count of each (unvisited set, position), in a direct-mapped table with full keys.
// The host names everything else that a count depends on, the graph and the permitted ends, by an epoch.

const ENTRY: usize = 16;

let table: usize = 0;
let shift: u64 = 0;
let epochTag: u32 = 0;

/** Empties the table and gives it 2^bits entries. */
export function resizeMemo(bits: u32): void {
  if (!table) table = usize(memory.size()) << 16;
  const bytes = ENTRY << bits;
  const held = (usize(memory.size()) << 16) - table;
  memory.fill(table, 0, min(held, bytes));
  if (bytes > held && memory.grow(i32((bytes - held + 0xffff) >> 16)) < 0) unreachable();
  shift = 64 - bits;
}

/** Epochs run from 1 to 2^26 - 1. */
export function setEpoch(epoch: u32): void {
  epochTag = epoch << 6;
}

export class Memo {
  @inline static entryFor(at: u32, unvisited: u64): usize {
    return table + usize(((unvisited + (u64(at) << 58) + at) * 0x9e3779b97f4a7c15) >> shift) * ENTRY;
  }

  @inline static holds(entry: usize, at: u32, unvisited: u64): bool {
    return load<u64>(entry) === unvisited && load<u32>(entry, 8) === (epochTag | at);
  }

  @inline static count(entry: usize): u64 {
    return load<u32>(entry, 12);
  }

  @inline static keep(entry: usize, at: u32, unvisited: u64, count: u64): void {
    if (count >> 32) return;
    store<u64>(entry, unvisited);
    store<u32>(entry, epochTag | at, 8);
    store<u32>(entry, u32(count), 12);
  }
}
