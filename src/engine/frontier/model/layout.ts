// Divides a hub graph into two halves that share only a seam, and orders their moves.
//
// What it relies on, and what it does not promise:
// - The symmetries are a group, the identity first. A term with parallel or twisted edges has the identity alone,
//   since a link's image is found by its ends.
// - Neither half can hold a whole tour: each misses a vertex that the other retires, or has too few links.
// - A symmetry that keeps or swaps the retired vertices may still mix the sides of links within the seam. Degrees are
//   compared only where no symmetry does, and a tour's image then has the mapped degrees there.
// - For the same reason a turn mirrors the retirements, but not always the seam's links: see `turnedSlotsClash`.

import { largest, range, sum } from "../../../base/lists.js";
import { MOST_NEIGHBOURS_TO_RETIRE } from "../../../graph/order.js";
import type { Permutation } from "../../../graph/symmetry.js";
import { across, extended, type HubGraph, linkImage, linksByMove, type Move, nodesAt, retires } from "./hub-graph.js";
import { mirrorFor } from "./mirror.js";

/** How a symmetry acts on the lower half's degrees at the compared seam vertices. */
export interface SeamSymmetry {
  /** For each compared vertex, the place in the seam that its degree comes from. */
  sources: number[];
  /** Whether the halves trade places, which turns degree d into 2 - d. */
  swaps: boolean;
}

export interface Layout {
  /** The moves of the lower and the upper half, in rounds of one each. */
  halves: [Move[], Move[]];
  /** The vertices that neither half retires, in the order in which they settle. */
  seam: number[];
  /** A symmetry, its own inverse, that makes the upper half from the lower, so that one sweep serves both. */
  turn?: number[];
  /** A symmetry by which the halves' tables can be folded. No count depends on it. */
  mirror?: number[];
  /** The places in the seam on which every symmetry acts, and those symmetries but for the identity. */
  compared: number[];
  symmetries: SeamSymmetry[];
}

/** What a planner chooses. */
export interface Recipe {
  scan: readonly number[];
  /** A symmetry of the term, its own inverse, that is to make the upper half. */
  turn?: Permutation;
  /** Without a turn: by how many vertices the lower half runs ahead of the upper. */
  lead: number;
  /** How many classes of the seam's links go to the half that has fewer links there. */
  flips: number;
}

export const SEAM = -1;
const MOST_SYMMETRIES = 64;

/** Retires vertices from both ends of the scan, for as long as the halves do not touch. Returns them, and each vertex's side. */
export function retirements(graph: HubGraph, { scan, lead }: Recipe, turn?: Permutation): [number[][], number[]] {
  const { links, linksAt, vertexCount } = graph;
  const sides = new Array<number>(vertexCount).fill(SEAM);
  // A bit for each half that has retired a neighbour.
  const touched = new Array<number>(vertexCount).fill(0);
  const retired: number[][] = [[], []];
  const isFree = (vertex: number, side: number): boolean =>
    sides[vertex] === SEAM && linksAt[vertex].length <= MOST_NEIGHBOURS_TO_RETIRE && !(touched[vertex] & (2 >> side));
  const retire = (vertex: number, side: number): void => {
    sides[vertex] = side;
    retired[side].push(vertex);
    for (const link of linksAt[vertex]) touched[across(links[link], vertex)] |= 1 << side;
  };
  const offer = (vertex: number | undefined, side: number): void => {
    if (vertex !== undefined && isFree(vertex, side)) retire(vertex, side);
  };
  if (turn) {
    for (const vertex of scan) {
      const twin = turn[vertex];
      if (twin === vertex || !isFree(vertex, 0)) continue;
      if (linksAt[vertex].some((link) => across(links[link], vertex) === twin)) continue;
      retire(vertex, 0);
      retire(twin, 1);
    }
  } else {
    for (let index = -Math.abs(lead); index < scan.length; index++) {
      offer(scan[scan.length - 1 - index + Math.min(0, lead)], 1);
      offer(scan[index + Math.max(0, lead)], 0);
    }
  }
  if (retired[1].length === 0) {
    retired.reverse();
    for (const vertex of retired[1]) sides[vertex] = 1;
  }
  // On a dense graph one half may be alone. It must then be too small to hold a whole cycle, which no join would see.
  if (retired[0].length === 0) for (const vertex of retired[1].splice((scan.length - 1) >> 1)) sides[vertex] = SEAM;
  return [retired, sides];
}

interface HalfSymmetry {
  image: number[];
  swaps: number;
}

/**
 * The side of each link. Links within the seam are dealt out in classes, so that the symmetries keep or swap sides.
 * A class goes to the side that has more links there already, but the first `flips` classes go to the other.
 */
function sidesOfLinks(
  graph: HubGraph,
  sides: number[],
  group: HalfSymmetry[],
  lowerIsEmpty: boolean,
  flips: number,
): number[] {
  const linkSides = graph.links.map(({ a, b }) => Math.max(sides[a], sides[b]));
  const pullOf = (side: number): number => (side === SEAM ? 0 : 1 - 2 * side);
  // How many more links each node has in the lower half than in the upper.
  const excess = graph.linksAt.map((links) => sum(links.map((link) => pullOf(linkSides[link]))));
  let classes = 0;
  graph.links.forEach(({ a, b }, link) => {
    if (linkSides[link] !== SEAM) return;
    const leansUp = excess[a] + (b === graph.term.order ? 0 : excess[b]) < 0;
    const isFlipped = classes++ < flips;
    const side = lowerIsEmpty ? 0 : Number(isFlipped ? !leansUp : leansUp);
    linkSides[link] = side;
    for (const { image, swaps } of group.slice(1)) {
      const other = linkImage(graph, image, link);
      if (linkSides[other] === SEAM) linkSides[other] = side ^ swaps;
    }
  });
  return linkSides;
}

/**
 * Retirements side by side. A seam vertex's link to the hub is decided when its half first reaches it, while tables
 * are still small. If a turn has no twin for it in the other half, it would end the trunk which they share, so it
 * waits for the first seam vertex to settle, which ends that anyway.
 * Its other links within the seam follow as soon as they are all that it has left.
 */
function schedule(
  graph: HubGraph,
  retired: number[][],
  sides: number[],
  linkSides: number[],
  turn?: Permutation,
): [Move[], Move[]] {
  const { links, linksAt } = graph;
  const length = Math.max(retired[0].length, retired[1].length);
  const padded = retired.map((list): Move[] => [...range(length - list.length).map(() => null), ...list]);
  const linksByRound = padded.map((moves) => linksByMove(graph, moves));
  const waiting = new Set(
    range(links.length).filter((link) => sides[links[link].a] === SEAM && sides[links[link].b] === SEAM),
  );
  const undecided = linksAt.map((own) => own.filter((link) => !waiting.has(link)).length);
  const halves: [Move[], Move[]] = [[], []];

  const hub = graph.term.order;
  const twinOf = (link: number): number | undefined => {
    const image = turn && linkImage(graph, turn, link);
    return image !== undefined && linkSides[image] !== linkSides[link] ? image : undefined;
  };
  const hubLinks = linksAt.map((own, node) =>
    node < hub ? own.filter((link) => waiting.has(link) && links[link].b === hub) : [],
  );
  let due: number[] = [];
  let hasSettled = false;
  const decide = (link: number): void => {
    if (!waiting.delete(link)) return;
    const side = linkSides[link];
    const twin = twinOf(link);
    halves[side].push(~link);
    halves[1 - side].push(twin !== undefined && waiting.delete(twin) ? ~twin : null);
  };
  const decideLinksAt = (vertex: number): void => linksAt[vertex].forEach(decide);
  for (const round of range(length)) {
    for (const side of [0, 1]) halves[side].push(padded[side][round]);
    const reached = linksByRound.map((byRound) => nodesAt(graph, byRound[round]));
    const touched = [...reached[0], ...reached[1]];
    for (const vertex of touched) undecided[vertex]--;
    const ready = touched.filter(
      (vertex) => sides[vertex] === SEAM && undecided[vertex] === 0 && vertex < graph.term.order,
    );
    ready.forEach(decideLinksAt);
    hasSettled ||= ready.length > 0;
    for (const side of [0, 1])
      for (const node of reached[side]) due.push(...hubLinks[node].filter((link) => linkSides[link] === side));
    for (const link of due) if (!turn || hasSettled || twinOf(link) !== undefined) decide(link);
    due = due.filter((link) => waiting.has(link));
  }
  range(graph.vertexCount).forEach(decideLinksAt);
  return withoutWaiting(halves, Boolean(turn));
}

/** A half that waits still pays for a step. So it waits at the start, or where turned halves first part ways. */
function withoutWaiting([lower, upper]: [Move[], Move[]], mustMirror: boolean): [Move[], Move[]] {
  const firstWait = !mustMirror ? 0 : lower.findIndex((move, round) => move === null || upper[round] === null);
  if (firstWait < 0) return [lower, upper];
  const rests = [lower, upper].map((moves) => moves.slice(firstWait).filter((move) => move !== null));
  const length = largest(rests.map((rest) => rest.length));
  const compact = (moves: Move[], rest: Move[]): Move[] => [
    ...moves.slice(0, firstWait),
    ...range(length - rest.length).map(() => null),
    ...rest,
  ];
  return [compact(lower, rests[0]), compact(upper, rests[1])];
}

/** The last round in which either half decides a link at each vertex and counter. */
export function settlingRounds(graph: HubGraph, halves: readonly Move[][]): number[] {
  const rounds = graph.linksAt.map(() => 0);
  for (const moves of halves) {
    linksByMove(graph, moves).forEach((links, round) => {
      for (const node of nodesAt(graph, links)) rounds[node] = Math.max(rounds[node], round);
    });
  }
  return rounds;
}

/** Whether a symmetry takes each half's retired vertices to its own, or with `swaps` to the other's. */
export const keepsHalves = (image: Permutation, retired: number[][], sides: number[], swaps: number): boolean =>
  retired.every((list, side) => list.every((vertex) => sides[image[vertex]] === (side ^ swaps)));

export function layOut(graph: HubGraph, symmetries: readonly Permutation[], recipe: Recipe): Layout {
  const turn = recipe.turn && extended(graph, recipe.turn);
  const [retired, sides] = retirements(graph, recipe, turn);
  const lowerIsEmpty = retired[0].length === 0;
  const keepers = symmetries.flatMap((image): HalfSymmetry[] =>
    [0, 1]
      .filter((swaps) => keepsHalves(image, retired, sides, swaps))
      .map((swaps) => ({ image: extended(graph, image), swaps })),
  );
  const group = keepers.slice(0, keepers.length > MOST_SYMMETRIES ? 1 : undefined);
  const linkSides = sidesOfLinks(graph, sides, group, lowerIsEmpty, recipe.flips);
  const halves = schedule(graph, retired, sides, linkSides, turn);

  // A vertex and its turned image sit side by side, so that turning a table is a swap of neighbouring slots.
  const settles = settlingRounds(graph, halves);
  const twinOf = (vertex: number): number => turn?.[vertex] ?? vertex;
  const settlesWithTwin = (vertex: number): number => Math.max(settles[vertex], settles[twinOf(vertex)]);
  const seam = range(graph.vertexCount)
    .filter((vertex) => sides[vertex] === SEAM)
    .sort((a, b) => settlesWithTwin(a) - settlesWithTwin(b) || Math.min(a, twinOf(a)) - Math.min(b, twinOf(b)));

  const others = group.slice(1);
  const isFaithful = (vertex: number): boolean =>
    others.every(({ image, swaps }) =>
      graph.linksAt[vertex].every((link) => linkSides[linkImage(graph, image, link)] === (linkSides[link] ^ swaps)),
    );
  const faithful = new Set(seam.filter(isFaithful));
  const compared = range(seam.length).filter((place) => group.every(({ image }) => faithful.has(image[seam[place]])));
  const seamSymmetries = others.map(({ image, swaps }) => ({
    sources: compared.map((place) => seam.indexOf(image[seam[place]])),
    swaps: swaps === 1,
  }));
  const keeping = others.filter(({ swaps }) => !swaps).map(({ image }) => image);
  return { halves, seam, turn, mirror: mirrorFor(graph, halves[0], keeping), compared, symmetries: seamSymmetries };
}

/** The order in which each half retires its vertices, or their images, as text. */
export const ordersOf = ({ halves }: Layout, image?: Permutation): string[] =>
  halves.map((moves) => String(moves.filter(retires).map((vertex) => image?.[vertex] ?? vertex))).filter(Boolean);

export const shareAnOrder = (one: Layout, other: Layout): boolean =>
  ordersOf(one).some((order) => ordersOf(other).includes(order));
