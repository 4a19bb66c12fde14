// The graph, as the host lists its edges, and as arcs between vertices that are numbered by an order.

import { ARC_BOUNDS, FARTHEST, GROWING, ORDER, PLACES, reachTo } from "./memory";

/** The host writes the first three fields. Parallel edges are counted apart. */
@unmanaged
export class Edge {
  a: u16;
  b: u16;
  /** TWISTED and DEAD. */
  flags: u16;
  /** How many edges were left when it was last seen to be taken. */
  takenAt: u16;
}

export const TWISTED: u16 = 1;
export const DEAD: u16 = 2;
const EDGE: usize = offsetof<Edge>();

/** An arc is two u32s: its head, and its label, which is twice its edge's number and one more if that is twisted. */
export const ARC: usize = 8;

export let vertexCount: u32 = 0;
export let edgeCount: u32 = 0;
let arcs: usize = 0;
/** Vertices with nothing to spare wait here. */
export let queue: usize = 0;
/** Lists of edges and tours cross here, to and from the host. */
export let exchange: usize = 0;
export let exchangeEnd: usize = 0;

/** Makes room for a graph. Returns where its edges go, or 0. */
export function reserve(vertices: u32, edges: u32, exchangeBytes: u32): usize {
  vertexCount = vertices;
  edgeCount = edges;
  arcs = GROWING + edges * EDGE;
  queue = arcs + 2 * edges * ARC;
  exchange = queue + 8 * (vertices + edges) + 64;
  exchangeEnd = (exchange + exchangeBytes + 63) & ~63;
  return reachTo(exchangeEnd) ? GROWING : 0;
}

export function exchangeAddress(): usize {
  return exchange;
}

export function edgeAt(index: u32): Edge {
  return changetype<Edge>(GROWING + index * EDGE);
}

export function labelOf(index: u32): u32 {
  return 2 * index + (edgeAt(index).flags & TWISTED);
}

export function placeOf(hostVertex: u32): u32 {
  return load<u16>(2 * hostVertex, PLACES);
}

export function firstArc(vertex: u32): usize {
  return load<usize>(4 * vertex, ARC_BOUNDS);
}

export function arcsEnd(vertex: u32): usize {
  return load<usize>(4 * vertex, ARC_BOUNDS + 4);
}

function setArcsEnd(vertex: u32, end: usize): void {
  store<usize>(4 * vertex, end, ARC_BOUNDS + 4);
}

function addArc(tail: u32, head: u32, label: u32): void {
  const arc = arcsEnd(tail);
  store<u32>(arc, head);
  store<u32>(arc, label, 4);
  setArcsEnd(tail, arc + ARC);
  store<u16>(tail, max<u32>(load<u16>(tail, FARTHEST), head), FARTHEST);
}

export function removeArc(tail: u32, label: u32): void {
  let arc = firstArc(tail);
  while (load<u32>(arc, 4) !== label) arc += ARC;
  setArcsEnd(tail, arcsEnd(tail) - ARC);
  store<u64>(arc, load<u64>(arcsEnd(tail)));
}

/** Lays out the arcs of the edges that are not dead, by the order that is in ORDER. */
export function buildArcs(): void {
  for (let vertex: u32 = 0; vertex < 2 * vertexCount; vertex += 2) {
    store<u16>(2 * u32(load<u16>(vertex, ORDER)), vertex, PLACES);
    store<u16>(vertex, vertex, FARTHEST);
    setArcsEnd(vertex, 0);
  }
  for (let index: u32 = 0; index < edgeCount; index++) {
    const edge = edgeAt(index);
    if (edge.flags & DEAD) continue;
    setArcsEnd(placeOf(edge.a), arcsEnd(placeOf(edge.a)) + ARC);
    setArcsEnd(placeOf(edge.b), arcsEnd(placeOf(edge.b)) + ARC);
  }
  for (let vertex: u32 = 0, next = arcs; vertex < 2 * vertexCount; vertex += 2) {
    const bytes = arcsEnd(vertex);
    store<usize>(4 * vertex, next, ARC_BOUNDS);
    setArcsEnd(vertex, next);
    next += bytes;
  }
  for (let index: u32 = 0; index < edgeCount; index++) {
    const edge = edgeAt(index);
    if (edge.flags & DEAD) continue;
    addArc(placeOf(edge.a), placeOf(edge.b), labelOf(index));
    addArc(placeOf(edge.b), placeOf(edge.a), labelOf(index));
  }
}
