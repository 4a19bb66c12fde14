// How many distinct tours have each kind of symmetry. The tours that a subgroup fixes have it or a larger one,
// so taking away those of the larger ones, from the top down, leaves those whose symmetry it is exactly.

import { groupBy, product, sum, uniqueBy } from "../base/lists.js";
import { isInvolution, type Symmetry } from "../graph/symmetry.js";
import { sumOf, type Unknown } from "./formula.js";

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

/** `fixedBy` has the tours that each member leaves unchanged, and `fixedByAll` gives those of a subgroup with two mirrors. */
export function bySymmetry<From extends object>(
  group: Symmetry[],
  fixedBy: Record<string, Unknown<From>>,
  fixedByAll: (members: Symmetry[]) => Unknown<From>,
): Record<string, Unknown<From>> {
  const exactly = new Map<Symmetry[], Unknown<From>>();
  for (const members of subgroupsOf(group)) {
    const generator = generatorOf(members);
    const larger = [...exactly].filter(([other]) => members.every((member) => other.includes(member)));
    const fixed = generator ? fixedBy[generator.name] : fixedByAll(members);
    exactly.set(members, sumOf([[fixed, 1n], ...larger.map(([, count]) => [count, -1n] as const)]));
  }
  const kinds = groupBy([...exactly].reverse(), ([members]) => kindOf(members.map(({ name }) => name)));
  const distinctOf = (own: [Symmetry[], Unknown<From>][]): Unknown<From> =>
    sumOf(
      own.map(([{ length }, count]) => [count, BigInt(length)]),
      BigInt(group.length),
    );
  return Object.fromEntries([...kinds].map(([kind, own]) => [kind, distinctOf(own)]));
}
