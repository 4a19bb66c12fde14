// A sketch is a layout in the rough: the order in which each half retires its vertices. It is held to a turn and
// a mirror, if it has them, and so names one vertex of each set that those map to each other.

import { begin, decideAt, End, free, hub, Node, nodesEnd, reserve, tableKey } from "./forecast";
import { CACHE_BYTES, priceOf } from "./guess";

const SEAM = -1;
const MOST_ORDER = 256;
/** A wider seam leaves the kernel no slots to work in. */
const MOST_SEAM = 29;

@unmanaged
export class Order {
  length: i32;

  @inline at(place: i32): Node {
    return load<Node>(changetype<usize>(this) + place * 4, 4);
  }

  insert(place: i32, vertex: Node): void {
    const start = changetype<usize>(this) + place * 4;
    for (let at = changetype<usize>(this) + this.length++ * 4; at > start; at -= 4) store<u32>(at, load<u32>(at), 4);
    store<Node>(start, vertex, 4);
  }
}

const ORDER_BYTES: usize = 4 + MOST_ORDER * 4;
export const SKETCH_BYTES: usize = 8 + 2 * ORDER_BYTES;

@unmanaged
export class Sketch {
  cost: f64;

  /** With a turn, the upper is empty. */
  @inline order(side: i32): Order {
    return changetype<Order>(changetype<usize>(this) + 8 + side * ORDER_BYTES);
  }
}

export let halves = 2;
/** What multiplies the work of retirements, that of single links, and the join. */
let workPrice: f64 = 1;
let linkPrice: f64 = 1;
let joinPrice: f64 = 1;
let seam = 0;

export function forgetPrices(): void {
  reserve(free + CACHE_BYTES);
  memory.fill(free, 0, CACHE_BYTES);
}

export function setMould(hasTurn: bool, work: f64, link: f64, join: f64): void {
  halves = hasTurn ? 1 : 2;
  workPrice = work;
  linkPrice = link;
  joinPrice = join;
}

/** Without a mirror, a vertex is its own image. */
export function setImages(index: u32, mirror: u32, turn: u32, mayRetire: bool): void {
  const vertex = Node.at(index);
  vertex.mirror = Node.at(mirror);
  vertex.turn = Node.at(turn);
  vertex.mayRetire = mayRetire;
}

/** Empties a sketch, which becomes the one in hand. */
export function open(sketch: Sketch): void {
  sketch.order(0).length = sketch.order(1).length = 0;
  seam = hub.index;
  for (let node = Node.at(0); node !== nodesEnd; node = node.next) {
    node.side = SEAM;
    node.reachedBelow = node.reachedAbove = 0;
  }
}

function give(vertex: Node, side: i32): void {
  if (vertex.side !== SEAM) return;
  vertex.side = side;
  seam--;
  const offset = offsetof<Node>("reachedBelow") + side * 4;
  for (let end = vertex.first; end; end = end.next) {
    const reached = changetype<usize>(end.far.owner) + offset;
    store<i32>(reached, load<i32>(reached) + 1);
  }
}

/** Gives a vertex and its images to their halves, if those would not then touch. */
export function claim(vertex: Node, side: i32): bool {
  if (vertex.side !== SEAM || select(vertex.reachedBelow, vertex.reachedAbove, side) || !vertex.mayRetire) return false;
  give(vertex, side);
  give(vertex.mirror, side);
  if (halves === 1) {
    give(vertex.turn, 1);
    give(vertex.turn.mirror, 1);
  }
  return true;
}

export function append(sketch: Sketch, vertex: Node, side: i32): void {
  if (claim(vertex, side)) sketch.order(side).insert(sketch.order(side).length, vertex);
}

function leanOf(vertex: Node): i32 {
  return vertex.isBefore(hub) ? vertex.reachedAbove - vertex.reachedBelow : 0;
}

/** A link within the seam goes to the half that has more links there. */
function isOnSide(end: End, side: i32): bool {
  const lean = leanOf(end.owner) + leanOf(end.far.owner);
  return select(i32(lean > 0), (changetype<i32>(end) >> 5) & 1, lean) === side;
}

/** Returns the work of the step. A seam vertex's links to the hub, which start its chain, are decided as it is reached. */
function retire(vertex: Node, side: i32): f64 {
  vertex.isDone = true;
  for (let end = vertex.first; end; end = end.next) {
    const other = end.far.owner;
    if (other.isDone) continue;
    decideAt(end);
    if (other.taken > 1 || other.side !== SEAM || !other.isBefore(hub)) continue;
    for (let own = other.first; !own.far.owner.isBefore(hub); own = own.next) if (isOnSide(own, side)) decideAt(own);
  }
  return priceOf(tableKey(), free).work;
}

/** Decides a half's other links within the seam, and returns the work of those steps. */
function decideSeam(side: i32): f64 {
  let work: f64 = 0;
  for (let vertex = Node.at(0); vertex !== hub; vertex = vertex.next) {
    if (vertex.side !== SEAM) continue;
    for (let end = vertex.first; end; end = end.next) {
      const other = end.far.owner;
      if (!other.isBefore(vertex) || other.side !== SEAM || !isOnSide(end, side)) continue;
      decideAt(end);
      work += priceOf(tableKey(), free).work;
    }
  }
  return work;
}

/** Adds whatever else can retire to the sketch in hand, and estimates its cost: with no shards, and with the seam's own links last. */
export function complete(sketch: Sketch, firstSide: i32): void {
  for (let half = 0; half < halves; half++)
    for (let vertex = Node.at(0); vertex !== hub; vertex = vertex.next)
      if (vertex.side === SEAM) append(sketch, vertex, half ^ firstSide);
  let work: f64 = 0;
  let join: f64 = 1;
  for (let side = 0; side < halves; side++) {
    const order = sketch.order(side);
    begin();
    for (let place = 0; place < order.length; place++) {
      const vertex = order.at(place);
      work += workPrice * retire(vertex, side);
      if (vertex.mirror !== vertex) work += workPrice * retire(vertex.mirror, side);
    }
    work += linkPrice * decideSeam(side);
    join *= priceOf(tableKey(), free).join;
  }
  sketch.cost =
    (work + joinPrice * (halves === 1 ? join : sqrt(join))) * f64(u64(1) << min(60, max(0, seam - MOST_SEAM)));
}
