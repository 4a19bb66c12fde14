// How many distinct tours have each kind of symmetry. The tours that a subgroup fixes have it or a larger one,
// so taking away those of the larger ones, from the top down, leaves those whose symmetry it is exactly.

import { bigSum, groupBy, product, sum, uniqueBy } from "../base/lists.js";
import { arenaOf } from "../board/arena.js";
import { boardOf } from "../board/notation.js";
import type { Edge, Graph } from "../graph/graph.js";
import { adjacencyOf, distancesFrom, edgesOf } from "../graph/graph.js";
import type { Symmetry } from "../graph/symmetry.js";
import { isInvolution } from "../graph/symmetry.js";
import type { ProblemFields } from "./problem.js";

/** A search for very symmetric cycles gives up after this many nodes. */
const MOST_NODES = 3e6;

/** By the names of a subgroup's members that are mirrors, and its size. */
function kindOf(names: string[]): string {
  const mirrors = names.filter((name) => name.endsWith("Mirror"));
  const isDiagonal = mirrors.every((name) => /diagonal/i.test(name));
  if (mirrors.length === 0) return ["none", "halfTurn", "quarterTurn"][Math.log2(names.length)];
  if (mirrors.length === 1) return isDiagonal ? "diagonalMirror" : "mirror";
  return names.length === 8 ? "all" : isDiagonal ? "bothDiagonals" : "bothMirrors";
}

/** Every subgroup of a flat board's group has two generators at most. The largest come first. */
function subgroupsOf(group: Symmetry[]): Symmetry[][] {
  const times = (a: Symmetry, b: Symmetry): Symmetry =>
    group.find(({ image }) => image.every((to, from) => to === a.image[b.image[from]])) as Symmetry;
  const generated = (generators: Symmetry[]): Symmetry[] => {
    const members = new Set([group[0]]);
    for (const member of members) for (const generator of generators) members.add(times(generator, member));
    return group.filter((member) => members.has(member));
  };
  const all = product([group, group]).map(generated);
  return uniqueBy(all, (members) => String(members.map(({ name }) => name))).sort((a, b) => b.length - a.length);
}

/** The cycles that a group maps to themselves, by taking or leaving whole orbits of edges. Undefined if they are many. */
export function cyclesFixedBy({ neighbours, order }: Graph, group: Symmetry[]): bigint | undefined {
  const keyOf = ([a, b]: Edge): string => String(Math.min(a, b) * order + Math.max(a, b));
  const orbitOf = ([a, b]: Edge): Edge[] =>
    uniqueBy(
      group.map(({ image }): Edge => [image[a], image[b]]),
      keyOf,
    );
  const orbits = uniqueBy(edgesOf(neighbours).map(orbitOf), (orbit) => String(orbit.map(keyOf).sort()));
  const [degrees, undecided] = [new Int32Array(order), Int32Array.from(neighbours, ({ length }) => length)];
  const ends = orbits.map((orbit) => orbit.flat());
  const taken: Edge[][] = [];
  let nodes = 0;
  const search = (index: number): number => {
    if (++nodes > MOST_NODES) return 0;
    if (index === orbits.length) return Number(!distancesFrom(adjacencyOf(order, taken.flat()), 0).includes(-1));
    const change = (values: Int32Array, by: number): void => {
      for (const vertex of ends[index]) values[vertex] += by;
    };
    const goOn = (): number =>
      ends[index].every((vertex) => degrees[vertex] <= 2 && degrees[vertex] + undecided[vertex] >= 2)
        ? search(index + 1)
        : 0;
    change(undecided, -1);
    const without = goOn();
    change(degrees, 1);
    taken.push(orbits[index]);
    const within = goOn();
    taken.pop();
    change(degrees, -1);
    change(undecided, 1);
    return without + within;
  };
  const count = order < 3 ? 0 : orbits.length < 3000 ? search(0) : undefined;
  return count === undefined || nodes > MOST_NODES ? undefined : BigInt(count);
}

/** Undefined if no one member generates the rest. */
export const generatorOf = (members: Symmetry[]): Symmetry | undefined =>
  members.length <= 2
    ? members.at(-1)
    : members.length === 4
      ? members.find(({ image }) => !isInvolution(image))
      : undefined;

/**
 * Weights such that a tour weighs as much as it has symmetries, if one of them is `wanted`, and otherwise nothing,
 * when it is counted once for each subgroup that leaves it unchanged.
 */
export function weightsOfSubgroups(group: Symmetry[], wanted: Symmetry[]): [Symmetry[], number][] {
  const weights: [Symmetry[], number][] = [];
  for (const members of subgroupsOf(group).reverse()) {
    const within = weights.filter(([smaller]) => smaller.every((member) => members.includes(member)));
    const total = members.some((member) => wanted.includes(member)) ? members.length : 0;
    weights.push([members, total - sum(within.map(([, weight]) => weight))]);
  }
  return weights.filter(([, weight]) => weight !== 0);
}

/** Undefined if tours with two mirrors are possible, and too many to search. */
export function distinctBySymmetry(
  problem: ProblemFields,
  fixedBy: Record<string, bigint>,
): Record<string, bigint> | undefined {
  const { graph } = arenaOf(boardOf(problem));
  const group = graph.symmetries();
  const exactly = new Map<Symmetry[], bigint>();
  for (const members of subgroupsOf(group)) {
    const names = members.map(({ name }) => name);
    const [least] = names.map((name) => fixedBy[name]).sort((a, b) => Number(a - b));
    // One symmetry generates the rest of a small group, or of the turns. A path has only its two directions to permute.
    const isCyclic = generatorOf(members) !== undefined;
    const fixed = isCyclic || least === 0n ? least : problem.kind === "open" ? 0n : cyclesFixedBy(graph, members);
    if (fixed === undefined) return undefined;
    const larger = [...exactly].filter(([other]) => members.every((member) => other.includes(member)));
    exactly.set(members, fixed - bigSum(larger.map(([, count]) => count)));
  }
  const kinds = groupBy([...exactly].reverse(), ([members]) => kindOf(members.map(({ name }) => name)));
  const distinctOf = (own: [Symmetry[], bigint][]): bigint =>
    bigSum(own.map(([{ length }, count]) => count * BigInt(length))) / BigInt(group.length);
  return Object.fromEntries([...kinds].map(([kind, own]) => [kind, distinctOf(own)]));
}
