// Fixed ways to break the ties of Warnsdorff's rule.

import { badInput } from "../../base/errors.js";
import { chunks, range, sum } from "../../base/lists.js";
import { movesFrom, placeOf } from "../../board/board.js";
import type { LabelledGraph } from "../../board/labelled-graph.js";
import type { Offset } from "../../board/piece.js";

function remotenessOf({ board, order, cellOf }: LabelledGraph): number[] {
  if (!board) throw badInput('`ties: "outermost"` needs a board, since a graph has no centre');
  const sides = [board.layers, board.rows, board.cols];
  return range(order).map((vertex) =>
    sum(placeOf(board, cellOf(vertex)).map((at, axis) => (2 * at + 1 - sides[axis]) ** 2)),
  );
}

type MoveOrder = string | readonly (readonly number[])[];

/** Each vertex's neighbours, in the order of the steps. Those must be the piece's, each once. */
function neighboursInOrder({ board, neighbours, cellOf }: LabelledGraph, order: MoveOrder): number[][] {
  if (!board || board.isBox || board.rides.length > 0)
    throw badInput("`moveOrder` needs a flat board, and a piece that leaps");
  const numbers = (
    String(order)
      .replaceAll("−", "-")
      .match(/[-+]?\d+/g) ?? []
  ).map(Number);
  const steps = chunks(numbers, 2).map(([row, col]): Offset => [0, row, col]);
  const named = (offsets: readonly Offset[]): string[] => offsets.map(([, row, col]) => `${row},${col}`);
  if (String(named(steps).sort()) !== String(named(board.leaps).sort())) {
    throw badInput(`\`moveOrder\` must give each of the piece's steps once, as in "${named(board.leaps).join(" ")}"`);
  }
  const ordered = { ...board, leaps: steps };
  return neighbours.map((others, vertex) => {
    const cells = movesFrom(ordered, cellOf(vertex));
    return others.toSorted((a, b) => cells.indexOf(cellOf(a)) - cells.indexOf(cellOf(b)));
  });
}

/** Each vertex's neighbours, the one that wins a tie first. */
export function rankedNeighbours(
  graph: LabelledGraph,
  ties: "first" | "outermost" | "ordered",
  moveOrder: MoveOrder = "",
): number[][] {
  if (ties === "ordered") return neighboursInOrder(graph, moveOrder);
  const remoteness = ties === "outermost" ? remotenessOf(graph) : [];
  return graph.neighbours.map((others) =>
    others.toSorted((a, b) => (remoteness[b] ?? 0) - (remoteness[a] ?? 0) || a - b),
  );
}
