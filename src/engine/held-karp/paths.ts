// The lightest paths through a whole network, from a table that goes from each end to the middle.

import { binomial } from "../../base/binomial.js";
import { range } from "../../base/lists.js";
import type { Term, Weights } from "../../graph/term.js";
import {
  firstLayer,
  type Layer,
  membersOf,
  type Network,
  nextLayer,
  nextSet,
  onward,
  rowOf,
  stepTo,
} from "./layers.js";

/** A cycle is cut at its last vertex. */
export const pathOrderOf = ({ order, ends }: Term): number => order - Number(ends.length === 0);

/** Whether each tour is found in both directions, and one table serves both ends. */
export const isTwoWay = ({ isDirected, ends }: Term): boolean => !isDirected && ends.length < 2;

/** The term as paths see it from their starts, and from their ends. For the most weight, all weights change sign. */
function networksOf(term: Term): Network[] {
  const { links, extreme } = term.weights as Weights;
  const order = pathOrderOf(term);
  return range(2).map((side) => {
    const steps = new Float64Array(order * order).fill(Infinity);
    const starts = range(order).fill(Infinity);
    for (const vertex of term.ends[side] ?? term.ends[0] ?? []) starts[vertex] = 0;
    for (const [link, edge] of term.edges.entries()) {
      const weight = extreme === "most" ? -links[link] : links[link];
      for (const way of term.isDirected ? [side] : [0, 1]) {
        const [tail, head] = [edge[way], edge[1 - way]];
        if (tail === order) starts[head] = weight;
        else if (head < order) steps[head * order + tail] = weight;
      }
    }
    return { order, steps, starts };
  });
}

/** The lightest path with this number among those that cover a set and go on to a vertex, backwards. */
function pathBefore(whole: Network, set: number, next: number, number: number): number[] {
  const vertices = [...membersOf(set), next];
  const order = vertices.length;
  const steps = Float64Array.from(
    vertices.flatMap((head) => vertices.map((tail) => whole.steps[head * whole.order + tail])),
  );
  const network = { order, steps, starts: vertices.map((vertex) => whole.starts[vertex]) };
  const layers = [firstLayer(network)];
  while (layers.length < order - 1) layers.push(nextLayer(network, layers[layers.length - 1]));
  const path: number[] = [];
  let [rest, head, left] = [2 ** (order - 1) - 1, order - 1, number];
  for (const layer of layers.reverse()) {
    const [members, cell] = [membersOf(rest), rowOf(rest) * layer.size];
    stepTo(network, layer, cell, members, head);
    head = members.find((tail, place) => {
      if (layer.weights[cell + place] + steps[head * order + tail] !== onward.weight) return false;
      if (left < layer.counts[cell + place]) return true;
      left -= layer.counts[cell + place];
      return false;
    }) as number;
    rest ^= 1 << head;
    path.push(vertices[head]);
  }
  return path;
}

export class Middle {
  readonly #networks: Network[];
  readonly #lower: Layer;
  readonly #upper: Layer;

  constructor(term: Term) {
    this.#networks = networksOf(term);
    const [forward, backward] = this.#networks;
    const grown = (network: Network, size: number, from = firstLayer(network)): Layer => {
      let layer = from;
      while (layer.size < size) layer = nextLayer(network, layer);
      return layer;
    };
    this.#lower = grown(forward, forward.order >> 1);
    this.#upper = grown(backward, forward.order - this.#lower.size, isTwoWay(term) ? this.#lower : undefined);
  }

  /** Shows each first half's set and the vertex after it, if its lightest paths weigh no more than `most` says. */
  #visit(
    most: () => number,
    see: (weight: number, set: number, vertex: number, lowers: number, uppers: number) => void,
  ): void {
    const [network] = this.#networks;
    const [lower, upper] = [this.#lower, this.#upper];
    const [members, others]: number[][] = [[], []];
    const all = 2 ** network.order - 1;
    // Complements come in the opposite order.
    let other = (binomial(network.order, lower.size) - 1) * upper.size;
    for (
      let set = 2 ** lower.size - 1, cell = 0;
      set <= all;
      set = nextSet(set), cell += lower.size, other -= upper.size
    ) {
      membersOf(set, members);
      membersOf(all ^ set, others);
      for (let place = 0; place < others.length; place++) {
        stepTo(network, lower, cell, members, others[place]);
        const weight = onward.weight + upper.weights[other + place];
        if (weight < Infinity && weight <= most())
          see(weight, set, others[place], onward.count, upper.counts[other + place]);
      }
    }
  }

  /** The least weight, and how many directed paths have it. */
  lightest(): [weight: number, paths: bigint] {
    let [least, paths] = [Infinity, 0n];
    this.#visit(
      () => least,
      (weight, _set, _vertex, lowers, uppers) => {
        paths = (weight === least ? paths : 0n) + BigInt(lowers) * BigInt(uppers);
        least = weight;
      },
    );
    return [least, paths];
  }

  /** Of the paths of the least weight, those with these ascending numbers. */
  pathsAt(least: number, numbers: readonly bigint[]): number[][] {
    const [forward, backward] = this.#networks;
    const paths: number[][] = [];
    let passed = 0n;
    this.#visit(
      () => (paths.length < numbers.length ? least : -Infinity),
      (_weight, set, vertex, lowers, uppers) => {
        const first = passed;
        passed += BigInt(lowers) * BigInt(uppers);
        while (numbers[paths.length] < passed) {
          const number = numbers[paths.length] - first;
          const rest = (2 ** forward.order - 1) ^ set ^ (1 << vertex);
          const before = pathBefore(forward, set, vertex, Number(number / BigInt(uppers)));
          const after = rest ? pathBefore(backward, rest, vertex, Number(number % BigInt(uppers))) : [];
          paths.push([...before.reverse(), vertex, ...after]);
        }
      },
    );
    return paths;
  }
}
