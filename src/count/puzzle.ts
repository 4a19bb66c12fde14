// Clues as constraints that terms can hold, where they only say how a tour begins and ends, and otherwise as a puzzle.

import { overLimit } from "../base/errors.js";
import { range } from "../base/lists.js";
import type { Puzzle } from "../engine/clues/solver.js";
import { MOST_PUZZLE_VERTICES } from "../engine/clues/solver.js";
import { type Clue, type Constraints, forcedMoves } from "../graph/constraints.js";
import type { Edge } from "../graph/graph.js";
import { type Graph, keyOfMove, movesAlong, movesOfGraph, shortestCycleOf } from "../graph/graph.js";

/** The same constraints, with no clues if that can be. */
export function withoutPlainClues({ order, hasEdge }: Graph, constraints: Constraints): Constraints {
  const { clues, kind } = constraints;
  const prefix = clues.filter(([, step], index) => step === index).map(([vertex]) => vertex);
  const [last, ...others] = clues.slice(prefix.length);
  const isPlain =
    clues.length > 0 &&
    constraints.prefix.length === 0 &&
    constraints.to === undefined &&
    others.length === 0 &&
    (!last || (last[1] === order - 1 && prefix.length < order)) &&
    (prefix.length > 0 || kind === "open") &&
    clues.slice(0, prefix.length).every(([, step], index) => step === index) &&
    movesAlong(prefix).every((move) => hasEdge(...move));
  return isPlain ? { ...constraints, clues: [], prefix, to: last?.[0] } : constraints;
}

export interface CluedPuzzle {
  puzzle: Puzzle;
  clues: Clue[];
}

export function puzzleOf(graph: Graph, constraints: Constraints): CluedPuzzle {
  const { order, neighbours, successors = neighbours } = graph;
  if (order > MOST_PUZZLE_VERTICES)
    throw overLimit(`--clues takes ${MOST_PUZZLE_VERTICES.toLocaleString("en")} ${graph.words.vertices} at most`);
  const { kind, prefix, to, strict, without, clues } = constraints;
  const isDirected = Boolean(graph.successors);
  const barred = new Set(without.map((move) => keyOfMove(move, isDirected)));
  const mayMove = (tail: number, head: number): boolean =>
    !barred.has(keyOfMove([tail, head], isDirected)) && (kind === "open" || order >= shortestCycleOf(graph));
  return {
    puzzle: {
      successors: range(order).map((tail) => successors[tail].filter((head) => mayMove(tail, head))),
      isClosed: kind === "closed",
      isDirected,
      forced: forcedMoves(constraints),
      barred: strict ? movesOfGraph({ ...graph, successors }) : [],
    },
    clues: [
      ...clues,
      ...prefix.map((vertex, step): Clue => [vertex, step]),
      ...(to === undefined ? [] : [[to, order - 1] as const]),
    ],
  };
}

/** The same solutions backwards, which the solver reaches by another tree. */
export function reversedPuzzle({ puzzle, clues }: CluedPuzzle): CluedPuzzle {
  const { successors, forced, barred } = puzzle;
  const predecessors = successors.map((): number[] => []);
  successors.forEach((heads, tail) => {
    for (const head of heads) predecessors[head].push(tail);
  });
  const reversed = (moves: readonly Edge[]): Edge[] => moves.map(([a, b]) => [b, a]);
  return {
    puzzle: { ...puzzle, successors: predecessors, forced: reversed(forced), barred: reversed(barred) },
    clues: clues.map(([vertex, step]) => [vertex, successors.length - 1 - step]),
  };
}
