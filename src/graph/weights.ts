// Weights, as whole numbers. A tour weighs the sum of its moves and of its wedges: the pairs of moves that meet at a vertex.

import { groupBy, pairsOf, range, sum } from "../base/lists.js";
import type { Kind } from "./demands.js";
import { type Edge, type Graph, keyOfMove, movesAlong, movesOfGraph } from "./graph.js";
import { movesByLink } from "./reduce.js";
import type { Permutation } from "./symmetry.js";
import type { Extreme, Reduction, Term, Weights } from "./term.js";

/** How a user's graph weighs its tours, in units of its last decimal place. */
export interface Scale {
  decimals: number;
  ofMove(move: Edge): number;
  /** `usual` is what most wedges weigh. */
  wedges?: { usual: number; of(one: number, vertex: number, other: number): number };
}

const wedgeCount = (order: number, kind: Kind): number => (kind === "closed" ? order : Math.max(0, order - 2));

export function weightOfTour({ ofMove, wedges }: Scale, path: readonly number[], kind: Kind): number {
  const at = (step: number): number => path[step % path.length];
  const moves = movesAlong(kind === "closed" ? [...path, path[0]] : path);
  const atWedges =
    wedges && range(wedgeCount(path.length, kind)).map((step) => wedges.of(at(step), at(step + 1), at(step + 2)));
  return sum(moves.map(ofMove)) + sum(atWedges ?? []);
}

/** A number of 15 digits or fewer prints as exactly the decimal that it was made from. */
export const asDecimal = (units: number, decimals: number): number => Number(`${units}e-${decimals}`) + 0;

export function keepsWeights(graph: Graph, { ofMove, wedges }: Scale, image: Permutation): boolean {
  if (!wedges) return movesOfGraph(graph).every(([a, b]) => ofMove([a, b]) === ofMove([image[a], image[b]]));
  return graph.neighbours.every((others, vertex) =>
    pairsOf(others).every(([a, b]) => wedges.of(a, vertex, b) === wedges.of(image[a], image[vertex], image[b])),
  );
}

const CERTAIN = -1;

/** An engine may map any part of a tour, so a symmetry must keep the weight of each link and wedge, and not only their sum. */
function keepsEachWeight({ edges }: Term, { links, wedges }: Weights): (image: Permutation, index: number) => boolean {
  const linkOf = new Map(edges.map((edge, link) => [keyOfMove(edge), link]));
  const byLinks = new Map(wedges.map(([one, other, weight]) => [keyOfMove([one, other]), weight]));
  return (image, index) => {
    if (index === 0) return true;
    const images = edges.map(([a, b]) => linkOf.get(keyOfMove([image[a], image[b]])) as number);
    return (
      images.every((own, link) => links[own] === links[link]) &&
      wedges.every(([one, other, weight]) => byLinks.get(keyOfMove([images[one], images[other]])) === weight)
    );
  };
}

/** The same reduction, whose term weighs its tours. Each of them makes the `forced` moves. */
export function weighted(reduction: Reduction, scale: Scale, forced: readonly Edge[], extreme?: Extreme): Reduction {
  const { graph, demands, given, term, symmetries } = reduction;
  const { ofMove, wedges } = scale;
  const covers = movesByLink(reduction);
  const keyOf = (move: Edge): number => keyOfMove(move, Boolean(graph.successors));
  const forcedKeys = new Set(forced.map(keyOf));
  const isForced = (move: Edge): boolean => forcedKeys.has(keyOf(move));
  const certain = [...given, ...covers.flat().filter(isForced)];
  const optional = covers.map((moves) => moves.filter((move) => !isForced(move)));
  const weights: Weights = {
    base: sum(certain.map(ofMove)) + (wedges?.usual ?? 0) * wedgeCount(graph.order, demands.kind),
    links: optional.map((moves) => sum(moves.map(ofMove))),
    wedges: [],
    ...(extreme && { extreme }),
  };
  const arms = (wedges ? [certain, ...optional] : []).flatMap((moves, place) =>
    moves.flatMap((move) => range(2).map((end) => ({ vertex: move[end], far: move[1 - end], link: CERTAIN + place }))),
  );
  const byLinks = new Map<number, Weights["wedges"][number]>();
  for (const [vertex, own] of groupBy(arms, (arm) => arm.vertex)) {
    for (const [one, other] of pairsOf(own)) {
      const weight = wedges ? wedges.of(one.far, vertex, other.far) - wedges.usual : 0;
      const [low, high] = [Math.min(one.link, other.link), Math.max(one.link, other.link)];
      if (high === CERTAIN) weights.base += weight;
      else if (low === CERTAIN || low === high) weights.links[high] += weight;
      else if (weight !== 0) {
        const key = keyOfMove([low, high]);
        byLinks.set(key, [low, high, weight + (byLinks.get(key)?.[2] ?? 0)]);
      }
    }
  }
  weights.wedges = [...byLinks.values()];
  return { ...reduction, term: { ...term, weights }, symmetries: symmetries.filter(keepsEachWeight(term, weights)) };
}

/** Weighs tours that are given by their links. A link that the weights lack weighs nothing. */
export function weigherOf({ base, links, wedges }: Weights): (tour: ArrayLike<number>) => number {
  const byFirst = groupBy(wedges, ([link]) => link);
  const wedgesFrom = links.map((_, link) => byFirst.get(link) ?? []);
  /** For each link, the last tour that had it. */
  const lastTours = new Float64Array(links.length);
  let tours = 0;
  return (tour) => {
    let weight = base;
    tours++;
    for (let at = 0; at < tour.length; at++) {
      if (tour[at] >= links.length) continue;
      weight += links[tour[at]];
      lastTours[tour[at]] = tours;
    }
    for (let at = 0; at < tour.length && wedges.length > 0; at++) {
      if (tour[at] >= links.length) continue;
      for (const wedge of wedgesFrom[tour[at]]) if (lastTours[wedge[1]] === tours) weight += wedge[2];
    }
    return weight;
  };
}

/** The same for tours that are given by their vertices, in a term whose edges are its graph's moves. */
export function pathWeigherOf(
  { edges, ends, weights }: Term,
  isDirected: boolean,
): (path: ArrayLike<number>) => number {
  const linkOf = new Map(edges.map((edge, link) => [keyOfMove(edge, isDirected), link]));
  const weigh = weigherOf(weights as Weights);
  const links: number[] = [];
  return (path) => {
    for (let step = 0; step < path.length - Math.sign(ends.length); step++)
      links[step] = linkOf.get(keyOfMove([path[step], path[(step + 1) % path.length]], isDirected)) as number;
    return weigh(links);
  };
}
