// Every term as a count of cycles. A path is a cycle through one more vertex, the hub, which is adjacent to
// the permitted ends. Counters stand beside the vertices, and like them must reach a total: one for each
// set of ends, and one for the parity of the twisted edges. Plans refer to this numbering, so it is fixed.

import { range } from "../../../base/lists.js";
import type { Permutation } from "../../../graph/symmetry.js";
import { swapsEnds, type Term } from "../../../graph/term.js";

export interface Link {
  a: number;
  b: number;
  /** In a directed graph: which of the two it leaves. */
  tail?: number;
  /** The counter that this edge adds one to, and the one that it toggles. */
  counter?: number;
  toggle?: number;
  /** From 1: the tally that counts it. */
  lane?: number;
}

export interface HubGraph {
  term: Term;
  links: Link[];
  /** The links at each vertex and counter. The hub, if there is one, is vertex `term.order`. */
  linksAt: number[][];
  /** Vertices, the hub included. Counters are numbered from here. */
  vertexCount: number;
}

export function hubGraphOf(term: Term): HubGraph {
  const hub = term.order;
  const vertexCount = hub + Number(term.ends.length > 0);
  const links: Link[] = term.edges.map(([a, b]) => ({ a, b }));
  for (const index of term.twisted ?? []) links[index].toggle = vertexCount;
  term.ends.forEach((set, side) => {
    for (const a of set) links.push({ a, b: hub, counter: term.ends.length === 2 ? vertexCount + side : undefined });
  });
  if (term.isDirected) for (const link of links) link.tail = link.counter === vertexCount ? hub : link.a;
  term.tallies?.forEach(({ edges, ends }, index) => {
    const endLinks = links.slice(term.edges.length).filter(({ a, tail }) => ends.includes(a) && tail !== a);
    for (const link of [...edges.map((edge) => links[edge]), ...endLinks]) link.lane = index + 1;
  });
  const counters = term.twisted ? 1 : term.ends.length === 2 ? 2 : 0;
  const linksAt = range(vertexCount + counters).map((): number[] => []);
  links.forEach((link, index) => {
    for (const node of nodesOf(link)) linksAt[node].push(index);
  });
  return { term, links, linksAt, vertexCount };
}

/** No link has both a counter and a toggle. */
export const nodesOf = ({ a, b, toggle, counter = toggle }: Link): number[] =>
  counter === undefined ? [a, b] : [a, b, counter];

/** With repeats. A loop, since `flatMap` is slow, and planning calls this for every move. */
export function nodesAt({ links }: HubGraph, indices: readonly number[]): number[] {
  const nodes: number[] = [];
  for (const index of indices) nodes.push(...nodesOf(links[index]));
  return nodes;
}

export const countersOf = ({ linksAt, vertexCount }: HubGraph): number[] =>
  range(linksAt.length - vertexCount).map((index) => vertexCount + index);

export const across = ({ a, b }: Link, vertex: number): number => (a === vertex ? b : a);

/** A term's symmetry, extended to the hub and the counters. */
export function extended(graph: HubGraph, image: Permutation): number[] {
  const counters = countersOf(graph);
  const hub = graph.vertexCount > image.length ? [image.length] : [];
  return [...image, ...hub, ...(swapsEnds(image, graph.term.ends) ? counters.reverse() : counters)];
}

/** The link that an extended symmetry takes a link to. */
export function linkImage({ links, linksAt }: HubGraph, image: Permutation, index: number): number {
  const { a, b, counter, tail } = links[index];
  const isImage = (other: number): boolean =>
    across(links[other], image[a]) === image[b] &&
    links[other].counter === (counter && image[counter]) &&
    links[other].tail === (tail === undefined ? tail : image[tail]);
  return linksAt[image[a]].find(isImage) as number;
}

/** A vertex to retire with all its undecided links; ~index for one link to decide; or null to wait. */
export type Move = number | null;

/** The links that each move decides. */
export function linksByMove({ links, linksAt }: HubGraph, moves: readonly Move[]): number[][] {
  const isDecided = new Uint8Array(links.length);
  return moves.map((move) => {
    const own = move === null ? [] : move < 0 ? [~move] : linksAt[move].filter((link) => !isDecided[link]);
    for (const link of own) isDecided[link] = 1;
    return own;
  });
}

export const retires = (move: Move): move is number => move !== null && move >= 0;
