// The state transition of frontier-based search (Knuth's SIMPATH), with a profile and a pairing for its array of mates.
// Which edges a step may choose depends on the profile alone, so a step first
// routes whole blocks to the profiles that they lead to; merge.ts then builds each of those.

import { Block, hash, obeys, vertexSlots } from "./block";
import { Change } from "./edit";
import { lanes } from "./lanes";
import { clear, Stack } from "./memory";

/** One way to choose a step's edges. The host writes these as four words each. */
@unmanaged
class Choice {
  /** What it adds to a profile, and then flips in it. */
  added: u64;
  toggled: u64;
  /** The low bits of the two slots that the edges connect; 0 for no edge. */
  tied: u64;
  /** A byte for each of its edges: the lane that tallies it, or 0. */
  marks: u64;
}

/** Its choices are in three lists, for a retiring vertex of degree 0, then 1, then 2. */
@unmanaged
export class Step {
  /** The low bits of the slots that may not have degree 0, 1 or 2 afterwards. */
  not0: u64;
  not1: u64;
  not2: u64;
  /** The slot that retires, if the retiring vertex has one. */
  retired: u64;
  /** The bit that marks a finished cycle, or 0 where cycles may not close. */
  closed: u64;
  /** The addresses that bound the three lists of choices. */
  bound0: usize;
  bound1: usize;
  bound2: usize;
  bound3: usize;
}

/** `choices` is where the host has put them, and the counts are by degree. */
export function pushStep(
  not0: u64,
  not1: u64,
  not2: u64,
  retired: u64,
  closed: u64,
  choices: usize,
  count0: u32,
  count1: u32,
  count2: u32,
): Step {
  const step = changetype<Step>(Stack.push(offsetof<Step>()));
  step.not0 = not0;
  step.not1 = not1;
  step.not2 = not2;
  step.retired = retired;
  step.closed = closed;
  step.bound0 = choices;
  step.bound1 = step.bound0 + count0 * CHOICE;
  step.bound2 = step.bound1 + count1 * CHOICE;
  step.bound3 = step.bound2 + count2 * CHOICE;
  return step;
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
  /** The size of the first source if its edit is one to one, and otherwise 0. Such a source is the cheapest to start from. */
  leadSize: u32;
  padding: u32;
}

@unmanaged
export class Source {
  block: Block;
  next: Source;
  /** Looked up here, where no mispredicted branch waits for them. */
  table: usize;
  size: u32;

  /** With tallies, the choice's marks stand in place of the size. */
  @inline get marks(): u32 {
    return this.size;
  }
}

export const TARGET: usize = offsetof<Target>();
const SOURCE: usize = offsetof<Source>();
const CHOICE: usize = offsetof<Choice>();

/** Pushes a target that has one source. */
export function pushTarget(profile: u64, block: Block): Target {
  const target = changetype<Target>(Stack.push(TARGET + SOURCE));
  target.profile = profile;
  target.sources = changetype<Source>(changetype<usize>(target) + TARGET);
  target.sources.block = block;
  target.sources.next = changetype<Source>(0);
  target.sources.table = 0;
  target.sources.size = lanes ? 0 : block.size;
  target.leadSize = 0;
  target.incoming = block.size;
  target.limbs = block.limbs;
  return target;
}

/** The range of the targets that the last `findTargets` found. */
export let targetsStart: usize = 0;
export let targetsEnd: usize = 0;
/** Its hash table, which lies above the stack's top. */
let lastIndex: usize = 0;
let lastBits = 0;

/** Pushes (profile, block, marks) for every legal choice in every block, and returns their number. */
function listMoves(table: usize, tableEnd: usize, step: Step): u32 {
  const bounds = changetype<usize>(step) + offsetof<Step>("bound0");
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
    const lastTie = select(ends, u64.MAX_VALUE, ends !== 0);
    const isFinished = i32((profile & closed) !== 0);
    const degree = usize((profile & retired) >> shift);
    const first = load<usize>(bounds + degree * 4);
    const last = load<usize>(bounds + degree * 4, 4);
    let move = Stack.room(last - first);
    for (let address = first; address < last; address += CHOICE) {
      const choice = changetype<Choice>(address);
      const tied = choice.tied;
      const next = ((profile & ~retired) + choice.added) ^ choice.toggled;
      const closes = i32(tied === lastTie);
      store<u64>(move, next | (closed & -u64(closes)));
      store<u64>(move, (choice.marks << 32) | at, 8);
      // Flags are combined as numbers, since a branch on them could not be predicted.
      const isBarred = (closes & i32(closed === 0)) | (i32(tied !== 0) & isFinished);
      move += (i32(obeys(next, not0, not1, not2)) & ~isBarred) << 4;
    }
    Stack.top = move;
  }
  return u32(Stack.top - start) >> 4;
}

/** Pushes the targets that `step` reaches from a table. */
export function findTargets(table: usize, tableEnd: usize, step: Step): void {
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
      store<u64>(address, 0, 24);
    }
    // The move has been read, so its bytes can become the link, with the marks where they are.
    const target = changetype<Target>(address);
    const source = changetype<Source>(move);
    source.block = block;
    source.table = Change.tableFor(block.ends, profile & vertexSlots);
    if (!lanes) source.size = block.size;
    // Only tying two ends takes different states to the same one.
    const isOneToOne = i32(source.table !== 0) & i32(popcnt(block.ends) <= popcnt(profile & vertexSlots));
    const leadSize = block.size & -isOneToOne;
    const asFirst = address + offsetof<Target>("sources");
    const asSecond = changetype<usize>(target.sources) + offsetof<Source>("next");
    const link = select(asFirst, asSecond, leadSize >= target.leadSize);
    source.next = load<Source>(link);
    store<Source>(link, source);
    target.leadSize = max(target.leadSize, leadSize);
    target.incoming += block.size;
    target.limbs = max(target.limbs, block.limbs);
  }
  lastIndex = index;
  lastBits = bits;
  targetsStart = first;
  targetsEnd = end;
  Stack.top = end;
}

/** The target that the last `findTargets` made for a profile, or address 0. */
export function targetWith(profile: u64): Target {
  const mask = (u32(1) << lastBits) - 1;
  let cell = hash(profile, 64 - lastBits);
  while (load<Target>(lastIndex + cell * 4) && load<Target>(lastIndex + cell * 4).profile !== profile)
    cell = (cell + 1) & mask;
  return load<Target>(lastIndex + cell * 4);
}
