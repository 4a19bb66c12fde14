// Quick proofs that no tour exists, each with its reason in words. docs/existence.md explains them.

import { inWords, range } from "../base/lists.js";
import type { Demands } from "./demands.js";
import { noDemands } from "./demands.js";
import { distancesFrom, type Graph, shortestCycleOf, twoColouring } from "./graph.js";

export type Cause =
  "too-small" | "ends" | "colours" | "four-lines" | "unreachable" | "dead-ends" | "constraints" | "exhausted";

export interface Obstacle {
  cause: Cause;
  text: string;
  /** The vertices that the text names. */
  blamed: number[];
}

export const obstacle = (cause: Cause, text: string, blamed: number[] = []): Obstacle => ({ cause, text, blamed });

export function trivialObstacle(graph: Graph, { kind, prefix, to, strict }: Demands): Obstacle | undefined {
  const { order, nameOf, words } = graph;
  if (kind === "closed" && order < shortestCycleOf(graph))
    return obstacle("too-small", `a cycle needs three ${words.vertices}`);
  if (to !== undefined && prefix.includes(to) && (prefix.length < order || prefix.at(-1) !== to)) {
    return obstacle("ends", `${nameOf(to)} is visited early, so the ${words.tour} cannot end there`, [to]);
  }
  const last = prefix.length === order ? prefix.at(-1) : to;
  if (prefix.length === 0 || last === undefined) return undefined;
  const closes = graph.hasEdge(last, prefix[0]);
  if (closes ? !strict : kind === "open") return undefined;
  const text = graph.successors
    ? `${closes ? "an" : "no"} arc leads from ${nameOf(last)} to ${nameOf(prefix[0])}`
    : `${nameOf(prefix[0])} and ${nameOf(last)} are ${closes ? "" : "not "}${words.adjacent}`;
  return obstacle("ends", text, [prefix[0], last]);
}

/** `sizes` are the numbers of vertices of the colours 0 and 1. */
export function colourObstacle(
  { nameOf, words }: Graph,
  demands: Demands,
  colourOf: (vertex: number) => number,
  sizes: number[],
): Obstacle | undefined {
  const [few, many] = sizes.toSorted((a, b) => a - b);
  const tally = `every ${words.edge} changes colour, and the ${words.whole} has ${many} ${words.vertices} of one colour but ${few} of the other`;
  if (many - few > (demands.kind === "closed" ? 0 : 1)) return obstacle("colours", `unequal colours: ${tally}`);
  const ends = [demands.prefix[0], demands.to].filter((vertex) => vertex !== undefined);
  const rare = ends.find((vertex) => sizes[colourOf(vertex)] < many);
  if (rare !== undefined) return obstacle("colours", `${nameOf(rare)} is on the rarer colour: ${tally}`, [rare]);
  if (many > few || ends.length < 2 || colourOf(ends[0]) !== colourOf(ends[1])) return undefined;
  const why = `a ${words.tour} of an even number of ${words.vertices} ends on the other`;
  return obstacle("colours", `${inWords(ends.map(nameOf))} are of one colour, and ${why}`, ends);
}

/** Unvisited vertices that are cut off, or have too few ways in and out. */
export function waysObstacle(graph: Graph, { kind, prefix, to }: Demands): Obstacle | undefined {
  const { order, neighbours, words } = graph;
  const used = new Uint8Array(order);
  for (const vertex of prefix) used[vertex] = 1;
  const unvisited = range(order).filter((vertex) => !used[vertex]);
  const names = (list: readonly number[]): string => inWords(list.map(graph.nameOf));
  const allUsed = (vertex: number): string => `every way to it (${names(neighbours[vertex])}) is used`;
  const head = prefix.at(-1);

  const enclosed = unvisited.find((vertex) => neighbours[vertex].every((other) => used[other] && other !== head));
  if (enclosed !== undefined && order > 1) {
    const why = neighbours[enclosed].length > 0 ? allUsed(enclosed) : `no ${words.edge} leads to it`;
    return obstacle("unreachable", `${names([enclosed])} cannot be reached: ${why}`, [enclosed]);
  }
  const distances = distancesFrom(neighbours, head ?? 0, used);
  const lost = unvisited.filter((vertex) => distances[vertex] < 0);
  if (lost.length > 0)
    return obstacle("unreachable", `${names(lost)} cannot be reached from ${names([head ?? 0])}`, lost);

  const isClosed = kind === "closed";
  const [home] = prefix;
  if (isClosed && prefix.length > 1 && unvisited.length > 0 && neighbours[home].every((other) => used[other])) {
    return obstacle("unreachable", `the ${words.tour} cannot return to ${names([home])}: ${allUsed(home)}`, [home]);
  }
  const isOpenTo = (other: number): boolean => !used[other] || other === head || (isClosed && other === home);
  const deadEnds = unvisited.filter((vertex) => vertex !== to && neighbours[vertex].filter(isOpenTo).length < 2);
  const freeEnds = isClosed ? 0 : Number(prefix.length === 0) + Number(to === undefined);
  if (deadEnds.length === 1 && freeEnds === 1 && head !== undefined) {
    const why = twoColourObstacle(graph, { ...noDemands(kind), prefix, to: deadEnds[0] })?.text;
    if (why)
      return obstacle(
        "colours",
        `${names(deadEnds)} has one way in and no other way out, so the ${words.tour} must end there, but ${why}`,
        deadEnds,
      );
  }
  if (deadEnds.length <= freeEnds || (graph.successors && order === 2)) return undefined;
  const room = ["no end is free", "only one end is free", `a ${words.tour} has only two ends`][freeEnds];
  const fact = `${names(deadEnds)} ${deadEnds.length > 1 ? "have" : "has"} one way in and no other way out`;
  return obstacle("dead-ends", isClosed ? fact : `${fact}, and ${room}`, deadEnds);
}

export function twoColourObstacle(graph: Graph, demands: Demands): Obstacle | undefined {
  const colours = twoColouring(graph.neighbours);
  if (!colours) return undefined;
  const sizes = [0, 1].map((colour) => colours.filter((own) => own === colour).length);
  return colourObstacle(graph, demands, (vertex) => colours[vertex], sizes);
}
