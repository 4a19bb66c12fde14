// The merge for a block that fills much of its ranks. It has a count for each, so no state is looked for.

import { scatter } from "./add";
import { Block, HEADER, vertexSlots } from "./block";
import { digitBytes, isZero, Words } from "./counts";
import { addEdited } from "./dense";
import { Change, listEdited } from "./edit";
import { ARRAY_ENDS, clear, copyRoughly, SPILL, Stack } from "./memory";
import { pairings } from "./pairing";
import { pushSparse } from "./sparse";
import { Sum } from "./sum";
import { Source } from "./transition";

/** A dense block of more ends would take gigabytes. */
const MOST_DENSE_ENDS = 18;

/** A state that must be looked for costs as much as several counts of one word, and a hashed one as dozens. */
export function suitsDense(k: i32, countBytes: usize): bool {
  const incoming = u64(Sum.incoming);
  if (k > ARRAY_ENDS) {
    // Where room is short, the smaller form is worth its time.
    const fits = k <= MOST_DENSE_ENDS && 2 * pairings(k) * countBytes < Stack.left;
    return fits && incoming * (countBytes > 4 ? 4 : 6) > pairings(k);
  }
  return Sum.unedited !== changetype<Source>(0) || (countBytes > 4 ? incoming * 2 : incoming * 6 + 16) >= pairings(k);
}

function addSparse(source: Source, sum: Block): void {
  const from = source.block;
  if (sum.countBytes === 4 && Change.hasTable) {
    const table = Change.tableOnly;
    const loop = sum.length;
    for (let at = from.ranks, bytes = from.size * 4, last = at + bytes; at < last; at += 4) {
      const count = sum.ranks + min<u32>(load<u16>(table + load<u32>(at) * 2), loop) * 4;
      store<u32>(count, load<u32>(count) + load<u32>(at + bytes));
    }
    return;
  }
  const places = Stack.push(u64(from.size) * 4);
  // Loops add up in a count past the last.
  listEdited(from, places, sum.length);
  scatter<u32>(sum.counts, Sum.termOf(source, sum), places, from.size, sum.countBytes);
  Stack.top = places;
}

export function mergeDense(target: Source, k: i32, digits: u32): void {
  const countBytes = digits * digitBytes;
  const bytes = (pairings(k) + 1) * countBytes;
  const sum = Block.at(Stack.push(HEADER + bytes + SPILL));
  const counts = sum.ranks;
  const ends = target.profile & vertexSlots;
  sum.open(target.profile, k, 0, digits);
  const copied = Sum.unedited;
  if (copied) copyRoughly(counts, Sum.termOf(copied, sum), usize(bytes) - countBytes);
  else clear(counts, usize(bytes));
  for (let source = target; source; source = source.next) {
    if (source === copied) continue;
    Change.find(source.block.ends, ends);
    if (source.block.isDense)
      addEdited(Change.kind, Change.ends, Change.a, Change.b, counts, Sum.termOf(source, sum), countBytes);
    else addSparse(source, sum);
  }
  if (countBytes > 4) Sum.close(sum);
  finishDense(sum);
}

/** One pass gives both the size and the bound. */
function surveyWords(block: Block, ranks: u32): void {
  const zero = i32x4.splat(0);
  const tail = block.ranks + Words.tailOffset(ranks);
  let most = v128.and(v128.load(tail), Words.tailMask(ranks));
  let zeros = i32x4.eq(most, zero);
  let at = block.ranks;
  for (; at + 32 < tail; at += 48) {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    const c = v128.load(at, 32);
    most = i32x4.max_u(i32x4.max_u(most, a), i32x4.max_u(b, c));
    zeros = i32x4.add(i32x4.add(zeros, i32x4.eq(a, zero)), i32x4.add(i32x4.eq(b, zero), i32x4.eq(c, zero)));
  }
  for (; at < tail; at += 16) {
    const words = v128.load(at);
    most = i32x4.max_u(most, words);
    zeros = i32x4.add(zeros, i32x4.eq(words, zero));
  }
  block.most = Words.largest(most);
  block.size = ((ranks + 3) & ~3) + Words.sum(zeros);
}

function countStates(block: Block, ranks: u32): u32 {
  const countBytes = block.countBytes;
  const end = block.ranks + ranks * countBytes;
  let size: u32 = 0;
  let at = block.ranks;
  // The usual lengths have no inner loop.
  if (countBytes === 16) {
    for (; at + 32 < end; at += 48)
      size +=
        u32(v128.any_true(v128.load(at))) +
        u32(v128.any_true(v128.load(at, 16))) +
        u32(v128.any_true(v128.load(at, 32)));
  } else if (countBytes === 32) {
    for (; at < end; at += 32) size += u32(v128.any_true(v128.or(v128.load(at), v128.load(at, 16))));
  }
  for (; at < end; at += countBytes) size += u32(!isZero(at, countBytes));
  return size;
}

/** Ends a dense block at the top of the stack, which must be bounded if its counts are long. It is dropped or made sparse if it is too empty. */
export function finishDense(block: Block): void {
  const ranks = u32(pairings(block.endCount));
  const isShort = block.countBytes === 4;
  if (isShort) surveyWords(block, ranks);
  else block.size = countStates(block, ranks);
  Stack.top = block.size ? block.seal() : changetype<usize>(block);
  if (block.size && (isShort ? block.size * 8 + 16 : block.size * 2) < ranks) makeSparse(block);
}

function makeSparse(block: Block): void {
  const sparse = pushSparse(block);
  copyRoughly(changetype<usize>(block), changetype<usize>(sparse), sparse.bytes);
  Stack.top = block.next;
}
