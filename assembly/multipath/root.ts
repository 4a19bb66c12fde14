// What is done once for a graph: dropping the edges that fail at once, and finding a narrow order to branch in.

import { randomBelow } from "../random";
import {
  ARC,
  arcsEnd,
  DEAD,
  edgeAt,
  edgeCount,
  exchange,
  firstArc,
  labelOf,
  placeOf,
  removeArc,
  vertexCount,
} from "./graph";
import { ORDER, SCRATCH } from "./memory";
import {
  INNER,
  isUsable,
  keepAsRoot,
  lose,
  mateOf,
  Position,
  propagate,
  returnToRoot,
  spareOf,
  take,
} from "./position";

/** Tries each edge, and marks it dead if what it forces fails, over and over. False if no cycle is left. */
export function dropFailingEdges(mostTrials: u32): bool {
  for (let index: u32 = 0, sinceDrop: u32 = 0; sinceDrop < edgeCount && Position.left > 1; sinceDrop++) {
    index = (index + 1) % edgeCount;
    const edge = edgeAt(index);
    const a = placeOf(edge.a);
    const b = placeOf(edge.b);
    if (edge.flags & DEAD || mateOf(a) === INNER || !isUsable(a, b)) continue;
    if (!mostTrials--) break;
    const isSound = take(a, b, labelOf(index)) && propagate();
    returnToRoot();
    if (isSound) continue;
    edge.flags |= DEAD;
    removeArc(a, labelOf(index));
    removeArc(b, labelOf(index));
    if (!lose(a, 1) || !lose(b, 1) || !propagate()) return false;
    keepAsRoot();
    sinceDrop = 0;
  }
  return true;
}

const UNSEEN: u16 = 0;
const ON_FRONTIER: u16 = 1;
const PLACED: u16 = 2;
const STATES = SCRATCH;
/** A vertex's usable neighbours that are still unseen. */
const GROWTHS = SCRATCH + (1 << 16);
const FRONTIER = SCRATCH + (2 << 16);

let width: u32 = 0;

function see(vertex: u32): void {
  store<u16>(vertex, ON_FRONTIER, STATES);
  store<u16>(2 * width++, vertex, FRONTIER);
  for (let arc = firstArc(vertex); arc < arcsEnd(vertex); arc += ARC) {
    const head = load<u32>(arc);
    if (isUsable(vertex, head)) store<u16>(head, load<u16>(head, GROWTHS) - 1, GROWTHS);
  }
}

/** The frontier's vertex that brings the fewest new ones, and of those the tightest; it leaves the frontier. */
function takeBest(): u32 {
  let best: u32 = 0;
  let least = i32.MAX_VALUE;
  for (let index: u32 = 0; index < width; index++) {
    const vertex = u32(load<u16>(2 * index, FRONTIER));
    const score = (i32(load<u16>(vertex, GROWTHS)) << 15) + spareOf(vertex);
    if (score >= least) continue;
    least = score;
    best = index;
  }
  const vertex = u32(load<u16>(2 * best, FRONTIER));
  for (width--; best < width; best++) store<u16>(2 * best, load<u16>(2 * best, FRONTIER + 2), FRONTIER);
  return vertex;
}

/**
 * Writes an order of the host's vertices to the exchange: those that the root has settled, and then the rest, greedily
 * from a tight one that is picked at random. Returns the sum of its frontiers' squares.
 */
export function growOrder(): f64 {
  returnToRoot();
  let out = exchange;
  memory.copy(exchange, ORDER, 2 * vertexCount);
  if (!Position.left) return 0;
  let start = INNER;
  for (let vertex: u32 = 0; vertex < 2 * vertexCount; vertex += 2) {
    let growth: u32 = 0;
    for (let arc = firstArc(vertex); arc < arcsEnd(vertex); arc += ARC) growth += u32(isUsable(vertex, load<u32>(arc)));
    store<u16>(vertex, growth, GROWTHS);
    store<u16>(vertex, mateOf(vertex) === INNER ? PLACED : UNSEEN, STATES);
    if (mateOf(vertex) !== INNER) continue;
    store<u16>(out, load<u16>(vertex, ORDER));
    out += 2;
  }
  for (let tries = 0; tries < 3 || start === INNER; tries++) {
    const vertex = 2 * randomBelow(vertexCount);
    if (mateOf(vertex) !== INNER && (start === INNER || spareOf(vertex) < spareOf(start))) start = vertex;
  }
  let cost: f64 = 0;
  for (width = 0; out < exchange + 2 * vertexCount; out += 2) {
    if (!width) {
      while (load<u16>(start, STATES) !== UNSEEN) start = (start + 2) % (2 * vertexCount);
      see(start);
    }
    const vertex = takeBest();
    store<u16>(out, load<u16>(vertex, ORDER));
    for (let arc = firstArc(vertex); arc < arcsEnd(vertex); arc += ARC) {
      const head = load<u32>(arc);
      if (isUsable(vertex, head) && load<u16>(head, STATES) === UNSEEN) see(head);
    }
    cost += f64(width) * f64(width);
  }
  return cost;
}
