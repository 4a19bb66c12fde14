// Counts the Hamiltonian cycles that contain some edges, depth first on a stack of its own, so that it can pause.

import { randomBelow } from "../random";
import { Frame } from "./frame";
import { buildArcs, DEAD, edgeAt, exchange, exchangeEnd, labelOf, placeOf, vertexCount } from "./graph";
import { countBytes, ENTRY, Entry, hasMemo, openMemo, recall, remember, writeKey } from "./memo";
import { ORDER, reachTo, TAKEN } from "./memory";
import { INNER, isUsable, mateOf, Position, propagate, returnToRoot, startPosition, take } from "./position";

// In the order of STATUSES in src/engine/multipath/kernel.ts.
enum Status {
  Paused,
  Done,
  Overflow,
  NoRoom,
  ListFull,
}

/** A position that took fewer nodes is not worth remembering. */
const LEAST_WORK: u64 = 2;

let hasCycles = false;
let stackEnd: usize = 0;
/** The first frame has no position, and holds the total. */
let bottom = changetype<Frame>(0);
let top = changetype<Frame>(0);
let nodes: u64 = 0;
let status = Status.Done;
/** While tours are listed: where the next one goes. */
let listEnd: usize = 0;

function mostFrameBytes(): usize {
  return offsetof<Frame>() + ENTRY + countBytes + 6 * vertexCount + 256;
}

function markTaken(from: u32): void {
  for (let left = from; left > Position.left; left--) edgeAt(load<u32>(4 * left, TAKEN)).takenAt = u16(left);
}

/** Takes the order from the exchange, and forgets the memo. `bytes` bounds the stack and the memo. False if there is plainly no cycle. */
export function arrange(wantsOdd: bool, takesForced: bool, limbs: u32, bytes: f64, memoBytes: f64): bool {
  memory.copy(ORDER, exchange, 2 * vertexCount);
  buildArcs();
  Position.takesForced = takesForced;
  hasCycles = startPosition(wantsOdd);
  markTaken(vertexCount);
  const stackBytes = min(bytes / 2, f64(vertexCount + 2) * f64(6 * vertexCount + 8 * limbs + 400));
  bottom = changetype<Frame>(exchangeEnd);
  stackEnd = (exchangeEnd + usize(stackBytes) + 63) & ~63;
  if (!reachTo(stackEnd)) stackEnd = exchangeEnd;
  openMemo(stackEnd, usize(min(memoBytes, bytes - stackBytes)), limbs);
  return hasCycles;
}

/** Goes to the position that has the edges in the exchange. False if no cycle has them all. */
function goTo(edges: u32): bool {
  returnToRoot();
  for (let at = exchange; at < exchange + 4 * edges && hasCycles; at += 4) {
    const index = load<u32>(at);
    const edge = edgeAt(index);
    if (edge.takenAt > Position.left && load<u32>(4 * u32(edge.takenAt), TAKEN) === index) continue;
    const before = Position.left;
    const a = placeOf(edge.a);
    const b = placeOf(edge.b);
    if (edge.flags & DEAD || !before || mateOf(a) === INNER || !isUsable(a, b)) return false;
    if (!take(a, b, labelOf(index)) || !propagate()) return false;
    markTaken(before);
  }
  return hasCycles;
}

function countOf(entry: Entry): usize {
  return changetype<usize>(entry) + ENTRY;
}

function add(to: Entry, from: usize): void {
  let carry: u64 = 0;
  for (let offset: usize = 0; offset < countBytes; offset += 8) {
    const term = from ? load<u64>(from + offset) : u64(offset === 0);
    const partial = load<u64>(countOf(to) + offset) + term;
    store<u64>(countOf(to) + offset, partial + carry);
    carry = u64(partial < term) | u64(partial + carry < partial);
  }
  if (carry) status = Status.Overflow;
}

function isZero(entry: Entry): bool {
  let bits: u64 = 0;
  for (let offset: usize = 0; offset < countBytes; offset += 8) bits |= load<u64>(countOf(entry) + offset);
  return !bits;
}

function clear(entry: Entry): void {
  for (let offset: usize = 0; offset < countBytes; offset += 8) store<u64>(countOf(entry) + offset, 0);
  entry.treeSize = 1;
}

function skipInner(): void {
  while (mateOf(Position.first) === INNER) Position.first += 2;
}

/** Adds the position's count to the top frame, if that is known at once, and otherwise gives it a frame. */
function enter(): void {
  nodes++;
  if (!Position.left) {
    if (Position.parity) return;
    add(top.entry, 0);
    if (!listEnd) return;
    memory.copy(listEnd, TAKEN + 4, 4 * vertexCount);
    listEnd += 4 * vertexCount;
    if (listEnd + 4 * vertexCount > exchangeEnd) status = Status.ListFull;
    return;
  }
  const frame = changetype<Frame>(top.end);
  if (top.end + mostFrameBytes() > stackEnd) {
    status = Status.NoRoom;
    return;
  }
  skipInner();
  if (hasMemo()) {
    writeKey(frame.entry);
    const known = recall(frame.entry);
    if (changetype<usize>(known) && (!listEnd || isZero(known))) {
      add(top.entry, countOf(known));
      top.entry.treeSize += known.treeSize;
      return;
    }
  } else frame.entry.bytes = ENTRY + countBytes;
  clear(frame.entry);
  frame.open();
  frame.parent = top;
  frame.nodesBefore = nodes;
  top = frame;
}

function leave(): void {
  const entry = top.entry;
  const work = nodes - top.nodesBefore;
  entry.work = f32(work);
  if (work >= LEAST_WORK && hasMemo() && (!listEnd || isZero(entry))) remember(entry);
  top = top.parent;
  add(top.entry, countOf(entry));
  top.entry.treeSize += entry.treeSize;
}

/** Begins on the cycles with the edges that are in the exchange. If they are listed, that is where they go. */
export function begin(edges: u32, isListed: bool): void {
  top = bottom;
  status = changetype<usize>(bottom) + mostFrameBytes() > stackEnd ? Status.NoRoom : Status.Paused;
  if (status === Status.NoRoom) return;
  top.end = countOf(top.entry) + countBytes;
  clear(top.entry);
  listEnd = isListed ? exchange : 0;
  if (goTo(edges)) enter();
}

export function run(mostNodes: f64): Status {
  for (const limit = nodes + u64(mostNodes); status === Status.Paused && nodes < limit; ) {
    if (top === bottom) status = Status.Done;
    else if (top.advance()) enter();
    else leave();
  }
  return status;
}

export function totalAddress(): usize {
  return countOf(bottom.entry);
}

/** How many cycles are in the exchange, each as its edges. The search may then write over them. */
export function takeListed(): u32 {
  const count = u32(listEnd - exchange) / (4 * vertexCount);
  listEnd = exchange;
  if (status === Status.ListFull) status = Status.Paused;
  return count;
}

export function nodeCount(): f64 {
  return f64(nodes);
}

/** The nodes that the search so far would have taken with no memo. */
export function treeCovered(): f64 {
  let size = f64(bottom.entry.treeSize);
  for (let frame = top; frame !== bottom; frame = frame.parent) size += f64(frame.entry.treeSize);
  return size;
}

/** The lowest frame, on the present position. */
function openBottom(): Frame {
  skipInner();
  bottom.entry.bytes = ENTRY;
  bottom.open();
  return bottom;
}

/** Writes two edges, or one twice, for each way to settle the next vertex. Returns how many ways, or -1 at a finished cycle and where they are too many. */
export function listBranches(edges: u32): i32 {
  if (!goTo(edges)) return 0;
  if (!Position.left) return -1;
  let out = exchange;
  for (const frame = openBottom(); frame.advance(); out += 8) {
    if (out + 8 > exchangeEnd) return -1;
    store<u32>(out, load<u32>(frame.arc, 4) >> 1);
    store<u32>(out, load<u32>(frame.secondArc, 4) >> 1, 4);
  }
  return i32(out - exchange) >> 3;
}

/** A probe looks at no more of a vertex's ways, so its estimate of a dense graph is low. */
const MOST_WAYS: u32 = 32;

/** Knuth's estimate of the nodes below the edges in the exchange, with no memo: the mean of some random descents. */
export function probe(edges: u32, descents: u32): f64 {
  let size: f64 = 0;
  for (let descent: u32 = 0; descent < descents && goTo(edges); descent++) {
    for (let weight: f64 = 1; weight > 0 && Position.left; nodes++) {
      size += weight;
      const frame = openBottom();
      let ways: u32 = 0;
      while (ways < MOST_WAYS && frame.advance()) ways++;
      weight = min(weight * f64(ways), 1e200);
      nodes += ways;
      frame.rewind();
      if (ways) for (let skip = randomBelow(ways) + 1; skip; skip--) frame.advance();
    }
  }
  return size / f64(descents);
}
