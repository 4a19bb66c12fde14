// A mirror is a symmetry, its own inverse, that keeps each half. Whenever the links that a sweep has decided are their
// own mirror image, so is its table, which can then be folded: of a block and its image, only one need be swept on.

import { leastBy, range } from "../../../base/lists.js";
import { isInvolution, type Permutation } from "../../../graph/symmetry.js";
import { type HubGraph, linkImage, linksByMove, type Move, nodesOf, retires } from "./hub-graph.js";

/** Folding pays if a table is its own image again by the time that so many more vertices have retired. */
const MOST_FOLDED_RETIREMENTS = 2;

/** For each move, whether the table after it is its own image. `mirror` is extended, and need not keep the whole graph. */
export function mirroredAfter(graph: HubGraph, moves: readonly Move[], mirror: Permutation): boolean[] {
  const { links, linksAt } = graph;
  const isDone = new Uint8Array(links.length + linksAt.length);
  let unmatched = 0;
  const finish = (item: number, image: number | undefined): void => {
    if (image !== item) unmatched += image !== undefined && isDone[image] ? -1 : 1;
    isDone[item] = 1;
  };
  const likeImageOf = (link: number): number | undefined => {
    const image: number | undefined = linkImage(graph, mirror, link);
    const areNodesAlike = nodesOf(links[link]).every((node) => linksAt[node].length === linksAt[mirror[node]].length);
    return areNodesAlike && links[image]?.lane === links[link].lane ? image : undefined;
  };
  return linksByMove(graph, moves).map((own, round) => {
    const move = moves[round];
    for (const link of own) finish(link, likeImageOf(link));
    if (retires(move)) finish(links.length + move, links.length + mirror[move]);
    return unmatched === 0;
  });
}

/** For each move that can be made on a folded table, the number of moves after which that table is its own image again. */
export function foldEnds(graph: HubGraph, moves: readonly Move[], mirror: Permutation | undefined): number[] {
  const ends = moves.map(() => Infinity);
  let [first, retirements] = [0, 0];
  for (const [round, isMirrored] of (mirror ? mirroredAfter(graph, moves, mirror) : []).entries()) {
    if (retires(moves[round])) retirements++;
    if (!isMirrored) continue;
    if (retirements <= MOST_FOLDED_RETIREMENTS) ends.fill(round + 1, first, round + 1);
    [first, retirements] = [round + 1, 0];
  }
  return ends;
}

/** Of some extended symmetries, the one that folds most of a sweep's moves, unless it folds too few to matter. */
export function mirrorFor(
  graph: HubGraph,
  moves: readonly Move[],
  symmetries: readonly number[][],
): number[] | undefined {
  const start = new Set(moves.filter(retires).slice(0, MOST_FOLDED_RETIREMENTS));
  const [first] = start;
  const movesSome = (image: number[]): boolean => range(graph.term.order).some((vertex) => image[vertex] !== vertex);
  const mirrors = symmetries
    .filter((image) => start.has(image[first]) && movesSome(image) && isInvolution(image))
    .map((image) => ({ image, folded: foldEnds(graph, moves, image).filter(Number.isFinite).length }))
    .filter(({ folded }) => folded > moves.length / 4);
  return leastBy(mirrors, ({ folded }) => -folded)?.image;
}
