// A position is a set of paths. All that its future depends on is each vertex's mate: itself if it is bare, the other
// end of its path, or INNER. A vertex's spare is its usable edges beyond those that it still needs. One with none
// to spare takes them all (Selby 1970; Kocay 1992), and an edge that would close a short cycle is not usable.

import { ARC, arcsEnd, firstArc, queue, vertexCount } from "./graph";
import { copyBlocks, FARTHEST, MATES, ROOT_MATES, ROOT_SPARES, SPARES, TAKEN } from "./memory";

export const INNER: u32 = 0xffff;
const INNER_SPARE: i32 = 0x7fff;

export class Position {
  /** The edges still to take. */
  static left: u32 = 0;
  /** Of the twisted edges that are taken, and 1 more if an odd number is wanted. */
  static parity: u32 = 0;
  /** Every vertex before this is inner, and every one past `reach` is as it was at the root. */
  static first: u32 = 0;
  static reach: u32 = 0;
  static queueEnd: usize = 0;
  static takesForced: bool = true;
}

export function mateOf(vertex: u32): u32 {
  return load<u16>(vertex, MATES);
}

export function spareOf(vertex: u32): i32 {
  return load<i16>(vertex, SPARES);
}

/** The last edge of all is the one that may close a cycle. */
export function isUsable(tail: u32, head: u32): bool {
  return mateOf(head) !== INNER && (mateOf(tail) !== head || Position.left === 1);
}

/** False if that leaves the vertex too few. */
export function lose(vertex: u32, edges: i32): bool {
  const spare = spareOf(vertex) - edges;
  store<i16>(vertex, spare, SPARES);
  store<u16>(Position.queueEnd, vertex);
  Position.queueEnd += usize(spare === 0) << 1;
  return spare >= 0;
}

/** A vertex has become inner, so its neighbours lose it, but for its `mate`, which had already. No branch could be predicted. */
function withdraw(vertex: u32, mate: u32): bool {
  let end = Position.queueEnd;
  let signs = 0;
  for (let arc = firstArc(vertex), last = arcsEnd(vertex); arc < last; arc += ARC) {
    const head = load<u32>(arc);
    const before = spareOf(head);
    const loss = i32(head !== mate) & i32(before !== INNER_SPARE);
    store<i16>(head, before - loss, SPARES);
    store<u16>(end, head);
    end += usize(loss & i32(before === 1)) << 1;
    signs |= before - loss;
  }
  Position.queueEnd = end;
  return signs >= 0;
}

function edgesBetween(a: u32, b: u32): i32 {
  const isFewer = arcsEnd(a) - firstArc(a) < arcsEnd(b) - firstArc(b);
  const tail = select(a, b, isFewer);
  const head = select(b, a, isFewer);
  let count = 0;
  for (let arc = firstArc(tail), last = arcsEnd(tail); arc < last; arc += ARC) count += i32(load<u32>(arc) === head);
  return count;
}

function farthestOf(vertex: u32): u32 {
  return load<u16>(vertex, FARTHEST);
}

/** Takes a usable edge. False if some vertex is then short of edges. */
export function take(u: u32, v: u32, label: u32): bool {
  const a = mateOf(u);
  const b = mateOf(v);
  store<u32>(4 * Position.left, label >> 1, TAKEN);
  Position.parity ^= label & 1;
  Position.reach = max(max(Position.reach, max(farthestOf(u), farthestOf(v))), max(farthestOf(a), farthestOf(b)));
  store<u16>(u, INNER, MATES);
  store<u16>(v, INNER, MATES);
  store<u16>(a, b, MATES);
  store<u16>(b, a, MATES);
  if (--Position.left <= 1) return true;

  // A bare vertex is about to lose this edge as any other, though it also needs one fewer.
  store<i16>(u, select(spareOf(u) + 1, INNER_SPARE, a === u), SPARES);
  store<i16>(v, select(spareOf(v) + 1, INNER_SPARE, b === v), SPARES);
  if (a !== u && !withdraw(u, a)) return false;
  if (b !== v && !withdraw(v, b)) return false;
  const closing = edgesBetween(a, b);
  return !closing || (lose(a, closing) && lose(b, closing));
}

/** Takes every forced edge. False if no cycle is left. */
export function propagate(): bool {
  for (let next = queue; next < Position.queueEnd && Position.takesForced; next += 2) {
    const vertex = u32(load<u16>(next));
    for (let arc = firstArc(vertex), last = arcsEnd(vertex); arc < last && mateOf(vertex) !== INNER; arc += ARC) {
      if (Position.left <= 1) break;
      const head = load<u32>(arc);
      if (mateOf(head) !== INNER && mateOf(vertex) !== head && !take(vertex, head, load<u32>(arc, 4))) return false;
    }
  }
  Position.queueEnd = queue;
  return true;
}

/** The vertices that may differ from the root lie in whole blocks of 16, from this one up to the next. */
export function windowStart(): u32 {
  return Position.first & ~31;
}

export function windowEnd(): u32 {
  return (max(Position.reach, Position.first) | 31) + 1;
}

/** Puts what lies past `end` back as it was at the root. */
export function resetFrom(end: u32): void {
  const reached = windowEnd();
  if (reached <= end) return;
  copyBlocks(MATES + end, ROOT_MATES + end, reached - end);
  copyBlocks(SPARES + end, ROOT_SPARES + end, reached - end);
}

let rootLeft: u32 = 0;
let rootParity: u32 = 0;

export function keepAsRoot(): void {
  const bytes = ((2 * vertexCount) | 31) + 1;
  copyBlocks(ROOT_MATES, MATES, bytes);
  copyBlocks(ROOT_SPARES, SPARES, bytes);
  rootLeft = Position.left;
  rootParity = Position.parity;
  Position.first = Position.reach = 0;
}

export function returnToRoot(): void {
  resetFrom(0);
  Position.left = rootLeft;
  Position.parity = rootParity;
  Position.first = Position.reach = 0;
  Position.queueEnd = queue;
}

/** The position with no edge but those that are forced. False if there is no cycle. */
export function startPosition(wantsOdd: bool): bool {
  memory.fill(MATES, 0xff, 2 * vertexCount + 64);
  Position.left = vertexCount;
  Position.parity = u32(wantsOdd);
  Position.queueEnd = queue;
  let isSound = vertexCount >= 3;
  for (let vertex: u32 = 0; vertex < 2 * vertexCount; vertex += 2) {
    store<u16>(vertex, vertex, MATES);
    store<i16>(vertex, min<u32>(u32(arcsEnd(vertex) - firstArc(vertex)) / ARC, INNER_SPARE - 2), SPARES);
    if (!lose(vertex, 2)) isSound = false;
  }
  isSound = isSound && propagate();
  keepAsRoot();
  return isSound;
}
