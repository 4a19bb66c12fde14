// Turns a problem into a sum of terms. Fixed ends, prefixes and --strict are changes to the graph, or arithmetic.

import { range } from "../base/lists.js";
import { obstacleTo } from "../board/obstacle.js";
import type { Constraints } from "../graph/constraints.js";
import { edgesOf, type Graph } from "../graph/graph.js";
import { orbitsOf, type Symmetry } from "../graph/symmetry.js";
import { type Instance, type Summand, withEnds, without } from "../graph/term.js";
import { fixedTourSummands } from "./burnside.js";
import type { Problem } from "./problem.js";

export interface Sum {
  summands: Summand[];
  divisor: number;
  /** Why the count is zero, when that is known without counting. */
  reason?: string;
  /** For a count up to symmetry: the names of the board's symmetries. */
  group?: string[];
}

export interface SumOptions {
  symmetry: boolean;
  /** Whether to skip counting what a quick argument shows to be zero. */
  obstacles: boolean;
}

export const instanceOf = (graph: Graph, symmetries: readonly Symmetry[]): Instance => ({
  term: { order: graph.order, edges: edgesOf(graph.neighbours), ends: [] },
  symmetries: symmetries.map(({ image }) => image),
  scans: graph.scans(),
  words: graph.words,
});

/** Undirected tours. A cycle gives as many re-entrant paths as it has edges. */
function freeTours(whole: Instance, { kind, strict }: Constraints, times: number, labels: string[]): Summand[] {
  const { order } = whole.term;
  const cycles = order >= 3 ? [whole] : [];
  if (kind === "closed") return cycles.map((instance) => ({ ...instance, times, labels }));
  if (strict && order === 2) return [];
  const paths = { ...withEnds(whole, [range(order)]), times, labels };
  return [paths, ...(strict ? cycles : []).map((instance) => ({ ...instance, times: -order * times, labels }))];
}

/** Paths that go on from the end of a prefix. Without a prefix, the paths to a square are counted backwards. */
function anchoredTours(graph: Graph, whole: Instance, constraints: Constraints, labels: string[]): Summand[] {
  const [path, to] =
    constraints.prefix.length > 0 ? [constraints.prefix, constraints.to] : [[constraints.to as number], undefined];
  const head = path[path.length - 1];
  const [rest, renamed] = without(whole, path.slice(0, -1));
  const mayEnd = (vertex: number): boolean => {
    const closes = graph.neighbours[path[0]].includes(vertex);
    if (renamed[vertex] < 0 || (vertex === head && rest.term.order > 1)) return false;
    if (constraints.kind === "closed") return closes && whole.term.order >= 3;
    return (to === undefined || vertex === to) && !(constraints.strict && closes);
  };
  const last = range(whole.term.order).filter(mayEnd);
  if (last.length === 0) return [];
  return [{ ...withEnds(rest, [[renamed[head]], last.map((vertex) => renamed[vertex])]), times: 1, labels }];
}

function toursByStart({ arena, constraints }: Problem, whole: Instance, options: SumOptions): Summand[] {
  const fixed = constraints.to === undefined ? whole : withEnds(whole, [[constraints.to]]);
  return orbitsOf(fixed.symmetries).flatMap((orbit) => {
    const cells = orbit.map(arena.cellOf);
    const fromHere = { ...constraints, prefix: [orbit[0]] };
    if (options.obstacles && obstacleTo(arena, fromHere)) return [];
    const labels = cells.map(String);
    // One start breaks the board's symmetry, and a whole orbit of starts keeps it.
    const mayPool = orbit.length > 1 && constraints.kind === "open" && !constraints.strict && fixed === whole;
    if (mayPool) return [{ ...withEnds(whole, [orbit, range(whole.term.order)]), times: 1, labels, isPooled: true }];
    return anchoredTours(arena.graph, whole, fromHere, labels);
  });
}

export function sumFor(problem: Problem, options: SumOptions): Sum {
  const { arena, constraints, fields } = problem;
  const { graph } = arena;
  const reason = options.obstacles ? obstacleTo(arena, constraints)?.text : undefined;
  const symmetries = graph.symmetries();
  const group = fields.convention === "distinct" ? symmetries.map(({ name }) => name) : undefined;
  if (reason) return { summands: [], divisor: 1, reason, group };

  const whole = instanceOf(graph, symmetries.slice(0, options.symmetry ? undefined : 1));
  if (group) {
    const summands = [
      ...freeTours(whole, constraints, 1, [group[0]]),
      ...fixedTourSummands(graph, whole, constraints, symmetries),
    ];
    return { summands, divisor: group.length, group };
  }
  if (problem.byStart) return { summands: toursByStart(problem, whole, options), divisor: 1 };
  if (fields.from || fields.to || fields.prefix)
    return { summands: anchoredTours(graph, whole, constraints, []), divisor: 1 };
  const directions = fields.convention === "directed" && graph.order > 1 ? 2 : 1;
  return { summands: freeTours(whole, constraints, directions, []), divisor: 1 };
}
