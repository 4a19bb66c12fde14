// Orders in which to retire a graph's vertices so that the frontier stays narrow, by beam search.
// A sweep is known by its frontier alone, so a step's cost does not grow with the graph.

import type { Pausable } from "../base/events.js";
import { leastBy, range } from "../base/lists.js";
import { seededRandom } from "../base/random.js";
import type { Adjacency } from "./graph.js";
import { distancesFrom } from "./graph.js";

/** How much a frontier vertex, and an edge that crosses to it, multiply a table. */
const SLOT_FACTOR = 2;
const EDGE_FACTOR = 1.4;
/** The present table counts for this many past ones, since it foretells those to come. */
const FORESIGHT = 8;
const RETRACED_SHARE = 1 / 3;

interface Sweep {
  before: Sweep | undefined;
  vertex: number;
  retired: number;
  /** Each frontier vertex, with its neighbours that have not retired. */
  frontier: Map<number, readonly number[]>;
  crossings: number;
  work: number;
  /** Of the set that has retired: sweeps with the same set have the same future. */
  hash: number;
}

type Extension = Omit<Sweep, "frontier"> & { before: Sweep; rank: number };

export interface BeamSettings {
  width: number;
  /** Where sweeps may begin. */
  starts: readonly number[];
  /** What every sweep retires first. */
  prefix?: readonly number[];
  /** The search gives up on a sweep whose frontier is wider. */
  mostSlots: number;
}

function extensionsOf(
  sweep: Sweep,
  neighbours: Adjacency,
  keys: number[],
  { starts, prefix, mostSlots }: BeamSettings,
  seen: Int32Array,
  stamp: number,
): Extension[] {
  const { frontier } = sweep;
  const extensions: Extension[] = [];
  const consider = (vertex: number): void => {
    if (seen[vertex] === stamp) return;
    seen[vertex] = stamp;
    const ahead = frontier.get(vertex) ?? neighbours[vertex];
    let slots = frontier.size - Number(frontier.has(vertex));
    for (const other of ahead) if (!frontier.has(other)) slots++;
    if (slots > mostSlots) return;
    const crossings = sweep.crossings + 2 * ahead.length - neighbours[vertex].length;
    const size = SLOT_FACTOR ** slots * EDGE_FACTOR ** Math.min(crossings, 4 * slots);
    const work = sweep.work + size;
    extensions.push({
      before: sweep,
      vertex,
      retired: sweep.retired + 1,
      crossings,
      work,
      hash: sweep.hash ^ keys[vertex],
      rank: work / FORESIGHT + size,
    });
  };
  if (prefix && sweep.retired < prefix.length) {
    consider(prefix[sweep.retired]);
    return extensions;
  }
  if (!sweep.before) starts.forEach(consider);
  for (const [vertex, ahead] of frontier) {
    consider(vertex);
    for (const other of ahead) consider(other);
  }
  return extensions;
}

function extend(extension: Extension, neighbours: Adjacency, floor: number): Sweep {
  const { before, vertex, retired, crossings, work, hash } = extension;
  const frontier = new Map(before.frontier);
  frontier.delete(vertex);
  for (const other of before.frontier.get(vertex) ?? neighbours[vertex]) {
    frontier.set(
      other,
      (frontier.get(other) ?? neighbours[other]).filter((next) => next !== vertex),
    );
  }
  // Work that all sweeps have in common would swamp their differences.
  return { before, vertex, retired, frontier, crossings, work: work - floor, hash };
}

const SPENT = new Map<number, number[]>();

/**
 * An order of the piece of the graph that holds the starts, or undefined if every one is too wide.
 * It pauses after each vertex.
 */
function* beamSearch(neighbours: Adjacency, settings: BeamSettings): Pausable<number[] | undefined> {
  const random = seededRandom(1);
  const keys = neighbours.map(() => (random() * 2 ** 32) | 0);
  const seen = new Int32Array(neighbours.length);
  let stamp = 0;
  let sweeps: Sweep[] = [
    { before: undefined, vertex: -1, retired: 0, frontier: new Map(), crossings: 0, work: 0, hash: 0 },
  ];
  do {
    const extensions = sweeps.flatMap((sweep) => extensionsOf(sweep, neighbours, keys, settings, seen, ++stamp));
    if (extensions.length === 0) return undefined;
    const best = new Map<number, Extension>();
    for (const extension of extensions.sort((a, b) => a.rank - b.rank)) {
      if (!best.has(extension.hash)) best.set(extension.hash, extension);
      if (best.size === settings.width) break;
    }
    const next = [...best.values()].map((extension) => extend(extension, neighbours, extensions[0].before.work));
    for (const sweep of sweeps) sweep.frontier = SPENT;
    sweeps = next;
    yield;
  } while (sweeps[0].frontier.size > 0);
  const order: number[] = [];
  for (let sweep = sweeps[0]; sweep.before; sweep = sweep.before) order.push(sweep.vertex);
  return order.reverse();
}

/** Vertices of a piece that are good to start from: those far from one of its ends or the other, and of few neighbours. */
export function outskirts(neighbours: Adjacency, piece: readonly number[], most: number): number[] {
  const farthestFrom = (distances: Int32Array): number =>
    leastBy(piece, (vertex) => 1 - 1 / (1 + neighbours[vertex].length) - distances[vertex]);
  const fromOneEnd = distancesFrom(neighbours, farthestFrom(distancesFrom(neighbours, piece[0])));
  const fromOtherEnd = distancesFrom(neighbours, farthestFrom(fromOneEnd));
  const remoteness = (vertex: number): number =>
    Math.max(fromOneEnd[vertex], fromOtherEnd[vertex]) - neighbours[vertex].length / 2;
  return piece.toSorted((a, b) => remoteness(b) - remoteness(a)).slice(0, most);
}

/** The connected pieces of a graph. */
export function piecesOf(neighbours: Adjacency): number[][] {
  const isPlaced = new Uint8Array(neighbours.length);
  return range(neighbours.length).flatMap((first) => {
    if (isPlaced[first]) return [];
    isPlaced[first] = 1;
    const piece = [first];
    for (const vertex of piece) {
      for (const other of neighbours[vertex]) {
        if (!isPlaced[other]) piece.push(other);
        isPlaced[other] = 1;
      }
    }
    return [piece];
  });
}

/** A vertex with more neighbours stays on the frontier to the end, like the hub of a wheel, and has no say in the order. */
export const MOST_NEIGHBOURS_TO_RETIRE = 64;

const isHub = (others: readonly number[]): boolean => others.length > MOST_NEIGHBOURS_TO_RETIRE;

/** An order of all the vertices. `startsIn` picks where the search may begin each piece. */
export function* narrowOrder(
  whole: Adjacency,
  width: number,
  mostSlots: number,
  startsIn = (neighbours: Adjacency, piece: number[]): number[] => outskirts(neighbours, piece, width),
): Pausable<number[] | undefined> {
  const neighbours = whole.map((others) => (isHub(others) ? [] : others.filter((other) => !isHub(whole[other]))));
  const orders: number[][] = [];
  for (const piece of piecesOf(neighbours).filter(([first]) => !isHub(whole[first]))) {
    const order =
      piece.length < 3
        ? piece
        : yield* beamSearch(neighbours, { width, mostSlots, starts: startsIn(neighbours, piece) });
    if (!order) return undefined;
    orders.push(order);
  }
  return [...orders.flat(), ...range(whole.length).filter((vertex) => isHub(whole[vertex]))];
}

/**
 * A beam is lured by a cheap start, such as a growing corner, that is expensive later. By its end the frontier has settled
 * into a better shape, so this retraces the end of an order backwards, and searches on from there.
 */
export function* searchBackwards(
  neighbours: Adjacency,
  order: readonly number[],
  width: number,
  mostSlots: number,
): Pausable<number[] | undefined> {
  if (neighbours.some(isHub) || piecesOf(neighbours).length > 1) return undefined;
  const prefix = order.toReversed().slice(0, order.length * RETRACED_SHARE);
  return yield* beamSearch(neighbours, { width, mostSlots, starts: [], prefix });
}

/**
 * Always retires the vertex that widens the frontier least, and of those the one met first.
 * On boxes and wrapped boards it often finds a short seam that scans and a narrow beam miss.
 */
export function greedyOrder(neighbours: Adjacency, start: number): number[] {
  const unretired = new Set(range(neighbours.length));
  const metAt = new Map([[start, 0]]);
  const growth = (vertex: number): number =>
    neighbours[vertex].filter((other) => !metAt.has(other)).length -
    Number(metAt.has(vertex)) +
    (metAt.get(vertex) ?? neighbours.length) / (neighbours.length + 1);
  const order: number[] = [];
  for (let vertex = start; ; vertex = leastBy([...unretired], growth)) {
    order.push(vertex);
    unretired.delete(vertex);
    for (const other of [vertex, ...neighbours[vertex]]) if (!metAt.has(other)) metAt.set(other, order.length);
    if (unretired.size === 0) return order;
  }
}

/** The widest that an order's frontier gets. */
export function widthOf(neighbours: Adjacency, order: readonly number[]): number {
  const isMet = new Uint8Array(neighbours.length);
  let met = 0;
  return order.reduce((widest, vertex, retired) => {
    for (const other of [vertex, ...neighbours[vertex]]) {
      met += 1 - isMet[other];
      isMet[other] = 1;
    }
    return Math.max(widest, met - retired - 1);
  }, 0);
}
