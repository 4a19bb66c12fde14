// Makes a sparse block of a dense one.

import { Block, HEADER } from "./block";
import { isZero } from "./counts";
import { copyRoughly, SPILL, Stack } from "./memory";

/** For each set of a register's four words, a swizzle that brings them to its start. */
const COMPACTIONS = memory.data(16 * 16, 16);
for (let set: u32 = 0; set < 16; set++) {
  for (let byte: u32 = 0, out = COMPACTIONS + set * 16; byte < 16; byte++)
    if ((set >> (byte >> 2)) & 1) store<u8>(out++, byte);
}

/** Lists the ranks of the words that are not zero, and then those words. Each list may run three words over. */
function compactWords(words: usize, ranks: usize, counts: usize, size: u32): void {
  const zero = i32x4.splat(0);
  const bytes = size * 4;
  let four = i32x4(0, 1, 2, 3);
  for (let at = words, done: usize = 0; done < bytes; at += 16, four = i32x4.add(four, i32x4.splat(4))) {
    const own = v128.load(at);
    const set = i32x4.bitmask(i32x4.eq(own, zero)) ^ 15;
    const compaction = v128.load(set * 16, COMPACTIONS);
    v128.store(ranks + done, i8x16.swizzle(four, compaction));
    v128.store(counts + done + 16, i8x16.swizzle(own, compaction));
    done += popcnt(set) * 4;
  }
  copyRoughly(counts, counts + 16, bytes);
}

export function pushSparse(block: Block): Block {
  const countBytes = block.countBytes;
  const size = block.size;
  const sparse = Block.at(Stack.room(HEADER + u64(size) * (4 + countBytes) + 2 * SPILL));
  sparse.open(block.profile, block.endCount, 4, block.digits);
  sparse.size = size;
  sparse.most = block.most;
  const ranks = sparse.ranks;
  const counts = sparse.counts;
  if (countBytes === 4) {
    compactWords(block.ranks, ranks, counts, size);
  } else {
    for (let rank: u32 = 0, index: u32 = 0; index < size; rank++) {
      store<u32>(ranks + index * 4, rank);
      index += u32(!isZero(block.ranks + rank * countBytes, countBytes));
    }
    for (let column: usize = 0; column < countBytes; column += 16) {
      for (let index: u32 = 0; index < size; index++)
        v128.store(
          counts + index * countBytes + column,
          v128.load(block.ranks + load<u32>(ranks + index * 4) * countBytes + column),
        );
    }
  }
  Stack.top = sparse.seal();
  return sparse;
}
