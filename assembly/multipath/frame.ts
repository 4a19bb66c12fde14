// A node of the search: its position, and how far it is through the ways to settle one vertex.
//
//   frame   | header | a memo's entry, with the count so far | the window's mates | its spares |

import { ARC, arcsEnd, firstArc, queue, vertexCount } from "./graph";
import { Entry } from "./memo";
import { copyBlocks, MATES, ROOT_MATES, SPARES } from "./memory";
import {
  INNER,
  isUsable,
  mateOf,
  Position,
  propagate,
  resetFrom,
  spareOf,
  take,
  windowEnd,
  windowStart,
} from "./position";

/** How many of the first unsettled vertices vie to be settled next, by having the fewest ways. */
let rivals: u32 = 1;

export function setRivals(count: u32): void {
  rivals = count;
}

function waysAt(vertex: u32): i32 {
  const spare = spareOf(vertex);
  return mateOf(vertex) === vertex ? ((spare + 2) * (spare + 1)) >> 1 : spare + 1;
}

function vertexToSettle(): u32 {
  let best = Position.first;
  let fewest = waysAt(best);
  for (let vertex = best + 2, left = rivals - 1; left && fewest > 2 && vertex < 2 * vertexCount; vertex += 2) {
    if (mateOf(vertex) === INNER) continue;
    left--;
    if (waysAt(vertex) >= fewest) continue;
    fewest = waysAt(vertex);
    best = vertex;
  }
  return best;
}

@unmanaged
export class Frame {
  nodesBefore: u64;
  parent: Frame;
  /** Where the window is kept, and where the frame ends. */
  kept: usize;
  end: usize;
  left: u32;
  parity: u32;
  first: u32;
  reach: u32;
  vertex: u32;
  /** The arcs that it took last. Only a bare vertex takes a second, which comes later in its list. */
  arc: usize;
  secondArc: usize;
  isBare: u32;
  /** Whether the position is no longer this frame's. */
  hasMoved: u32;

  @inline get entry(): Entry {
    return changetype<Entry>(changetype<usize>(this) + offsetof<Frame>());
  }

  /** Its entry must have its size. */
  @inline open(): void {
    const start = windowStart();
    const bytes = windowEnd() - start;
    const kept = changetype<usize>(this.entry) + this.entry.bytes;
    this.kept = kept;
    this.end = kept + 2 * bytes;
    copyBlocks(kept, MATES + start, bytes);
    copyBlocks(kept + bytes, SPARES + start, bytes);
    this.left = Position.left;
    this.parity = Position.parity;
    this.first = Position.first;
    this.reach = Position.reach;
    this.vertex = vertexToSettle();
    this.isBare = u32(mateOf(this.vertex) === this.vertex);
    this.hasMoved = 0;
    this.rewind();
  }

  @inline rewind(): void {
    this.arc = firstArc(this.vertex) - (this.isBare ? 0 : ARC);
    this.secondArc = this.arc;
  }

  @inline restore(): void {
    const bytes = (this.end - this.kept) >> 1;
    const start = this.first & ~31;
    resetFrom(start + bytes);
    copyBlocks(MATES + start, this.kept, bytes);
    copyBlocks(SPARES + start, this.kept + bytes, bytes);
    Position.left = this.left;
    Position.parity = this.parity;
    Position.first = this.first;
    Position.reach = this.reach;
    Position.queueEnd = queue;
    this.hasMoved = 0;
  }

  /** As the frame's position has it. A neighbour before the window is inner, and one past it is as at the root. */
  @inline mayUse(head: u32): bool {
    const start = this.first & ~31;
    if (head < start) return false;
    if (head - start >= (this.end - this.kept) >> 1) return load<u16>(head, ROOT_MATES) !== INNER;
    return load<u16>(this.kept + head - start) !== INNER;
  }

  /** Moves to the next way that survives what it forces. False if there is none. */
  advance(): bool {
    const vertex = this.vertex;
    const last = arcsEnd(vertex);
    while (true) {
      this.secondArc += ARC;
      if (!this.isBare || this.secondArc >= last) {
        this.arc += ARC;
        this.secondArc = this.arc + (this.isBare ? ARC : 0);
        if (this.secondArc >= last) return false;
      }
      const head = load<u32>(this.arc);
      const second = load<u32>(this.secondArc);
      if (!this.mayUse(head) || !this.mayUse(second)) continue;
      if (this.hasMoved) this.restore();
      if (!isUsable(vertex, head)) continue;
      this.hasMoved = 1;
      if (!take(vertex, head, load<u32>(this.arc, 4))) continue;
      if (this.isBare && !(isUsable(vertex, second) && take(vertex, second, load<u32>(this.secondArc, 4)))) continue;
      if (propagate()) return true;
    }
  }
}
