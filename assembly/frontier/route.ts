// The state transition. Which edges a step may choose depends on the profile alone, so a step first
// routes whole blocks to the profiles that they lead to; merge.ts then builds each of those.

import { Block, hash, obeys } from "./block";
import { clear, Stack } from "./memory";

/** One way to choose a step's edges. */
@unmanaged
class Choice {
  added: u64;
  toggled: u64;
  /** The low bits of the two slots that the edges connect; 0 for no edge. */
  tied: u64;
}

/** Written by the host, with its choices behind it. */
@unmanaged
export class Step {
  not0: u64;
  not1: u64;
  not2: u64;
  /** The slot that retires, if the retiring vertex has one. */
  retired: u64;
  /** The bit that marks a finished cycle, or 0 where cycles may not close. */
  closed: u64;
  /** The choices for each degree of the retiring vertex, as four byte offsets from the step. */
  firstChoice: u32;
}

/** A block of the next table, not yet built. Its chains end at address 0. */
@unmanaged
export class Target {
  profile: u64;
  sources: Source;
  /** The number of states in all its sources. */
  incoming: u32;
  limbs: u32;
  /** Free for the caller to chain targets with. */
  sibling: Target;
}

@unmanaged
export class Source {
  block: Block;
  next: Source;
}

export const TARGET: usize = 24;
const SOURCE: usize = 8;
const CHOICE: usize = 24;

/** The range of the targets that the last `route` found. */
export let targetsStart: usize = 0;
export let targetsEnd: usize = 0;

/** Pushes a pair (profile, block) for every legal choice in every block, and returns their number. */
function listMoves(table: usize, tableEnd: usize, step: Step): u32 {
  const base = changetype<usize>(step);
  const retired = step.retired;
  const shift = retired ? ctz(retired) : 0;
  const not0 = step.not0;
  const not1 = step.not1;
  const not2 = step.not2;
  const closed = step.closed;
  const start = Stack.top;
  for (let at = table; at < tableEnd; at = Block.at(at).next) {
    const profile = Block.at(at).profile;
    const ends = Block.at(at).ends;
    const offsets = base + offsetof<Step>("firstChoice") + usize((profile & retired) >> shift) * 4;
    const first = base + load<u32>(offsets);
    const last = base + load<u32>(offsets, 4);
    let move = Stack.room(last - first);
    for (let address = first; address < last; address += CHOICE) {
      const choice = changetype<Choice>(address);
      const tied = choice.tied;
      const next = ((profile & ~retired) + choice.added) ^ choice.toggled;
      const closes = i32(tied !== 0) & i32(tied === ends);
      const barred = (closes & i32(closed === 0)) | (i32(tied !== 0) & i32((profile & closed) !== 0));
      store<u64>(move, next | (closed & -u64(closes)));
      store<usize>(move, at, 8);
      move += (i32(obeys(next, not0, not1, not2)) & ~barred) << 4;
    }
    Stack.top = move;
  }
  return u32(Stack.top - start) >> 4;
}

/** Pushes the targets that `step` reaches from a table. */
export function route(table: usize, tableEnd: usize, step: Step): void {
  const moves = Stack.top;
  const count = listMoves(table, tableEnd, step);
  const bits = 33 - clz(count | 1);
  const first = Stack.push(u64(count) * TARGET);
  const index = Stack.room(u64(4) << bits);
  const mask = (u32(1) << bits) - 1;
  clear(index, usize(4) << bits);
  let end = first;
  for (let move = moves; move < moves + count * 16; move += 16) {
    const profile = load<u64>(move);
    const block = Block.at(load<usize>(move, 8));
    let cell = hash(profile, 64 - bits);
    let address = load<usize>(index + cell * 4);
    while (address && changetype<Target>(address).profile !== profile) {
      cell = (cell + 1) & mask;
      address = load<usize>(index + cell * 4);
    }
    if (!address) {
      address = end;
      end += TARGET;
      store<usize>(index + cell * 4, address);
      store<u64>(address, profile);
      v128.store(address, i64x2.splat(0), 8);
    }
    // The move has been read, so its last bytes can become the link.
    const target = changetype<Target>(address);
    const source = changetype<Source>(move + SOURCE);
    source.next = target.sources;
    target.sources = source;
    target.incoming += block.size;
    target.limbs = max(target.limbs, block.limbs);
  }
  targetsStart = first;
  targetsEnd = end;
  Stack.top = end;
}
