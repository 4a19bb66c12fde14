// A term's weights as scores: whole numbers from 0, as small as they can be, and least for the best tour.

import { greatestDivisor, largest, range, smallest, sum } from "../../../base/lists.js";
import type { Term, Weights } from "../../../graph/term.js";
import type { HubGraph } from "./hub-graph.js";

export const LIMB_BITS = 24;
/** Each takes 20 bytes of a kernel. */
const MOST_SUMS = 2 ** 21;

/** How a kernel keeps scores. assembly/frontier/weighted has the layout of a tag, and the planes of sums. */
export interface Scoring {
  /** A tour weighs `offset + unit * score`. */
  offset: number;
  unit: number;
  /** What a wedge scores. If that is negative, each half starts with enough to stay above 0. */
  wedge: number;
  start: number;
  isLeast: boolean;
  scoreBits: number;
  indexBits: number;
  limbs: number;
}

const bitsFor = (most: number): number => most.toString(2).length;

/** The scoring, and the score of each link. Every tour has equally many edges, so one weight can be taken off them all. */
export function scoresOf({ term, links, linksAt, vertexCount }: HubGraph): [Scoring, number[]] {
  const { base, links: weights, wedges, extreme } = term.weights as Weights;
  const edges = weights.slice(0, term.edges.length);
  const wedgeWeight = wedges[0]?.[2] ?? 0;
  const isFalling = extreme ? extreme === "most" : wedgeWeight < 0;
  const anchor = edges.length > 0 ? (isFalling ? largest : smallest)(edges) : 0;
  const size = edges.reduce((own, weight) => greatestDivisor(Math.abs(weight - anchor), own), Math.abs(wedgeWeight));
  const unit = (size || 1) * (isFalling ? -1 : 1);
  const scores = links.map((_, link) => Math.abs(((edges[link] ?? anchor) - anchor) / unit));
  const wedge = wedgeWeight / unit + 0;
  const start = term.order * Math.max(0, -wedge);
  const twoLargest = (vertex: number): number =>
    sum(
      linksAt[vertex]
        .map((link) => scores[link])
        .sort((a, b) => b - a)
        .slice(0, 2),
    );
  const most = Math.ceil(sum(range(vertexCount).map(twoLargest)) / 2) + start + term.order * Math.abs(wedge);
  // A count is of sets of links, so it has no more bits than there are links.
  const limbs = 2 + Math.floor(links.length / LIMB_BITS);
  const offset = base + anchor * (term.order - Number(term.ends.length > 0)) - 2 * start * unit;
  const scoreBits = bitsFor(most);
  const isLeast = extreme !== undefined;
  return [{ offset, unit, wedge, start, isLeast, scoreBits, indexBits: scoreBits + bitsFor(limbs), limbs }, scores];
}

/** The sums of one plane. */
export const planeLengthOf = ({ isLeast, limbs, scoreBits }: Scoring): number => limbs * (isLeast ? 1 : 2 ** scoreBits);

export const hasTooManySums = (scoring: Scoring, planes: number): boolean =>
  planes * planeLengthOf(scoring) > MOST_SUMS;

/** Symmetric tours may have weights that a sweep cannot keep. */
export function objectionToWeights({ edges, weights }: Term): string | undefined {
  if (!weights) return undefined;
  const { links, wedges } = weights;
  const isPlain =
    links.slice(edges.length).every((weight) => weight === 0) &&
    wedges.every(
      ([one, other, weight]) => weight === wedges[0][2] && edges[other]?.some((end) => edges[one].includes(end)),
    );
  return isPlain ? undefined : "cannot be used with both `weight` and this `invariant`";
}
