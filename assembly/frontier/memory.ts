// The kernel's memory: fixed tables at constant addresses, then a stack that holds everything else.

const KIB: usize = 1024;

/** One sum a pairing of up to 14 ends. All zero between uses. */
export const SUMS: usize = 64 * KIB;
/** The address of each lookup table that has been built. */
export const TABLE_DIRECTORY: usize = SUMS + 576 * KIB;
export const TABLES: usize = TABLE_DIRECTORY + 32 * KIB;
export const JOIN_TABLES: usize = TABLES + 4900 * KIB;
const STACK: usize = JOIN_TABLES + 256 * KIB;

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

function runOut(): void {
  exhausted = true;
  unreachable();
}

function commit(end: u64): void {
  committed = min(limit, end + (1 << 20));
  const missing = i32((committed + 0xffff) >> 16) - memory.size();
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

  @inline static get top(): usize {
    return top;
  }

  @inline static set top(address: usize) {
    top = address;
  }
}

/** Zeroes a multiple of 16 bytes. `memory.fill` calls out of WebAssembly, which small ranges cannot repay. */
export function clear(start: usize, bytes: usize): void {
  for (let at = start; at < start + bytes; at += 16) v128.store(at, i64x2.splat(0));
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
