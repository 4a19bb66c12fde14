// Compiles one half's moves into the steps that the kernel runs: slots for vertices, and choices of edges.

import { mismatch } from "../../../base/errors.js";
import { pairsOf, range } from "../../../base/lists.js";
import type { Permutation } from "../../../graph/symmetry.js";
import { across, type HubGraph, linksByMove, type Move, nodesAt, nodesOf, retires } from "./hub-graph.js";
import { mirroredAfter } from "./mirror.js";
import type { Scoring } from "./scores.js";

/** Profiles have 32 slots, and one marks a finished cycle. */
export const MOST_SLOTS = 31;

/** The least degree that a node may have with `taken` of its `degree` links decided. */
const leastDegree = (taken: number, degree: number, need: number): number => Math.max(0, need - (degree - taken));

const LOW_BITS = range(MOST_SLOTS + 1).map((slot) => 1n << BigInt(2 * slot));

export const lowBit = (slot: number): bigint => LOW_BITS[slot];

export const CLOSED = lowBit(MOST_SLOTS);

/** For each of the degrees 0, 1 and 2, the low bits of the slots that may not have it. */
export type Forbidden = [bigint, bigint, bigint];

function forbid(forbidden: Forbidden, slot: number, least: number, most: number): void {
  for (const degree of [0, 1, 2]) if (degree < least || degree > most) forbidden[degree] |= lowBit(slot);
}

/** What every task of a sweep needs to know. */
export interface Frame {
  vertexSlots: bigint;
  isDirected?: true;
  /** Enough 16-bit digits for any count. */
  digits: number;
  /** With tallies: one more than there are. Each lane of the total has that many digits. */
  lanes?: number;
  scoring?: Scoring;
}

/** But for its links, as the class Choice in assembly/frontier/transition.ts. */
export interface Choice {
  links: number[];
  added: bigint;
  toggled: bigint;
  tied: bigint;
  marks: bigint;
}

/** Four words a choice, and how many there are for each code that the retiring vertex may come with. */
export interface Choices {
  words: BigUint64Array;
  counts: number[];
  /** In a count by weight. labels.ts makes them. */
  effects?: BigUint64Array;
}

export interface Step {
  forbidden: Forbidden;
  /** For a vertex that has no undecided arc out, the low bit of its slot, and for one with none in, the high bit. */
  required: bigint;
  /** Both bits of the retiring vertex's slot, if it has one. */
  retired: bigint;
  closed: bigint;
  choices: Choices;
  /** A bit a slot: those that the step reads or changes, and those in use after it. */
  touched: number;
  live: number;
  /** For each kept node, its links that this half has still to decide; -1 while it lacks its slot. */
  undecided: number[];
  /** The profile whose count is wanted after it, if any. */
  counted?: bigint;
  /** If the table after it is its own mirror image: the slot that each goes to. */
  images?: number[];
}

const NO_EDGE: Choice = { links: [], added: 0n, toggled: 0n, tied: 0n, marks: 0n };

const bitIn =
  (slots: ReadonlyMap<number, number>) =>
  (node?: number): bigint =>
    node !== undefined && slots.has(node) ? lowBit(slots.get(node) as number) : 0n;

/** What an edge does to the code of a vertex in a directed graph, by exclusive or. assembly/frontier/block.ts has the codes. */
const [LEAVING, ENTERING] = [1n, 3n];

/** The ways to choose among a move's `own` links, for each code that its vertex may come with. */
export function choicesFor(graph: HubGraph, move: Move, own: number[], slots: ReadonlyMap<number, number>): Choice[][] {
  const bitOf = bitIn(slots);
  const choose = (indices: number[], tied: number[]): Choice => {
    const choice = { ...NO_EDGE, links: indices, tied: bitOf(tied[0]) | bitOf(tied[1]) };
    for (const { a, b, tail, counter, toggle, lane = 0 } of indices.map((link) => graph.links[link])) {
      choice.added += bitOf(counter);
      choice.toggled ^= bitOf(toggle);
      choice.marks = 256n * choice.marks + BigInt(lane);
      for (const vertex of [a, b].filter((end) => end !== move)) {
        if (tail === undefined) choice.added += bitOf(vertex);
        else choice.toggled ^= bitOf(vertex) * (vertex === tail ? LEAVING : ENTERING);
      }
    }
    return choice;
  };
  if (!retires(move))
    return [[NO_EDGE, ...own.map((link) => choose([link], nodesOf(graph.links[link]).slice(0, 2)))], [], [], []];
  const far = (link: number): number => across(graph.links[link], move);
  const leaves = (link: number): boolean => graph.links[link].tail === move;
  const single = (link: number): Choice => choose([link], [move, far(link)]);
  return [
    pairsOf(own)
      .filter(([one, other]) => far(one) !== far(other) && !(graph.term.isDirected && leaves(one) === leaves(other)))
      .map((pair) => choose(pair, pair.map(far))),
    own.filter((link) => !leaves(link)).map(single),
    [NO_EDGE],
    own.filter(leaves).map(single),
  ];
}

export const packed = (lists: Choice[][]): Choices => ({
  words: BigUint64Array.from(lists.flat().flatMap(({ added, toggled, tied, marks }) => [added, toggled, tied, marks])),
  counts: lists.map(({ length }) => length),
});

/** Choices depend on slots and lanes alone, so a long board repeats a few lists of them, which are made once. */
function choiceMaker(graph: HubGraph, slots: ReadonlyMap<number, number>): (move: Move, own: number[]) => Choices {
  const known = new Map<string, Choices>();
  return (move, own) => {
    const slotOf = (node: number): number | undefined => (node === move ? -1 : slots.get(node));
    const linkSlots = own.map((index) => {
      const link = graph.links[index];
      return [link.lane, link.tail === link.a, nodesOf(link).map(slotOf)];
    });
    const key = `${retires(move) ? slots.get(move) : "link"} ${linkSlots.join(" ")}`;
    if (!known.has(key)) known.set(key, packed(choicesFor(graph, move, own, slots)));
    return known.get(key) as Choices;
  };
}

/**
 * With `closing`, a cycle may close anywhere, and vertices are not held to a least degree before they retire:
 * the sweep then passes through the count of every shorter board.
 */
export function compileSteps(
  graph: HubGraph,
  moves: readonly Move[],
  kept: readonly number[],
  slots: ReadonlyMap<number, number>,
  { closing = false, mirror }: { closing?: boolean; mirror?: Permutation } = {},
): Step[] {
  const { linksAt, vertexCount, term } = graph;
  const byMove = linksByMove(graph, moves);
  const inHalf = linksAt.map(() => 0);
  const nodesByMove = byMove.map((own) => nodesAt(graph, own));
  for (const nodes of nodesByMove) for (const node of nodes) inHalf[node]++;
  const taken = linksAt.map(() => 0);
  const bitOf = bitIn(slots);
  const maskOf = (nodes: number[]): number =>
    nodes.reduce((mask, node) => (slots.has(node) ? mask | (1 << (slots.get(node) as number)) : mask), 0);
  const choicesOf = choiceMaker(graph, slots);
  const isMirrored = mirror ? mirroredAfter(graph, moves, mirror) : [];
  let live = 0;
  /** For each slot, the mirror image of the node that last took it. */
  const twins: (number | undefined)[] = [];
  // A node that this half never reaches has degree 0 throughout, but a turned half may lend its slot.
  const hasSlot = (node: number, slot: number): boolean =>
    taken[node] > 0 || (inHalf[node] === 0 && !((live >> slot) & 1));

  const isDecided = new Uint8Array(graph.links.length);
  const requiredAt = (node: number): bigint => {
    const tails = linksAt[node].filter((link) => !isDecided[link]).map((link) => graph.links[link].tail);
    return node >= vertexCount
      ? 0n
      : (tails.includes(node) ? 0n : 1n) | (tails.some((tail) => tail !== node) ? 0n : 2n);
  };

  return moves.map((move, round): Step => {
    const nodes = nodesByMove[round].filter((node) => node !== move);
    const pivot = retires(move) && taken[move] > 0 ? [move] : [];
    const forbidden: Forbidden = [0n, 0n, 0n];
    for (const node of nodes) {
      if (taken[node]++ > 0) continue;
      if (live & maskOf([node])) throw mismatch("the plan puts two vertices in one slot, so it cannot be counted");
      live |= maskOf([node]);
      twins[slots.get(node) as number] = mirror?.[node];
    }
    for (const node of nodes) {
      const isCounter = node >= vertexCount;
      if (isCounter && term.twisted) continue;
      const need = isCounter ? 1 : 2;
      forbid(
        forbidden,
        slots.get(node) as number,
        closing ? 0 : leastDegree(taken[node], linksAt[node].length, need),
        need,
      );
    }
    live &= ~maskOf(pivot);
    if (term.isDirected) for (const link of byMove[round]) isDecided[link] = 1;
    return {
      forbidden,
      required: term.isDirected ? nodes.reduce((bits, node) => bits | (bitOf(node) * requiredAt(node)), 0n) : 0n,
      retired: bitOf(pivot[0]) * 3n,
      closed: closing ? CLOSED : 0n,
      choices: choicesOf(move, byMove[round]),
      touched: maskOf([...nodes, ...pivot]),
      live,
      undecided: kept.map((node, slot) => (hasSlot(node, slot) ? inHalf[node] - taken[node] : -1)),
      images: isMirrored[round]
        ? Array.from(twins, (twin, slot) => ((live >> slot) & 1 ? (slots.get(twin as number) as number) : slot))
        : undefined,
    };
  });
}

export const slotsIn = (mask: number): number[] => range(MOST_SLOTS).filter((slot) => (mask >> slot) & 1);

export const lowBitsAt = (slots: readonly number[]): bigint => slots.reduce((bits, slot) => bits | lowBit(slot), 0n);

export const lowBitsOf = (mask: number): bigint => lowBitsAt(slotsIn(mask));

/** The low bits of the slots that hold vertices, where the counters follow `keptVertices` kept vertices. */
export const vertexSlotsOf = (keptVertices: number, counters: number): bigint =>
  lowBitsAt(range(MOST_SLOTS).filter((slot) => slot < keptVertices || slot >= keptVertices + counters));

/** A step that keeps only the states that can still reach these degrees in the first slots. */
export function narrowed(step: Step, degrees: readonly number[]): Step {
  const forbidden: Forbidden = [...step.forbidden];
  const { undecided } = step;
  let { images } = step;
  for (const [slot, degree] of degrees.entries()) {
    if (undecided[slot] < 0) continue;
    forbid(forbidden, slot, degree - undecided[slot], degree);
    const image = images?.[slot] ?? slot;
    if (degrees[image] !== degree || undecided[image] !== undecided[slot]) images = undefined;
  }
  return { ...step, forbidden, images };
}

export const profileOf = (values: number[]): bigint =>
  values.reduce((bits, value, slot) => bits + BigInt(value) * lowBit(slot), 0n);
