// The state transition of frontier-based search (Knuth's SIMPATH), with a profile and a pairing for its array of mates.
// Which edges a step may choose depends on the profile alone, so a step first
// routes whole blocks to the profiles that they lead to; merge.ts then builds each of those.

import { arcsOf, Block, directedSlots, hash, obeys } from "./block";
import { clear, Stack } from "./memory";

/** One way to choose a step's edges. The host writes these as four words each. */
@unmanaged
class Choice {
  /** What it adds to a profile, and then flips in it. */
  added: u64;
  toggled: u64;
  /** The low bits of the two slots that the edges connect; 0 for no edge. */
  tied: u64;
  /** A byte for each of its edges: the lane that tallies it, or 0. In a count by weight: the address of its effect. */
  marks: u64;
}

/** Its choices are in four lists, by the code of the retiring vertex. */
@unmanaged
export class Step {
  /** The low bits of the slots that may not have degree 0, 1 or 2 afterwards. */
  not0: u64;
  not1: u64;
  not2: u64;
  /** The arcs that must have been chosen by then, as `arcsOf` gives them. */
  required: u64;
  /** The slot that retires, if the retiring vertex has one. */
  retired: u64;
  /** The bit that marks a finished cycle, or 0 where cycles may not close. */
  closed: u64;
  /** The addresses that bound the lists of choices. */
  bound0: usize;
  bound1: usize;
  bound2: usize;
  bound3: usize;
  bound4: usize;
}

/** `choices` is where the host has put them, and the counts are by code. */
export function pushStep(
  not0: u64,
  not1: u64,
  not2: u64,
  required: u64,
  retired: u64,
  closed: u64,
  choices: usize,
  count0: u32,
  count1: u32,
  count2: u32,
  count3: u32,
): Step {
  const step = changetype<Step>(Stack.push(offsetof<Step>()));
  step.not0 = not0;
  step.not1 = not1;
  step.not2 = not2;
  step.required = required;
  step.retired = retired;
  step.closed = closed;
  step.bound0 = choices;
  step.bound1 = step.bound0 + count0 * CHOICE;
  step.bound2 = step.bound1 + count1 * CHOICE;
  step.bound3 = step.bound2 + count2 * CHOICE;
  step.bound4 = step.bound3 + count3 * CHOICE;
  return step;
}

/**
 * A block that a choice leads from, and the profile that it leads to. The first source of each profile is its target:
 * the block of the next table, not yet built. Chains end at address 0.
 */
@unmanaged
export class Source {
  profile: u64;
  block: Block;
  /** Those of the choice. */
  marks: u32;
  next: Source;
  /** Free for the caller to chain targets with. */
  sibling: Source;
}

export const SOURCE: usize = offsetof<Source>();
const CHOICE: usize = offsetof<Choice>();

/** Pushes a target that has one source. */
export function pushTarget(profile: u64, block: Block): Source {
  const target = changetype<Source>(Stack.push(SOURCE));
  clear(changetype<usize>(target), SOURCE);
  target.profile = profile;
  target.block = block;
  return target;
}

/** How many targets the last `findTargets` found. */
export let targetCount: u32 = 0;
/** Its hash table, which lies above the stack's top. */
let lastIndex: usize = 0;
let lastBits = 0;

/** Pushes a source for every legal choice in every block, and returns their number. */
function listMoves(table: usize, tableEnd: usize, step: Step): u32 {
  const isDirected = directedSlots !== 0;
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
      store<u64>(move, 0, 16);
      // Flags are combined as numbers, since a branch on them could not be predicted.
      let isBarred = (closes & i32(closed === 0)) | (i32(tied !== 0) & isFinished);
      if (isDirected)
        isBarred |= i32(((arcsOf(profile) & arcsOf(choice.toggled)) | (step.required & ~arcsOf(next))) !== 0);
      move += (i32(obeys(next, not0, not1, not2)) & ~isBarred) * SOURCE;
    }
    Stack.top = move;
  }
  return u32(Stack.top - start) / SOURCE;
}

/** Kept so that loads which only fetch ahead are not optimised away. */
export const FETCHED = memory.data(8, 8);

/** Pushes the targets that `step` reaches from a table, and returns the first of their chain. */
export function findTargets(table: usize, tableEnd: usize, step: Step): Source {
  const moves = Stack.top;
  const count = listMoves(table, tableEnd, step);
  const bits = 33 - clz(count | 1);
  const index = Stack.room(u64(4) << bits);
  const mask = (u32(1) << bits) - 1;
  const start = changetype<Source>(CHAIN_START);
  clear(index, usize(4) << bits);
  let last = start;
  let targets: u32 = 0;
  let fetched: u32 = 0;
  for (let move = moves; move < index; move += SOURCE) {
    const source = changetype<Source>(move);
    const profile = source.profile;
    fetched ^= load<u32>(index + hash(load<u64>(move, 8 * SOURCE), 64 - bits) * 4);
    // Whether a profile is new cannot be predicted, so an empty cell stands for the source itself.
    let cell = hash(profile, 64 - bits);
    let target = select(load<Source>(index + cell * 4), source, load<usize>(index + cell * 4));
    while (target.profile !== profile) {
      cell = (cell + 1) & mask;
      target = select(load<Source>(index + cell * 4), source, load<usize>(index + cell * 4));
    }
    const isNew = target === source;
    store<Source>(index + cell * 4, target);
    source.next = target.next;
    target.next = select(changetype<Source>(0), source, isNew);
    last.sibling = source;
    last = select(source, last, isNew);
    targets += u32(isNew);
  }
  last.sibling = changetype<Source>(0);
  store<u32>(FETCHED, fetched);
  lastIndex = index;
  lastBits = bits;
  targetCount = targets;
  return start.sibling;
}

const CHAIN_START = memory.data(SOURCE, 8);

/** The target that the last `findTargets` made for a profile, or address 0. */
export function targetWith(profile: u64): Source {
  const mask = (u32(1) << lastBits) - 1;
  let cell = hash(profile, 64 - lastBits);
  while (load<Source>(lastIndex + cell * 4) && load<Source>(lastIndex + cell * 4).profile !== profile)
    cell = (cell + 1) & mask;
  return load<Source>(lastIndex + cell * 4);
}
