// Turns a problem into a sum of terms. Fixed ends, prefixes and --strict are changes to the graph, or arithmetic.

import { edgesOf, type Graph } from "../board/graph.js";
import { obstacleTo } from "../board/obstacle.js";
import type { Route } from "../board/route.js";
import { scansOf } from "../board/scan.js";
import { orbitsOf, type Symmetry, symmetriesOf } from "../board/symmetry.js";
import { range } from "../lists.js";
import { fixedTourSummands } from "./burnside.js";
import type { Problem } from "./problem.js";
import { type Sketch, type Summand, withEnds, without } from "./term.js";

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

export const sketchOf = (graph: Graph, symmetries: readonly Symmetry[]): Sketch => ({
  term: { order: graph.cells.length, edges: edgesOf(graph.neighbours), ends: [] },
  symmetries: symmetries.map(({ image }) => image),
  scans: scansOf(graph),
});

/** Undirected tours. A cycle gives as many re-entrant paths as it has edges. */
function freeTours(board: Sketch, { kind, strict }: Route, times: number, labels: string[]): Summand[] {
  const { order } = board.term;
  const cycles = order >= 3 ? [board] : [];
  if (kind === "closed") return cycles.map((sketch) => ({ ...sketch, times, labels }));
  if (strict && order === 2) return [];
  const paths = { ...withEnds(board, [range(order)]), times, labels };
  return [paths, ...(strict ? cycles : []).map((sketch) => ({ ...sketch, times: -order * times, labels }))];
}

/** Paths that go on from the end of a prefix. Without a prefix, the paths to a square are counted backwards. */
function anchoredTours(graph: Graph, board: Sketch, route: Route, labels: string[]): Summand[] {
  const [cells, to] = route.prefix.length > 0 ? [route.prefix, route.to] : [[route.to as number], undefined];
  const path = cells.map((cell) => graph.vertices[cell]);
  const head = path[path.length - 1];
  const [rest, renamed] = without(board, path.slice(0, -1));
  const mayEnd = (vertex: number): boolean => {
    const closes = graph.neighbours[path[0]].includes(vertex);
    if (renamed[vertex] < 0 || (vertex === head && rest.term.order > 1)) return false;
    if (route.kind === "closed") return closes && board.term.order >= 3;
    return (to === undefined || graph.cells[vertex] === to) && !(route.strict && closes);
  };
  const last = range(board.term.order).filter(mayEnd);
  if (last.length === 0) return [];
  return [{ ...withEnds(rest, [[renamed[head]], last.map((vertex) => renamed[vertex])]), times: 1, labels }];
}

function toursByStart({ graph, route }: Problem, board: Sketch, options: SumOptions): Summand[] {
  const fixed = route.to === undefined ? board : withEnds(board, [[graph.vertices[route.to]]]);
  return orbitsOf(fixed.symmetries).flatMap((orbit) => {
    const cells = orbit.map((vertex) => graph.cells[vertex]);
    const fromHere = { ...route, prefix: [cells[0]] };
    if (options.obstacles && obstacleTo(graph, fromHere)) return [];
    return anchoredTours(graph, board, fromHere, cells.map(String));
  });
}

export function sumFor(problem: Problem, options: SumOptions): Sum {
  const { graph, route, fields } = problem;
  const reason = options.obstacles ? obstacleTo(graph, route) : undefined;
  const symmetries = symmetriesOf(graph);
  const group = fields.convention === "distinct" ? symmetries.map(({ name }) => name) : undefined;
  if (reason) return { summands: [], divisor: 1, reason, group };

  const board = sketchOf(graph, symmetries.slice(0, options.symmetry ? undefined : 1));
  if (group) {
    const summands = [...freeTours(board, route, 1, [group[0]]), ...fixedTourSummands(graph, board, route, symmetries)];
    return { summands, divisor: group.length, group };
  }
  if (problem.byStart) return { summands: toursByStart(problem, board, options), divisor: 1 };
  if (fields.from || fields.to || fields.prefix)
    return { summands: anchoredTours(graph, board, route, []), divisor: 1 };
  const directions = fields.convention === "directed" && graph.cells.length > 1 ? 2 : 1;
  return { summands: freeTours(board, route, directions, []), divisor: 1 };
}
