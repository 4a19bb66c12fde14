// A symmetry of period 2 may reverse a tour, as a mirror does. The tour then meets the mirror at a fixed vertex, or in the
// middle of an edge between a vertex and its image. One stretch of it says all the rest: a path of the quotient graph,
// from a mirror to an end of the tour, or in a cycle to the next mirror. Those two mirrors must generate the whole group.

import { groupBy, pairsOf, uniqueBy } from "../base/lists.js";
import { type Edge, keyOfMove } from "./graph.js";
import { asMoves, quotientOf } from "./quotient.js";
import { orbitsOf, type Permutation } from "./symmetry.js";
import type { Reduction } from "./term.js";

/** The orbits at which a stretch may end in one way, with the edges that it takes there. */
interface Ending {
  orbits: number[];
  edges: Edge[][];
  mirror?: Permutation;
}

/** Half as many as there are members of the group that two mirrors generate. */
function periodOfBoth(one: Permutation, other: Permutation): number {
  let period = 1;
  for (let power = one.map((to) => other[to]); power.some((to, from) => to !== from); period++)
    power = power.map((to) => other[one[to]]);
  return period;
}

/**
 * Terms for the tours of `base` that a group leaves unchanged, and that some of its members reverse.
 * The group has 2, 4 or 8 members, the identity first. `base` has one set of ends at most.
 */
export function mirroredTours(base: Reduction, group: readonly Permutation[]): Reduction[] {
  const { term, graph, demands, origin } = base;
  const orbits = orbitsOf(group);
  if (orbits.some(({ length }) => 2 * length < group.length)) return [];
  const orbitOf: number[] = [];
  for (const [orbit, members] of orbits.entries()) for (const vertex of members) orbitOf[vertex] = orbit;
  const imagesOf = ([a, b]: Edge): Edge[] =>
    uniqueBy(
      group.map((image): Edge => [image[a], image[b]]),
      (edge) => String(keyOfMove(edge)),
    );
  const edgeOrbits = term.edges
    .map(imagesOf)
    .filter(([edge, ...others]) => others.every((other) => keyOfMove(other) > keyOfMove(edge)));
  const inner = edgeOrbits.filter(({ length, 0: [a, b] }) => length === group.length && orbitOf[a] !== orbitOf[b]);

  // An orbit that a mirror fixes can only be where a stretch ends.
  const fixed = orbits.flatMap(([leader, ...others], orbit): Ending[] => {
    const mirror = group.findLast((image) => image[leader] === leader);
    return others.length + 1 < group.length ? [{ orbits: [orbit], edges: [[]], mirror }] : [];
  });
  const halved = edgeOrbits.flatMap((edges) => {
    const orbit = orbitOf[edges[0][0]];
    const [a, b] = edges.find((edge) => edge.includes(orbits[orbit][0])) as Edge;
    const mirror = group.find((image) => image[a] === b && image[b] === a);
    return mirror && 2 * edges.length === group.length ? [{ orbit, edges, mirror }] : [];
  });
  const crossings = [...groupBy(halved, ({ mirror }) => mirror)].map(
    ([mirror, own]): Ending => ({
      orbits: own.map(({ orbit }) => orbit),
      edges: own.map(({ edges }) => edges),
      mirror,
    }),
  );
  const mirrors = [...fixed, ...crossings];

  const [mayEnd] = term.ends;
  const [, image] = group;
  const tips = (mayEnd ?? []).filter(
    (vertex) => vertex < image[vertex] && !(demands.strict && graph.hasEdge(origin[vertex], origin[image[vertex]])),
  );
  const tip: Ending = { orbits: tips.map((vertex) => orbitOf[vertex]), edges: tips.map(() => []) };
  // A cycle with one mirror may cross it at both ends of its stretch, which are then one set.
  const stretches: Ending[][] = mayEnd
    ? mirrors.filter(() => group.length === 2 && tips.length > 0).map((mirror) => [mirror, tip])
    : [...pairsOf(mirrors), ...crossings.map((crossing) => [crossing])].filter(
        ([one, other = one]) =>
          2 * periodOfBoth(one.mirror as Permutation, other.mirror as Permutation) === group.length,
      );
  const edges = inner.map(([[a, b]]): Edge => [orbitOf[a], orbitOf[b]]);
  return stretches
    .filter((endings) => fixed.every((ending) => endings.includes(ending)))
    .map((endings) =>
      quotientOf(base, orbitOf, { order: orbits.length, edges, ends: endings.map((ending) => ending.orbits) }, () =>
        [...inner, ...endings.flatMap((ending) => ending.edges)].map((own) => asMoves(base, own)),
      ),
    );
}
