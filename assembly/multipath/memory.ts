// The kernel's memory: arrays by vertex at constant addresses, and then what grows with the graph.
//
//   | arrays by vertex | edges | arcs | exchange | the stack of frames | the memo ...
//
// A vertex is named by twice its place in the order, which is its offset in an array of u16s.

/** A little over 64 KB, so that one vertex's entries fall in different sets of the cache. */
const ARRAY: usize = (1 << 16) + 1088;

/** The position, and the same at the root. */
export const MATES: usize = 1 << 16;
export const SPARES: usize = MATES + ARRAY;
export const ROOT_MATES: usize = SPARES + ARRAY;
export const ROOT_SPARES: usize = ROOT_MATES + ARRAY;
/** The last vertex in the order among a vertex and its neighbours. */
export const FARTHEST: usize = ROOT_SPARES + ARRAY;
/** The host's number of each vertex, and the other way round. */
export const ORDER: usize = FARTHEST + ARRAY;
export const PLACES: usize = ORDER + ARRAY;
/** Two u32s a vertex: where its arcs start, and where they end. */
export const ARC_BOUNDS: usize = PLACES + ARRAY;
/** A u32 for each number of edges left: the edge that was taken then. */
export const TAKEN: usize = ARC_BOUNDS + 4 * ARRAY;
/** Room for four u16s a vertex, for whoever needs it. */
export const SCRATCH: usize = TAKEN + 2 * ARRAY;
export const GROWING: usize = SCRATCH + 4 * ARRAY;

/** False if the memory cannot grow. Pages cost nothing until they are written. */
export function reachTo(end: usize): bool {
  const missing = i32((u64(end) + 0xffff) >> 16) - memory.size();
  return missing <= 0 || memory.grow(missing) >= 0;
}

/** Copies a multiple of 32 bytes. */
export function copyBlocks(to: usize, from: usize, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 32) {
    v128.store(to + offset, v128.load(from + offset));
    v128.store(to + offset, v128.load(from + offset, 16), 16);
  }
}
