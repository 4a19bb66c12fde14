// Numbered squares: which squares each step of a path may be, and squares that it must meet in order.
// Both follow from the unvisited set alone, so the memo still holds. Steps go by how many squares are left before them.

/** The squares that may come next, and those that should have come by now. */
const ALLOWED = memory.data(65 * 8, 8);
const OVERDUE = memory.data(65 * 8, 8);
/** By how many squares of the sequence are left: the next of them. */
const NEXT = memory.data(65 * 8, 8);

export let isNumbered = false;
let sequence: u64 = 0;

export function forgetSteps(): void {
  isNumbered = false;
  sequence = 0;
}

/** From the last step, which has one square left, to the first. */
export function allowStep(left: u32, squares: u64): void {
  isNumbered = true;
  store<u64>(left * 8, squares, ALLOWED);
  store<u64>(left * 8, ~squares & (left > 1 ? load<u64>(left * 8 - 8, OVERDUE) : u64.MAX_VALUE), OVERDUE);
}

/** From the last square of the sequence to the first. */
export function addToSequence(square: u64): void {
  sequence |= square;
  store<u64>(u32(popcnt(sequence)) * 8, square, NEXT);
}

export class Steps {
  @inline static allowed(unvisited: u64): u64 {
    const left = u32(popcnt(unvisited));
    const inTurn = ~sequence | load<u64>(u32(popcnt(unvisited & sequence)) * 8, NEXT);
    return unvisited & load<u64>(left * 8, OVERDUE) ? 0 : load<u64>(left * 8, ALLOWED) & inTurn;
  }
}
