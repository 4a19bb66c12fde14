// Quick proofs that no tour exists: those of any graph, and one that is special to the knight.

import { constraintObstacle } from "../graph/conflict.js";
import type { Demands } from "../graph/demands.js";
import type { Graph } from "../graph/graph.js";
import type { Obstacle } from "../graph/obstacle.js";
import { colourObstacle, obstacle, trivialObstacle, twoColourObstacle, waysObstacle } from "../graph/obstacle.js";
import type { Board } from "./board.js";
import { isPlainRectangle, placeOf } from "./board.js";
import type { LabelledGraph } from "./labelled-graph.js";

export function obstacleTo(graph: LabelledGraph, demands: Demands): Obstacle | undefined {
  const { board } = graph;
  if (demands.contradiction) return obstacle("constraints", demands.contradiction);
  const early = trivialObstacle(graph, demands) ?? waysObstacle(graph, demands) ?? constraintObstacle(graph, demands);
  if (early) return early;
  return board && isPlainRectangle(board)
    ? rectangleObstacle(graph, board, demands)
    : twoColourObstacle(graph, demands);
}

function fourLineObstacle(graph: Graph, board: Board, { kind, prefix, to }: Demands): Obstacle | undefined {
  for (const [axis, side, lines] of [[1, board.rows, "rows"] as const, [2, board.cols, "columns"] as const]) {
    if (side !== 4) continue;
    const why = `the two colourings of four ${lines}: the outer ${lines} lead only to the inner ones`;
    if (kind === "closed") {
      return obstacle("four-lines", `${why}, so a cycle alternates between them, and meets only one colour of each`);
    }
    const inner = [prefix[0], to].find((cell) => cell !== undefined && [1, 2].includes(placeOf(board, cell)[axis]));
    if (inner === undefined) continue;
    return obstacle("four-lines", `${why}, so both ends must be outer squares, and ${graph.nameOf(inner)} is not`, [
      inner,
    ]);
  }
  return undefined;
}

/** The arguments that need no neighbours, for a knight on a rectangle of any size, whose vertices are its cells. */
export function rectangleObstacle(graph: Graph, board: Board, demands: Demands): Obstacle | undefined {
  const colourOf = (cell: number): number => (Math.floor(cell / board.cols) + (cell % board.cols)) % 2;
  const sizes = [Math.ceil(graph.order / 2), Math.floor(graph.order / 2)];
  return (
    trivialObstacle(graph, demands) ??
    colourObstacle(graph, demands, colourOf, sizes) ??
    fourLineObstacle(graph, board, demands)
  );
}
