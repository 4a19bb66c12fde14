// The lines of a position, whatever they are drawn on: each style's runs of squares.

import type { Deduction, MoveGraph } from "../../core.js";
import { isClosed, isComplete, type Position } from "../position.js";

export interface LineScene {
  position: Position;
  graph: MoveGraph;
  showsGraph: boolean;
  deduction: Deduction | undefined;
  matching: readonly (readonly string[])[];
}

export function linesIn({
  position,
  graph,
  showsGraph,
  deduction,
  matching,
}: LineScene): Record<string, readonly (readonly string[])[]> {
  const { moves, ownMoves = Infinity, game } = position;
  const { names } = graph;
  // A move of a square that is used is plainly ruled out, and would only hide the rest.
  const used = new Set(moves.slice(Number(position.kind === "closed"), -1));
  const isLive = (move: readonly string[]): boolean => showsGraph && !move.some((name) => used.has(name));
  const [forced, ruledOut] = [deduction?.forced ?? [], deduction?.ruledOut ?? []].map((own) => own.filter(isLive));
  const decided = new Set([...forced, ...ruledOut].map(String));
  const every = graph.neighbours.flatMap((others, from) =>
    others.filter((to) => showsGraph && to > from).map((to) => [names[from], names[to]]),
  );
  const closes = game === "tour" && isComplete(graph, moves) && isClosed(graph, moves);
  return {
    every: every.filter((move) => isLive(move) && !decided.has(String(move))),
    "ruled-out": ruledOut,
    forced,
    matching,
    matched: matching.flat().map((name) => [name, name]),
    own: [moves.slice(0, ownMoves)],
    helped: [moves.slice(Math.max(0, ownMoves - 1))],
    closing: closes ? [[moves[moves.length - 1], moves[0]]] : [],
  };
}
