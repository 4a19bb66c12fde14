// The kernel's memory: tables at constant addresses, then a stack that holds everything else.
//
//   | static data | BY_RANK | TABLE_DIRECTORY | CYCLES | PREIMAGES | BRANCHES | TABLES | the stack ...

/** Lookup tables are for pairings of up to this many ends, and arrays by rank for two more. */
export const TABLE_ENDS = 12;
export const ARRAY_ENDS = 14;
/** Forks are for pairings whose ranks fit one word. */
export const FORK_ENDS = 20;
const ARRAY_RANKS: usize = 13 * 11 * 9 * 7 * 5 * 3;
const ARRAY_BYTES: usize = (4 * (ARRAY_RANKS + 1) + 63) & ~63;

/** One word a rank, for merge-sparse.ts. */
export const BY_RANK: usize = 1 << 16;
/** The address of each lookup table that has been built: by kind of edit, pairs of ends, and two places. */
export const TABLE_DIRECTORY: usize = BY_RANK + ARRAY_BYTES;
/** For closings.ts and preimages.ts. */
export const CYCLES: usize = TABLE_DIRECTORY + 3 * (FORK_ENDS / 2 + 1) * FORK_ENDS * FORK_ENDS * 4;
export const PREIMAGES: usize = CYCLES + (1 << 18);
/** A deep fork with its levels multiplied out has a branch for each run of ranks that share a table. 18 ends have so many. */
export const MOST_BRANCHES: u32 = 17 * 15 * 13;
export const BRANCHES: usize = PREIMAGES + (1 << 18);
export const TABLES: usize = BRANCHES + MOST_BRANCHES * 8;

/** Room for every edit's table, a u16 a rank, and for every fork, eight bytes an end. */
function tableBytes(): usize {
  let bytes: usize = 0;
  for (let k: usize = 0, ranks: usize = 1; k <= usize(TABLE_ENDS); ranks *= k + 1, k += 2) {
    const ties = (k * (k - 1)) / 2 + 1;
    const adds = k < usize(TABLE_ENDS) ? ((k + 2) * (k + 1)) / 2 : 0;
    bytes += (ties + adds + k * k + 1) * ranks * 2;
  }
  for (let k = TABLE_ENDS + 2; k <= FORK_ENDS; k += 2) bytes += 2 * k * k * (k + 1) * 8;
  return bytes;
}

export const STACK: usize = (TABLES + tableBytes() + 63) & ~63;

/** Loops that work in whole registers, fetch ahead, or follow a lookup table past its end, may go this far past the top. */
const OVERRUN: u64 = 1 << 18;

let top: usize = STACK;
let committed: u64 = 0;
let limit: u64 = 0;
let exhausted = false;
let allocationsUntilFailure = 0;

/** Empties the stack, and bounds the whole memory to `bytes`. */
export function reset(bytes: f64): void {
  limit = u64(bytes);
  committed = 0;
  exhausted = false;
  top = STACK;
  commit(STACK);
}

/** Tells the host that the last trap was for want of memory. */
export function isExhausted(): bool {
  return exhausted;
}

/** Makes the checked build run out of memory at the given allocation, so that tests can trap everywhere. 0 is never. */
export function failAllocation(countdown: i32): void {
  allocationsUntilFailure = countdown;
}

export function runOut(): void {
  exhausted = true;
  unreachable();
}

/** Each growth may set off the host's garbage collector, so they are few. */
function commit(end: u64): void {
  committed = min(limit, end + (end >> 2) + (1 << 20));
  const missing = i32((committed + OVERRUN + 0xffff) >> 16) - memory.size();
  if (end > limit || (missing > 0 && memory.grow(missing) < 0)) runOut();
}

export class Stack {
  /** Makes `bytes` above the top usable without taking them. Sizes are 64 bits wide so that none wraps. */
  @inline static room(bytes: u64): usize {
    if (!ASC_NO_ASSERT && allocationsUntilFailure && !--allocationsUntilFailure) runOut();
    if (u64(top) + bytes > committed) commit(u64(top) + bytes);
    return top;
  }

  @inline static push(bytes: u64): usize {
    const start = Stack.room(bytes);
    top = (start + usize(bytes) + 7) & ~7;
    return start;
  }

  @inline static get left(): u64 {
    return limit - top;
  }

  @inline static get top(): usize {
    return top;
  }

  @inline static set top(address: usize) {
    top = address;
  }
}

/** How far past their end `clear` and `copyRoughly` may write. */
export const SPILL: u32 = 64;

/** Zeroes in whole registers. `memory.fill` calls out of WebAssembly, which small ranges cannot repay. */
export function clear(start: usize, bytes: usize): void {
  const zero = i64x2.splat(0);
  for (let at = start; at < start + bytes; at += 64) {
    v128.store(at, zero);
    v128.store(at, zero, 16);
    v128.store(at, zero, 32);
    v128.store(at, zero, 48);
  }
}

/** Copies in whole registers. `to` may overlap `from` only if it is 16 or more below. */
export function copyRoughly(to: usize, from: usize, bytes: usize): void {
  for (const end = to + bytes; to < end; to += 64, from += 64) {
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
    v128.store(to, v128.load(from, 32), 32);
    v128.store(to, v128.load(from, 48), 48);
  }
}

export function allocate(bytes: f64): usize {
  return Stack.push(u64(bytes));
}

export function popTo(address: usize): void {
  top = address;
}

export function stackTop(): usize {
  return top;
}

/** How much of its memory a new instance takes to be zero. The rest is written before it is read. */
export function zeroedBytes(): usize {
  return TABLES;
}
