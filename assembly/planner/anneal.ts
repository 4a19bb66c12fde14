// Simulated annealing of one sketch.

import { randomBelow, seed } from "../random";
import { hub, Node } from "./forecast";
import { append, claim, complete, halves, open, SKETCH_BYTES, Sketch } from "./sketch";

const BEST = changetype<Sketch>(memory.data(SKETCH_BYTES, 8));
let current = changetype<Sketch>(memory.data(SKETCH_BYTES, 8));
let next = changetype<Sketch>(memory.data(SKETCH_BYTES, 8));

function randomFraction(): f64 {
  return (f64(randomBelow(1 << 30)) + 0.5) / f64(1 << 30);
}

/** Late places matter most, so they are picked most often. */
function latePlace(length: i32): i32 {
  const fraction = randomFraction();
  return length - 1 - i32(f64(length) * fraction * fraction);
}

/** One that retires late in a half, or one of its neighbours, or now and then any. */
function vertexToMove(side: i32): Node {
  const order = current.order(side);
  const kind = randomBelow(16);
  if (!kind || !order.length) return Node.at(randomBelow(hub.index));
  const late = order.at(latePlace(order.length));
  let end = late.first;
  for (let skipped = randomBelow(late.degree); skipped; skipped--) end = end.next;
  return kind > 5 && end && end.far.owner.isBefore(hub) ? end.far.owner : late;
}

/** Has one vertex retire at another time, or in another half, where its neighbours make way. */
function change(): void {
  const side = i32(randomBelow(halves));
  const vertex = vertexToMove(side);
  open(next);
  const isMoved = claim(vertex, side);
  for (let half = 0; half < halves; half++) {
    const order = current.order(half);
    for (let place = 0; place < order.length; place++) append(next, order.at(place), half);
  }
  if (isMoved) next.order(side).insert(latePlace(next.order(side).length + 1), vertex);
  complete(next, side);
}

function keepAsBest(): void {
  memory.copy(changetype<usize>(BEST), changetype<usize>(current), SKETCH_BYTES);
}

export function openSketch(): void {
  open(current);
}

/** Has the vertex retire next in that half, if it can. */
export function offer(vertex: u32, side: i32): void {
  append(current, Node.at(vertex), side);
}

/** The heat is the rise in the logarithm of the cost that is readily taken. Returns the least cost that was found. */
export function anneal(trials: i32, firstHeat: f64, lastHeat: f64, seedValue: u32): f64 {
  const cooling = Math.exp(Math.log(lastHeat / firstHeat) / trials);
  seed(seedValue);
  complete(current, 0);
  keepAsBest();
  for (let heat = firstHeat; trials > 0; trials--, heat *= cooling) {
    change();
    if (Math.log(next.cost / current.cost) > -heat * Math.log(randomFraction())) continue;
    const last = current;
    current = next;
    next = last;
    if (current.cost < BEST.cost) keepAsBest();
  }
  return BEST.cost;
}

/** Of the best sketch. Past its end, -1. */
export function retiredAt(side: i32, place: i32): i32 {
  return place < BEST.order(side).length ? BEST.order(side).at(place).index : -1;
}
