// Held and Karp's table: for each subset of vertices and each member, the least weight of a path that covers the subset
// and ends there, and how many paths have it. A layer has a row for each subset of one size, in colexicographic order.

import { binomial } from "../../base/binomial.js";
import { range } from "../../base/lists.js";

/** What paths are made of. A step that may not be taken weighs Infinity. */
export interface Network {
  order: number;
  /** By head, and then by tail. */
  steps: Float64Array;
  starts: number[];
}

export interface Layer {
  size: number;
  weights: Float64Array;
  /** Subsets have 13 members at most, and 12! fits. */
  counts: Uint32Array;
}

export const BYTES_A_CELL = 12;
const MOST_MEMBERS = 13;

export function membersOf(set: number, members: number[] = []): number[] {
  members.length = 0;
  for (let rest = set; rest; rest &= rest - 1) members.push(31 - Math.clz32(rest & -rest));
  return members;
}

/** Gosper's next set of the same size. */
export function nextSet(set: number): number {
  const carried = set + (set & -set);
  return carried | (((set ^ carried) >> 2) >> (31 - Math.clz32(set & -set)));
}

const BINOMIALS = range(2 * MOST_MEMBERS + 1).map((n) =>
  Int32Array.from(range(MOST_MEMBERS + 3), (k) => binomial(n, k)),
);

export const rowOf = (set: number): number =>
  membersOf(set).reduce((row, member, place) => row + BINOMIALS[member][place + 1], 0);

export const firstLayer = ({ order, starts }: Network): Layer => ({
  size: 1,
  weights: Float64Array.from(starts),
  counts: new Uint32Array(order).fill(1),
});

/** The least weight that the last `stepTo` found, and its paths. */
export const onward = { weight: 0, count: 0 };

/** Takes the paths of a subset, whose row starts at `cell`, on to one more vertex. */
export function stepTo({ order, steps }: Network, layer: Layer, cell: number, members: number[], vertex: number): void {
  const { weights, counts } = layer;
  let least = Infinity;
  let count = 0;
  for (let place = 0, into = vertex * order; place < members.length; place++) {
    const weight = weights[cell + place] + steps[into + members[place]];
    if (weight > least) continue;
    count = (weight === least ? count : 0) + counts[cell + place];
    least = weight;
  }
  onward.weight = least;
  onward.count = count;
}

export function nextLayer(network: Network, layer: Layer): Layer {
  const { order } = network;
  const size = layer.size + 1;
  const cells = binomial(order, size) * size;
  const [weights, counts] = [new Float64Array(cells), new Uint32Array(cells)];
  const members: number[] = [];
  for (let set = 2 ** layer.size - 1, cell = 0; set < 2 ** order; set = nextSet(set), cell += layer.size) {
    membersOf(set, members);
    // In the row of the set with a vertex added, members below that keep their places, and those above move up one.
    let row = 0;
    for (let place = 0; place < members.length; place++) row += BINOMIALS[members[place]][place + 2];
    for (let vertex = 0, place = 0; vertex < order; vertex++) {
      if ((set >> vertex) & 1) {
        row += BINOMIALS[vertex][place + 1] - BINOMIALS[vertex][place + 2];
        place++;
        continue;
      }
      stepTo(network, layer, cell, members, vertex);
      const at = (row + BINOMIALS[vertex][place + 1]) * size + place;
      weights[at] = onward.weight;
      counts[at] = onward.count;
    }
  }
  return { size, weights, counts };
}
